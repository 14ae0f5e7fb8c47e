#include "bench/advice/rewrite/simplify.h"

#include "bench/base/values.h"

#include <math.h>

#define MAX_FACTORS 32
#define SHORT_DIGITS 6

static bool is_negation(const struct edit *edit, uint32_t node) {
    return node_does(edit_node(edit, node), OP_NEGATE);
}

static uint32_t operand(const struct edit *edit, uint32_t node) {
    return edit_node(edit, node)->operands[0];
}

// What an operation comes to, given its simplified operands; or 0 if it stays.
static uint32_t simplified(struct edit *edit, struct node node) {
    uint32_t a = node.operands[0], b = node.operands[1];
    struct node left = *edit_node(edit, a), right = *edit_node(edit, b);
    enum operation operation = node.operation;
    bool is_sum = operation == OP_ADD || operation == OP_SUBTRACT;
    if (operation == OP_MULTIPLY && (node_is_number(&left, 0) || node_is_number(&right, 0)))
        return edit_number(edit, 0);
    if ((is_sum && node_is_number(&right, 0)) ||
        ((operation == OP_DIVIDE || operation == OP_MULTIPLY) && node_is_number(&right, 1)))
        return a;
    if (operation == OP_ADD && node_is_number(&left, 0))
        return b;
    if (operation == OP_GREATER && left.kind == NODE_NUMBER && right.kind == NODE_NUMBER)
        return edit_number(edit, left.number > right.number);
    if (operation == OP_SELECT && left.kind == NODE_NUMBER)
        return node.operands[left.number != 0 ? 1 : 2];
    if (operation == OP_NEGATE && is_negation(edit, a))
        return operand(edit, a);
    if (is_sum && is_negation(edit, b))
        return edit_operation(edit, operation == OP_ADD ? OP_SUBTRACT : OP_ADD, a, operand(edit, b),
                              0);
    // A sign that came from a() moves outwards, where a sum can take it.
    if ((operation == OP_MULTIPLY || operation == OP_DIVIDE) && is_negation(edit, a) &&
        !left.origin)
        return edit_operation(edit, OP_NEGATE,
                              edit_operation(edit, operation, operand(edit, a), b, 0), 0, 0);
    return 0;
}

static void simplify_assignment(struct edit *edit, uint32_t index) {
    struct node *node = edit_node(edit, index);
    if ((node->operation != OP_ADD && node->operation != OP_SUBTRACT) ||
        !is_negation(edit, node->operands[1]))
        return;
    node->operation = node->operation == OP_ADD ? OP_SUBTRACT : OP_ADD;
    node->operands[1] = operand(edit, node->operands[1]);
    node->origin = 0;
}

static const char *acceleration_under(const struct forces *forces, bool y_down) {
    if (forces->drag > 0)
        return y_down ? "g - k*$1" : "-(g + k*$1)";
    if (forces->quadratic_drag > 0)
        return y_down ? "g - q*$1*abs($1)" : "-(g + q*$1*abs($1))";
    return y_down ? "g" : "-g";
}

struct rule *simplify_forces(const struct rule *rule, const struct forces *forces) {
    struct edit own = edit_begin(rule), *edit = &own;
    const char *acceleration = acceleration_under(forces, rule->header.y_down);
    for (uint32_t i = 1; i < edit->rule->nodes.count; i++) {
        struct node node = *edit_node(edit, i);
        uint32_t simpler = 0;
        if (node_does(&node, OP_ACCELERATE))
            simpler = QUOTE(edit, acceleration, edit_take(edit, node.operands[0]));
        else if ((node_is_name(&node, REGISTER_K) && forces->drag == 0) ||
                 (node_is_name(&node, REGISTER_Q) && forces->quadratic_drag == 0))
            simpler = edit_number(edit, 0);
        else if (node.kind == NODE_OPERATION)
            simpler = simplified(edit, node);
        else if (node.kind == NODE_ASSIGN)
            simplify_assignment(edit, i);
        if (simpler)
            edit_replace(edit, i, simpler);
    }
    return edit_finish(edit);
}

static bool is_read(const struct rule *rule, uint32_t symbol) {
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *above = rule_node(rule, rule_node(rule, i)->parent);
        if (node_is_name(rule_node(rule, i), symbol) &&
            !(above->kind == NODE_ASSIGN && above->operands[0] == i))
            return true;
    }
    return false;
}

