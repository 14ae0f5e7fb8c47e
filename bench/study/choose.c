#include "bench/study/choose.h"

#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "bench/run/outcome.h"
#include "bench/run/summary.h"
#include "bench/run/sweep.h"
#include "bench/study/timing.h"

#define TIMING_REPEATS 5
// Jitter blurs the difference between neighbouring rates, so costly integrators get only this many.
#define FEW_RATES 9

struct tally {
    struct summary planned, jittered;
    double sampling_error, integration_error;
    uint64_t evaluations, frames;
    bool capped;
};

static void keep_larger(double *kept, double value) {
    if (fabs(value) > fabs(*kept))
        *kept = value;
}

static void take_planned(void *context, const struct run *run) {
    struct tally *tally = (struct tally *)context + run->series->index;
    summary_add(&tally->planned, run, &NO_BOUNDS);
    if (!run_has_apex(run))
        return;
    double integration_error = outcome_measure(run).integration_error;
    keep_larger(&tally->integration_error, integration_error);
    keep_larger(&tally->sampling_error, run_apex_error(run) - integration_error);
    tally->evaluations += run->flight.evaluations;
    tally->frames += run->flight.frames;
    tally->capped |= run->flight.capped;
}

static void take_jittered(void *context, const struct run *run) {
    summary_add(&((struct tally *)context)[run->series->index].jittered, run, &NO_BOUNDS);
}

// Around the plan's rates, or the mean of its log. The game's own clamp and tick stay.
static void measure_jitter(const struct plan *plan, uint32_t trials, struct tally *tallies) {
    struct plan jittered = *plan;
    struct schedule *schedule = &jittered.setup.world.schedule;
    double mean_dt = schedule->log_mean;
    if (schedule->log) {
        jittered.rates = (struct values){.items = &mean_dt, .count = 1};
        jittered.rates_are_dt = true;
        schedule->log = NULL;
    }
    double thinned[FEW_RATES];
    if (is_costly(&plan->integrators) && jittered.rates.count > FEW_RATES) {
        for (int i = 0; i < FEW_RATES; i++)
            thinned[i] = values_quantile(&plan->rates, i / (FEW_RATES - 1.0));
        jittered.rates = (struct values){.items = thinned, .count = FEW_RATES};
    }
    schedule->jitter = CHOICE_JITTER;
    jittered.first_trial = 0;
    jittered.trials = trials;
    sweep_each(&jittered, take_jittered, tallies);
}

// A correction changes the launch alone, so its candidates share one timing.
static void measure_cost(struct choice *choice) {
    const struct plan *plan = choice->plan;
    struct setup setup = plan->setup;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    double dt = schedule_typical_step(&setup.world.schedule, 1 / sqrt(slowest * fastest));
    setup.world.schedule = (struct schedule){0};
    size_t count = choice->count / plan->correction_count;
    struct series *series = memory_allocate(count, sizeof *series);
    struct timing *timings = memory_allocate(count, sizeof *timings);
    for (size_t i = 0; i < count; i++) {
        const struct series *first = &choice->candidates[i * plan->correction_count].series;
        series[i] =
            series_of(&setup, &first->jump, first->integrator, first->precision, NO_CORRECTION);
    }
    timing_measure(series, count, dt, TIMING_REPEATS, timings);
    for (size_t i = 0; i < choice->count; i++)
        choice->candidates[i].ns_per_step = timings[i / plan->correction_count].median;
    free(series);
    free(timings);
}

static void judge(struct candidate *candidate, const struct tally *tally, double tolerance) {
    candidate->worst_error = summary_worst_of_all(&tally->planned);
    bool measured = !isnan(candidate->worst_error);
    candidate->worst_hz = tally->planned.worst_hz;
    candidate->sampling_error = measured ? tally->sampling_error : (double)NAN;
    candidate->integration_error = measured ? tally->integration_error : (double)NAN;
    candidate->jitter_error = summary_worst_of_all(&tally->jittered);
    candidate->evaluations =
        tally->frames ? (double)tally->evaluations / (double)tally->frames : (double)NAN;
    candidate->meets = fabs(candidate->worst_error) <= tolerance;
    candidate->capped = tally->capped;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

// An engine works out its force inline, without the callback: that is still one evaluation.
static double work_of(const struct candidate *candidate) {
    return isnan(candidate->evaluations) ? HUGE_VAL : fmax(1, candidate->evaluations);
}

static int by_rank(const void *first, const void *second) {
    const struct candidate *a = first, *b = second;
    const int keys[] = {
        b->meets - a->meets,
        (isnan(a->worst_error) != 0) - (isnan(b->worst_error) != 0),
        (a->series.correction != NO_CORRECTION) - (b->series.correction != NO_CORRECTION),
        compare(work_of(a), work_of(b)),
        compare((double)a->series.integrator->index, (double)b->series.integrator->index),
        compare((double)a->series.index, (double)b->series.index),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0)
            return keys[i];
    return 0;
}

// Errors that differ only by rounding are a tie, which the rank settles.
static void promote_nearest(struct choice *choice) {
    struct candidate *candidates = choice->candidates;
    double rounding = 1e-9 * candidates[0].series.jump.height;
    size_t nearest = 0;
    for (size_t i = 1; i < choice->count; i++)
        if (fabs(candidates[i].worst_error) < fabs(candidates[nearest].worst_error) - rounding)
            nearest = i;
    struct candidate best = candidates[nearest];
    for (size_t i = nearest; i > 0; i--)
        candidates[i] = candidates[i - 1];
    candidates[0] = best;
}

struct choice choose(const struct plan *plan, double tolerance, uint32_t jitter_trials) {
    struct choice choice = {
        .count = plan_series_per_jump(plan), .tolerance = tolerance, .plan = plan};
    choice.candidates = memory_allocate(choice.count, sizeof *choice.candidates);
    struct tally *tallies = memory_allocate(choice.count, sizeof *tallies);
    struct progress_span whole = progress_current_span();
    double planned_runs = (double)plan_runs_per_series(plan);
    double rates =
        fmin((double)plan_rate_count(plan), is_costly(&plan->integrators) ? FEW_RATES : HUGE_VAL);
    double share = 0.9 * planned_runs / (planned_runs + rates * jitter_trials);

    progress_enter(whole, 0, share);
    sweep_each(plan, take_planned, tallies);
    progress_enter(whole, share, 0.9);
    measure_jitter(plan, jitter_trials, tallies);
    struct jump jump;
    struct error checked_before;
    plan_jump(plan, 0, &jump, &checked_before);
    for (size_t i = 0; i < choice.count; i++) {
        choice.candidates[i].series = plan_series(plan, &jump, i);
        judge(&choice.candidates[i], &tallies[i], tolerance);
    }
    free(tallies);
    progress_enter(whole, 0.9, 1);
    measure_cost(&choice);

    qsort(choice.candidates, choice.count, sizeof *choice.candidates, by_rank);
    if (!choice.candidates[0].meets)
        promote_nearest(&choice);
    return choice;
}
