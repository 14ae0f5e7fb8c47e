#include "bench/run/plan.h"

#include "bench/base/memory.h"
#include "bench/base/progress.h"

#include <math.h>
#include <string.h>

#define PROGRESS_STRIDE 4096 // jumps

static uint64_t at_least_one(size_t count) {
    return count ? count : 1;
}

uint64_t plan_jump_count(const struct plan *plan) {
    uint64_t count = 1;
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        count *= at_least_one(plan->metrics[metric].count);
    return count;
}

uint64_t plan_series_per_jump(const struct plan *plan) {
    return plan->integrators.count * at_least_one(plan->precision_count) * plan->correction_count;
}

uint64_t plan_rate_count(const struct plan *plan) {
    return plan->setup.world.schedule.log ? 1 : plan->rates.count;
}

uint64_t plan_runs_per_series(const struct plan *plan) {
    return plan_rate_count(plan) * plan->trials;
}

bool plan_jump(const struct plan *plan, uint64_t index, struct jump *jump, struct error *error) {
    struct metrics given = {0};
    for (int metric = METRIC_COUNT - 1; metric >= 0; metric--) {
        const struct values *list = &plan->metrics[metric];
        if (list->count > 0) {
            given.value[metric] = list->items[index % list->count];
            index /= list->count;
        }
    }
    return jump_solve(jump, &given, &plan->setup.world.forces, error);
}

struct series plan_series(const struct plan *plan, const struct jump *jump, uint64_t index) {
    uint64_t precisions = at_least_one(plan->precision_count);
    uint64_t variant = index / plan->correction_count;
    const struct integrator *integrator =
        plan->integrators.items[variant / precisions % plan->integrators.count];
    enum precision precision =
        plan->precision_count ? plan->precisions[variant % precisions] : own_precision(integrator);
    struct series series = series_of(&plan->setup, jump, integrator, precision,
                                     plan->corrections[index % plan->correction_count]);
    series.index = index;
    return series;
}

struct series *plan_all_series(const struct plan *plan, const struct jump *jump) {
    size_t count = plan_series_per_jump(plan);
    struct series *series = memory_allocate(count, sizeof *series);
    for (size_t i = 0; i < count; i++)
        series[i] = plan_series(plan, jump, i);
    return series;
}

void plan_rate_range(const struct plan *plan, double *slowest_hz, double *fastest_hz) {
    const struct schedule *schedule = &plan->setup.world.schedule;
    if (schedule->log) {
        *slowest_hz = *fastest_hz = 1 / schedule->log_mean;
        return;
    }
    double min = values_min(&plan->rates), max = values_max(&plan->rates);
    *slowest_hz = plan->rates_are_dt ? 1 / max : min;
    *fastest_hz = plan->rates_are_dt ? 1 / min : max;
}

void plan_use_even_rates(struct plan *plan, const struct values *hz) {
    plan->rates = *hz;
    plan->rates_are_dt = false;
    plan->setup.world.schedule = (struct schedule){0};
    plan->first_trial = 0;
    plan->trials = 1;
}

void plan_use_one(struct plan *plan, const struct series *series) {
    plan->integrators.items[0] = series->integrator;
    plan->precisions[0] = series->precision;
    plan->integrators.count = plan->precision_count = 1;
}

void plan_use_corrections(struct plan *plan, size_t count, const enum correction *corrections) {
    memcpy(plan->corrections, corrections, count * sizeof *corrections);
    plan->correction_count = count;
}

static bool check_run_count(const struct plan *plan, struct error *error) {
    // In doubles, since six lists can overflow any integer.
    double runs = (double)plan_series_per_jump(plan) * (double)plan_runs_per_series(plan);
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        runs *= (double)at_least_one(plan->metrics[metric].count);
    return runs <= MAX_RUNS ||
           FAIL(error,
                "this sweep has %.4g runs, and the limit is 1e9 runs; use shorter lists (--hz, "
                "--height, ...) or fewer --trials",
                runs);
}

static bool check_frame_count(const struct plan *plan, struct error *error) {
    const struct schedule *schedule = &plan->setup.world.schedule;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    double frame = schedule_typical_frame(schedule, 1 / fastest);
    double step = schedule_typical_step(schedule, 1 / fastest);
    // Frames also pass while the accumulator waits for the landing tick and the one after.
    double duration = plan->longest_airtime + (schedule->tick_hz > 0 ? 2 * step : 0);
    double frames = duration / fmin(frame, step);
    if (frames <= MAX_FRAMES)
        return true;
    const char *flag = plan->rates_are_dt ? "--dt" : "--hz";
    double value = plan->rates_are_dt ? 1 / fastest : fastest;
    if (step < frame || plan->longest_airtime / frame <= MAX_FRAMES)
        flag = "--tick", value = schedule->tick_hz;
    else if (frame == schedule->max_dt)
        flag = "--max-dt", value = frame;
    else if (schedule->log)
        flag = "--frames with a mean of", value = frame;
    return FAIL(error,
                "%s %.10g makes a jump of %.4g s take %.4g frames, and the limit is 1e7 frames; "
                "use steps of at least %.3g s, or a shorter jump",
                flag, value, duration, frames, 1.005 * duration / MAX_FRAMES);
}

bool plan_check(struct plan *plan, struct error *error) {
    if (!check_run_count(plan, error))
        return false;
    uint64_t jumps = plan_jump_count(plan);
    plan->mean_airtime = plan->longest_airtime = 0;
    plan->min_height = HUGE_VAL;
    for (uint64_t i = 0; i < jumps; i++) {
        struct jump jump;
        if (!plan_jump(plan, i, &jump, error))
            return false;
        if (i % PROGRESS_STRIDE == PROGRESS_STRIDE - 1)
            progress_set((double)i / (double)jumps);
        plan->mean_airtime += jump.airtime / (double)jumps;
        plan->longest_airtime = fmax(plan->longest_airtime, jump.airtime);
        plan->min_height = fmin(plan->min_height, jump.height);
    }
    return check_frame_count(plan, error);
}

static bool some_run_fits(const struct plan *plan, const struct jump *jump) {
    for (uint64_t i = 0; i < plan_series_per_jump(plan); i++) {
        struct series series = plan_series(plan, jump, i);
        uint32_t trial = plan->first_trial;
        if (run_once(&series, plan_rate(plan, 0, trial), trial, NULL).status != PAST_LOG)
            return true;
    }
    return false;
}

bool plan_fits_log(const struct plan *plan, struct error *error) {
    const struct schedule *schedule = &plan->setup.world.schedule;
    for (uint64_t i = 0; schedule->log && i < plan_jump_count(plan); i++) {
        struct jump jump;
        if (!plan_jump(plan, i, &jump, error))
            return false;
        if (some_run_fits(plan, &jump))
            continue;
        uint64_t frames = schedule_frames_left(schedule, plan->first_trial);
        return FAIL(
            error,
            "--frames: the log is too short for one jump to land: it has %llu frames "
            "(%.4g s), and this jump needs %.4g s and a step or two, about %.0f such "
            "frames; record for longer",
            (unsigned long long)frames, (double)frames * schedule->log_mean, jump.airtime,
            ceil((jump.airtime + 2 * schedule_typical_step(schedule, 0)) / schedule->log_mean));
    }
    return true;
}
