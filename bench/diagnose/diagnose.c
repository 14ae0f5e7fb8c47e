// The order of a diagnosis: which loop is judged, which jump a mend must keep, and which mend is
// tried.
#include "bench/diagnose/diagnose.h"

#include "bench/base/text.h"
#include "bench/diagnose/mend.h"
#include "bench/kernel/constants.h"
#include "bench/rule/diff.h"
#include "bench/rule/print.h"
#include "bench/run/kernels.h"

// A budget is enough for this many runs of one check. It grows with more, up to a limit.
#define RUNS_A_BUDGET 1000
#define MAX_BUDGETS 3
#define FEWEST_USABLE_FRAMES 6
#define LIMIT_RATE 256 // times the design rate, where the lag has faded
#define SAME_HEIGHT 2e-3

struct inquiry {
    struct diagnosis *diagnosis;
    struct plan plan;
    struct series series;
    struct integrator loop; // in place of the user's, where an edited copy is judged
    struct tolerance tolerance;
    struct rule *start; // the user's rule with the values of --set, or NULL
    struct error *error;
};

static void refill(const struct inquiry *inquiry) {
    double runs = (double)(inquiry->plan.rates.count + inquiry->plan.trials) *
                  fmax(1, (double)inquiry->plan.axes[SETTING_HOLD].count);
    inquiry->diagnosis->budget.left =
        USUAL_BUDGET * fmin(MAX_BUDGETS, fmax(1, runs / RUNS_A_BUDGET));
}

static void read_rule(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    const struct integrator *loop = inquiry->series.integrator;
    const struct overrides *overrides = &inquiry->plan.settings.overrides;
    if (!loop->rule && integrator_rule_text(loop))
        diagnosis->owned[OWNED_ORIGINAL] =
            rule_parse(loop->method.name, integrator_rule_text(loop), inquiry->error);
    diagnosis->original = loop->rule ? loop->rule : diagnosis->owned[OWNED_ORIGINAL];
    if (!diagnosis->original)
        return;
    struct edit edit = edit_begin(diagnosis->original);
    for (size_t i = 0; i < overrides->count; i++)
        edit_set_constant(&edit, overrides->names[i], overrides->values[i]);
    inquiry->start = edit_finish(&edit);
}

// From here on that rule is the one to judge and to mend. It takes the rule.
static void judge_instead(struct inquiry *inquiry, struct rule *rule) {
    rule_replace(&inquiry->start, edit_copy_rule(rule));
    rule_replace(&inquiry->diagnosis->owned[OWNED_DESIGN], rule);
    inquiry->loop = kernels_describe_rule(inquiry->series.integrator->method.name, rule);
    inquiry->series.integrator = &inquiry->loop;
}

// Ticks take the place of frame rates, and the rule's own tick is the design rate.
static void vary_tick(struct inquiry *inquiry, const struct values *ticks, double own) {
    plan_use_even_rates(&inquiry->plan, ticks);
    inquiry->plan.axes[SETTING_TICK] = (struct values){0};
    inquiry->plan.settings.schedule = (struct schedule){0};
    inquiry->plan.settings.design_hz = inquiry->diagnosis->tick_hz = own;
    inquiry->diagnosis->varies_tick = true;
    if (inquiry->start && rule_has_tick(inquiry->start))
        judge_instead(inquiry, edit_without_tick(inquiry->start));
}

static bool open_check(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    check_close(&diagnosis->check);
    bool jumps = check_open(&diagnosis->check, &inquiry->plan, &inquiry->series, inquiry->tolerance,
                            &diagnosis->budget, inquiry->error);
    diagnosis->check.only_even_frames = diagnosis->varies_tick;
    return jumps;
}

// A loop that is down again within a few frames has no jump to keep. If putting dt in gives it one,
// that is the jump to keep.
static bool open_usable_jump(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    bool jumps = open_check(inquiry);
    const struct hop *hop = diagnosis->check.hops.count ? diagnosis->check.hops.items[0] : NULL;
    if (!hop || hop->heights.count > FEWEST_USABLE_FRAMES || !inquiry->start ||
        rule_has_tick(inquiry->start))
        return jumps;
    struct rule *with_dt = repair_missing_dt(diagnosis, inquiry->start);
    bool is_usable = check_open_like(&diagnosis->other, &diagnosis->check, with_dt, BRIEFLY) &&
                     diagnosis->other.hops.items[0]->heights.count > FEWEST_USABLE_FRAMES;
    check_close(&diagnosis->other);
    if (!is_usable) {
        diagnosis_forget_findings(diagnosis);
        rule_free(with_dt);
        return jumps;
    }
    diagnosis->aim = JUMP_WITH_DT;
    judge_instead(inquiry, with_dt);
    return open_check(inquiry);
}

