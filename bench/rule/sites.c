// Finds where edits could go, from how values flow: so `v = v + 6` and `vy += 6` are alike.
#include "bench/base/memory.h"
#include "bench/rule/edit.h"

#include <string.h>

#define SET_WORDS ((FIXED_REGISTERS + MAX_NAMES + 4 + 63) / 64)

struct symbol_set {
    uint64_t words[SET_WORDS];
};

struct flow {
    const struct rule *rule;
    struct symbol_set *of_node;   // the names whose values make up its own; a condition's do not
    struct symbol_set *of_symbol; // the same, over any number of frames
    uint32_t *parent;
};

static bool has(const struct symbol_set *set, uint32_t symbol) {
    return set->words[symbol / 64] >> symbol % 64 & 1;
}

static void join(struct symbol_set *set, const struct symbol_set *more) {
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] |= more->words[i];
}

static uint32_t target_of(const struct rule *rule, uint32_t assignment) {
    return rule_node(rule, rule_node(rule, assignment)->operands[0])->symbol;
}

static bool passes_value(const struct node *node, int place) {
    if (node->kind == NODE_ASSIGN)
        return place == 1 || node->operation != OP_COPY;
    bool is_truth = node->operation == OP_NOT || node->operation == OP_SIGN ||
                    (node->operation >= OP_LESS && node->operation <= OP_OR);
    return !is_truth && (node->operation != OP_SELECT || place > 0);
}

static struct flow trace_flow(const struct rule *rule) {
    size_t symbols = rule->symbols.count;
    struct flow flow = {rule, memory_allocate(rule->nodes.count, sizeof(struct symbol_set)),
                        memory_allocate(symbols, sizeof(struct symbol_set)),
                        memory_allocate(rule->nodes.count, sizeof(uint32_t))};
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_NAME)
            flow.of_node[i].words[node->symbol / 64] = UINT64_C(1) << node->symbol % 64;
        for (int place = 0; place < 3 && node->operands[place]; place++) {
            for (uint32_t at = node->operands[place]; at;
                 at = node->kind == NODE_BLOCK ? rule_node(rule, at)->next : 0)
                flow.parent[at] = i;
            if (passes_value(node, place))
                join(&flow.of_node[i], &flow.of_node[node->operands[place]]);
        }
        if (node->kind == NODE_ASSIGN && !(rule_node(rule, i)->part == PART_LAUNCH))
            join(&flow.of_symbol[target_of(rule, i)], &flow.of_node[i]);
    }
    for (uint32_t through = 0; through < symbols; through++)
        for (uint32_t symbol = 0; symbol < symbols; symbol++)
            if (has(&flow.of_symbol[symbol], through))
                join(&flow.of_symbol[symbol], &flow.of_symbol[through]);
    return flow;
}

static void free_flow(struct flow *flow) {
    free(flow->of_node);
    free(flow->of_symbol);
    free(flow->parent);
}

static bool is_position(const struct flow *flow, uint32_t symbol) {
    return symbol == REGISTER_Y ||
           (has(&flow->of_symbol[REGISTER_Y], symbol) && has(&flow->of_symbol[symbol], REGISTER_Y));
}

// It keeps its value from frame to frame, and moves the body.
static bool is_velocity(const struct flow *flow, uint32_t symbol) {
    return has(&flow->of_symbol[REGISTER_Y], symbol) && has(&flow->of_symbol[symbol], symbol) &&
           !is_position(flow, symbol);
}

static bool follows(const struct flow *flow, uint32_t node, uint32_t symbol) {
    for (uint32_t read = 0; read < flow->rule->symbols.count; read++)
        if (has(&flow->of_node[node], read) &&
            (read == symbol || has(&flow->of_symbol[read], symbol)))
            return true;
    return false;
}

static bool follows_velocity(const struct flow *flow, uint32_t node) {
    for (uint32_t symbol = 0; symbol < flow->rule->symbols.count; symbol++)
        if (is_velocity(flow, symbol) && follows(flow, node, symbol))
            return true;
    return false;
}

// The assignment whose value it is part of, or 0.
static uint32_t assignment_of(const struct flow *flow, uint32_t index) {
    while (index && rule_node(flow->rule, index)->kind != NODE_ASSIGN)
        index = flow->parent[index];
    return index;
}

static bool is_conditional(const struct flow *flow, uint32_t index) {
    for (; index; index = flow->parent[index]) {
        const struct node *node = rule_node(flow->rule, index);
        if (node->kind == NODE_IF || (node->kind == NODE_OPERATION && node->operation == OP_SELECT))
            return true;
    }
    return false;
}

static bool is_product(const struct node *node) {
    return node->operation == OP_MULTIPLY || node->operation == OP_DIVIDE;
}

