#include "bench/study/diagnose/diagnose.h"

#include "bench/base/memory.h"
#include "bench/rule/rule.h"
#include "bench/study/diagnose/clocks.h"
#include "bench/study/diagnose/compiled.h"
#include "bench/study/diagnose/derive.h"
#include "bench/study/diagnose/edits.h"

#include <stdlib.h>

// A budget is enough for this many runs of one check, and grows with any more that the user asks
// for.
#define RUNS_A_BUDGET 1000

struct finding *diagnose_add(struct diagnosis *diagnosis, enum cause cause, unsigned line,
                             struct harm harm) {
    APPEND(diagnosis, (struct finding){.cause = cause,
                                       .line = line,
                                       .harm = harm,
                                       .error_before = (double)NAN,
                                       .error_after = (double)NAN});
    return &diagnosis->items[diagnosis->count - 1];
}

void diagnose_set_errors(struct finding *finding, const struct drift *before,
                         const struct drift *after) {
    enum measure measure = APEX;
    while (!drift_holds(before) && !before->is_off[measure])
        measure++;
    if (finding->harm.harms[DISTANCE] && !finding->harm.harms[APEX] &&
        !finding->harm.harms[AIRTIME])
        measure = DISTANCE;
    finding->error_before = before->worst[measure].error;
    finding->error_after = after ? after->worst[measure].error : (double)NAN;
}

static void refill(struct diagnosis *diagnosis, const struct inquiry *inquiry) {
    double runs = (double)(inquiry->plan->rates.count + inquiry->plan->trials) *
                  fmax(1, (double)inquiry->holds.count);
    diagnosis->budget.left = USUAL_BUDGET * fmax(1, runs / RUNS_A_BUDGET);
}

static void try_other_ticks(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    double own = check->settings.schedule.tick_hz, measures[MEASURE_COUNT];
    for (int i = 0; i < 2; i++) {
        check->settings.schedule.tick_hz = diagnosis->tick_hz * (i ? 2 : 0.5);
        check_run(check, &check->design, check->settings.design_hz, check->holds.items[0],
                  measures);
        diagnosis->other_ticks[i] = measures[APEX] / diagnosis->apex - 1;
    }
    check->settings.schedule.tick_hz = own;
}

// The tick repeats the design rate's own steps, so it keeps any jump. It is stepped all the same.
static void put_on_tick(struct diagnosis *diagnosis, const struct draft *start,
                        struct draft *mended) {
    struct check *check = &diagnosis->check;
    diagnosis->tick_hz = check_step_rate(check) / check->settings.substeps;
    char *change = cause_recipe(CAUSE_UNKNOWN, diagnosis->tick_hz);
    if (start->rule)
        draft_replace(mended, derive_tick(start, diagnosis->tick_hz, change));
    diagnosis->after = mended->rule
                           ? check_rule(check, mended->rule, IN_FULL)
                           : check_loop(check, &check->design, diagnosis->tick_hz, IN_FULL);
    diagnosis->remedy =
        survey_is_enough(&diagnosis->after, &diagnosis->before, DISTANCE) ? BY_TICK : NO_REMEDY;
    for (struct finding *finding = diagnosis->items; finding < diagnosis->items + diagnosis->count;
         finding++) {
        if (!finding->change && diagnosis->remedy == BY_TICK) {
            finding->change = cause_recipe(CAUSE_UNKNOWN, diagnosis->tick_hz);
            diagnose_set_errors(finding, &diagnosis->before.on[EVEN], &diagnosis->after.on[EVEN]);
        }
    }
    free(change);
}

static void free_findings(struct diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->count; i++) {
        free(diagnosis->items[i].change);
        free(diagnosis->items[i].evidence);
        free(diagnosis->items[i].words);
    }
    diagnosis->count = 0;
}

