// Finds each statement whose dt is missing or misplaced.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/memory.h"

// A term that acts once is an event if it is this many times the variable's usual change.
#define EVENT_SIZE 3

static bool is_term(const struct behaviour *behaviour) {
    return behaviour->role == ROLE_TERM;
}

bool find_is_step(const struct replay *replay, uint32_t node) {
    const struct behaviour *behaviour = &replay->nodes[node];
    return rule_node(replay->rule, node)->kind == NODE_NAME && behaviour->has_dt &&
           fabs(behaviour->value * replay->step_rate - 1) < 1e-9;
}

// Beside a change of lower order, a term in dt² is a refinement, as in v*dt - g*dt*dt/2.
static bool stands_alone(const struct replay *replay, uint32_t term) {
    budget_charge(replay->budget, 4.0 * (double)replay->rule->nodes.count);
    uint32_t variable = replay->nodes[term].variable,
             statement = rule_statement_of(replay->rule, term);
    for (uint32_t i = 1; i < replay->rule->nodes.count; i++) {
        const struct behaviour *other = &replay->nodes[i];
        if (i != term && is_term(other) && other->variable == variable &&
            (behaviour_recurs(other, WITHOUT_DT) || behaviour_recurs(other, WITH_DT)) &&
            (replay_is_position(replay, variable) ||
             rule_statement_of(replay->rule, i) == statement))
            return false;
    }
    return true;
}

static bool is_reset_each_frame(const struct replay *replay, uint32_t symbol) {
    budget_charge(replay->budget, 4.0 * (double)replay->rule->nodes.count);
    const struct rule *rule = replay->rule;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_ASSIGN && node->operation == OP_COPY &&
            rule_target(rule, i) == symbol && replay->nodes[i].ran.recurs &&
            !rule_mentions(rule, node->operands[1], symbol))
            return true;
    }
    return false;
}

uint32_t find_use_of_force(const struct replay *replay, uint32_t node) {
    const struct rule *rule = replay->rule;
    const struct behaviour *source = &replay->nodes[node];
    uint32_t parent = rule_node(rule, node)->parent, statement = rule_statement_of(rule, node);
    const struct node *above = rule_node(rule, parent);
    bool is_branch = node_does(above, OP_SELECT) && above->operands[0] != node &&
                     replay->nodes[parent].ran.recurs;
    if (source->ran.recurs || source->value == 0 || source->has_dt ||
        rule_node(rule, statement)->kind != NODE_ASSIGN ||
        !(is_branch || (parent == statement && above->operands[1] == node &&
                        is_reset_each_frame(replay, rule_target(rule, statement)))))
        return 0;
    budget_charge(replay->budget, 4.0 * (double)rule->nodes.count);
    uint32_t force = rule_target(rule, statement);
    bool is_at_launch = node_is_in_launch(above) || source->ran.first_frame == 0;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct behaviour *use = &replay->nodes[i];
        if (!is_term(use) || use->acts[WITH_DT].frames == 0 ||
            replay_is_position(replay, use->variable) ||
            !(rule_subtree_contains(rule, i, node) ||
              (use->variable != force && replay_reads(replay, i, force))))
            continue;
        // A launch pushes against what follows. A first frame that only pulls harder is a matter of
        // timing.
        if (is_at_launch ? use->opening[0] != 0 && use->opening[0] * use->opening[1] <= 0
                         : use->largest > EVENT_SIZE * replay->mean_change[use->variable])
            return i;
    }
    return 0;
}

// A test for the first frame is no count.
static bool counts_frames(const struct replay *replay, uint32_t node) {
    uint32_t parent = rule_node(replay->rule, node)->parent;
    const struct node *above = rule_node(replay->rule, parent);
    if (!node_is_name(rule_node(replay->rule, node), REGISTER_FRAME) || node_is_in_launch(above))
        return false;
    return node_compares(above)
               ? replay->nodes[parent].switch_frame > 1
               : above->kind == NODE_ASSIGN ||
                     (above->kind == NODE_OPERATION && above->operation >= OP_ADD &&
                      above->operation != OP_SELECT && above->operation != OP_AND &&
                      above->operation != OP_OR);
}

static enum flaw flaw_of(const struct replay *replay, uint32_t node) {
    const struct behaviour *behaviour = &replay->nodes[node];
    if (behaviour->ran.frames == 0)
        return NO_FLAW;
    if (behaviour_recurs(behaviour, WITHOUT_DT))
        return LACKS_DT;
    if (is_term(behaviour) && behaviour_recurs(behaviour, WITH_DT_SQUARED) &&
        stands_alone(replay, node))
        return HAS_DT_TWICE;
    bool is_event = is_term(behaviour) && behaviour->acts[WITH_DT].frames > 0 &&
                    !behaviour_recurs(behaviour, WITH_DT) &&
                    !replay_is_position(replay, behaviour->variable) &&
                    behaviour->largest > EVENT_SIZE * replay->mean_change[behaviour->variable];
    if (is_event || (behaviour->follows_dt && !find_is_step(replay, node)))
        return SIZED_BY_DT;
    uint32_t use = find_use_of_force(replay, node);
    if (use && behaviour_recurs(&replay->nodes[use], WITH_DT))
        return ONE_FRAME_FORCE;
    return counts_frames(replay, node) ? COUNTS_FRAMES : NO_FLAW;
}

