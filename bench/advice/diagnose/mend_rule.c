// Diagnoses a rule that has no tick: it finds the flaws, and mends them and then the lag.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <string.h>

// Edits that move the jump by less than this share, at any rate, change nothing that matters.
#define NO_EFFECT 2e-4

struct attempt {
    struct diagnosis *diagnosis;
    struct check *check;
    struct rule *start;
    struct replay replay;
    struct suspects suspects;
    struct rule *scaled;  // with the suspects mended
    struct lag_edit half; // with the plain half step as well, for a stated height
    struct lag_mend lag;
};

static void clear(struct suspects *suspects, size_t index) {
    memmove(&suspects->items[index], &suspects->items[index + 1],
            (--suspects->count - index) * sizeof *suspects->items);
}

static bool may_be_units(const struct suspect *suspect, bool is_sideways) {
    return suspect->is_sideways == is_sideways &&
           (suspect->cause == CAUSE_MOVE_WITHOUT_DT || suspect->flaw == HAS_DT_TWICE ||
            suspect->flaw == SIZED_BY_DT);
}

// A velocity in units a frame has a dt in its launch, two in its gravity and none in its move. If
// mending all of those changes no jump, none of them was a fault.
static void excuse_units(struct attempt *attempt, bool is_sideways) {
    struct suspects group = {0};
    for (size_t i = 0; i < attempt->suspects.count; i++)
        if (may_be_units(&attempt->suspects.items[i], is_sideways))
            APPEND(&group, attempt->suspects.items[i]);
    struct rule *rule =
        group.count > 1 ? mend_dt(attempt->check, &attempt->replay, &group, NULL) : NULL;
    bool is_sound = rule && check_harm(attempt->check, attempt->start, rule).share < 5 * NO_EFFECT;
    for (size_t i = 0; i < attempt->suspects.count && is_sound; i++)
        attempt->suspects.items[i].is_only_units |=
            may_be_units(&attempt->suspects.items[i], is_sideways);
    rule_free(rule);
    free(group.items);
}

// Measures what each suspect does, and clears those that do nothing.
static void weigh_suspects(struct attempt *attempt) {
    rule_replace(&attempt->scaled,
                 mend_dt(attempt->check, &attempt->replay, &attempt->suspects, NULL));
    for (size_t i = attempt->suspects.count; i-- > 0 && !budget_is_spent(attempt->check->budget);) {
        struct suspect *suspect = &attempt->suspects.items[i];
        if (suspect->is_only_units)
            continue;
        struct rule *without =
            mend_dt(attempt->check, &attempt->replay, &attempt->suspects, suspect);
        suspect->harm = check_harm(attempt->check, without, attempt->scaled);
        if (suspect->harm.share < NO_EFFECT && without && attempt->scaled) {
            clear(&attempt->suspects, i);
            rule_replace(&attempt->scaled, without);
        } else {
            rule_free(without);
        }
    }
}

static void begin(struct attempt *attempt, struct diagnosis *diagnosis, struct check *check,
                  struct rule *start) {
    *attempt = (struct attempt){diagnosis, check, start, .scaled = NULL};
    replay_rule(&attempt->replay, check, start, check->hold_times.items, check->hold_times.count);
    attempt->suspects = find_suspects(&attempt->replay);
    excuse_units(attempt, false);
    excuse_units(attempt, true);
    weigh_suspects(attempt);
}

static void end(struct attempt *attempt) {
    mend_lag_free(&attempt->lag);
    rule_free(attempt->half.rule);
    rule_free(attempt->scaled);
    free(attempt->suspects.items);
    free(attempt->replay.nodes);
}

// One statement alone cannot show that a line such as `last_y = y - u*dt` is right. The whole jump
// can: the edit makes it far worse.
static bool clear_the_innocent(struct attempt *attempt) {
    bool cleared = false;
    for (size_t i = attempt->suspects.count; i-- > 0 && !budget_is_spent(attempt->check->budget);) {
        struct rule *without = mend_dt(attempt->check, &attempt->replay, &attempt->suspects,
                                       &attempt->suspects.items[i]);
        struct lag_mend lag = mend_lag(attempt->check, without, BRIEFLY);
        if (attempt->lag.survey.keeps_design &&
            survey_score(&lag.survey) < survey_score(&attempt->lag.survey) / 2) {
            clear(&attempt->suspects, i);
            attempt->lag.survey = lag.survey;
            cleared = true;
        }
        mend_lag_free(&lag);
        rule_free(without);
    }
    return cleared;
}