// The apex that the jump tends to as its steps shrink, and any constant that states it.
static void find_limit(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct check *check = &diagnosis->check;
    double measures[MEASURE_COUNT], tick_hz = check->settings.schedule.tick_hz,
                                    hz = LIMIT_RATE * check->settings.design_hz;
    if (!inquiry->start || !check->design.brings_constants ||
        !(fabs(diagnosis->before.on[EVEN].worst[APEX].error) < 0.5))
        return;
    check->settings.schedule.tick_hz = diagnosis->tick_hz > 0 && !diagnosis->varies_tick ? hz : 0;
    check_run(check, &check->design, hz, check->hold_times.items[0], measures);
    check->settings.schedule.tick_hz = tick_hz;
    diagnosis->limit = measures[APEX];
    if (fabs(diagnosis->apex / diagnosis->limit - 1) > 2 * SAME_HEIGHT)
        diagnosis->height_name = constants_find(&diagnosis->original->program, &check->settings,
                                                diagnosis->limit, SAME_HEIGHT);
}

static bool aims_at_stated_height(const struct diagnosis *diagnosis) {
    double height = diagnosis->stated_height;
    return height > 0 && error_is_within(diagnosis->limit - height,
                                         fmin(tolerance_length(diagnosis->check.tolerance, height),
                                              fabs(diagnosis->apex - height)));
}

static void survey_loop(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    diagnosis->apex = check->hops.items[0]->measures[APEX];
    diagnosis->failing_hz.count = 0;
    check->failing_hz = &diagnosis->failing_hz;
    diagnosis->before = diagnosis->after = check_loop(check, &check->design, 0, IN_FULL);
    check->failing_hz = NULL;
    diagnosis->passes = diagnosis->aim == DESIGN_JUMP &&
                        drift_passes(&diagnosis->before.on[EVEN]) &&
                        drift_passes(&diagnosis->before.on[GIVEN]);
}

// On a tick the frame rate changes nothing, so a height that is missed there is missed by the tick.
static bool judge_stated_height(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    if (diagnosis->passes && diagnosis->tick_hz > 0 && !diagnosis->varies_tick) {
        vary_tick(inquiry, &(struct values){.items = &diagnosis->tick_hz, .count = 1},
                  diagnosis->tick_hz);
        if (!open_check(inquiry))
            return false;
    }
    diagnosis->check.wanted_height = diagnosis->stated_height;
    survey_loop(diagnosis);
    diagnosis->check.wanted_height = 0;
    return true;
}

static void note_ties(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct check like = diagnosis->check, check;
    struct rule *flat = edit_without_tick(inquiry->start);
    like.settings.schedule = (struct schedule){0};
    like.settings.design_hz = diagnosis->tick_hz;
    like.few_hz = (struct values){.items = &diagnosis->tick_hz, .count = 1};
    if (check_open_like(&check, &like, flat, BRIEFLY))
        repair_note_ties(diagnosis, &check, flat);
    check_close(&check);
    rule_free(flat);
}

// The jump to keep is the one at a rate where no time is lost.
static void give_back_lost_time(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct rule *whole = diagnosis->aim == DESIGN_JUMP && !diagnosis->passes
                             ? clocks_find_lost_time(diagnosis, inquiry->start)
                             : NULL;
    if (!whole)
        return;
    struct check like = diagnosis->check;
    like.settings.design_hz = fmax(like.settings.design_hz, diagnosis->lossless_hz);
    diagnosis->owned[OWNED_GOAL] = whole;
    if (!check_open_like(&diagnosis->other, &like, whole, IN_FULL))
        return;
    diagnosis->goal = &diagnosis->other;
    diagnosis->aim = JUMP_WITHOUT_LOST_TIME;
    rule_replace(&inquiry->start, edit_copy_rule(whole));
    struct survey after = check_rule(diagnosis->goal, whole, ON_EVEN_FRAMES);
    finding_set_errors(diagnosis->items, &diagnosis->before.on[EVEN], &after.on[EVEN]);
}

