// Finds the move of each axis, and the forces around it.
#include "bench/advice/diagnose/mend.h"

static bool assigns(const struct rule *rule, uint32_t node, uint32_t symbol) {
    return rule_node(rule, node)->kind == NODE_ASSIGN &&
           rule_node(rule, node)->part == PART_FRAME && rule_target(rule, node) == symbol;
}

static bool is_force(const struct replay *replay, const struct move *move, uint32_t node) {
    return assigns(replay->rule, node, move->velocity) &&
           replay->nodes[node].continuous_changes.recurs;
}

bool moves_is_impulse(const struct replay *replay, const struct move *move, uint32_t node) {
    return assigns(replay->rule, node, move->velocity) && replay->nodes[node].impulses.frames > 0 &&
           !replay->nodes[node].continuous_changes.recurs;
}

static bool has(const struct replay *replay, const struct move *move, uint32_t statement,
                bool (*test)(const struct replay *, const struct move *, uint32_t)) {
    for (uint32_t i = rule_node(replay->rule, statement)->first; i <= statement; i++)
        if (test(replay, move, i))
            return true;
    return false;
}

// The state variable that takes a temporary's value later in the frame, or 0.
static uint32_t heir_of(const struct replay *replay, uint32_t name) {
    const struct rule *rule = replay->rule;
    for (uint32_t i = name; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_ASSIGN && node->operation == OP_COPY &&
            replay->is_state[rule_target(rule, i)] &&
            !replay_is_position(replay, rule_target(rule, i)) &&
            node_is_name(rule_node(rule, node->operands[1]), rule_node(rule, name)->symbol))
            return rule_target(rule, i);
    }
    return 0;
}

// Counts the names in an expression that hold a velocity, and keeps the first.
static unsigned find_velocities(const struct replay *replay, uint32_t root, struct move *move,
                                unsigned depth) {
    unsigned count = 0;
    for (uint32_t i = rule_node(replay->rule, root)->first; i <= root && depth < 4; i++) {
        const struct node *name = rule_node(replay->rule, i);
        if (name->kind != NODE_NAME || replay_is_position(replay, name->symbol))
            continue;
        uint32_t value = replay_temporary(replay, i), heir = value ? heir_of(replay, i) : 0;
        struct move own = {.velocity = heir ? heir : name->symbol};
        bool has_forces = false;
        for (uint32_t at = 1; at < replay->rule->nodes.count && replay->is_state[own.velocity];
             at++)
            has_forces |= is_force(replay, &own, at);
        if (has_forces && !move->name)
            move->name = i, move->velocity = own.velocity, move->is_ahead = heir != 0;
        if (has_forces)
            count += own.velocity == move->velocity;
        else if (value)
            count += find_velocities(replay, value, move, depth + 1);
    }
    return count;
}

static uint32_t first_beside(const struct rule *rule, uint32_t statement) {
    const struct node *above = rule_node(rule, rule_node(rule, statement)->parent);
    if (above->kind == NODE_NONE)
        return rule->parts[PART_FRAME].first;
    return above->kind == NODE_BLOCK ? above->operands[0] : 0;
}

uint32_t moves_statement_with(const struct rule *rule, const struct move *move, uint32_t node) {
    for (uint32_t at = first_beside(rule, move->statement); at; at = rule_node(rule, at)->next)
        if (rule_subtree_contains(rule, at, node))
            return at;
    return 0;
}

static void extend(struct stretch *stretch, uint32_t statement) {
    *stretch = (struct stretch){stretch->first ? stretch->first : statement, statement};
}

uint32_t moves_branch_with_forces(const struct replay *replay, const struct move *move,
                                  const struct node *test) {
    return test
        ->operands[1 + (test->operands[2] && has(replay, move, test->operands[2], is_force))];
}

static bool skips_launch_frame(const struct replay *replay, const struct move *move,
                               uint32_t statement) {
    const struct node *test = rule_node(replay->rule, statement);
    if (test->kind != NODE_IF)
        return false;
    uint32_t branch = moves_branch_with_forces(replay, move, test);
    const struct history *ran = &replay->nodes[branch].ran;
    return ran->first_frame == 1 && ran->frames + 2 * replay->jumps >= replay->frames;
}

