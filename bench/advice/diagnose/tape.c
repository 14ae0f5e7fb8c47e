#include "bench/advice/diagnose/tape.h"
#include "bench/base/memory.h"
#include "bench/core/kernel/constants.h"
#include "bench/core/model/button.h"

#include <math.h>
#include <stdlib.h>

#define ENTRY_WORK 20

static double accelerate(const struct tape *tape, double v) {
    const struct forces *forces = &tape->settings->jump.forces;
    double gravity = tape->items[REGISTER_G].value;
    return (tape->rule->header.y_down ? gravity : -gravity) -
           (forces->drag + forces->quadratic_drag * fabs(v)) * v;
}

// In doubles whatever the rule's precision, as a float would hide a vanishing step.
static double apply(const struct tape *tape, enum operation operation, double a, double b,
                    double c) {
    if (operation == OP_ACCELERATE)
        return accelerate(tape, a);
    if (operation == OP_SELECT)
        return b; // the only branch that is run
    return operation == OP_COPY || operation == OP_F32 ? a : constants_apply(operation, a, b, c);
}

static double with_assumed_fix(const struct tape *tape, uint32_t node, double value_at_tiny_dt) {
    enum assumed_fix assumed_fix = tape->assumed_fixes[node];
    if (assumed_fix == NO_FIX)
        return value_at_tiny_dt;
    if (assumed_fix == FIX_TO_ZERO)
        return value_at_tiny_dt * TINY_DT;
    return 1 + (value_at_tiny_dt - 1) * TINY_DT;
}

static uint32_t add_entry(struct tape *tape, struct entry entry) {
    const struct entry *a = &tape->items[entry.operands[0]], *b = &tape->items[entry.operands[1]],
                       *c = &tape->items[entry.operands[2]];
    const struct node *node = rule_node(tape->rule, entry.node);
    bool is_number = node->kind == NODE_NUMBER;
    entry.value =
        is_number ? node->number : apply(tape, entry.operation, a->value, b->value, c->value);
    entry.unfixed_at_tiny_dt = is_number ? node->number
                                         : apply(tape, entry.operation, a->value_at_tiny_dt,
                                                 b->value_at_tiny_dt, c->value_at_tiny_dt);
    entry.value_at_tiny_dt = with_assumed_fix(tape, entry.node, entry.unfixed_at_tiny_dt);
    entry.depends_on_dt = tape->depends_on_dt;
    budget_charge(tape->budget, tape->count < MAX_TAPE ? ENTRY_WORK : HUGE_VAL);
    APPEND(tape, entry);
    return (uint32_t)tape->count - 1;
}

// The branch that a condition picks. Marks the branches whose choice depends on dt.
static uint32_t branch_of(struct tape *tape, const struct node *node, uint32_t condition) {
    bool is_true = tape->items[condition].value != 0;
    tape->depends_on_dt |= is_true != (tape->items[condition].value_at_tiny_dt != 0);
    return node->operands[is_true ? 1 : 2];
}

static uint32_t evaluate(struct tape *tape, uint32_t index) {
    const struct node *node = rule_node(tape->rule, index);
    struct entry entry = {.node = index, .operation = node->operation};
    if (node->kind == NODE_NAME) {
        entry.operands[0] = tape->current[node->symbol];
    } else if (node_does(node, OP_SELECT)) {
        bool depended_on_dt = tape->depends_on_dt;
        entry.operands[0] = evaluate(tape, node->operands[0]);
        entry.operands[1] = evaluate(tape, branch_of(tape, node, entry.operands[0]));
        tape->depends_on_dt = depended_on_dt;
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
    for (uint32_t at = first; at && !budget_is_spent(tape->budget);
         at = rule_node(tape->rule, at)->next) {
        const struct node *node = rule_node(tape->rule, at);
        bool depended_on_dt = tape->depends_on_dt;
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
            tape->depends_on_dt |= count != floor(tape->items[counter].value_at_tiny_dt);
            for (unsigned pass = 0; pass < count && tape->passes++ < MAX_PASSES; pass++)
                execute(tape, node->operands[1]);
        }
        tape->depends_on_dt = depended_on_dt;
    }
}

static void set(struct tape *tape, uint32_t symbol, double value) {
    tape->items[symbol] =
        (struct entry){.value = value, .value_at_tiny_dt = value, .unfixed_at_tiny_dt = value};
    tape->current[symbol] = symbol;
}

