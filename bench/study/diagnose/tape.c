#include "bench/study/diagnose/tape.h"

#include "bench/base/memory.h"
#include "bench/kernel/constants.h"
#include "bench/model/button.h"

#include <stdlib.h>

#define ENTRY_WORK 20

static double sign_of(double x) {
    return (x > 0) - (x < 0);
}

static double accelerate(const struct tape *tape, double v) {
    const struct forces *forces = &tape->check->settings.jump.forces;
    double gravity = tape->items[REGISTER_G].value;
    return (tape->rule->header.y_down ? gravity : -gravity) -
           (forces->drag + forces->quadratic_drag * fabs(v)) * v;
}

// In doubles whatever the rule's precision, as a float would hide a vanishing step.
static double apply(const struct tape *tape, enum operation operation, double a, double b,
                    double c) {
    // clang-format off
    switch (operation) {
    case OP_NEGATE:           return -a;
    case OP_NOT:              return a == 0;
    case OP_ADD:              return a + b;
    case OP_SUBTRACT:         return a - b;
    case OP_MULTIPLY:         return a * b;
    case OP_DIVIDE:           return a / b;
    case OP_REMAINDER:        return fmod(a, b);
    case OP_LESS:             return a < b;
    case OP_LESS_OR_EQUAL:    return a <= b;
    case OP_GREATER:          return a > b;
    case OP_GREATER_OR_EQUAL: return a >= b;
    case OP_EQUAL:            return a == b;
    case OP_UNEQUAL:          return a != b;
    case OP_AND:              return a != 0 && b != 0;
    case OP_OR:               return a != 0 || b != 0;
    case OP_SELECT:           return b; // the only branch that is run
    case OP_ABS:              return fabs(a);
    case OP_MIN:              return fmin(a, b);
    case OP_MAX:              return fmax(a, b);
    case OP_CLAMP:            return fmin(fmax(a, b), c);
    case OP_LERP:             return a + (b - a) * c;
    case OP_MOVE_TOWARD:      return fabs(b - a) <= c ? b : a + sign_of(b - a) * c;
    case OP_SIGN:             return sign_of(a);
    case OP_FLOOR:            return floor(a);
    case OP_CEIL:             return ceil(a);
    case OP_TRUNC:            return trunc(a);
    case OP_ROUND:            return round(a);
    case OP_RINT:             return rint(a);
    case OP_SQRT:             return sqrt(a);
    case OP_POW:              return pow(a, b);
    case OP_EXP:              return exp(a);
    case OP_ACCELERATE:       return accelerate(tape, a);
    default:                  return a;
    }
    // clang-format on
}

static double cured(const struct tape *tape, uint32_t node, double shadow) {
    enum cure cure = tape->cures[node];
    return cure == NO_CURE        ? shadow
           : cure == CURE_TO_ZERO ? shadow * VANISHING
                                  : 1 + (shadow - 1) * VANISHING;
}

static uint32_t add_entry(struct tape *tape, struct entry entry) {
    const struct entry *a = &tape->items[entry.operands[0]], *b = &tape->items[entry.operands[1]],
                       *c = &tape->items[entry.operands[2]];
    const struct node *node = rule_node(tape->rule, entry.node);
    bool is_number = node->kind == NODE_NUMBER;
    entry.value =
        is_number ? node->number : apply(tape, entry.operation, a->value, b->value, c->value);
    entry.own_shadow =
        is_number ? node->number : apply(tape, entry.operation, a->shadow, b->shadow, c->shadow);
    entry.shadow = cured(tape, entry.node, entry.own_shadow);
    entry.is_paced = tape->is_paced;
    budget_charge(tape->check->budget, tape->count < MAX_TAPE ? ENTRY_WORK : HUGE_VAL);
    APPEND(tape, entry);
    return (uint32_t)tape->count - 1;
}

// The branch that a condition picks. From here on, what a vanishing step would not pick is paced.
static uint32_t branch_of(struct tape *tape, const struct node *node, uint32_t condition) {
    bool is_true = tape->items[condition].value != 0;
    tape->is_paced |= is_true != (tape->items[condition].shadow != 0);
    return node->operands[is_true ? 1 : 2];
}

static uint32_t evaluate(struct tape *tape, uint32_t index) {
    const struct node *node = rule_node(tape->rule, index);
    struct entry entry = {.node = index, .operation = node->operation};
    if (node->kind == NODE_NAME) {
        entry.operands[0] = tape->current[node->symbol];
    } else if (node_does(node, OP_SELECT)) {
        bool was_paced = tape->is_paced;
        entry.operands[0] = evaluate(tape, node->operands[0]);
        entry.operands[1] = evaluate(tape, branch_of(tape, node, entry.operands[0]));
        tape->is_paced = was_paced;
    } else {
        for (int i = 0; i < 3 && node->operands[i]; i++)
            entry.operands[i] = evaluate(tape, node->operands[i]);
    }
    return add_entry(tape, entry);
}

static void assign(struct tape *tape, uint32_t index) {
    const struct node *node = rule_node(tape->rule, index);
    uint32_t *held = &tape->current[rule_target(tape->rule, index)];
    struct entry entry = {.node = index, .operation = node->operation, .before = *held};
    bool is_compound = node->operation != OP_COPY;
    if (is_compound)
        entry.operands[0] = evaluate(tape, node->operands[0]);
    entry.operands[is_compound] = evaluate(tape, node->operands[1]);
    *held = add_entry(tape, entry);
}