// The plain half step is the mend if it reaches the stated height, or if no arc was ever tuned.
static void try_plain_half_step(struct attempt *attempt) {
    struct diagnosis *diagnosis = attempt->diagnosis;
    if ((diagnosis->stated_height == 0 && diagnosis->aim != JUMP_WITH_DT) ||
        diagnosis->goal != &diagnosis->check || !attempt->scaled)
        return;
    struct lag_edit half = mend_lag_exactly(attempt->check, attempt->scaled);
    if (misses_aim_at(diagnosis, half.rule))
        attempt->half = half;
    else
        rule_free(half.rule);
}

static int by_harm(const void *first, const void *second) {
    const struct suspect *a = first, *b = second;
    if (a->is_only_units != b->is_only_units)
        return a->is_only_units - b->is_only_units;
    if (a->is_sideways != b->is_sideways)
        return a->is_sideways - b->is_sideways;
    // Faults of one kind, or of much the same size, stay in the order of the text.
    if (a->cause == b->cause || values_round(a->harm.size, 2) == values_round(b->harm.size, 2))
        return (a->statement > b->statement) - (a->statement < b->statement);
    return (a->harm.size < b->harm.size) - (a->harm.size > b->harm.size);
}

static struct rule *best_rule(const struct attempt *attempt) {
    return mend_lag_result(&attempt->lag,
                           attempt->half.rule ? attempt->half.rule : attempt->scaled);
}

// The cause keeps its name, but the words say what the line does.
static const char *fault_of(const struct attempt *attempt, const struct suspect *suspect) {
    const struct behaviour *term =
        &attempt->replay.nodes[find_next_node(&attempt->replay, suspect, 0)];
    if (suspect->cause != CAUSE_GRAVITY_WITHOUT_DT)
        return NULL;
    if (suspect->is_sideways)
        return "the sideways speed changes once a frame, without dt";
    double upward = attempt->start->header.y_down ? -1 : 1;
    return term->sign * term->value * upward > 0
               ? "an upward push is added once a frame, without dt"
               : NULL;
}

// A test against one frame's change, such as `v == pull` for standing, breaks once that has dt.
static void add_tests_of_one_frame(struct attempt *attempt, const struct suspect *suspect) {
    const struct rule *rule = attempt->start;
    const struct behaviour *term =
        &attempt->replay.nodes[find_next_node(&attempt->replay, suspect, 0)];
    for (uint32_t i = 1;
         i < rule->nodes.count && suspect->flaw == LACKS_DT && term->role == ROLE_TERM; i++) {
        const struct node *test = rule_node(rule, i);
        int side = node_is_name(rule_node(rule, test->operands[0]), term->variable);
        if (!node_compares(test) || test->operation < OP_EQUAL ||
            !node_is_name(rule_node(rule, test->operands[!side]), term->variable) ||
            fabs(attempt->replay.nodes[test->operands[side]].value) != fabs(term->value))
            continue;
        struct finding *finding = diagnosis_add(attempt->diagnosis, CAUSE_FRAME_TIMING, test->span,
                                                (struct harm){.hold = HUGE_VAL});
        finding->fault = "this test relies on one frame's gravity, so with dt in that it works "
                         "only at the design rate";
        finding->fix = text_create("test a flag that the ground sets, or step on a fixed tick");
    }
}

static struct drift drift_from_aim(const struct attempt *attempt, struct rule *rule) {
    const struct diagnosis *diagnosis = attempt->diagnosis;
    attempt->check->wanted_height = diagnosis->aim == STATED_HEIGHT ? diagnosis->stated_height : 0;
    struct drift drift = check_rule(attempt->check, rule, ON_EVEN_FRAMES).on[EVEN];
    attempt->check->wanted_height = 0;
    return drift;
}

// Each finding has the errors before and after its own edit, with those above it made. The edits of
// a loop with no dt at all make sense only together, so they share theirs.
static void add_flaws(struct attempt *attempt, struct drift *drift) {
    struct suspects *suspects = &attempt->suspects;
    if (suspects->count > 0)
        qsort(suspects->items, suspects->count, sizeof *suspects->items, by_harm);
    struct drift before = *drift;
    for (size_t i = 0; i < suspects->count && !suspects->items[i].is_only_units; i++) {
        const struct suspect *suspect = &suspects->items[i];
        struct finding *finding =
            diagnosis_add(attempt->diagnosis, suspect->cause,
                          rule_node(attempt->start, suspect->statement)->span, suspect->harm);
        finding->fault = fault_of(attempt, suspect);
        if (suspect->cause == CAUSE_PER_FRAME)
            finding->harm = check_harm(attempt->check, attempt->start, attempt->scaled);
        if (!attempt->lag.is_enough)
            continue;
        struct suspects made = {suspects->items,
                                suspect->cause == CAUSE_PER_FRAME ? suspects->count : i + 1, 0};
        struct rule *partial = mend_dt(attempt->check, &attempt->replay, &made, NULL);
        if (suspect->cause != CAUSE_PER_FRAME)
            before = *drift;
        *drift = drift_from_aim(attempt, partial);
        finding->fix = patch_statement_at(attempt->diagnosis->original, attempt->scaled,
                                          finding->span.start, false);
        finding->change = patch_statement_at(attempt->diagnosis->original, best_rule(attempt),
                                             finding->span.start, false);
        finding_set_errors(finding, &before, drift);
        rule_free(partial);
    }
    for (size_t i = 0; i < suspects->count && attempt->lag.is_enough; i++)
        add_tests_of_one_frame(attempt, &suspects->items[i]);
}

