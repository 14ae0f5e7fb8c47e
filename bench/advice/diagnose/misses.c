// Faults that no misplaced dt explains: a jump that is not the wanted one, and a press that is
// lost.
#include "bench/advice/diagnose/mend.h"

#include "bench/base/text.h"
#include "bench/core/rule/scripts.h"

#define COUNTED_FRAMES 10000

static double allowed_miss(const struct diagnosis *diagnosis) {
    return tolerance_length(diagnosis->check.tolerance, diagnosis->stated_height);
}

bool misses_aim_at(struct diagnosis *diagnosis, const struct rule *rule) {
    struct rule *goal = edit_copy_rule(rule);
    double height = diagnosis->stated_height;
    bool is_untuned = diagnosis->aim == JUMP_WITH_DT;
    struct check own;
    double miss = (double)NAN;
    if (check_open_like(&own, &diagnosis->check, goal, IN_FULL))
        miss = own.hops.items[0]->measures[APEX] - height;

    // It must do better than the jump as it is, and may still lose its apex between two frames.
    double sampling =
        isnan(miss) ? 0 : height * check_most_sampling_loss(&own, own.settings.design_hz);
    double allowed = fmin(fmax(allowed_miss(diagnosis), sampling), fabs(diagnosis->apex - height));
    if (!error_is_within(miss, is_untuned ? HUGE_VAL : allowed)) {
        check_close(&own);
        rule_free(goal);
        return false;
    }
    check_close(&diagnosis->other);
    diagnosis->other = own;
    rule_replace(&diagnosis->owned[OWNED_GOAL], goal);
    diagnosis->goal = &diagnosis->other;
    diagnosis->aim = is_untuned ? JUMP_WITH_DT : STATED_HEIGHT;
    return true;
}

void misses_give_up_height(struct diagnosis *diagnosis) {
    if (diagnosis->aim != STATED_HEIGHT)
        return;
    diagnosis->goal = &diagnosis->check;
    diagnosis->aim = DESIGN_JUMP;
}

bool misses_goal_is_wanted(const struct diagnosis *diagnosis) {
    double apex = diagnosis->goal->hops.items[0]->measures[APEX];
    return diagnosis->stated_height == 0 ||
           error_is_within(apex - diagnosis->stated_height, allowed_miss(diagnosis));
}

struct finding *misses_add(struct diagnosis *diagnosis, enum cause cause, struct span span,
                           const struct drift *after) {
    const struct drift *before = &diagnosis->before.on[EVEN];
    struct finding *finding =
        diagnosis_add(diagnosis, cause, span, check_harm_of(&diagnosis->check, before));
    finding_set_errors(finding, before, after);
    return finding;
}

// The switch of a hang is in the jump's gravity, where no experiment on a line can reach it.
bool misses_find_hang(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    if (check->settings.jump.forces.hang == 0)
        return false;
    struct drift with_hang = check_loop(check, &check->design, 0, ON_EVEN_FRAMES).on[EVEN];
    if (drift_passes(&with_hang))
        return false;
    struct drift without_hang = check_without_hang(check);
    bool shrinks = fabs(without_hang.worst[APEX].error) < fabs(with_hang.worst[APEX].error) / 2;
    if (!drift_passes(&without_hang) || !shrinks)
        return false;

    struct finding *finding = misses_add(diagnosis, CAUSE_FRAME_TIMING, (struct span){0}, NULL);
    finding->fault = "the hang can start and end only between frames, so it comes early or late";
    finding->evidence = text_create("Without the hang, the height would hold to %s. `jumpbench "
                                    "choose` compares other methods on this jump.",
                                    text_percent(without_hang.worst[APEX].error).text);
    return true;
}

