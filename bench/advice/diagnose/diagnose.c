// The order of a diagnosis: which loop is judged, which jump a mend must keep, and which mend is
// tried.
#include "bench/advice/diagnose/diagnose.h"

#include "bench/advice/diagnose/mend.h"
#include "bench/base/text.h"
#include "bench/core/kernel/constants.h"
#include "bench/core/rule/scripts.h"
#include "bench/core/run/kernels.h"

#include <string.h>

// A budget is enough for this many runs of one check. It grows with more, up to a limit.
#define RUNS_A_BUDGET 1000
#define MAX_BUDGETS 3
#define FEWEST_USABLE_FRAMES 6
#define LIMIT_RATE 256 // times the design rate, where the lag has faded
#define SAME_HEIGHT 2e-3
#define SETTLED 0.05 // a misplaced dt changes the apex far more, over a factor of 4 in the rate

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
    double phases =
        inquiry->diagnosis->varies_tick ? 1 : (double)series_phase_count(&inquiry->series);
    inquiry->diagnosis->budget.left =
        USUAL_BUDGET * fmin(MAX_BUDGETS, fmax(1, runs / RUNS_A_BUDGET)) * sqrt(phases);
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
    inquiry->plan.settings.uses_native_tick = false;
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
    diagnosis->check.rates_are_ticks = diagnosis->varies_tick;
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
    struct rule *with_dt = mend_missing_dt(diagnosis, inquiry->start);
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

// A constant may equal the height by chance, so it must also move the apex with it. NULL if none
// does.
static const char *find_height_constant(struct diagnosis *diagnosis, const struct integrator *loop,
                                        double hz, double apex) {
    const double trial_share = 0.8;
    struct check *check = &diagnosis->check;
    const struct overrides own = check->settings.overrides;
    const char *name, *names[MAX_OVERRIDES];
    size_t from = 0;
    while ((name = constants_find(&diagnosis->original->program, &check->settings, apex,
                                  SAME_HEIGHT, &from))) {
        struct overrides *trial = &check->settings.overrides;
        *trial = (struct overrides){1, names, {trial_share * apex}};
        names[0] = name;
        for (size_t i = 0; i < own.count && trial->count < MAX_OVERRIDES; i++) {
            names[trial->count] = own.names[i];
            trial->values[trial->count] = own.values[i];
            trial->count += strcmp(own.names[i], name) != 0;
        }
        double measures[MEASURE_COUNT];
        check_run(check, loop, hz, check->hold_times.items[0], measures);
        *trial = own;
        if (fabs(measures[APEX] / (trial_share * apex) - 1) < 0.05)
            break;
    }
    return name;
}

// It leaves the check on a tick of that rate, if the loop is on one.
static double apex_with_steps_of(struct diagnosis *diagnosis, double hz) {
    struct check *check = &diagnosis->check;
    double measures[MEASURE_COUNT];
    check->settings.schedule.tick_hz = diagnosis->tick_hz > 0 && !diagnosis->varies_tick ? hz : 0;
    check_run(check, &check->design, hz, check->hold_times.items[0], measures);
    return measures[APEX];
}

// The apex that the jump tends to as its steps shrink, if any, and any constant that states it.
static void find_limit(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct check *check = &diagnosis->check;
    double tick_hz = check->settings.schedule.tick_hz, hz = LIMIT_RATE * check->settings.design_hz;
    if (!(fabs(diagnosis->before.on[EVEN].worst[APEX].error) < 0.5))
        return;

    double coarser = apex_with_steps_of(diagnosis, hz / 4);
    double finest = apex_with_steps_of(diagnosis, hz);
    bool settles = fabs(finest / coarser - 1) < SETTLED;
    if (settles)
        diagnosis->limit = finest;
    if (settles && inquiry->start && check->design.brings_constants &&
        fabs(diagnosis->apex / finest - 1) > 2 * SAME_HEIGHT)
        diagnosis->height_name = find_height_constant(diagnosis, &check->design, hz, finest);
    check->settings.schedule.tick_hz = tick_hz;
}