// Where a misplaced dt spoils the whole jump on that axis, the user's own loop never showed a lag.
static bool follows_our_edit(const struct attempt *attempt, bool is_sideways) {
    if (diagnosis_is_on_one_tick(attempt->diagnosis))
        return false; // there a dt is only a constant, and the lag is the whole miss
    bool follows = attempt->diagnosis->aim >= JUMP_WITH_DT;
    FOR_EACH (suspect, &attempt->suspects)
        follows |= suspect->is_sideways == is_sideways && cause_is_misplaced_dt(suspect->cause) &&
                   !suspect->is_only_units && suspect->harm.harms_longest;
    return follows;
}

static void add_lag(struct attempt *attempt, const struct lag_edit *edit, struct rule *before,
                    struct drift *drift) {
    struct diagnosis *diagnosis = attempt->diagnosis;
    struct harm harm = check_harm(attempt->check, before, edit->rule);
    if (!attempt->lag.is_enough && (harm.size <= 1 || !attempt->lag.is_clean))
        return;
    struct finding *finding = diagnosis_add(diagnosis, CAUSE_LAG, edit->span, harm);
    finding->fault = edit->fault;
    finding->is_ours = follows_our_edit(attempt, edit == &attempt->lag.edits[SIDEWAYS]);
    if (!attempt->lag.is_enough)
        return;
    struct drift after = check_rule(diagnosis->goal, edit->rule, ON_EVEN_FRAMES).on[EVEN];
    finding->fix = text_create("%s", edit->advice);
    finding->change =
        patch_statement_at(diagnosis->original, best_rule(attempt),
                           edit->added_at ? edit->added_at : edit->span.start, edit->added_at != 0);
    if (edit->launch_at) {
        text_append(&finding->fix,
                    edit->launch_at == edit->span.start ? ": " : ", and launch with ");
        text_append_owned(&finding->fix, patch_statement_at(diagnosis->original, best_rule(attempt),
                                                            edit->launch_at, edit->added_at != 0));
    }
    if (edit->ends_launch) {
        const struct rule *rule = best_rule(attempt);
        free(finding->change);
        finding->change =
            patch_text_of(diagnosis->original, rule, rule->parts[PART_LAUNCH].last - 1);
        text_append(&finding->fix, ": %s", finding->change);
    }
    finding_set_errors(finding, drift, &after);
    *drift = after;
    if (diagnosis_is_on_one_tick(diagnosis))
        diagnosis_put_first(diagnosis, finding);
}

static void add_lags(struct attempt *attempt, struct drift *drift) {
    const struct lag_edit *edits[1 + AXES] = {&attempt->half, &attempt->lag.edits[UPWARDS],
                                              &attempt->lag.edits[SIDEWAYS]};
    struct rule *before = attempt->scaled;
    for (size_t i = 0; i < 1 + AXES; i++) {
        if (edits[i]->rule)
            add_lag(attempt, edits[i], before, drift);
        if (edits[i]->rule)
            before = edits[i]->rule;
    }
}

static void find_what_is_left(struct attempt *attempt) {
    struct diagnosis *diagnosis = attempt->diagnosis;
    struct survey best = check_rule(diagnosis->goal, best_rule(attempt), IN_FULL);
    bool is_scaled = attempt->lag.survey.keeps_design;
    diagnosis->shortfall =
        !best.keeps_design || survey_fails_on(&best) == EVEN ? STILL_OFF : OFF_ON_UNEVEN_FRAMES;
    if (diagnosis->shortfall == STILL_OFF ||
        (diagnosis->count == 0 && !attempt->lag.edits[UPWARDS].rule))
        locate_causes(diagnosis, is_scaled ? attempt->scaled : attempt->start,
                      is_scaled ? best_rule(attempt) : attempt->start);
}

