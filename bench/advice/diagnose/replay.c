#include "bench/advice/diagnose/replay.h"

#include "bench/advice/diagnose/tape.h"
#include "bench/base/memory.h"

#include <stdlib.h>
#include <string.h>

// A launch or an event that loses more than this with dt is made of it. A half step is far less.
#define LARGELY 0.2
#define MIN_STEPS 4 // so that a jump which is down at once still shows what recurs
#define NO_SLOPE 1e-6

// The first pass finds the state, the second the changes that lack dt, and the third clears those
// that only inherited the fault of an earlier line.
enum pass { FINDING_STATE, FINDING_FAULTS, CONFIRMING };

struct change {
    uint32_t entry, gap;
    enum role role;
    int sign;
    bool is_scaled_after;
};

struct player {
    struct replay *replay;
    struct check *check;
    struct tape tape;
    enum pass pass;
    enum assumed_fix *assumed_fixes;
    uint64_t now;
    double *slopes;
    size_t slope_capacity;
    struct {
        struct change *items;
        size_t count, capacity;
    } changes;
};

static void note(const struct player *player, struct history *history) {
    if (history->frames > 0 && history->last == player->now)
        return;
    history->recurs |= history->frames > 0 && history->last + 1 == player->now;
    if (!(history->frames++))
        history->first_frame = player->tape.frame - 1;
    history->last = player->now;
}

// POWER_COUNT for none.
static enum power power_of(double change, double value_at_tiny_dt) {
    double ratio = fabs(value_at_tiny_dt / change), margin = sqrt(TINY_DT);
    if (!(ratio > 0 && ratio < 1 / margin))
        return POWER_COUNT;
    if (ratio > margin)
        return WITHOUT_DT;
    return ratio > margin * TINY_DT ? WITH_DT : WITH_DT_SQUARED;
}

static const struct node *node_at(const struct player *player, uint32_t entry) {
    return rule_node(player->tape.rule, player->tape.items[entry].node);
}

// Down a product, to the one factor that follows the variable, if it does so one for one.
static uint32_t gap_in(const struct player *player, uint32_t at) {
    const struct entry *entry = &player->tape.items[at];
    if (node_at(player, at)->kind != NODE_OPERATION ||
        (entry->operation != OP_MULTIPLY && entry->operation != OP_DIVIDE &&
         entry->operation != OP_NEGATE))
        return fabs(fabs(player->slopes[at]) - 1) < 1e-4 ? at : 0;
    bool left = fabs(player->slopes[entry->operands[0]]) > NO_SLOPE,
         right = entry->operands[1] && fabs(player->slopes[entry->operands[1]]) > NO_SLOPE;
    return left == right || (right && entry->operation == OP_DIVIDE)
               ? 0
               : gap_in(player, entry->operands[right]);
}

// Splits a sum, and looks into a temporary or a ?: with dt in it, whose parts may differ.
static void list_terms(struct player *player, uint32_t at, int sign, bool is_scaled_after) {
    const struct entry *entry = &player->tape.items[at];
    const struct node *node = node_at(player, at);
    bool has_dt = player->replay->nodes[entry->node].has_dt;
    bool is_temporary = node->kind == NODE_NAME && !player->replay->is_state[node->symbol] &&
                        player->tape.items[entry->operands[0]].node;
    if (entry->operation == OP_ADD || entry->operation == OP_SUBTRACT) {
        list_terms(player, entry->operands[0], sign, is_scaled_after);
        list_terms(player, entry->operands[1], entry->operation == OP_ADD ? sign : -sign,
                   is_scaled_after);
    } else if ((has_dt && is_temporary) ||
               (node->kind == NODE_ASSIGN && entry->operation == OP_COPY)) {
        list_terms(player, entry->operands[0], sign, is_scaled_after);
    } else if (has_dt && entry->operation == OP_SELECT) {
        list_terms(player, entry->operands[1], sign, is_scaled_after);
    } else if (node->kind != NODE_ASSIGN) {
        APPEND(&player->changes,
               (struct change){at, gap_in(player, at), ROLE_TERM, sign, is_scaled_after});
    }
}

// Of the first two operands, the one that carries the variable: it follows it most nearly one for
// one.
static int carrier_of(const struct player *player, const struct entry *entry) {
    double distance[2];
    for (int place = 0; place < 2; place++)
        distance[place] = fabs(log(fabs(player->slopes[entry->operands[place]])));
    return distance[1] < distance[0];
}

