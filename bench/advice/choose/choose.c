#include "bench/advice/choose/choose.h"

#include "bench/advice/rewrite/loop_code.h"
#include "bench/base/memory.h"
#include "bench/core/run/outcome.h"
#include "bench/core/run/sweep.h"
#include "bench/core/run/target.h"

// Jitter blurs the difference between neighbouring rates, so costly work gets only this many.
#define FEW_RATES 9
#define MAX_JITTERED_FRAMES 1e8
#define FIT_ROUNDS 8
#define FITTED_DIGITS 3
#define FINE_STEPS 2000 // to the apex, where any method is within the share below of its own jump
#define SAME_JUMP 0.01

struct tally {
    struct candidate *candidate;
    uint64_t evaluations, frames, full_jumps;
};

static void take_run(void *context, const struct run *run) {
    struct tally *tally = context;
    struct candidate *candidate = tally->candidate;
    struct target target = target_of(run);
    verdict_add(&candidate->verdict, run);
    candidate->has_several_heights |=
        candidate->verdict.runs > 1 && fabs(target.height - candidate->height) > 0;
    // Hops differ in height, so the worst is by its share of that.
    double error = run_apex(run) - target.height;
    double scaled = target.height > 0 ? error * (candidate->height / target.height) : error;
    if (values_keep_larger(&candidate->worst_error, scaled) || candidate->verdict.runs == 1) {
        candidate->worst_error = error;
        candidate->worst_hz = run->hz;
        candidate->height = target.height;
    }
    candidate->unstable_runs += run->status == DIVERGED || run->status == GROUNDED;
    if (!run_has_apex(run))
        return;
    tally->evaluations += run->flight.evaluations;
    tally->frames += run->flight.frames;
    candidate->capped |= run->flight.capped;
    if (!(run->series->watch & WATCH_ARC) || target.is_short_hop)
        return;
    tally->full_jumps++;
    values_keep_larger(&candidate->sampling_error, outcome_sampling_loss(run));
    values_keep_larger(&candidate->arc_error, run->arc_error);
    values_keep_larger(&candidate->airtime_error, outcome_airtime_error(run));
}

struct candidate candidate_of_plan(const struct plan *plan, const struct bounds *bounds) {
    struct candidate candidate = {.verdict = verdict_start(bounds)};
    struct tally tally = {.candidate = &candidate};
    sweep_each_case(*plan, take_run, &tally);
    if (candidate.verdict.runs == 0)
        candidate.worst_error = (double)NAN;
    if (isnan(candidate.worst_error) || tally.full_jumps == 0)
        candidate.sampling_error = candidate.arc_error = candidate.airtime_error = (double)NAN;
    candidate.evaluations =
        tally.frames ? (double)tally.evaluations / (double)tally.frames : (double)NAN;
    candidate.meets = verdict_passes(&candidate.verdict);
    return candidate;
}

static struct plan plan_with(const struct requirement *requirement, const struct series *series) {
    struct plan plan = *requirement->plan;
    plan_use_one(&plan, series);
    plan.progress = (struct progress){0};
    return plan;
}

struct plan candidate_plan(const struct candidate *candidate) {
    return plan_with(candidate->requirement, &candidate->series);
}

// Around the plan's rates, or the mean of its log. The game's own clamp and tick stay.
static void measure_jitter(const struct choice *choice, struct candidate *candidate,
                           struct progress progress) {
    const struct plan *asked = candidate->requirement->plan;
    struct plan plan = candidate_plan(candidate);
    plan.progress = progress;
    struct schedule *schedule = &plan.settings.schedule;
    double mean_dt = schedule->log_mean;
    if (schedule->log) {
        plan.rates = (struct values){.items = &mean_dt, .count = 1};
        plan.rates_are_dt = true;
        schedule->log = NULL;
    }
    double thinned[FEW_RATES];
    double slowest, fastest;
    plan_rate_range(&plan, &slowest, &fastest);
    bool is_long =
        plan.mean_airtime * fastest * (double)plan.rates.count * choice->question.jitter_trials >
        MAX_JITTERED_FRAMES;
    if ((is_long || catalog_is_costly(&asked->integrators)) && plan.rates.count > FEW_RATES) {
        for (int i = 0; i < FEW_RATES; i++)
            thinned[i] = values_quantile(&asked->rates, i / (FEW_RATES - 1.0));
        plan.rates = (struct values){.items = thinned, .count = FEW_RATES};
    }
    schedule->jitter = choice->jitter;
    schedule->hitch = 0;
    plan.first_trial = 0;
    plan.trials = choice->question.jitter_trials;
    struct candidate jittered = candidate_of_plan(&plan, &NO_BOUNDS);
    candidate->jitter_error = jittered.worst_error;
    if (jittered.height > 0 && candidate->height > 0)
        candidate->jitter_error *= candidate->height / jittered.height;
    candidate->jittered_runs = jittered.verdict.runs;
}