static void execute(struct tape *tape, uint32_t first) {
    for (uint32_t at = first; at && !budget_is_spent(tape->check->budget);
         at = rule_node(tape->rule, at)->next) {
        const struct node *node = rule_node(tape->rule, at);
        bool was_paced = tape->is_paced;
        if (node->kind == NODE_ASSIGN) {
            assign(tape, at);
        } else if (node->kind == NODE_BLOCK) {
            add_entry(tape, (struct entry){.node = at}); // to show that it ran
            execute(tape, node->operands[0]);
        } else if (node->kind == NODE_IF) {
            add_entry(tape, (struct entry){.node = at});
            execute(tape, branch_of(tape, node, evaluate(tape, node->operands[0])));
        } else {
            uint32_t counter = evaluate(tape, node->operands[0]);
            double count = floor(tape->items[counter].value);
            tape->is_paced |= count != floor(tape->items[counter].shadow);
            for (unsigned pass = 0; pass < count && tape->passes++ < MAX_PASSES; pass++)
                execute(tape, node->operands[1]);
        }
        tape->is_paced = was_paced;
    }
}

static void set(struct tape *tape, uint32_t symbol, double value) {
    tape->items[symbol] = (struct entry){.value = value, .shadow = value, .own_shadow = value};
    tape->current[symbol] = symbol;
}

static void start_frame(struct tape *tape, uint64_t frame) {
    double dt = 1 / check_step_rate(tape->check), time = (double)frame * dt,
           last_release = tape->hop->hold - HOLD_SLACK;
    for (uint32_t symbol = 0; symbol < tape->rule->symbols.count; symbol++)
        set(tape, symbol, tape->items[tape->current[symbol]].value);
    tape->count = tape->rule->symbols.count;
    tape->passes = 0;
    bool was_held = frame == 0 || tape->items[REGISTER_HELD].value != 0,
         is_held = frame == 0 || time < last_release;
    bool is_falling = tape->items[REGISTER_V].value * (tape->rule->header.y_down ? -1 : 1) < 0;
    set(tape, REGISTER_DT, dt);
    tape->items[REGISTER_DT].shadow *= VANISHING;
    set(tape, REGISTER_T, time);
    set(tape, REGISTER_FRAME, (double)frame);
    set(tape, REGISTER_HELD, is_held);
    set(tape, REGISTER_RELEASED, was_held && !is_held);
    set(tape, REGISTER_G,
        tape->hop->gravity * (is_falling ? tape->check->settings.jump.forces.fall_gravity : 1));
}

void tape_launch(struct tape *tape, const struct hop *hop) {
    const struct rule *rule = tape->rule;
    double *values = memory_allocate(rule->program.register_count, sizeof *values),
           up = rule->header.y_down ? -1 : 1;
    constants_evaluate(&rule->program, &tape->check->settings, hop->launch, hop->gravity, values);
    values[REGISTER_Y] = up * tape->check->settings.ground;
    values[REGISTER_V] = up * hop->launch;
    tape->items =
        memory_reserve(tape->items, &tape->capacity, rule->symbols.count, sizeof *tape->items);
    for (uint32_t symbol = 0; symbol < rule->symbols.count; symbol++)
        set(tape, symbol, values[symbol]);
    free(values);
    tape->hop = hop;
    tape->frame = 0;
    start_frame(tape, 0);
    execute(tape, rule->parts[PART_LAUNCH].first);
}

void tape_step(struct tape *tape) {
    start_frame(tape, tape->frame++);
    execute(tape, tape->rule->parts[PART_FRAME].first);
}

// By nudging the symbol. A step has no slope, so truths ignore the nudge, and roundings pass on all
// or none.
void tape_slopes(const struct tape *tape, uint32_t symbol, bool through_roundings, double *slopes) {
    double nudge = 1e-6 * (fabs(tape->items[symbol].value) + 0.01);
    budget_charge(tape->check->budget, (double)tape->count * ENTRY_WORK);
    for (size_t i = 0; i < tape->count; i++) {
        const struct entry *entry = &tape->items[i];
        const struct node *node = rule_node(tape->rule, entry->node);
        double nudged[3];
        if (!entry->node || node->kind == NODE_NUMBER || node_compares(node) ||
            node_does(node, OP_SIGN)) {
            slopes[i] = i == symbol;
            continue;
        }
        for (int place = 0; place < 3; place++)
            nudged[place] =
                tape->items[entry->operands[place]].shadow + nudge * slopes[entry->operands[place]];
        slopes[i] = node_rounds(node)
                        ? through_roundings * slopes[entry->operands[0]]
                        : (cured(tape, entry->node,
                                 apply(tape, entry->operation, nudged[0], nudged[1], nudged[2])) -
                           entry->shadow) /
                              nudge;
    }
}

uint32_t tape_chosen(const struct tape *tape, const struct entry *entry) {
    if (entry->operation == OP_SELECT)
        return entry->operands[1];
    for (int place = 0; place < 3 && entry->operation >= OP_MIN && entry->operation <= OP_CLAMP;
         place++)
        if (entry->operands[place] && tape->items[entry->operands[place]].value == entry->value)
            return entry->operands[place];
    return 0;
}