// It is the cause if the worst miss is no more than frames on an exact arc could lose.
void misses_find_sampling(struct diagnosis *diagnosis) {
    const struct drift *before = &diagnosis->before.on[EVEN];
    const struct miss *worst = &before->worst[APEX];
    if (!before->is_off[APEX] || before->is_off[AIRTIME] || diagnosis->check.fall > 0)
        return;
    double tick_hz = diagnosis->check.hops.items[0]->tick_hz;
    double most = check_most_sampling_loss(&diagnosis->check, tick_hz > 0 ? tick_hz : worst->hz);
    if (!(fabs(worst->error) <= most * (1 + fabs(worst->error))))
        return;
    struct finding *finding = misses_add(diagnosis, CAUSE_SAMPLING, (struct span){0}, NULL);
    finding->evidence = text_create(
        "That can lose g·dt²/8, which at %.6g Hz is %s of the height. No other integrator helps.",
        tick_hz > 0 ? tick_hz : worst->hz, text_percent(most).text);
}

// The miss fades with the step, so it is a lag, even where no edit was found for it.
static void advise_tuning(struct diagnosis *diagnosis) {
    if (diagnosis->count == 0)
        misses_add(diagnosis, CAUSE_LAG, (struct span){0}, NULL)->evidence =
            text_create("As its steps shrink it tends to %.4g.", values_round(diagnosis->limit, 3));
    FOR_EACH (finding, diagnosis)
        if (finding->cause == CAUSE_LAG && !finding->fix)
            finding->fix =
                text_create("on a fixed tick, `jumpbench tune` finds a launch that reaches %.4g",
                            diagnosis->stated_height);
}

void misses_find_wrong_arc(struct diagnosis *diagnosis) {
    double height = diagnosis->stated_height;
    if (!diagnosis->misses_height || misses_goal_is_wanted(diagnosis) ||
        diagnosis->aim == STATED_HEIGHT || diagnosis_has(diagnosis, CAUSE_SAMPLING))
        return;
    bool has_limit = diagnosis->limit > 0;
    if (has_limit && error_is_within(diagnosis->limit - height, allowed_miss(diagnosis))) {
        advise_tuning(diagnosis);
        return;
    }

    // Without an edit to show for it, a lag is not what keeps the jump from its height.
    bool is_only_lag = diagnosis->count == 1 && diagnosis_has(diagnosis, CAUSE_LAG);
    if (is_only_lag && diagnosis->mend == NO_MEND)
        diagnosis_forget_findings(diagnosis);
    struct finding *finding = misses_add(diagnosis, CAUSE_WRONG_ARC, (struct span){0}, NULL);
    finding->fix = text_create("change the loop or its constants; `jumpbench tune` finds a launch "
                               "that reaches %.4g",
                               height);
    if (has_limit)
        finding->evidence =
            text_create("As its steps shrink it tends to %.4g, not %.4g, so no step helps.",
                        values_round(diagnosis->limit, 3), height);
    if (has_limit)
        diagnosis_put_first(diagnosis, finding);
}

// A variable that each frame sets afresh, before gravity acts on it; or 0.
static uint32_t reset_before(const struct replay *replay, uint32_t pull) {
    const struct rule *rule = replay->rule;
    uint32_t speed = rule_target(rule, pull);
    for (uint32_t i = pull; --i > 0 && !replay->is_state[speed];) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_ASSIGN && rule_target(rule, i) == speed)
            return node->operation == OP_COPY && !replay->nodes[node->operands[1]].has_dt &&
                           !replay_reads_state(replay, node->operands[1])
                       ? i
                       : 0;
    }
    return 0;
}