static double relative_margin(const struct candidate *candidate) {
    return verdict_margin(&candidate->verdict) / (candidate->height > 0 ? candidate->height : 1);
}

static bool makes_own_jump(const struct series *series) {
    if (!series->reference.is_exact || !series->integrator->is_users)
        return !series->reference.is_exact;
    struct settings settings = series->settings;
    double dt = settings.jump.time / FINE_STEPS;
    settings.schedule = (struct schedule){.tick_hz = series->integrator->has_tick ? 1 / dt : 0};
    settings.hold = HUGE_VAL;
    settings.land_at = 0;
    struct series fine =
        series_of(&settings, series->integrator, series->precision, CORRECTION(NO_CORRECTION));
    struct run run = run_once(&fine, rate_from_dt(dt), 0, NULL);
    return !fine.unsupported_reason && !run.flight.capped &&
           !(fabs(run_apex(&run) / settings.jump.height - 1) < SAME_JUMP &&
             fabs(run_airtime(&run) / settings.jump.airtime - 1) < SAME_JUMP);
}

// `loop` gives the integrator, the precision and the correction.
static struct candidate measure(const struct choice *choice, const struct series *loop,
                                struct progress progress) {
    const struct requirements *all = &choice->question.requirements;
    struct candidate worst = {.requirement = all->items};
    double share = 0.5 / (double)all->count;
    for (size_t i = 0; i < all->count; i++) {
        struct plan plan = plan_with(&all->items[i], loop);
        struct settings settings = plan_first_variant(&plan);
        plan.watch = WATCH_ARC;
        plan.progress = progress_part(progress, share * (double)i, share * (double)(i + 1));
        struct candidate candidate = candidate_of_plan(&plan, &all->items[i].bounds);
        candidate.requirement = &all->items[i];
        candidate.series =
            series_of(&settings, loop->integrator, loop->precision, loop->correction);
        if (i == 0 || relative_margin(&candidate) < relative_margin(&worst))
            worst = candidate;
    }
    worst.series.index = loop->index;
    worst.arithmetic = loop_code_arithmetic(loop->integrator, &worst.series.settings);
    worst.makes_own_jump = makes_own_jump(&worst.series);
    worst.tolerance = tolerance_length(choice->question.tolerance, worst.height);
    measure_jitter(choice, &worst, progress_part(progress, 0.5, 1));
    return worst;
}

static struct series corrected(struct series series, struct correction correction) {
    series.correction = correction;
    return series;
}

// The worst error is least where the highest and lowest apex are equally far off. That middle rises
// almost in a line with c, so secants find it.
static struct correction fit_correction(const struct candidate *plain) {
    const struct series *series = &plain->series;
    struct plan plan = candidate_plan(plain);
    double factors[2] = {0, series->lag}, middles[2] = {0};
    for (int round = 0; round < FIT_ROUNDS; round++) {
        plan_use_correction(&plan, (struct correction){GIVEN_FACTOR, factors[round % 2]});
        struct summary summary = sweep_summarise(plan, &NO_BOUNDS, NULL);
        middles[round % 2] =
            (summary.min_apex + summary.max_apex) / 2 - series->settings.jump.height;
        double next =
            factors[0] - middles[0] * (factors[1] - factors[0]) / (middles[1] - middles[0]);
        if (round > 0 && !isfinite(next))
            break;
        factors[(round + 1) % 2] = round > 0 ? next : factors[1];
    }
    return (struct correction){GIVEN_FACTOR, values_round(factors[0], FITTED_DIGITS)};
}