static enum edit_role role_of(const struct flow *flow, uint32_t index, uint32_t assignment) {
    uint32_t target = target_of(flow->rule, assignment);
    if (is_position(flow, target))
        return MOVES;
    if (!has(&flow->of_symbol[REGISTER_Y], target))
        return COUNTS;
    bool damps = follows_velocity(flow, index);
    for (uint32_t at = index; at != assignment && !damps;) {
        at = flow->parent[at];
        damps = is_product(rule_node(flow->rule, at)) && follows_velocity(flow, at);
    }
    return damps ? DAMPS : ACCELERATES;
}

static void add_scalings(const struct flow *flow, uint32_t index, struct edits *edits) {
    const struct rule *rule = flow->rule;
    uint32_t assignment = assignment_of(flow, index);
    const struct node *node = rule_node(rule, index),
                      *parent = rule_node(rule, flow->parent[index]);
    if (!assignment || index == assignment ||
        (parent->kind == NODE_ASSIGN && parent->operands[0] == index))
        return;
    uint32_t target = target_of(rule, assignment);
    bool is_target = node->kind == NODE_NAME && node->symbol == target;
    if ((parent->operation == OP_ADD || parent->operation == OP_SUBTRACT) && !is_target)
        APPEND(edits, (struct edit){EDIT_SCALE_TERM, role_of(flow, index, assignment), index, 0});
    bool is_dividend = parent->operation == OP_DIVIDE && parent->operands[0] == index;
    if (is_product(parent) && !is_dividend && !is_position(flow, target) &&
        follows(flow, flow->parent[index], target) && !follows(flow, index, target))
        APPEND(edits, (struct edit){EDIT_SCALE_FACTOR, DAMPS, index, 0});
}

static bool is_name(const struct rule *rule, uint32_t index, uint32_t symbol) {
    return rule_node(rule, index)->kind == NODE_NAME && rule_node(rule, index)->symbol == symbol;
}

struct edits edit_find_misplaced_dt(const struct rule *rule) {
    struct flow flow = trace_flow(rule);
    struct edits edits = {0};
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        bool in_launch = (rule_node(rule, i)->part == PART_LAUNCH);
        if (is_name(rule, i, REGISTER_DT))
            APPEND(&edits,
                   (struct edit){EDIT_FIX_DT,
                                 in_launch || is_conditional(&flow, i) ? LAUNCHES : HAS_NO_ROLE, i,
                                 0});
        if (in_launch || (rule_node(rule, i)->part == PART_CONSTANTS))
            continue;
        if (is_name(rule, i, REGISTER_FRAME))
            APPEND(&edits, (struct edit){EDIT_TIME_FRAME, COUNTS, i, 0});
        add_scalings(&flow, i, &edits);
    }
    free_flow(&flow);
    return edits;
}

struct edits edit_find_launches(const struct rule *rule) {
    struct flow flow = trace_flow(rule);
    struct edits edits = {0};
    bool *is_offered = memory_allocate(rule->symbols.count, sizeof(bool));
    for (uint32_t i = (uint32_t)rule->nodes.count - 1; i > 0; i--) {
        const struct node *node = rule_node(rule, i);
        if (node->kind != NODE_ASSIGN || is_product(node) ||
            !is_velocity(&flow, target_of(rule, i)))
            continue;
        bool *offered = &is_offered[target_of(rule, i)];
        bool last_in_launch = (rule_node(rule, i)->part == PART_LAUNCH) && !*offered;
        if (last_in_launch ||
            (is_conditional(&flow, i) && !follows_velocity(&flow, node->operands[1])))
            APPEND(&edits, (struct edit){EDIT_EXTEND_LAUNCH, LAUNCHES, i, 0});
        *offered |= last_in_launch;
    }
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_NAME && is_velocity(&flow, node->symbol) &&
            !is_offered[node->symbol]) {
            APPEND(&edits, (struct edit){EDIT_ADD_LAUNCH, LAUNCHES, i, 0});
            is_offered[node->symbol] = true;
        }
    }
    free(is_offered);
    free_flow(&flow);
    return edits;
}

struct edits edit_find_all(const struct rule *rule, enum edit_kind kind) {
    struct edits edits = {0};
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        bool rounds = node->is_call && node->operation >= OP_FLOOR && node->operation <= OP_RINT;
        if ((kind == EDIT_DROP_ROUNDING ? rounds : is_name(rule, i, REGISTER_DT)) &&
            (rule_node(rule, i)->part == PART_FRAME))
            APPEND(&edits, (struct edit){kind, HAS_NO_ROLE, i, 0});
    }
    return edits;
}

bool edit_scales_with_gravity(const struct rule *rule) {
    for (size_t i = FIXED_REGISTERS; i < rule->symbols.count; i++)
        if (strcmp(rule->symbols.items[i].name, "g") == 0)
            return false;
    return rule->reads[REGISTER_G];
}