// Walks from one variable's last value back to another's first, which is mostly the same one. It
// lists what changed the value on the way.
static bool walk_back(struct player *player, uint32_t result, uint32_t variable) {
    int sign = 1;
    bool is_scaled = false;
    player->changes.count = 0;
    for (uint32_t at = player->tape.current[result]; at != variable;) {
        const struct entry *entry = &player->tape.items[at];
        enum operation operation = entry->operation;
        if (!entry->node || !(fabs(player->slopes[at]) > NO_SLOPE))
            return false;
        is_scaled &= node_at(player, at)->kind != NODE_ASSIGN;
        int carrier = entry->operands[1] && operation != OP_DIVIDE ? carrier_of(player, entry) : 0;
        uint32_t other = entry->operands[!carrier];
        at = entry->operands[carrier];
        if (operation == OP_ADD || operation == OP_SUBTRACT) {
            bool subtracts = operation == OP_SUBTRACT;
            list_terms(player, other, subtracts && !carrier ? -sign : sign, is_scaled);
            if (subtracts && carrier)
                sign = -sign;
        } else if (operation == OP_MULTIPLY || operation == OP_DIVIDE) {
            APPEND(&player->changes,
                   (struct change){.entry = other,
                                   .role = operation == OP_DIVIDE ? ROLE_DIVISOR : ROLE_FACTOR});
            is_scaled = true;
        } else if (operation == OP_LERP) {
            APPEND(&player->changes, (struct change){.entry = entry->operands[2],
                                                     .role = carrier ? ROLE_FACTOR : ROLE_SHARE});
            is_scaled = true;
        } else if (operation == OP_MOVE_TOWARD && !carrier) {
            list_terms(player, entry->operands[2],
                       player->tape.items[other].value < entry->value ? -sign : sign, is_scaled);
        } else if (operation == OP_NEGATE) {
            sign = -sign;
        } else if (operation == OP_SELECT) {
            at = entry->operands[1];
        } else if (operation == OP_CLAMP && fabs(player->slopes[entry->operands[2]]) > NO_SLOPE) {
            at = entry->operands[2];
        } else if (operation != OP_COPY && operation != OP_F32 &&
                   (operation < OP_MIN || operation > OP_CLAMP) &&
                   !node_rounds(rule_node(player->tape.rule, entry->node))) {
            return false;
        }
    }
    return true;
}

static void record(struct player *player, const struct change *change, uint32_t variable,
                   bool changes_at_rest) {
    const struct entry *entry = &player->tape.items[change->entry];
    struct behaviour *behaviour = &player->replay->nodes[entry->node];
    double neutral = change->role == ROLE_FACTOR || change->role == ROLE_DIVISOR;
    enum power power = power_of(entry->value - neutral, entry->unfixed_at_tiny_dt - neutral);
    // A step with a floor under it, such as one millisecond, does not vanish, but it does follow
    // dt.
    if (power == WITHOUT_DT && behaviour->has_dt &&
        fabs(entry->unfixed_at_tiny_dt - neutral) < fabs(entry->value - neutral) / 2)
        power = WITH_DT;
    bool may_lack_dt =
        player->pass == CONFIRMING ? player->assumed_fixes[entry->node] != NO_FIX : changes_at_rest;
    if (power == POWER_COUNT || (power == WITHOUT_DT && (entry->depends_on_dt || !may_lack_dt)))
        return;
    if (behaviour->role && behaviour->variable != variable)
        return;
    behaviour->role = change->role;
    behaviour->variable = variable;
    behaviour->sign = change->sign;
    behaviour->is_scaled_after = change->is_scaled_after;
    behaviour->reads_variable |=
        change->role == ROLE_TERM && fabs(player->slopes[change->entry]) > 0;
    if (change->gap) {
        behaviour->gap = player->tape.items[change->gap].node;
        behaviour->gap_grows = change->sign * player->slopes[change->gap] > 0;
    }
    behaviour->largest = fmax(behaviour->largest, fabs(entry->value));
    if (player->tape.frame <= 2)
        behaviour->opening[player->tape.frame - 1] = entry->value;
    note(player, &behaviour->acts[power]);
}