// How many steps at that rate see the button down. Frames are drawn at the tape's own rate.
static uint64_t held_steps_at(const struct tape *tape, double hz) {
    double substeps = tape->settings->substeps;
    struct schedule schedule = {.tick_hz = hz};
    struct timeline frames = {.dt = (rule_has_tick(tape->rule) ? 1 : substeps) / tape->step_rate};
    return schedule_held_steps(&schedule, &frames, tape->jump.hold, HELD_THROUGHOUT);
}

static void start_step(struct tape *tape, uint64_t frame, double hz) {
    double dt = 1 / hz, time = (double)frame * dt;
    for (uint32_t symbol = 0; symbol < tape->rule->symbols.count; symbol++)
        set(tape, symbol, tape->items[tape->current[symbol]].value);
    tape->count = tape->rule->symbols.count;
    tape->passes = 0;
    struct button button;
    button_read_in_step(&button, frame, held_steps_at(tape, hz));
    bool is_falling = tape->items[REGISTER_V].value * (tape->rule->header.y_down ? -1 : 1) < 0;
    set(tape, REGISTER_DT, dt);
    tape->items[REGISTER_DT].value_at_tiny_dt *= TINY_DT;
    set(tape, REGISTER_T, time);
    set(tape, REGISTER_FRAME, (double)frame);
    set(tape, REGISTER_HELD, button.held);
    set(tape, REGISTER_RELEASED, button.released);
    const struct forces *forces = &tape->settings->jump.forces;
    if (button.released && !is_falling)
        set(tape, REGISTER_V, tape->items[REGISTER_V].value * tape->settings->cut);
    bool hangs = fabs(tape->items[REGISTER_V].value) < forces->hang;
    set(tape, REGISTER_G,
        tape->jump.gravity * (is_falling ? forces->fall_gravity : 1) *
            (hangs ? forces->hang_gravity : 1));
}

void tape_launch(struct tape *tape, struct tape_jump jump) {
    const struct rule *rule = tape->rule;
    double *values = memory_allocate(rule->program.register_count, sizeof *values),
           up = rule->header.y_down ? -1 : 1;
    constants_evaluate(&rule->program, tape->settings, jump.launch, jump.gravity, values);
    values[REGISTER_Y] = up * tape->settings->ground;
    values[REGISTER_V] = up * jump.launch;
    tape->items =
        memory_reserve(tape->items, &tape->capacity, rule->symbols.count, sizeof *tape->items);
    for (uint32_t symbol = 0; symbol < rule->symbols.count; symbol++)
        set(tape, symbol, values[symbol]);
    free(values);
    tape->jump = jump;
    tape->frame = tape->ticks = 0;
    start_step(tape, 0, tape->step_rate);
    execute(tape, rule->parts[PART_LAUNCH].first);
}

void tape_step(struct tape *tape) {
    const struct chain *parts = tape->rule->parts;
    double hz = tape->step_rate, tick_hz = rule_has_tick(tape->rule) ? tape->jump.tick_hz : 0;
    // The ticks that are due run unrecorded, as the next step starts the tape again.
    for (; (double)(tape->ticks + 1) <= ((double)tape->frame / hz + HOLD_SLACK) * tick_hz;
         tape->ticks++) {
        start_step(tape, tape->ticks, tick_hz);
        execute(tape, tape->ticks == 0 ? parts[PART_TICK_LAUNCH].first : 0);
        execute(tape, parts[PART_TICK].first);
    }
    start_step(tape, tape->frame, hz);
    execute(tape, tape->frame++ > 0 ? parts[PART_AFTER_TICK].first : 0);
    execute(tape, parts[PART_FRAME].first);
}

// Finite differences: a comparison has slope 0, and a rounding 0 or 1.
void tape_slopes(const struct tape *tape, uint32_t symbol, bool through_roundings, double *slopes) {
    double nudge = 1e-6 * (fabs(tape->items[symbol].value) + 0.01);
    budget_charge(tape->budget, (double)tape->count * ENTRY_WORK);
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
            nudged[place] = tape->items[entry->operands[place]].value_at_tiny_dt +
                            nudge * slopes[entry->operands[place]];
        slopes[i] = node_rounds(node) ? through_roundings * slopes[entry->operands[0]]
                                      : (with_assumed_fix(tape, entry->node,
                                                          apply(tape, entry->operation, nudged[0],
                                                                nudged[1], nudged[2])) -
                                         entry->value_at_tiny_dt) /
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
