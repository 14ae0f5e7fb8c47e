#include "bench/study/diagnose/edits.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/study/diagnose/derive.h"
#include "bench/study/diagnose/lag_mend.h"
#include "bench/study/diagnose/locate.h"

#include <stdlib.h>
#include <string.h>

// Edits that move the jump by less than this share, at any rate, change nothing that matters.
#define NO_EFFECT 2e-4

struct attempt {
    struct diagnosis *diagnosis;
    struct check *check;
    const struct rule *original;
    const struct draft *start;
    struct replay replay;
    struct suspects suspects;
    struct draft scaled; // with the suspects mended
    struct lag_mend lag;
};

static struct draft mend_all_but(struct attempt *attempt, const struct suspect *except) {
    return derive_mend(attempt->check, attempt->start, &attempt->replay, &attempt->suspects,
                       except);
}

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
    struct draft draft = group.count > 1 ? derive_mend(attempt->check, attempt->start,
                                                       &attempt->replay, &group, NULL)
                                         : (struct draft){0};
    bool is_sound =
        draft.rule &&
        check_harm(attempt->check, attempt->start->rule, draft.rule).share < 5 * NO_EFFECT;
    for (size_t i = 0; i < attempt->suspects.count && is_sound; i++)
        attempt->suspects.items[i].is_only_units |=
            may_be_units(&attempt->suspects.items[i], is_sideways);
    draft_free(&draft);
    free(group.items);
}

static void weigh_suspects(struct attempt *attempt) {
    draft_replace(&attempt->scaled, mend_all_but(attempt, NULL));
    for (size_t i = attempt->suspects.count; i-- > 0 && !budget_is_spent(attempt->check->budget);) {
        struct suspect *suspect = &attempt->suspects.items[i];
        if (suspect->is_only_units)
            continue;
        struct draft without = mend_all_but(attempt, suspect);
        suspect->harm = check_harm(attempt->check, without.rule, attempt->scaled.rule);
        if (suspect->harm.share < NO_EFFECT && without.rule && attempt->scaled.rule) {
            clear(&attempt->suspects, i);
            draft_replace(&attempt->scaled, without);
        } else {
            draft_free(&without);
        }
    }
}