// The variable that ends the frame with the value that the position had at its start; or 0.
static uint32_t previous_of(const struct player *player, uint32_t position) {
    const struct tape *tape = &player->tape;
    for (uint32_t symbol = 1; symbol < tape->rule->symbols.count; symbol++)
        if (player->replay->is_state[symbol] && symbol != position &&
            fabs(player->slopes[tape->current[symbol]] - 1) < NO_SLOPE &&
            tape->items[tape->current[symbol]].value == tape->items[position].value)
            return symbol;
    return 0;
}

// In a loop of two positions, the last move is the velocity times dt. So a factor on that move is
// damping, and a term beside it needs dt twice.
static void follow_last_move(struct player *player, uint32_t position) {
    const struct replay *replay = player->replay;
    uint32_t previous = previous_of(player, position);
    if (!previous)
        return;
    tape_slopes(&player->tape, previous, true, player->slopes);
    if (!walk_back(player, position, previous))
        return;
    FOR_EACH (change, &player->changes) {
        uint32_t node = player->tape.items[change->entry].node;
        if (!replay->nodes[node].has_dt && !replay_reads_state(replay, node))
            record(player, change, previous, true);
    }
}

static void follow_variable(struct player *player, uint32_t variable) {
    const struct tape *tape = &player->tape;
    const struct entry *first = &tape->items[variable],
                       *last = &tape->items[tape->current[variable]];
    player->replay->mean_change[variable] +=
        fabs(last->value - first->value) / (double)player->replay->frames;
    player->slopes =
        memory_reserve(player->slopes, &player->slope_capacity, tape->count, sizeof(double));
    tape_slopes(tape, variable, true, player->slopes);
    if (player->slopes[tape->current[variable]] < 1e-3) {
        tape_slopes(tape, variable, false, player->slopes);
        player->replay->stands_for_position[variable] |=
            player->slopes[tape->current[variable]] > 0.5;
    }
    // Position Verlet has a slope of 2, as it keeps its velocity in its last move.
    double slope = player->slopes[tape->current[variable]];
    if (slope >= 1.5 && replay_is_position(player->replay, variable))
        follow_last_move(player, variable);
    if (!(slope > 0 && slope < 1.5) || !walk_back(player, variable, variable))
        return;
    // Changes that cancel within the frame are sound together.
    bool changes_at_rest = fabs(last->value_at_tiny_dt - first->value) >
                           10 * TINY_DT * fabs(last->value - first->value);
    for (size_t i = 0; i < player->changes.count; i++)
        record(player, &player->changes.items[i], variable, changes_at_rest);
}

bool replay_reads_state(const struct replay *replay, uint32_t root) {
    for (uint32_t symbol = 0;
         symbol < replay->rule->symbols.count && !budget_is_spent(replay->budget); symbol++)
        if (replay->is_state[symbol] && replay_reads(replay, root, symbol))
            return true;
    return false;
}

static bool is_made_of_dt(const struct entry *entry) {
    return fabs(entry->value - entry->value_at_tiny_dt) > LARGELY * fabs(entry->value);
}

static void watch_assignment(struct player *player, const struct entry *entry) {
    const struct tape *tape = &player->tape;
    struct replay *replay = player->replay;
    const struct entry *before = &tape->items[entry->before];
    double change = entry->value - before->value,
           ratio = (entry->value_at_tiny_dt - before->value_at_tiny_dt) / change;
    // A limit that is first met within a frame pulls the value at the tiny dt the other way.
    bool is_impulse = entry->depends_on_dt ? fabs(ratio - 1) < 0.5 : fabs(ratio) > sqrt(TINY_DT);
    if (change != 0)
        note(player, is_impulse ? &replay->nodes[entry->node].impulses
                                : &replay->nodes[entry->node].continuous_changes);
    if (!replay->is_state[rule_target(tape->rule, entry->node)] ||
        (entry->operation != OP_COPY && entry->operation != OP_MULTIPLY))
        return;
    const struct entry *source = &tape->items[entry->operands[entry->operation != OP_COPY]];
    while (tape_chosen(tape, source))
        source = &tape->items[tape_chosen(tape, source)];
    struct behaviour *behaviour = &replay->nodes[source->node];
    if (behaviour->has_dt && !behaviour->follows_dt && source->value_at_tiny_dt != 0 &&
        is_made_of_dt(source) &&
        (entry->operation == OP_COPY || fabs(source->value_at_tiny_dt) < fabs(source->value)))
        behaviour->follows_dt = !replay_reads_state(replay, source->node);
}