static void place_forces(const struct replay *replay, struct move *move) {
    const struct rule *rule = replay->rule;
    for (uint32_t at = rule_statement_of(rule, move->name);
         at && !move->before.first && !move->after.first; at = rule_node(rule, at)->parent) {
        move->statement = at;
        for (uint32_t other = first_beside(rule, at); other; other = rule_node(rule, other)->next) {
            if (other != at && has(replay, move, other, is_force)) {
                extend(other < at ? &move->before : &move->after, other);
                move->late_impulses = other < at ? (struct stretch){0} : move->late_impulses;
                if (other < at && skips_launch_frame(replay, move, other))
                    move->guard = other;
            } else if (other < at && move->before.first &&
                       has(replay, move, other, moves_is_impulse)) {
                extend(&move->late_impulses, other);
            }
        }
    }
}

// Under an `if` that reads the height, a line belongs to the landing.
static bool is_on_ground(const struct rule *rule, uint32_t node) {
    for (; node; node = rule_node(rule, node)->parent)
        if (rule_node(rule, node)->kind == NODE_IF &&
            rule_mentions(rule, rule_node(rule, node)->operands[0], REGISTER_Y))
            return true;
    return false;
}

static bool is_constant(const struct replay *replay, uint32_t term) {
    bool constant = !replay_reads_state(replay, term);
    for (uint32_t symbol = REGISTER_T; symbol <= REGISTER_RELEASED; symbol++)
        constant &= !replay_reads(replay, term, symbol);
    return constant;
}

// As in `v -= term`, or `v = v - term` either way round.
static bool only_adds(const struct rule *rule, uint32_t statement, const struct move *move) {
    uint32_t parent = rule_node(rule, move->gravity)->parent;
    const struct node *sum = rule_node(rule, parent);
    return assigns(rule, statement, move->velocity) &&
           (sum->operation == OP_ADD || sum->operation == OP_SUBTRACT) &&
           (parent == statement || sum->parent == statement) &&
           node_is_name(rule_node(rule, sum->operands[sum->operands[0] == move->gravity]),
                        move->velocity);
}

static void sort_forces(const struct replay *replay, struct move *move) {
    const struct rule *rule = replay->rule;
    unsigned parts = 0;
    move->is_clean = true;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct behaviour *part = &replay->nodes[i];
        move->is_clean &= !(is_force(replay, move, i) && part->impulses.frames > 0);
        move->is_refined |= part->role && part->variable == replay->nodes[move->term].variable &&
                            behaviour_recurs(part, WITH_DT_SQUARED);
        if (!part->role || part->variable != move->velocity || !behaviour_recurs(part, WITH_DT) ||
            !moves_statement_with(rule, move, i))
            continue;
        parts++;
        if (part->role != ROLE_TERM || part->gap || (part->reads_variable && move->gravity))
            move->damping = i;
        else if (!move->gravity)
            move->gravity = i;
    }
    uint32_t pull = rule_statement_of(rule, move->gravity);
    move->has_one_gravity = parts == 1 && move->gravity && is_constant(replay, move->gravity) &&
                            only_adds(rule, pull, move);
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (node_is_name(rule_node(rule, i), move->velocity) &&
            rule_node(rule, i)->part == PART_FRAME)
            move->has_one_gravity &=
                i == move->name || rule_subtree_contains(rule, pull, i) || is_on_ground(rule, i);
}

// The variable that the frames really move: a copy of the position, or a remainder of whole pixels.
static uint32_t mover_of(const struct replay *replay, uint32_t position) {
    for (uint32_t symbol = 0; symbol < replay->rule->symbols.count; symbol++)
        for (uint32_t i = 1; i < replay->rule->nodes.count && replay->stands_for_position[symbol];
             i++)
            if (assigns(replay->rule, i, position) && replay_reads(replay, i, symbol))
                return symbol;
    return position;
}

struct moves moves_find(const struct replay *replay, uint32_t position) {
    position = mover_of(replay, position);
    struct moves moves = {0};
    for (uint32_t i = 1; i < replay->rule->nodes.count && moves.count < MAX_MOVES &&
                         !budget_is_spent(replay->budget);
         i++) {
        const struct behaviour *term = &replay->nodes[i];
        struct move move = {.term = i};
        if (term->role != ROLE_TERM || term->variable != position ||
            !behaviour_recurs(term, WITH_DT))
            continue;
        budget_charge(replay->budget, 100.0 * (double)replay->rule->nodes.count);
        move.is_refined = find_velocities(replay, i, &move, 0) > 1;
        if (!move.name)
            continue;
        place_forces(replay, &move);
        sort_forces(replay, &move);
        if (move.before.first || move.after.first)
            moves.items[moves.count++] = move;
    }
    return moves;
}