static void survey_loop(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    diagnosis->apex = check->hops.items[0]->measures[APEX];
    diagnosis->failing_hz.count = 0;
    check->failing_hz = &diagnosis->failing_hz;
    check->counts_sampling = check->tolerance.is_given;
    diagnosis->before = diagnosis->after = check_loop(check, &check->design, 0, IN_FULL);
    check->counts_sampling = false;
    check->failing_hz = NULL;
    diagnosis->passes = diagnosis->aim == DESIGN_JUMP &&
                        drift_passes(&diagnosis->before.on[EVEN]) &&
                        drift_passes(&diagnosis->before.on[GIVEN]);
}

// As in `check`, a short hop has a height of its own.
static bool is_held_to_height(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    return diagnosis->stated_height > 0 && check->fall == 0 &&
           (!check->design.reads_button || check_hop(check, HUGE_VAL)->status != OK ||
            check_hop(check, HUGE_VAL)->measures[APEX] == diagnosis->apex);
}

// On a tick the frame rate changes nothing, so a height that is missed there is missed by the tick.
static bool judge_stated_height(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    if (diagnosis->passes && diagnosis->tick_hz > 0 && !diagnosis->varies_tick &&
        !misses_goal_is_wanted(diagnosis)) {
        vary_tick(inquiry, &(struct values){.items = &diagnosis->tick_hz, .count = 1},
                  diagnosis->tick_hz);
        if (!open_check(inquiry))
            return false;
    }
    diagnosis->check.wanted_height = diagnosis->stated_height;
    survey_loop(diagnosis);
    diagnosis->check.wanted_height = 0;
    const struct drift *even = &diagnosis->before.on[EVEN];
    diagnosis->misses_height =
        even->is_off[APEX] &&
        check_hop(&diagnosis->check, even->worst[APEX].hold)->measures[APEX] == diagnosis->apex;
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
        mend_note_ties(diagnosis, &check, flat);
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
        diagnosis->aim == DESIGN_JUMP ? mend_relaunch(check, inquiry->start, &test) : NULL;
    if (!once)
        return;
    struct integrator loop = check_loop_of(check, once);
    double measures[MEASURE_COUNT], height = diagnosis->stated_height;
    check_run(check, &loop, LIMIT_RATE * check->settings.design_hz, check->hold_times.items[0],
              measures);
    const char *name = find_height_constant(diagnosis, &loop,
                                            LIMIT_RATE * check->settings.design_hz, measures[APEX]);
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

// A tick keeps the jump of the design rate, so that must be one worth keeping.
static bool is_worth_a_tick(const struct diagnosis *diagnosis) {
    return diagnosis->tick_hz == 0 && !diagnosis_has(diagnosis, CAUSE_SPEED_RESET) &&
           (diagnosis->stated_height == 0 ||
            error_is_within(
                diagnosis->apex - diagnosis->stated_height,
                tolerance_length(diagnosis->check.tolerance, diagnosis->stated_height)));
}

// The tick repeats the design rate's own steps, so it keeps any jump. It is stepped all the same.
static struct rule *fall_back_on_tick(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct check *goal = diagnosis->goal;
    diagnosis->tick_hz = check_step_rate(goal) / goal->settings.substeps;
    char *recipe = cause_recipe(CAUSE_UNKNOWN, diagnosis->tick_hz);
    if (inquiry->start && inquiry->start->scripts)
        text_append(&recipe, ", by moving the jump into %s",
                    inquiry->start->scripts->tick_function);
    struct rule *mended =
        inquiry->start ? edit_on_tick(inquiry->start, diagnosis->tick_hz, recipe) : NULL;
    diagnosis->after = mended ? check_rule(goal, mended, IN_FULL)
                              : check_loop(goal, &goal->design, diagnosis->tick_hz, IN_FULL);
    diagnosis->mend = survey_is_enough(&diagnosis->after, DISTANCE) ? BY_TICK : NO_MEND;
    FOR_EACH (finding, diagnosis) {
        if (!finding->change && !finding->fix && diagnosis->mend == BY_TICK) {
            finding->change = text_create("%s", recipe);
            finding_set_errors(finding, &diagnosis->before.on[EVEN], &diagnosis->after.on[EVEN]);
        }
    }
    free(recipe);
    return mended;
}

static struct rule *try_edits(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    diagnosis->mend = NO_MEND;
    if (misses_find_hang(diagnosis))
        return NULL;
    if (!inquiry->start) {
        black_box_mend(diagnosis);
        return NULL;
    }
    if (diagnosis_is_of_engine(diagnosis)) {
        struct rule *relaunched = mend_engine(diagnosis, inquiry->start);
        if (relaunched)
            diagnosis->mend = BY_EDITS;
        return relaunched;
    }
    if (rule_has_tick(inquiry->start))
        return clocks_mend(diagnosis, inquiry->start);

    misses_find_speed_reset(diagnosis, inquiry->start);
    if (diagnosis_has(diagnosis, CAUSE_SPEED_RESET))
        return NULL;
    give_back_lost_time(inquiry);
    launch_only_once(inquiry);
    struct rule *mended = mend_rule(diagnosis, inquiry->start);
    // On one tick every edit holds, as there is no other rate. It must also reach the height.
    if (diagnosis_is_on_one_tick(diagnosis) && diagnosis->aim == DESIGN_JUMP)
        diagnosis_forget_findings(diagnosis);
    if (mended && diagnosis->count == 0)
        rule_replace(&mended, NULL); // it holds to its own jump, and there was nothing to edit
    if (mended)
        diagnosis->mend = BY_EDITS;
    return mended;
}

// The loop as it is, on any tick that was only given as a setting.
static struct rule *leave_as_it_is(const struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    bool is_on_tick = diagnosis->tick_hz > 0 && inquiry->start && !diagnosis->varies_tick;
    if (is_on_tick)
        note_ties(inquiry);
    if (is_on_tick && !rule_has_tick(diagnosis->original))
        return edit_on_tick(inquiry->start, diagnosis->tick_hz, NULL);
    return edit_copy_rule(inquiry->start);
}

static void name_what_is_left(struct diagnosis *diagnosis) {
    if (diagnosis->count == 0 && diagnosis->shortfall != OUT_OF_BUDGET)
        misses_find_sampling(diagnosis);
    misses_find_wrong_arc(diagnosis);
    if (diagnosis->count > 0)
        return;
    const struct drift *before = &diagnosis->before.on[survey_fails_on(&diagnosis->before)];
    finding_set_errors(diagnosis_add(diagnosis, CAUSE_UNKNOWN, (struct span){0},
                                     check_harm_of(&diagnosis->check, before)),
                       &diagnosis->before.on[EVEN], NULL);
}

static struct rule *find_mend(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    refill(inquiry);
    // A game that passes on its tick is left alone, as a line on the frames is there to read a
    // press.
    bool is_ticking_game =
        inquiry->start && inquiry->start->scripts && rule_has_tick(inquiry->start);
    bool holds = survey_fails_on(&diagnosis->before) == VERY_SLOW && diagnosis->aim == DESIGN_JUMP;
    if (holds || (diagnosis->passes && is_ticking_game))
        return leave_as_it_is(inquiry);

    struct rule *mended = try_edits(inquiry);
    if (budget_is_spent(&diagnosis->budget)) {
        diagnosis_forget_findings(diagnosis);
        diagnosis->shortfall = OUT_OF_BUDGET;
        diagnosis->mend = NO_MEND;
    }
    if (diagnosis->mend == NO_MEND) {
        rule_replace(&diagnosis->patched, NULL);
        patch_free(&diagnosis->patch);
        misses_give_up_height(diagnosis);
    }
    refill(inquiry);
    name_what_is_left(diagnosis);
    if (diagnosis->mend == NO_MEND && is_worth_a_tick(diagnosis))
        rule_replace(&mended, fall_back_on_tick(inquiry));
    return mended;
}

static bool judge_frames(struct inquiry *inquiry) {
    if (!open_usable_jump(inquiry))
        return false;
    survey_loop(inquiry->diagnosis);
    return true;
}

// Ticks are varied with one frame to each. That is fair only to a loop whose lines on the drawn
// frames are sound, so such lines are first judged on its own tick.
static bool judge_ticks(struct inquiry *inquiry, const struct values *ticks) {
    const struct rule *start = inquiry->start;
    struct settings *settings = &inquiry->plan.settings;
    inquiry->plan.axes[SETTING_TICK] = (struct values){0};
    settings->schedule.tick_hz = 0;
    bool has_tick = start && rule_has_tick(start);
    if (start && start->scripts && !has_tick)
        return judge_frames(inquiry);

    double own = inquiry->series.integrator->native_tick;
    if (has_tick)
        own = constants_tick_rate(&start->program, settings);
    else if (own == 0)
        own = settings->design_hz;
    inquiry->diagnosis->tick_hz = own;
    if (has_tick && start->program.has_two_clocks) {
        if (!judge_frames(inquiry))
            return false;
        if (!inquiry->diagnosis->passes)
            return true;
    }
    vary_tick(inquiry, ticks, own);
    return judge_frames(inquiry);
}

static bool judge(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct values ticks = inquiry->plan.axes[SETTING_TICK];
    if (!(ticks.count > 1 ? judge_ticks(inquiry, &ticks) : judge_frames(inquiry)))
        return false;
    find_limit(inquiry);
    if (is_held_to_height(diagnosis))
        return judge_stated_height(inquiry);
    diagnosis->stated_height = 0;
    return true;
}

static void open_inquiry(struct inquiry *inquiry) {
    struct diagnosis *diagnosis = inquiry->diagnosis;
    struct plan *plan = &inquiry->plan;
    const struct settings *settings = &inquiry->series.settings;
    const struct jump *given = &plan->settings.jump;
    *diagnosis =
        (struct diagnosis){.tick_hz = settings->schedule.tick_hz,
                           .goal = &diagnosis->check,
                           .stated_height = plan->assumes_jump ? 0 : fmax(0, given->height)};
    for (size_t i = 0; i < plan->rates.count; i++)
        values_add(&diagnosis->frame_rates,
                   plan->rates_are_dt ? 1 / plan->rates.items[i] : plan->rates.items[i]);

    // From here on, an engine's own tick is like one that was given.
    if (plan->settings.uses_native_tick && !inquiry->series.integrator->has_tick)
        plan->settings.schedule.tick_hz = settings->schedule.tick_hz;
    plan->settings.uses_native_tick = false;
    refill(inquiry);
    read_rule(inquiry);
}

static void conclude(struct diagnosis *diagnosis) {
    // What only uneven frames would show is no finding, unless those were asked for.
    if (diagnosis->passes)
        diagnosis_forget_findings(diagnosis);
    diagnosis->jump_passes = diagnosis->passes;
    misses_find_lost_presses(diagnosis);
    diagnosis->passes &= diagnosis->count == 0;
    if (diagnosis->passes)
        finding_set_errors(
            diagnosis_add(diagnosis, CAUSE_NONE, (struct span){0}, (struct harm){.hold = HUGE_VAL}),
            &diagnosis->before.on[EVEN], &diagnosis->before.on[EVEN]);
    diagnosis_explain(diagnosis);
    diagnosis->apex = diagnosis->goal->hops.items[0]->measures[APEX];
}

bool diagnose_loop(struct diagnosis *diagnosis, const struct plan *plan,
                   const struct series *series, struct tolerance tolerance, struct error *error) {
    struct inquiry inquiry = {diagnosis, *plan, *series, .tolerance = tolerance, .error = error};
    open_inquiry(&inquiry);
    bool is_judged = judge(&inquiry);
    if (budget_is_spent(&diagnosis->budget))
        is_judged = FAIL(error, "%s " PAST_BUDGET, series->integrator->method.name);

    struct rule *mended = is_judged ? find_mend(&inquiry) : NULL;
    if (mended && diagnosis->mend != NO_MEND) {
        refill(&inquiry);
        hand_over_mend(diagnosis, mended);
    }
    rule_free(mended);
    rule_free(inquiry.start);
    if (is_judged)
        conclude(diagnosis);
    return is_judged;
}