static void watch_entry(struct player *player, const struct entry *entry, bool is_launch) {
    const struct node *node = rule_node(player->tape.rule, entry->node);
    struct behaviour *behaviour = &player->replay->nodes[entry->node];
    if (node->kind == NODE_NAME && behaviour->ran.frames == 0)
        behaviour->definition = player->tape.items[entry->operands[0]].node;
    if (behaviour->value == 0)
        behaviour->value = entry->value, behaviour->value_at_tiny_dt = entry->unfixed_at_tiny_dt;
    if (behaviour->ran.frames == 0)
        behaviour->first_truth = entry->value != 0;
    else if (!behaviour->switch_frame && behaviour->first_truth != (entry->value != 0))
        behaviour->switch_frame = is_launch ? 0 : player->tape.frame - 1;
    note(player, &behaviour->ran);
    if (node->kind == NODE_ASSIGN && is_launch)
        behaviour->follows_dt =
            rule_mentions(player->tape.rule, entry->node, REGISTER_DT) && is_made_of_dt(entry);
    else if (node->kind == NODE_ASSIGN && player->pass != FINDING_STATE)
        watch_assignment(player, entry);
}

static void find_state(struct player *player, bool *is_changed, bool *is_carried) {
    const struct tape *tape = &player->tape;
    for (size_t i = tape->rule->symbols.count; i < tape->count; i++) {
        const struct node *node = node_at(player, (uint32_t)i);
        if (node->kind == NODE_ASSIGN)
            is_changed[rule_target(tape->rule, tape->items[i].node)] = true;
        else if (node->kind == NODE_NAME && tape->items[i].operands[0] == node->symbol)
            is_carried[node->symbol] = true;
    }
}

static void play_jumps(struct player *player, const double *holds, size_t count) {
    struct replay *replay = player->replay;
    struct tape *tape = &player->tape;
    uint32_t symbols = (uint32_t)replay->rule->symbols.count;
    bool is_changed[MAX_SYMBOLS] = {0}, is_carried[MAX_SYMBOLS] = {0};
    for (size_t jump = 0; jump < count; jump++, player->now += 2) {
        const struct hop *hop = check_hop(player->check, holds[jump]);
        double steps_a_height = rule_has_tick(replay->rule) ? replay->step_rate / hop->tick_hz
                                                            : tape->settings->substeps;
        uint64_t steps =
            (uint64_t)fmax(MIN_STEPS, (double)(hop->heights.count - 1) * steps_a_height);
        replay->frames += player->pass == FINDING_STATE ? steps : 0;
        tape_launch(tape, (struct tape_jump){hop->hold, hop->launch, hop->gravity, hop->tick_hz});
        for (bool is_launch = true; !budget_is_spent(tape->budget);
             is_launch = false, player->now++) {
            for (size_t i = symbols; i < tape->count; i++)
                watch_entry(player, &tape->items[i], is_launch);
            if (!is_launch && player->pass == FINDING_STATE)
                find_state(player, is_changed, is_carried);
            for (uint32_t symbol = 0; symbol < symbols && !is_launch; symbol++)
                if (replay->is_state[symbol] && tape->current[symbol] != symbol)
                    follow_variable(player, symbol);
            if (tape->frame == steps)
                break;
            tape_step(tape);
        }
    }
    for (uint32_t symbol = 0; symbol < symbols && player->pass == FINDING_STATE; symbol++)
        replay->is_state[symbol] = is_changed[symbol] && is_carried[symbol];
}

// Marks what has dt in it. That spreads through temporaries, but not through the state, since all
// of the state follows dt in the end.
static void spread_dt(struct replay *replay) {
    const struct rule *rule = replay->rule;
    bool has_dt[MAX_SYMBOLS] = {[REGISTER_DT] = true};
    for (bool grew = true; grew; budget_charge(replay->budget, 8.0 * (double)rule->nodes.count)) {
        grew = false;
        for (uint32_t i = 1; i < rule->nodes.count; i++) {
            const struct node *node = rule_node(rule, i);
            bool *own = &replay->nodes[i].has_dt;
            *own = node->kind == NODE_NAME && has_dt[node->symbol];
            for (int place = 0; place < 3; place++)
                *own |= replay->nodes[node->operands[place]].has_dt;
            if (node->kind == NODE_ASSIGN && *own && !replay->is_state[rule_target(rule, i)] &&
                !has_dt[rule_target(rule, i)])
                grew = has_dt[rule_target(rule, i)] = true;
        }
    }
}