// Nothing but the position lasts from one frame to the next.
void misses_find_speed_reset(struct diagnosis *diagnosis, struct rule *start) {
    struct replay replay;
    bool moves_y[MAX_SYMBOLS] = {[REGISTER_Y] = true}, has_memory = false;
    rule_add_influences(start, moves_y);
    replay_rule(&replay, &diagnosis->check, start, diagnosis->check.hold_times.items, 1);
    for (uint32_t symbol = 0; symbol < start->symbols.count; symbol++)
        has_memory |= moves_y[symbol] && replay.is_state[symbol] && symbol != REGISTER_Y;

    uint32_t reset = 0;
    for (uint32_t i = 1; i < start->nodes.count && !has_memory && !reset; i++)
        if (rule_node(start, i)->kind == NODE_ASSIGN && moves_y[rule_target(start, i)] &&
            replay.nodes[i].has_dt && replay.nodes[i].ran.recurs &&
            (rule_node(start, i)->operation == OP_ADD ||
             rule_node(start, i)->operation == OP_SUBTRACT))
            reset = reset_before(&replay, i);
    free(replay.nodes);
    if (reset)
        misses_add(diagnosis, CAUSE_SPEED_RESET, rule_node(start, reset)->span, NULL)->fix =
            text_create("keep %s from one frame to the next, and move by it times dt without "
                        "storing that in it",
                        start->symbols.items[rule_target(start, reset)].name);
}

// Counts the frames of that rate by their ticks: the share with none, and with several.
static void count_ticks(double hz, double tick_hz, double *with_none, double *with_several) {
    double unspent = 0;
    *with_none = *with_several = 0;
    for (int frame = 0; frame < COUNTED_FRAMES; frame++) {
        unspent += tick_hz / hz;
        double ticks = floor(unspent + 1e-9);
        unspent -= ticks;
        *with_none += (ticks == 0) / (double)COUNTED_FRAMES;
        *with_several += (ticks > 1) / (double)COUNTED_FRAMES;
    }
}

static char *describe_ticks(const struct diagnosis *diagnosis) {
    double slowest = values_min(&diagnosis->frame_rates),
           fastest = values_max(&diagnosis->frame_rates);
    double with_none, with_several, unused;
    count_ticks(fastest, diagnosis->tick_hz, &with_none, &unused);
    count_ticks(slowest, diagnosis->tick_hz, &unused, &with_several);
    char *text = NULL;
    if (with_none > 0)
        text_append(&text, "At %.6g Hz, %.0f%% of frames have no tick, and a press on one is lost.",
                    fastest, 100 * with_none);
    if (with_several > 0)
        text_append(&text, "%sAt %.6g Hz, %.0f%% have more than one, and a press acts on each.",
                    text ? " " : "", slowest, 100 * with_several);
    return text;
}

static void add_lost_press(struct diagnosis *diagnosis, struct span span, const char *fault,
                           const char *fix, char *evidence) {
    struct finding *finding = diagnosis_add(diagnosis, CAUSE_LOST_PRESS, span,
                                            (struct harm){.harms[APEX] = true, .hold = HUGE_VAL});
    finding->fault = fault;
    finding->fix = text_create("%s", fix);
    finding->change = text_create("%s", fix);
    finding->evidence = evidence;
    diagnosis_put_first(diagnosis, finding);
}

void misses_find_lost_presses(struct diagnosis *diagnosis) {
    const struct scripts *scripts = diagnosis->original ? diagnosis->original->scripts : NULL;
    if (!scripts)
        return;
    FOR_EACH (risk, &scripts->risks) {
        char *ticks = risk->kind == READ_IN_TICK ? describe_ticks(diagnosis) : NULL;
        if (ticks)
            add_lost_press(
                diagnosis, risk->span,
                "this is true for one drawn frame, and FixedUpdate does not run once on each",
                "read it in Update, and set a flag there. Use the flag in FixedUpdate, "
                "and clear it there",
                ticks);
        if (risk->kind == GROUND_FLICKERS && values_max(&diagnosis->frame_rates) > risk->from_hz)
            add_lost_press(
                diagnosis, risk->span,
                "isGrounded flickers while the player stands, so a press can be missed",
                "set Min Move Distance to 0, or press the body down at a steady speed such as -2 "
                "while it is grounded",
                text_create("Above %.3g Hz the move at rest is shorter than the Min Move Distance "
                            "of %.3g, and Unity drops such a move.",
                            risk->from_hz, risk->least_move));
    }
}