static void find_remedy(struct diagnosis *diagnosis, const struct inquiry *inquiry,
                        const struct rule *original) {
    struct check *check = &diagnosis->check;
    struct draft start = original ? derive_settings(check, original) : (struct draft){0},
                 mended = {0};
    bool is_sound = survey_fails_on(&diagnosis->before) == VERY_SLOW,
         has_tick = diagnosis->tick_hz > 0;
    refill(diagnosis, inquiry);
    if (has_tick && diagnosis->holds) {
        try_other_ticks(diagnosis);
        mended = start.rule && !rule_has_tick(start.rule)
                     ? derive_tick(&start, diagnosis->tick_hz, NULL)
                     : draft_copy(&start);
    } else if (is_sound) {
        mended = draft_copy(&start);
    }
    if (!is_sound && start.rule && rule_has_tick(start.rule))
        clocks_mend(diagnosis, original, &start, &mended);
    else if (!is_sound && start.rule)
        edits_mend(diagnosis, original, &start, &mended);
    else if (!is_sound)
        compiled_mend(diagnosis);

    if (budget_is_spent(&diagnosis->budget) && !is_sound) {
        free_findings(diagnosis);
        diagnosis->shortfall = OUT_OF_BUDGET;
        diagnosis->remedy = NO_REMEDY;
    }
    if (diagnosis->count == 0 && !is_sound)
        diagnose_set_errors(
            diagnose_add(
                diagnosis, CAUSE_UNKNOWN, 0,
                check_harm_of(check, &diagnosis->before.on[survey_fails_on(&diagnosis->before)])),
            &diagnosis->before.on[EVEN], NULL);
    refill(diagnosis, inquiry);
    if (diagnosis->remedy == NO_REMEDY && !has_tick)
        put_on_tick(diagnosis, &start, &mended);
    if (mended.rule && diagnosis->remedy != NO_REMEDY) {
        diagnosis->diff =
            diagnosis->remedy == NOTHING_TO_MEND ? NULL : draft_diff(&mended, original);
        diagnosis->mended = mended.rule;
        mended.rule = NULL;
    }
    draft_free(&start);
    draft_free(&mended);
}

bool diagnose_loop(struct diagnosis *diagnosis, struct inquiry inquiry, struct error *error) {
    struct check *check = &diagnosis->check;
    *diagnosis = (struct diagnosis){.tick_hz = inquiry.series->settings.schedule.tick_hz};
    refill(diagnosis, &inquiry);
    bool jumps = check_open(check, inquiry.plan, inquiry.series, &inquiry.holds, inquiry.tolerance,
                            &diagnosis->budget, error);
    if (jumps)
        diagnosis->before = diagnosis->after = check_loop(check, &check->design, 0, IN_FULL);
    if (budget_is_spent(&diagnosis->budget))
        return FAIL(error, "%s " PAST_BUDGET, inquiry.series->integrator->method.name);
    if (!jumps)
        return false;
    diagnosis->apex = check_hop(check, check->holds.items[0])->measures[APEX];
    diagnosis->holds =
        drift_holds(&diagnosis->before.on[EVEN]) && drift_holds(&diagnosis->before.on[GIVEN]);

    const char *text = integrator_rule_text(inquiry.series->integrator);
    struct rule *original = text ? rule_parse("", text, error) : NULL;
    find_remedy(diagnosis, &inquiry, original);
    rule_free(original);
    // What only uneven frames would show is said in words, and is no finding unless those were
    // asked for.
    if (diagnosis->holds) {
        free_findings(diagnosis);
        diagnose_set_errors(diagnose_add(diagnosis, CAUSE_NONE, 0, (struct harm){.hold = HUGE_VAL}),
                            &diagnosis->before.on[EVEN], &diagnosis->before.on[EVEN]);
    }
    diagnose_explain(diagnosis);
    return true;
}

void diagnose_free(struct diagnosis *diagnosis) {
    free_findings(diagnosis);
    free(diagnosis->items);
    free(diagnosis->words);
    free(diagnosis->diff);
    free(diagnosis->recipe);
    rule_free(diagnosis->mended);
    check_close(&diagnosis->check);
}