// The test of one statement cannot see that a line such as `last_y = y - u*dt` is right. The jump
// can: it is far worse for the edit.
static bool clear_the_innocent(struct attempt *attempt) {
    bool cleared = false;
    for (size_t i = attempt->suspects.count; i-- > 0 && !budget_is_spent(attempt->check->budget);) {
        struct draft without = mend_all_but(attempt, &attempt->suspects.items[i]);
        struct lag_mend lag = lag_mend_find(attempt->check, &without, NULL);
        if (survey_keeps_design(&attempt->lag.survey) &&
            survey_score(&lag.survey) < survey_score(&attempt->lag.survey) / 2) {
            clear(&attempt->suspects, i);
            attempt->lag.survey = lag.survey;
            cleared = true;
        }
        lag_mend_free(&lag);
        draft_free(&without);
    }
    return cleared;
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

static unsigned line_of(const struct attempt *attempt, uint32_t origin) {
    return rule_line_at(attempt->original, origin);
}

// Each row has the errors before and after its own edit, with those above it made. The edits of a
// loop with no dt at all make sense only together, so they share theirs.
static void add_flaws(struct attempt *attempt, struct drift *drift) {
    struct suspects *suspects = &attempt->suspects;
    const struct draft *mended = lag_mend_result(&attempt->lag, &attempt->scaled);
    if (suspects->count > 0)
        qsort(suspects->items, suspects->count, sizeof *suspects->items, by_harm);
    struct drift before = *drift;
    for (size_t i = 0; i < suspects->count && !suspects->items[i].is_only_units; i++) {
        const struct suspect *suspect = &suspects->items[i];
        uint32_t origin = draft_origin(attempt->start, suspect->statement);
        struct finding *finding = diagnose_add(attempt->diagnosis, suspect->cause,
                                               line_of(attempt, origin), suspect->harm);
        if (suspect->cause == CAUSE_PER_FRAME)
            finding->harm = check_harm(attempt->check, attempt->start->rule, attempt->scaled.rule);
        if (!attempt->lag.is_enough)
            continue;
        struct suspects made = {suspects->items,
                                suspect->cause == CAUSE_PER_FRAME ? suspects->count : i + 1, 0};
        struct draft partial =
            derive_mend(attempt->check, attempt->start, &attempt->replay, &made, NULL);
        before = suspect->cause == CAUSE_PER_FRAME ? before : *drift;
        *drift = check_rule(attempt->check, partial.rule, ON_EVEN_FRAMES).on[EVEN];
        finding->change = draft_statement_from(mended, origin);
        diagnose_set_errors(finding, &before, drift);
        draft_free(&partial);
    }
}

static void add_lags(struct attempt *attempt, struct drift *drift) {
    const struct draft *before = &attempt->scaled,
                       *mended = lag_mend_result(&attempt->lag, &attempt->scaled);
    for (const struct lag_edit *edit = attempt->lag.edits; edit < attempt->lag.edits + AXES;
         edit++) {
        if (!edit->draft.rule)
            continue;
        struct harm harm = check_harm(attempt->check, before->rule, edit->draft.rule);
        before = &edit->draft;
        if (!attempt->lag.is_enough && (harm.size <= 1 || !attempt->lag.is_clean))
            continue;
        struct finding *finding =
            diagnose_add(attempt->diagnosis, CAUSE_LAG, line_of(attempt, edit->origin), harm);
        if (!attempt->lag.is_enough)
            continue;
        struct drift after = check_rule(attempt->check, edit->draft.rule, ON_EVEN_FRAMES).on[EVEN];
        finding->change = edit->added ? text_create("%s", edit->added)
                                      : draft_statement_from(mended, edit->origin);
        diagnose_set_errors(finding, drift, &after);
        *drift = after;
    }
}

static enum shortfall shortfall_of(struct attempt *attempt) {
    struct survey best =
        check_rule(attempt->check, lag_mend_result(&attempt->lag, &attempt->scaled)->rule, IN_FULL);
    enum frames fails_on = survey_fails_on(&best);
    return !survey_keeps_design(&best) || fails_on == EVEN ? STILL_OFF
           : fails_on < VERY_SLOW                          ? OFF_ON_UNEVEN_FRAMES
                                                           : WORSE_AT_EXTREMES;
}

void edits_mend(struct diagnosis *diagnosis, const struct rule *original, const struct draft *start,
                struct draft *mended) {
    struct check *check = &diagnosis->check;
    struct attempt attempt = {diagnosis, check, original, start, .scaled = {0}};
    replay_rule(&attempt.replay, check, start->rule, check->holds.items, check->holds.count);
    attempt.suspects = find_suspects(&attempt.replay);
    excuse_units(&attempt, false);
    excuse_units(&attempt, true);
    weigh_suspects(&attempt);
    attempt.lag = lag_mend_find(check, &attempt.scaled, &diagnosis->before);
    if (!attempt.lag.is_enough && clear_the_innocent(&attempt)) {
        weigh_suspects(&attempt);
        lag_mend_free(&attempt.lag);
        attempt.lag = lag_mend_find(check, &attempt.scaled, &diagnosis->before);
    }

    struct drift drift = diagnosis->before.on[EVEN];
    add_flaws(&attempt, &drift);
    diagnosis->remedy = attempt.lag.is_enough ? BY_EDITS : NO_REMEDY;
    if (attempt.lag.is_enough) {
        draft_replace(mended, draft_copy(lag_mend_result(&attempt.lag, &attempt.scaled)));
        diagnosis->after = check_rule(check, mended->rule, IN_FULL);
    } else {
        diagnosis->shortfall = shortfall_of(&attempt);
        bool is_scaled = survey_keeps_design(&attempt.lag.survey);
        if (diagnosis->shortfall == STILL_OFF ||
            (diagnosis->count == 0 && !attempt.lag.edits[UPWARDS].draft.rule))
            locate_causes(diagnosis, original, is_scaled ? &attempt.scaled : start,
                          is_scaled ? lag_mend_result(&attempt.lag, &attempt.scaled) : start);
    }
    add_lags(&attempt, &drift);

    lag_mend_free(&attempt.lag);
    draft_free(&attempt.scaled);
    free(attempt.suspects.items);
    free(attempt.replay.nodes);
}
