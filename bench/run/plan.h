// The runs of a sweep: jump × integrator × precision × correction × rate × trial, in that nesting.
// Each is computed from its number, so none is stored.
#ifndef BENCH_RUN_PLAN_H
#define BENCH_RUN_PLAN_H

#include "bench/run/run.h"

#define MAX_RUNS 1e9
#define USUAL_TRIALS 100

// A plan does not own its lists, so a copy can be changed freely.
struct plan {
    struct values metrics[METRIC_COUNT]; // empty where not given
    struct setup setup;
    struct selection integrators;
    enum precision precisions[PRECISION_COUNT];
    size_t precision_count; // 0 for each integrator's own
    enum correction corrections[CORRECTION_COUNT];
    size_t correction_count;
    struct values rates; // unused with a log
    bool rates_are_dt;
    uint32_t first_trial, trials;
    int threads; // 0 for all cores

    // Filled in by plan_check.
    double mean_airtime, longest_airtime;
    double min_height;
};

// Solves every jump, and holds the plan to the limits. Call it before any of the functions below.
bool plan_check(struct plan *plan, struct error *error);

// Refuses a frame log in which some jump has no run that lands.
bool plan_fits_log(const struct plan *plan, struct error *error);

uint64_t plan_jump_count(const struct plan *plan);
uint64_t plan_series_per_jump(const struct plan *plan);
uint64_t plan_rate_count(const struct plan *plan);
uint64_t plan_runs_per_series(const struct plan *plan);

bool plan_jump(const struct plan *plan, uint64_t index, struct jump *jump, struct error *error);
// `jump` is that of series `index`.
struct series plan_series(const struct plan *plan, const struct jump *jump, uint64_t index);
// Every series of the first jump. The caller frees them.
struct series *plan_all_series(const struct plan *plan, const struct jump *jump);

static inline struct rate plan_rate(const struct plan *plan, size_t index, uint32_t trial) {
    const struct values *log = plan->setup.world.schedule.log;
    if (log)
        return rate_from_dt(log->items[trial]);
    double value = plan->rates.items[index];
    return plan->rates_are_dt ? rate_from_dt(value) : rate_from_hz(value);
}

// The least and greatest nominal rate; for a log, its mean.
void plan_rate_range(const struct plan *plan, double *slowest_hz, double *fastest_hz);

// Borrows `hz` as the plan's rates, with one trial of even steps at each.
void plan_use_even_rates(struct plan *plan, const struct values *hz);
// Keeps the integrator and precision of one series.
void plan_use_one(struct plan *plan, const struct series *series);
void plan_use_corrections(struct plan *plan, size_t count, const enum correction *corrections);

#endif