// With no lag, `matched` is `none` again. Under drag the lag is not what the launch has to cancel.
static void add_corrections(struct choice *choice, struct candidate plain,
                            struct progress progress) {
    if (!(fabs(plain.series.lag) > 0) || plain.series.unsupported_reason)
        return;
    struct series series = corrected(plain.series, CORRECTION(MATCHED));
    struct candidate matched = measure(choice, &series, progress_part(progress, 0, 0.5));
    APPEND(choice, matched);
    if (plain.meets || matched.meets || matched.capped || isnan(matched.worst_error) ||
        !forces_have_drag(&series.settings.jump.forces))
        return;
    // The first step loses k·dt of the launch before it moves, and this gives that back. It is
    // derived, so it goes before a fit.
    if (series.settings.jump.forces.drag > 0) {
        struct series undamped_series = corrected(series, CORRECTION(UNDAMPED));
        struct candidate undamped = measure(choice, &undamped_series, (struct progress){0});
        if (fabs(undamped.worst_error) < fmin(fabs(matched.worst_error), fabs(plain.worst_error)))
            APPEND(choice, undamped);
        if (undamped.meets)
            return;
    }
    series = corrected(series, fit_correction(&plain));
    struct candidate fitted = measure(choice, &series, progress_part(progress, 0.5, 1));
    if (fabs(fitted.worst_error) < fmin(fabs(matched.worst_error), fabs(plain.worst_error)))
        APPEND(choice, fitted);
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

// An engine works out its force inline, without a call: that is still one evaluation.
static double work_of(const struct candidate *candidate) {
    return isnan(candidate->evaluations) ? HUGE_VAL : fmax(1, candidate->evaluations);
}

static bool follows_arc(const struct candidate *candidate) {
    return candidate->meets && candidate->arc_error <= candidate->tolerance;
}

static int by_rank(const void *first, const void *second) {
    const struct candidate *a = first, *b = second;
    const int keys[] = {
        a->makes_own_jump - b->makes_own_jump,
        b->meets - a->meets,
        follows_arc(b) - follows_arc(a),
        (isnan(a->worst_error) != 0) - (isnan(b->worst_error) != 0),
        (a->series.correction.kind != NO_CORRECTION) - (b->series.correction.kind != NO_CORRECTION),
        compare(work_of(a), work_of(b)),
        compare(a->arithmetic, b->arithmetic),
        compare((double)a->series.integrator->index, (double)b->series.integrator->index),
        compare((double)a->series.index, (double)b->series.index),
        compare(a->series.correction.kind, b->series.correction.kind),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0)
            return keys[i];
    return 0;
}

// Errors that differ only by rounding are a tie, which the rank settles.
static void promote_nearest(struct choice *choice) {
    struct candidate *candidates = choice->items;
    double rounding = 1e-9;
    size_t nearest = 0;
    for (size_t i = 1; i < choice->count; i++)
        if (candidates[i].makes_own_jump == candidates[0].makes_own_jump &&
            relative_margin(&candidates[i]) > relative_margin(&candidates[nearest]) + rounding)
            nearest = i;
    struct candidate best = candidates[nearest];
    for (size_t i = nearest; i > 0; i--)
        candidates[i] = candidates[i - 1];
    candidates[0] = best;
}

struct choice choose_among(struct question question, struct progress progress) {
    const struct plan *plan = question.requirements.items[0].plan;
    struct choice choice = {.question = question,
                            .jitter = fmax(CHOICE_JITTER, plan->settings.schedule.jitter)};
    struct series *series = plan_all_series(plan);
    double count = (double)plan_series_per_variant(plan);
    for (size_t i = 0; i < (size_t)count; i++) {
        struct progress part = progress_part(progress, (double)i / count, ((double)i + 1) / count);
        struct candidate candidate = measure(&choice, &series[i], progress_part(part, 0, 0.6));
        APPEND(&choice, candidate);
        if (question.picks_corrections)
            add_corrections(&choice, candidate, progress_part(part, 0.6, 1));
    }
    free(series);
    if (choice.count > 0)
        qsort(choice.items, choice.count, sizeof *choice.items, by_rank);
    if (choice.count > 0 && !choice.items[0].meets)
        promote_nearest(&choice);
    const struct candidate *best = choice.items;
    FOR_EACH (candidate, &choice)
        candidate->is_ranked = best->makes_own_jump
                                   ? candidate->series.integrator == best->series.integrator
                                   : !candidate->makes_own_jump;
    return choice;
}