// A variable that adds to itself is kept: it may be a position that the game reads.
static bool is_unused(const struct rule *rule, uint32_t index) {
    const struct node *node = rule_node(rule, index), *body = rule_node(rule, node->operands[1]);
    if (node->kind == NODE_IF)
        return body->kind == NODE_BLOCK && !body->operands[0] && !node->operands[2];
    if (node->kind != NODE_ASSIGN)
        return false;
    uint32_t target = rule_target(rule, index);
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (rule_node(rule, i)->kind == NODE_ASSIGN && rule_target(rule, i) == target &&
            rule_node(rule, i)->operation != OP_COPY)
            return false;
    return target != REGISTER_Y && target != REGISTER_V && target != rule->program.sideways &&
           !is_read(rule, target);
}

struct rule *simplify_unused(const struct rule *rule) {
    struct rule *simpler = edit_copy_rule(rule);
    for (size_t before = 0; before != simpler->nodes.count;) {
        before = simpler->nodes.count;
        struct edit edit = edit_begin(simpler);
        for (uint32_t i = 1; i < before; i++)
            if (is_unused(simpler, i))
                edit_remove(&edit, i);
        rule_replace(&simpler, edit_finish(&edit));
    }
    return simpler;
}

struct factors {
    struct factor {
        uint32_t node;
        bool divides;
    } items[MAX_FACTORS];
    size_t count;
};

static bool is_product(const struct node *node) {
    return node_does(node, OP_MULTIPLY) || node_does(node, OP_DIVIDE);
}

// False if there are too many.
static bool gather(const struct edit *edit, uint32_t index, bool divides, struct factors *factors) {
    const struct node *node = edit_node(edit, index);
    if (is_product(node) && !(node->in_parentheses && node->origin))
        return gather(edit, node->operands[0], divides, factors) &&
               gather(edit, node->operands[1], divides != (node->operation == OP_DIVIDE), factors);
    if (factors->count == MAX_FACTORS)
        return false;
    factors->items[factors->count++] = (struct factor){index, divides};
    return true;
}

static bool is_short(double number) {
    return fabs(values_round(number, SHORT_DIGITS) / number - 1) < 1e-12;
}

// Takes our own numbers out of the factors, and returns their product. The user's stay as they were
// written, so that each can be traced.
static double take_numbers(const struct edit *edit, struct factors *factors) {
    double ours = 1;
    size_t kept = 0;
    for (size_t i = 0; i < factors->count; i++) {
        struct factor factor = factors->items[i];
        const struct node *node = edit_node(edit, factor.node);
        if (node->kind == NODE_NUMBER && !node->origin)
            ours *= factor.divides ? 1 / node->number : node->number;
        else
            factors->items[kept++] = factor;
    }
    factors->count = kept;
    return ours;
}

static uint32_t times(struct edit *edit, uint32_t product, struct factor factor) {
    if (!product && !factor.divides)
        return factor.node;
    return edit_operation(edit, factor.divides ? OP_DIVIDE : OP_MULTIPLY,
                          product ? product : edit_number(edit, 1), factor.node, 0);
}

// Our number comes just before dt; or last, if it divides or dt is first.
static void simplify_product(struct edit *edit, uint32_t root) {
    struct factors factors = {0};
    if (!gather(edit, root, false, &factors))
        return;
    bool starts_with_dt = node_is_name(edit_node(edit, factors.items[0].node), REGISTER_DT);
    double number = take_numbers(edit, &factors);
    bool divides = number < 1 && is_short(1 / number);
    if (!divides && !is_short(number))
        return;
    struct factor coefficient = {
        edit_number(edit, values_round(divides ? 1 / number : number, SHORT_DIGITS)), divides};
    bool is_placed = edit_node(edit, coefficient.node)->number == 1 && factors.count > 0;
    uint32_t product = 0;
    for (size_t i = 0; i <= factors.count; i++) {
        bool is_due = i == factors.count ||
                      (!divides && !starts_with_dt &&
                       (factors.items[i].divides ||
                        node_is_name(edit_node(edit, factors.items[i].node), REGISTER_DT)));
        if (is_due && !is_placed)
            product = times(edit, product, coefficient);
        is_placed |= is_due;
        if (i < factors.count)
            product = times(edit, product, factors.items[i]);
    }
    edit_replace(edit, root, product);
}

void simplify_products(struct edit *edit) {
    for (uint32_t i = 1, count = (uint32_t)edit->draft->nodes.count; i < count; i++)
        if (is_product(edit_node(edit, i)) && !edit_node(edit, i)->origin)
            simplify_product(edit, i);
}