// With any edit of the move. For a game that can only be advice, and no patch.
static void mend_freely(struct attempt *attempt) {
    struct diagnosis *diagnosis = attempt->diagnosis;
    try_plain_half_step(attempt);
    attempt->lag = mend_lag(diagnosis->goal, best_rule(attempt), IN_FULL);
    if (!attempt->lag.is_enough && !attempt->half.rule && clear_the_innocent(attempt)) {
        weigh_suspects(attempt);
        mend_lag_free(&attempt->lag);
        attempt->lag = mend_lag(diagnosis->goal, attempt->scaled, IN_FULL);
    }
}

struct rule *mend_rule(struct diagnosis *diagnosis, struct rule *start) {
    struct attempt attempt;
    begin(&attempt, diagnosis, diagnosis->goal, start);
    struct drift drift = diagnosis->goal == &diagnosis->check
                             ? diagnosis->before.on[EVEN]
                             : check_rule(diagnosis->goal, start, ON_EVEN_FRAMES).on[EVEN];
    if (attempt.scaled && (start->scripts || diagnosis->varies_tick))
        attempt.lag = mend_safely(diagnosis, attempt.scaled);
    if (!attempt.lag.is_enough)
        mend_freely(&attempt);
    if (!budget_is_spent(attempt.check->budget)) {
        add_flaws(&attempt, &drift);
        if (!attempt.lag.is_enough)
            find_what_is_left(&attempt);
        add_lags(&attempt, &drift);
    }
    struct rule *mended = attempt.lag.is_enough ? edit_copy_rule(best_rule(&attempt)) : NULL;
    end(&attempt);
    return mended;
}

struct rule *mend_missing_dt(struct diagnosis *diagnosis, struct rule *start) {
    struct replay replay;
    replay_rule(&replay, &diagnosis->check, start, diagnosis->check.hold_times.items, 1);
    struct suspects all = find_suspects(&replay), lacking = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].cause == CAUSE_GRAVITY_WITHOUT_DT ||
            all.items[i].cause == CAUSE_MOVE_WITHOUT_DT || all.items[i].cause == CAUSE_PER_FRAME)
            APPEND(&lacking, all.items[i]);
    struct rule *rule = lacking.count > 0 ? mend_by_plain_dt(&replay, &lacking) : NULL;
    for (size_t i = 0; rule && i < lacking.count; i++) {
        struct finding *finding = diagnosis_add(
            diagnosis, lacking.items[i].cause, rule_node(start, lacking.items[i].statement)->span,
            (struct harm){.harms = {[APEX] = true, [AIRTIME] = true}, .hold = HUGE_VAL});
        finding->fix = patch_statement_at(diagnosis->original, rule, finding->span.start, false);
    }
    free(all.items);
    free(lacking.items);
    free(replay.nodes);
    return rule;
}

struct rule *mend_relaunch(struct check *check, struct rule *start, struct span *test) {
    struct replay replay;
    replay_rule(&replay, check, start, check->hold_times.items, 1);
    uint32_t velocity = moves_find(&replay, REGISTER_Y).items[0].velocity;
    struct rule *once = NULL;
    for (uint32_t i = 1; i < start->nodes.count && velocity && !once; i++) {
        const struct node *node = rule_node(start, i), *above = rule_node(start, node->parent);
        if (above->kind == NODE_BLOCK)
            above = rule_node(start, above->parent);
        if (node->kind != NODE_ASSIGN || node->operation != OP_COPY ||
            rule_target(start, i) != velocity || above->kind != NODE_IF ||
            !replay.nodes[i].impulses.recurs || replay.nodes[i].impulses.first_frame > 0)
            continue;
        struct edit edit = edit_begin(start);
        WRAP(&edit, above->operands[0], start->header.y_down ? "$1 && $2 >= 0" : "$1 && $2 <= 0",
             edit_name(&edit, velocity));
        *test = above->span;
        once = edit_finish(&edit);
    }
    free(replay.nodes);
    return once;
}

static const char *tie_of(const struct suspect *suspect) {
    if (suspect->flaw == LACKS_DT)
        return "it has no dt";
    return suspect->flaw == COUNTS_FRAMES ? "it counts ticks" : "it has a dt too many";
}

void mend_note_ties(struct diagnosis *diagnosis, struct check *check, struct rule *rule) {
    struct attempt attempt;
    begin(&attempt, diagnosis, check, rule);
    FOR_EACH (suspect, &attempt.suspects)
        if (!suspect->is_only_units && !budget_is_spent(check->budget))
            diagnosis_note(diagnosis, rule_node(rule, suspect->statement)->span,
                           text_create("this line ties the jump to a tick of %.6g Hz, as %s. To "
                                       "mend it, give " SETTING_MARK "tick %.6g,%.6g",
                                       diagnosis->tick_hz, tie_of(suspect), diagnosis->tick_hz / 2,
                                       diagnosis->tick_hz * 2));
    end(&attempt);
}