uint32_t find_next_node(const struct replay *replay, const struct suspect *suspect, uint32_t node) {
    const struct node *statement = rule_node(replay->rule, suspect->statement);
    uint32_t last = statement->kind == NODE_ASSIGN ? suspect->statement : statement->operands[0];
    for (node = node ? node + 1 : statement->first; node <= last; node++)
        if (flaw_of(replay, node) == suspect->flaw)
            return node;
    return 0;
}

static bool is_velocity(const struct replay *replay, uint32_t symbol) {
    bool moves = symbol == REGISTER_V;
    for (uint32_t i = 1; i < replay->rule->nodes.count && !moves; i++)
        moves = is_term(&replay->nodes[i]) &&
                replay_is_position(replay, replay->nodes[i].variable) &&
                replay_reads(replay, i, symbol);
    return moves;
}

static bool is_compared(const struct rule *rule, uint32_t symbol) {
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (node_compares(rule_node(rule, i)) && rule_mentions(rule, i, symbol))
            return true;
    return false;
}

// A step of one size that always opposes the variable: by its sign, or towards 0.
static bool is_friction(const struct replay *replay, uint32_t term) {
    const struct rule *rule = replay->rule;
    const struct node *above = rule_node(rule, rule_node(rule, term)->parent);
    bool opposes = node_does(above, OP_MOVE_TOWARD) && replay->nodes[above->operands[1]].value == 0;
    for (uint32_t i = rule_node(rule, term)->first; i <= term; i++)
        opposes |= node_does(rule_node(rule, i), OP_SIGN) &&
                   rule_mentions(rule, i, replay->nodes[term].variable);
    return opposes;
}

// The cause depends on which variable the line changes.
static enum cause cause_of_lack(const struct replay *replay, uint32_t node) {
    const struct behaviour *behaviour = &replay->nodes[node];
    const struct node *term = rule_node(replay->rule, node);
    uint32_t variable = behaviour->variable;
    if (replay_is_position(replay, variable))
        return CAUSE_MOVE_WITHOUT_DT;
    if (!is_term(behaviour) || behaviour->reads_variable || is_friction(replay, node))
        return CAUSE_DAMPING_WITHOUT_DT;
    if (is_velocity(replay, variable))
        return CAUSE_GRAVITY_WITHOUT_DT;
    if (term->kind == NODE_NAME && replay->is_state[term->symbol])
        return CAUSE_MOVE_WITHOUT_DT;
    if (!replay_reads_state(replay, node) && is_compared(replay->rule, variable))
        return CAUSE_FRAME_TIMING;
    return CAUSE_GRAVITY_WITHOUT_DT;
}

static enum cause cause_of(const struct replay *replay, uint32_t node, enum flaw flaw) {
    if (flaw == LACKS_DT)
        return replay->rule->reads[REGISTER_DT] ? cause_of_lack(replay, node) : CAUSE_PER_FRAME;
    if (flaw == HAS_DT_TWICE)
        return CAUSE_EXTRA_DT;
    return flaw == COUNTS_FRAMES ? CAUSE_FRAME_TIMING : CAUSE_LAUNCH_WITH_DT;
}

struct suspects find_suspects(const struct replay *replay) {
    const struct rule *rule = replay->rule;
    bool moves_y[MAX_SYMBOLS] = {[REGISTER_Y] = true};
    rule_add_influences(rule, moves_y);
    struct suspects suspects = {0};
    for (uint32_t node = 1; node < rule->nodes.count && !budget_is_spent(replay->budget); node++) {
        enum flaw flaw = flaw_of(replay, node);
        if (flaw == NO_FLAW)
            continue;
        uint32_t statement = rule_statement_of(rule, node);
        enum cause cause = cause_of(replay, node, flaw);
        struct suspect *last = suspects.count ? &suspects.items[suspects.count - 1] : NULL;
        if (last && last->statement == statement && last->flaw == flaw)
            last->cause = cause == CAUSE_DAMPING_WITHOUT_DT ? cause : last->cause;
        else
            APPEND(&suspects, (struct suspect){
                                  cause, flaw, statement,
                                  .is_sideways = rule_node(rule, statement)->kind == NODE_ASSIGN &&
                                                 !moves_y[rule_target(rule, statement)]});
    }
    return suspects;
}