// A held button launches again for as long as a probe still reaches the floor. That is a fault only
// if a single launch gives the height that was wanted.
static void launch_only_once(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct check *check = &diagnosis->check;
    struct span test;
    struct rule *once =
        diagnosis->aim == DESIGN_JUMP ? repair_relaunch(check, inquiry->start, &test) : NULL;
    if (!once)
        return;
    struct integrator loop = check_loop_of(check, once);
    double measures[MEASURE_COUNT], height = diagnosis->stated_height;
    check_run(check, &loop, LIMIT_RATE * check->settings.design_hz, check->hold_times.items[0],
              measures);
    const char *name = constants_find(&diagnosis->original->program, &check->settings,
                                      measures[APEX], SAME_HEIGHT);
    if (name || fabs(measures[APEX] / height - 1) < SAME_HEIGHT) {
        diagnosis->height_name = name;
        diagnosis->limit = measures[APEX];
    }
    if (fabs(measures[APEX] / height - 1) < SAME_HEIGHT) {
        struct finding *finding = diagnosis_add(diagnosis, CAUSE_GROUND_TEST, test,
                                                check_harm(check, inquiry->start, once));
        finding->fault = "the jump starts again on each frame that the ground test is still true";
        finding->fix = text_create("also require that the body is not rising");
        rule_replace(&inquiry->start, edit_copy_rule(once));
    }
    rule_free(once);
}

// The tick repeats the design rate's own steps, so it keeps any jump. It is stepped all the same.
static struct rule *fall_back_on_tick(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    diagnosis->goal = diagnosis->aim == STATED_HEIGHT ? &diagnosis->check : diagnosis->goal;
    diagnosis->aim = diagnosis->aim == STATED_HEIGHT ? DESIGN_JUMP : diagnosis->aim;
    struct check *goal = diagnosis->goal;
    diagnosis->tick_hz = check_step_rate(goal) / goal->settings.substeps;
    char *recipe = cause_recipe(CAUSE_UNKNOWN, diagnosis->tick_hz);
    struct rule *mended =
        inquiry->start ? edit_on_tick(inquiry->start, diagnosis->tick_hz, recipe) : NULL;
    diagnosis->after = mended ? check_rule(goal, mended, IN_FULL)
                              : check_loop(goal, &goal->design, diagnosis->tick_hz, IN_FULL);
    diagnosis->remedy = survey_is_enough(&diagnosis->after, DISTANCE) ? BY_TICK : NO_REMEDY;
    FOR_EACH (finding, diagnosis) {
        if (!finding->change && !finding->fix && diagnosis->remedy == BY_TICK) {
            finding->change = text_create("%s", recipe);
            finding_set_errors(finding, &diagnosis->before.on[EVEN], &diagnosis->after.on[EVEN]);
        }
    }
    free(recipe);
    return mended;
}

static struct rule *try_edits(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    if (!inquiry->start) {
        black_box_mend(diagnosis);
        return NULL;
    }
    bool has_two_clocks = rule_has_tick(inquiry->start);
    if (!has_two_clocks) {
        give_back_lost_time(inquiry);
        launch_only_once(inquiry);
    }
    struct rule *mended = has_two_clocks ? clocks_mend(diagnosis, inquiry->start)
                                         : repair_rule(diagnosis, inquiry->start);
    if (mended && !has_two_clocks)
        diagnosis->after = check_rule(diagnosis->goal, mended, IN_FULL);
    diagnosis->remedy = !mended ? NO_REMEDY : has_two_clocks ? BY_ONE_CLOCK : BY_EDITS;
    return mended;
}

