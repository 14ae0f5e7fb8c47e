// One jump by one integrator at one rate: its launch, its flight and its status.
#pragma once

#include "bench/core/kernel/kernel.h"
#include "bench/core/model/accumulator.h"

#define MAX_FRAMES 1e7

enum correction_kind {
    NO_CORRECTION,
    HALF_STEP,
    FULL_STEP,
    MATCHED,
    UNDAMPED,
    GIVEN_LAUNCH,
    GIVEN_FACTOR
};

struct correction {
    enum correction_kind kind;
    double factor; // the c of u + c·g·dt; it counts only for GIVEN_FACTOR until it is in a series
};

#define CORRECTION(its_kind) ((struct correction){.kind = (its_kind)})

// The last two have no row, and so no name. One outlasted the frame log; the other is a further
// trial of even steps: it has no jitter, or it landed before its hitch.
enum status {
    OK,
    GROUNDED,
    SHORT,
    DIVERGED,
    FAILED,
    UNSUPPORTED,
    PAST_LOG,
    REPEATED_TRIAL,
    STATUS_COUNT
};

extern const char *const run_precision_names[PRECISION_COUNT];
extern const char *const run_correction_names[GIVEN_FACTOR];
extern const char *const run_status_names[PAST_LOG];

// Measurements that need every frame, and so are made only when asked for.
enum { WATCH_DRAWING = 1, WATCH_ARC = 2 };

// What a series' runs are measured against: the exact jump, or for a rule that brings its own
// constants the jump that it makes at the design rate. Its metrics are those of the series'
// settings. What only an exact jump has is NaN in a measured one, and so is all that follows from
// it.
struct reference {
    bool is_exact;
    double airtime, distance; // at the landing; NaN if it does not get there
    // About how long a run takes. No result depends on these, but for when it counts as diverged.
    double apex_time, flight_time, min_frames;
};

// The runs that differ only in their steps.
struct series {
    struct settings settings; // with the reference's metrics, and any tick of the rule's own
    struct reference reference;
    const struct integrator *integrator;
    enum precision precision;
    struct correction correction;
    double lag;                     // NaN if undefined
    const char *unsupported_reason; // what it lacks, or NULL

    enum lanes lanes;
    unsigned watch;
    uint64_t index, world; // in a sweep
};

struct rate {
    double hz, dt;
};

struct run {
    struct flight flight; // first, so that an observer finds the run
    const struct series *series;
    double hz;
    double wanted_apex; // the height of its series, or of the exact hop if it is cut
    enum status status;
    struct accumulator accumulator; // with a tick; it draws only with WATCH_DRAWING
    double time, arc_error;         // with WATCH_ARC: of the frame furthest from the exact arc
};

static inline struct rate rate_from_hz(double hz) {
    return (struct rate){.hz = hz, .dt = 1 / hz};
}

static inline struct rate rate_from_dt(double dt) {
    return (struct rate){.hz = 1 / dt, .dt = dt};
}

static inline bool run_has_row(const struct run *run) {
    return run->status < PAST_LOG;
}

static inline bool run_has_apex(const struct run *run) {
    return run->status <= SHORT;
}

// Whether it came down where it should: on the ground, or through the height of a ledge or a drop.
static inline bool run_has_landing(const struct run *run) {
    return run->status == OK || (run->status == GROUNDED && run->series->settings.land_at <= 0);
}

// NaN for a run with no apex.
static inline double run_apex(const struct run *run) {
    return run_has_apex(run) ? run->flight.apex : (double)NAN;
}

// The highest position drawn. With a tick, the series must watch the drawing.
static inline double run_shown_apex(const struct run *run) {
    return run_has_apex(run) && run->series->settings.schedule.tick_hz > 0
               ? run->accumulator.highest
               : run_apex(run);
}

static inline double run_apex_error(const struct run *run) {
    return run_apex(run) - run->wanted_apex;
}

// Below this an error may be rounding. It grows as frames^1.5 in position Verlet, the worst case.
static inline double series_rounding_floor(const struct series *series, double frames) {
    double epsilon = series->precision == F32 ? 0x1p-23 : 0x1p-52;
    return epsilon * (series->settings.jump.height + fabs(series->settings.ground)) *
           (128 + 2 * frames * sqrt(frames));
}

static inline double series_round(const struct series *series, double value) {
    return series->precision == F32 ? values_round_to_float(value) : value;
}

static inline enum precision integrator_precision(const struct integrator *integrator) {
    return integrator_has(integrator, JUMPBENCH_F64) ? F64 : F32;
}

// The settings' jump is solved, unless the integrator brings its constants. It works in place, as a
// sweep may make a series for each run, and copying one costs more than a short flight.
void run_init_series(struct series *series, const struct settings *settings,
                     const struct integrator *integrator, enum precision precision,
                     struct correction correction, double lag);

// Whether the button is let go, and that can change the jump.
static inline bool series_reads_release(const struct series *series) {
    return (series->integrator->reads_button && isfinite(series->settings.hold)) ||
           settings_have_cut(&series->settings);
}

// How many of schedule_phases can give it different jumps.
size_t series_phase_count(const struct series *series);

// These two are interpolated over the last step, and are NaN for a run with no landing. The
// distance is the airtime times any speed, or else a rule's x, or else NaN.
double run_airtime(const struct run *run);
double run_distance(const struct run *run);

// What the correction adds to the launch velocity.
static inline double series_boost(const struct series *series, double first_step) {
    const struct settings *settings = &series->settings;
    if (series->correction.kind == GIVEN_LAUNCH)
        return fabs(settings->launch) - settings->jump.velocity;
    double dt = settings->correction_dt > 0 ? settings->correction_dt : first_step;
    // u/(1 - k·dt) is u + c·g·dt/(1 - k·dt), with c = k·u/g.
    if (series->correction.kind == UNDAMPED)
        dt /= settings->substeps - settings->jump.forces.drag * dt;
    return series->correction.factor * settings->jump.gravity * dt;
}

// The exact jump, with any cut at the time when this run's steps see the release. No step could see
// it sooner.
struct jump run_exact_jump(const struct run *run);

// Leaves the run ready to simulate, or with its final status.
void run_prepare(struct run *run, const struct series *series, struct rate rate, uint32_t trial);

// Steps prepared runs of one integrator, precision and world, and settles their status. Any swings
// must cover their trials.
void run_simulate(struct flight *const *flights, size_t count, const struct observer *observer,
                  const struct swings *swings);

struct run run_once(const struct series *series, struct rate rate, uint32_t trial,
                    const struct observer *observer);

// Takes `frames` even steps through the ground, `repeats` times over. Returns the last height.
double run_step_n(const struct series *series, double dt, uint32_t frames, size_t repeats);

// When a frame ends, given when the one before did.
static inline double run_frame_time(const struct run *run, uint32_t frame, double time_before) {
    const struct schedule *schedule = &run->series->settings.schedule;
    double step = schedule_step(schedule, &run->flight.timeline, frame - 1);
    return schedule_has_even_steps(schedule) ? frame * step : time_before + step;
}
