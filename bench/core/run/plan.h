// The runs of a sweep: variant × integrator × precision × correction × rate × trial, in that
// nesting. A variant is one value from each axis. Each run is computed from its number, so none is
// stored.
#pragma once

#include "bench/base/progress.h"
#include "bench/core/run/catalog.h"
#include "bench/core/run/series.h"

#define MAX_RUNS 1e9
#define MAX_CORRECTIONS 128
#define USUAL_TRIALS 100

// A plan does not own its lists, so a copy can be changed freely.
struct plan {
    struct settings settings;       // with the metrics as given, and the first value of each axis
    struct values axes[AXIS_COUNT]; // empty for a setting that has one value
    bool assumes_jump;              // nobody gave its metrics
    struct selection integrators;
    enum precision precisions[PRECISION_COUNT];
    size_t precision_count; // 0 for each integrator's own
    struct correction corrections[MAX_CORRECTIONS];
    size_t correction_count;
    struct values rates; // unused with a log
    bool rates_are_dt;
    uint32_t first_trial, trials;

    enum lanes lanes;
    unsigned watch;
    int threads; // 0 for all cores
    struct progress progress;

    // Filled in by plan_check.
    double mean_airtime, min_height;
};

// One trial of even steps with no correction, and as yet no metrics, integrators or rates.
struct plan plan_default(void);

// Solves every jump, and holds the plan to the limits. Call it before a sweep.
bool plan_check(struct plan *plan, struct error *error);

// Fails if some jump has no run that lands within the frame log.
bool plan_fits_log(const struct plan *plan, struct error *error);

// False if every integrator brings its own constants.
bool plan_needs_jump(const struct plan *plan);
// Whether its runs have a distance, from a speed or from its own x.
bool plan_has_distance(const struct plan *plan, const struct integrator *integrator);
bool plan_varies(const struct plan *plan, int axis);
// Whether it is set in any variant.
bool plan_sets(const struct plan *plan, int axis);

// Whether its trials differ: by a log, jitter or a hitch.
bool plan_has_trials(const struct plan *plan);
uint64_t plan_variant_count(const struct plan *plan);
uint64_t plan_series_per_variant(const struct plan *plan);
uint64_t plan_rate_count(const struct plan *plan);
uint64_t plan_runs_per_series(const struct plan *plan);

// Turns `settings`, which are the plan's own or another variant's, into that variant, solved.
bool plan_variant(const struct plan *plan, uint64_t index, struct settings *settings,
                  struct error *error);
// Of a checked plan.
struct settings plan_first_variant(const struct plan *plan);
// `settings` are those of series `index`.
void plan_init_series(const struct plan *plan, const struct settings *settings, uint64_t index,
                      struct series *series);
// Variants of one world differ only in their jumps' metrics, so their runs can share a batch.
uint64_t plan_world_of(const struct plan *plan, uint64_t variant);
// Every series of the first variant. The caller frees them.
struct series *plan_all_series(const struct plan *plan);

static inline struct rate plan_rate(const struct plan *plan, size_t index, uint32_t trial) {
    const struct values *log = plan->settings.schedule.log;
    if (log)
        return rate_from_dt(log->items[trial]);
    double value = plan->rates.items[index];
    return plan->rates_are_dt ? rate_from_dt(value) : rate_from_hz(value);
}

// The least and greatest nominal rate; for a log, its mean.
void plan_rate_range(const struct plan *plan, double *slowest_hz, double *fastest_hz);
// "at 60 Hz", or "at 9 rates from 24 to 240 Hz". The caller frees each of these two.
char *plan_describe_rates(size_t count, double slowest_hz, double fastest_hz);
// That, or "on the logged frames", and then any jitter, clamp or tick.
char *plan_describe_frames(const struct plan *plan);

// Borrows `hz` as the plan's rates, with one trial of even frames at each. A clamp or tick stays.
void plan_use_even_rates(struct plan *plan, const struct values *hz);
// With its first hold alone, and no hitch.
struct plan plan_simplest(const struct plan *plan);
// Keeps the integrator, precision and correction of one series, and any tick of its engine.
void plan_use_one(struct plan *plan, const struct series *series);
void plan_use_correction(struct plan *plan, struct correction correction);
// In place of its metrics.
void plan_use_jump(struct plan *plan, double height, double time);