static struct rule *find_mend(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    bool has_tick = diagnosis->tick_hz > 0;
    refill(inquiry);
    if (survey_fails_on(&diagnosis->before) == VERY_SLOW && diagnosis->aim == DESIGN_JUMP) {
        if (has_tick && inquiry->start && !diagnosis->varies_tick)
            note_ties(inquiry);
        bool gains_tick = has_tick && inquiry->start && !rule_has_tick(diagnosis->original) &&
                          !diagnosis->varies_tick;
        return gains_tick ? edit_on_tick(inquiry->start, diagnosis->tick_hz, NULL)
                          : edit_copy_rule(inquiry->start);
    }
    struct rule *mended = try_edits(inquiry);
    if (budget_is_spent(&diagnosis->budget)) {
        diagnosis_forget_findings(diagnosis);
        diagnosis->shortfall = OUT_OF_BUDGET;
        diagnosis->remedy = NO_REMEDY;
    }
    const struct drift *before = &diagnosis->before.on[survey_fails_on(&diagnosis->before)];
    if (diagnosis->count == 0)
        finding_set_errors(diagnosis_add(diagnosis, CAUSE_UNKNOWN, (struct span){0},
                                         check_harm_of(&diagnosis->check, before)),
                           &diagnosis->before.on[EVEN], NULL);
    refill(inquiry);
    if (diagnosis->remedy == NO_REMEDY && !has_tick)
        rule_replace(&mended, fall_back_on_tick(inquiry));
    return mended;
}

// The one place where a mend becomes text. A game's scripts are patched by their reader.
static void write_mend(struct diagnosis *diagnosis, const struct rule *edited) {
    const struct rule *original = diagnosis->original;
    struct rule *rule = rule_has_tick(original) && !rule_has_tick(edited)
                            ? edit_with_tick_of(edited, original)
                            : edit_copy_rule(edited);
    diagnosis->owned[OWNED_EDITED] = rule;
    diagnosis->patch = original->style ? (struct patch){0} : patch_between(original, rule);
    char *text = original->style ? print_rule(rule, false)
                                 : patch_apply(&diagnosis->patch, original->text,
                                               rule_file_span(original, original->files.items));
    struct error past_a_limit;
    diagnosis->mended = rule_parse(original->files.items->path, text, &past_a_limit);
    if (diagnosis->mended && diagnosis->remedy != NOTHING_TO_MEND)
        diagnosis->diff = diff_of(original, &diagnosis->patch);
    FOR_EACH (finding, diagnosis)
        if (finding->fix && !finding->change &&
            finding->harm.harms[APEX] + finding->harm.harms[AIRTIME])
            finding->change =
                patch_statement_at(diagnosis->original, rule, finding->span.start, false);
    free(text);
}

static bool judge(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct values ticks = inquiry->plan.axes[SETTING_TICK];
    if (ticks.count > 1)
        vary_tick(inquiry, &ticks,
                  inquiry->start && rule_has_tick(inquiry->start)
                      ? constants_tick_rate(&inquiry->start->program, &inquiry->plan.settings)
                      : inquiry->plan.settings.design_hz);
    if (!open_usable_jump(inquiry))
        return false;
    survey_loop(diagnosis);
    find_limit(inquiry);
    return !aims_at_stated_height(diagnosis) || judge_stated_height(inquiry);
}

bool diagnose_loop(struct diagnosis *diagnosis, const struct plan *plan,
                   const struct series *series, struct tolerance tolerance, struct error *error) {
    struct inquiry inquiry = {diagnosis, *plan, *series, .tolerance = tolerance, .error = error};
    const struct jump *jump = &series->settings.jump;
    *diagnosis = (struct diagnosis){
        .tick_hz = series->settings.schedule.tick_hz,
        .goal = &diagnosis->check,
        .stated_height =
            series->integrator->brings_constants && jump->given >> HEIGHT & 1 ? jump->height : 0};
    refill(&inquiry);
    read_rule(&inquiry);
    bool is_judged = judge(&inquiry);
    if (budget_is_spent(&diagnosis->budget))
        is_judged = FAIL(error, "%s " PAST_BUDGET, series->integrator->method.name);
    struct rule *mended = is_judged ? find_mend(&inquiry) : NULL;
    if (mended && diagnosis->remedy != NO_REMEDY)
        write_mend(diagnosis, mended);
    rule_free(mended);
    rule_free(inquiry.start);
    if (!is_judged)
        return false;
    // What only uneven frames would show is no finding, unless those were asked for.
    if (diagnosis->passes) {
        diagnosis_forget_findings(diagnosis);
        finding_set_errors(
            diagnosis_add(diagnosis, CAUSE_NONE, (struct span){0}, (struct harm){.hold = HUGE_VAL}),
            &diagnosis->before.on[EVEN], &diagnosis->before.on[EVEN]);
    }
    diagnosis_explain(diagnosis);
    diagnosis->apex = diagnosis->goal->hops.items[0]->measures[APEX];
    return true;
}
