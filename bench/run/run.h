// One jump by one integrator at one rate: its launch, its flight and its status.
#ifndef BENCH_RUN_RUN_H
#define BENCH_RUN_RUN_H

#include "bench/model/accumulator.h"
#include "bench/run/catalog.h"

#define MAX_FRAMES 1e7

enum correction { NO_CORRECTION, HALF_STEP, FULL_STEP, MATCHED, GIVEN_LAUNCH, CORRECTION_COUNT };

// A run that is PAST_LOG outlasted the frame log. It has no row, so that status has no name.
enum status { OK, GROUNDED, DIVERGED, FAILED, UNSUPPORTED, PAST_LOG, STATUS_COUNT };

extern const char *const precision_names[PRECISION_COUNT];
extern const char *const correction_names[CORRECTION_COUNT];
extern const char *const status_names[PAST_LOG];

// What every run of a command shares.
struct setup {
    struct world world;
    double launch;        // for GIVEN_LAUNCH
    double correction_dt; // 0 for the first step taken
    enum lanes lanes;
};

#define PLAIN_SETUP ((struct setup){.world.forces.fall_gravity = 1})

// The runs that differ only in their steps.
struct series {
    const struct setup *setup;
    const struct integrator *integrator;
    struct jump jump;
    enum precision precision;
    enum correction correction;
    double lag;                     // NaN if undefined
    double correction_factor;       // the c of u + c·g·dt
    const char *unsupported_reason; // what makes it unsupported, or NULL
    uint64_t index;                 // in a sweep
};

struct rate {
    double hz, dt;
};

struct run {
    struct flight flight; // first, so that an observer finds the run
    const struct series *series;
    double hz;
    enum status status;
    struct accumulator accumulator; // with a tick
};

static inline struct rate rate_from_hz(double hz) {
    return (struct rate){.hz = hz, .dt = 1 / hz};
}

static inline struct rate rate_from_dt(double dt) {
    return (struct rate){.hz = 1 / dt, .dt = dt};
}

static inline bool run_has_apex(const struct run *run) {
    return run->status == OK || run->status == GROUNDED;
}

static inline double run_apex_error(const struct run *run) {
    return run->flight.apex - run->series->jump.height;
}

static inline double in_precision(const struct series *series, double value) {
    return series->precision == F32 ? (double)(float)value : value;
}

enum precision own_precision(const struct integrator *integrator);

struct series series_of(const struct setup *setup, const struct jump *jump,
                        const struct integrator *integrator, enum precision precision,
                        enum correction correction);

// What the correction adds to the launch velocity.
static inline double series_boost(const struct series *series, double first_step) {
    const struct setup *setup = series->setup;
    if (series->correction == GIVEN_LAUNCH)
        return setup->launch - series->jump.velocity;
    double dt = setup->correction_dt > 0 ? setup->correction_dt : first_step;
    return series->correction_factor * series->jump.gravity * dt;
}

// Leaves the run ready to fly, or with its final status if its series is unsupported.
void run_prepare(struct run *run, const struct series *series, struct rate rate, uint32_t trial);

// Flies prepared runs of one integrator and precision, and settles their status.
void run_simulate(struct flight *const *flights, size_t count, const struct observer *observer);

struct run run_once(const struct series *series, struct rate rate, uint32_t trial,
                    const struct observer *observer);

// Takes `frames` even steps through the ground, `repeats` times over. Returns the last height.
double series_step_n(const struct series *series, double dt, uint32_t frames, size_t repeats);

#endif