// In `y = pos`, it is `pos` that the frames move.
static void find_copied_positions(struct replay *replay) {
    const struct rule *rule = replay->rule;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        uint32_t target = node->kind == NODE_ASSIGN ? rule_target(rule, i) : REGISTER_V, source = 0,
                 sources = 0;
        if (!replay_is_position(replay, target) || replay->is_state[target] ||
            !replay->nodes[i].ran.recurs)
            continue;
        for (uint32_t symbol = 0; symbol < rule->symbols.count; symbol++)
            if (replay->is_state[symbol] && replay_reads(replay, node->operands[1], symbol))
                source = symbol, sources++;
        replay->stands_for_position[source] |= sources == 1 && !replay->nodes[i].has_dt;
    }
}

// Forgets what the last pass saw, apart from the fixes that it calls for. True if there are any.
static bool start_pass(struct player *player, enum pass pass) {
    struct replay *replay = player->replay;
    bool assumes_any = false;
    for (size_t i = 0; i < replay->rule->nodes.count; i++) {
        struct behaviour *behaviour = &replay->nodes[i];
        if (behaviour_recurs(behaviour, WITHOUT_DT))
            player->assumed_fixes[i] = behaviour->role == ROLE_TERM || behaviour->role == ROLE_SHARE
                                           ? FIX_TO_ZERO
                                           : FIX_TO_ONE;
        assumes_any |= player->assumed_fixes[i] != NO_FIX;
    }
    if (pass == CONFIRMING && !assumes_any)
        return false;
    for (size_t i = 0; i < replay->rule->nodes.count; i++)
        replay->nodes[i] = (struct behaviour){.has_dt = replay->nodes[i].has_dt,
                                              .definition = replay->nodes[i].definition};
    memset(replay->mean_change, 0, sizeof replay->mean_change);
    player->pass = pass;
    return true;
}

void replay_rule(struct replay *replay, struct check *check, const struct rule *rule,
                 const double *holds, size_t count) {
    *replay = (struct replay){.rule = rule,
                              .nodes = memory_allocate(rule->nodes.count, sizeof *replay->nodes),
                              .jumps = count,
                              .step_rate = check_step_rate(check),
                              .budget = check->budget};
    enum assumed_fix *assumed_fixes = memory_allocate(rule->nodes.count, sizeof *assumed_fixes);
    struct player player = {.replay = replay,
                            .check = check,
                            .tape = {rule, &check->settings, check->budget, replay->step_rate,
                                     .assumed_fixes = assumed_fixes},
                            .assumed_fixes = assumed_fixes};
    play_jumps(&player, holds, count);
    spread_dt(replay);
    find_copied_positions(replay);
    for (enum pass pass = FINDING_FAULTS; pass <= CONFIRMING && start_pass(&player, pass); pass++)
        play_jumps(&player, holds, count);
    free(assumed_fixes);
    free(player.tape.items);
    free(player.slopes);
    free(player.changes.items);
}

uint32_t replay_temporary(const struct replay *replay, uint32_t node) {
    const struct node *name = rule_node(replay->rule, node),
                      *definition = rule_node(replay->rule, replay->nodes[node].definition);
    bool is_plain = definition->kind == NODE_ASSIGN && definition->operation == OP_COPY &&
                    replay->nodes[node].definition < node;
    return name->kind == NODE_NAME && !replay->is_state[name->symbol] && is_plain
               ? definition->operands[1]
               : 0;
}

// A temporary is defined before it is read, so one sweep from the end finds all that it reads.
bool replay_reads(const struct replay *replay, uint32_t root, uint32_t symbol) {
    const struct rule *rule = replay->rule;
    bool *is_read = memory_allocate(root + 1, sizeof *is_read), reads = false;
    is_read[root] = true;
    budget_charge(replay->budget, 4.0 * root);
    for (uint32_t i = root; i > 0 && !reads; i--) {
        const struct node *node = rule_node(rule, i);
        if (!(is_read[i] |= node->parent && node->parent <= root && is_read[node->parent]))
            continue;
        reads = node_is_name(node, symbol);
        if (node->kind == NODE_NAME && !replay->is_state[node->symbol] &&
            replay->nodes[i].definition < i)
            is_read[replay->nodes[i].definition] = true;
    }
    free(is_read);
    return reads;
}
