#include "bench/run/run.h"

#include "bench/run/kernels.h"

#include <math.h>

// A run that has not landed after this long has diverged.
#define MAX_AIRTIMES 100
#define GRACE_FRAMES 1000
// What is expected of a rule with its own constants before it is seen to land.
#define UNKNOWN_FRAMES 1000
#define UNKNOWN_AIRTIME 1

const char *const run_precision_names[PRECISION_COUNT] = {"f64", "f32"};
const char *const run_correction_names[GIVEN_FACTOR] = {"none", "half-step", "full-step", "matched",
                                                        "given"};
const char *const run_status_names[PAST_LOG] = {"ok", "grounded", "diverged", "failed",
                                                "unsupported"};

static const char *unsupported_reason_of(const struct series *series) {
    const struct integrator *integrator = series->integrator;
    const struct forces *forces = &series->settings.jump.forces;
    if (!integrator_has(integrator, series->precision == F32 ? JUMPBENCH_F32 : JUMPBENCH_F64))
        return run_precision_names[series->precision];
    if (forces->drag > 0 && !integrator_has(integrator, JUMPBENCH_DRAG))
        return "drag";
    if (forces->quadratic_drag > 0 && !integrator_has(integrator, JUMPBENCH_QUADRATIC_DRAG))
        return "quadratic drag";
    if (forces->fall_gravity != 1 && !integrator_has(integrator, JUMPBENCH_FALL_GRAVITY))
        return "fall gravity";
    if (integrator->brings_constants && series->correction.factor != 0)
        return "g for a correction to use";
    return isnan(series->correction.factor) ? "lag to match" : NULL;
}

// Its target is the height that was given, or else the jump that was tuned by feel.
static void take_own_jump(struct series *series) {
    struct jump *jump = &series->settings.jump;
    bool has_height = jump->given >> HEIGHT & 1;
    jump->velocity = jump->given && jump->velocity != 0 ? fabs(jump->velocity) : (double)NAN;
    jump->speed = jump->given >> SPEED & 1 ? jump->speed : (double)NAN;
    jump->time = jump->gravity = jump->airtime = jump->apex_distance = (double)NAN;

    struct series design = *series;
    design.settings.schedule = (struct schedule){0};
    design.settings.substeps = 1;
    design.expected_time = design.expected_airtime = 0;
    design.min_expected_frames = UNKNOWN_FRAMES;
    struct run run = run_once(&design, rate_from_hz(series->settings.design_hz), 0, NULL);
    jump->height = has_height ? jump->height : run_apex(&run);
    bool landed = run.status == OK;
    series->expected_time = landed ? run.flight.apex_frame / run.hz : 0;
    series->expected_airtime = landed ? run.flight.frames / run.hz : UNKNOWN_AIRTIME;
    series->min_expected_frames = landed ? run.flight.frames : 0; // a rule without dt keeps these
}

void run_init_series(struct series *series, const struct settings *settings,
                     const struct integrator *integrator, enum precision precision,
                     struct correction correction, double lag) {
    const double factors[] = {
        [HALF_STEP] = 0.5, [FULL_STEP] = 1, [MATCHED] = lag, [GIVEN_FACTOR] = correction.factor};
    series->settings = *settings;
    series->integrator = integrator;
    series->precision = precision;
    series->correction = (struct correction){correction.kind, factors[correction.kind]};
    series->lag = lag;
    series->unsupported_reason = unsupported_reason_of(series);
    series->expected_time = settings->jump.time;
    series->expected_airtime = settings->jump.airtime;
    series->min_expected_frames = 0;
    series->lanes = LANES_FASTEST;
    series->watch = 0;
    series->index = series->world = 0;
    if (integrator->brings_constants)
        take_own_jump(series);
}

// Under a tick the log limits frames, not steps: the accumulator notices its end.
static uint64_t steps_in_log(const struct schedule *schedule, uint32_t trial) {
    return schedule->tick_hz > 0 ? UINT64_MAX : schedule_frames_left(schedule, trial);
}

static double within_limit(double frames) {
    return frames < MAX_FRAMES ? frames : MAX_FRAMES;
}

static double launch_of(const struct series *series, double first_step) {
    double velocity = series->settings.jump.velocity;
    if (series->correction.kind == GIVEN_LAUNCH)
        return fabs(series->settings.launch);
    if (series->integrator->brings_constants)
        return isnan(velocity) ? 0 : velocity;
    return velocity + series_boost(series, first_step);
}

void run_prepare(struct run *run, const struct series *series, struct rate rate, uint32_t trial) {
    const struct schedule *schedule = &series->settings.schedule;
    struct flight *flight = &run->flight;
    run->series = series;
    run->hz = rate.hz;
    run->status = OK;
    flight->timeline = schedule_timeline(schedule, rate.dt, trial);
    flight->first_step = schedule_step(schedule, &flight->timeline, 0);
    flight->gravity = series->integrator->brings_constants ? 0 : series->settings.jump.gravity;
    flight->launch = flight->initial_velocity = launch_of(series, flight->first_step);

    double steps_a_second = 1 / schedule_typical_step(schedule, rate.dt);
    double frames = within_limit(series->expected_airtime * steps_a_second);
    frames = frames > series->min_expected_frames ? frames : series->min_expected_frames;
    uint32_t limit = (uint32_t)(MAX_AIRTIMES * frames) + GRACE_FRAMES;
    uint64_t available = steps_in_log(schedule, trial);
    flight->expected_apex = (uint32_t)within_limit(series->expected_time * steps_a_second);
    flight->expected_frames = (uint32_t)frames;
    flight->frame_limit = available < limit ? (uint32_t)available : limit;

    // With no flight to go by, an unsupported series follows the log as far as the exact jump can.
    if (series->unsupported_reason)
        run->status = schedule_lasts(schedule, &flight->timeline, series->expected_airtime)
                          ? UNSUPPORTED
                          : PAST_LOG;
}

static bool is_unstable(const struct run *run) {
    const struct settings *settings = &run->series->settings;
    double limit = run->series->integrator->stability_limit * settings->substeps,
           drag = settings->jump.forces.drag;
    return limit > 0 && schedule_has_step_above(&settings->schedule, &run->flight.timeline,
                                                run->flight.frames, limit / drag);
}

static enum status status_after_flight(const struct run *run, bool has_drag) {
    const struct flight *flight = &run->flight;
    if (flight->ending == LANDED)
        return has_drag && is_unstable(run) ? DIVERGED : flight->apex_frame == 0 ? GROUNDED : OK;
    if (flight->ending == OUT_OF_FRAMES &&
        flight->frame_limit ==
            steps_in_log(&run->series->settings.schedule, flight->timeline.trial))
        return PAST_LOG;
    return flight->ending == STEP_FAILED ? FAILED : DIVERGED;
}

struct watcher {
    bool draws, follows_arc;
    const struct observer *next;
};

static void see_frame(void *context, struct flight *flight, uint32_t frame, double y, double v) {
    const struct watcher *watcher = context;
    struct run *run = (struct run *)flight;
    const struct settings *settings = &run->series->settings;
    if (watcher->draws)
        accumulator_tick(&run->accumulator, &settings->schedule, &flight->timeline, y);
    if (watcher->follows_arc) {
        run->time = run_frame_time(run, frame, run->time);
        run->arc_error =
            values_worse(run->arc_error, fabs(y - jump_height_at(&settings->jump, run->time)));
    }
    if (watcher->next)
        watcher->next->see(watcher->next->context, flight, frame, y, v);
}

// Unwatched, the accumulator has only to say whether the log lasts for the ticks that were taken.
static void finish_ticks(struct run *run, bool were_drawn) {
    const struct schedule *schedule = &run->series->settings.schedule;
    const struct flight *flight = &run->flight;
    if (were_drawn)
        accumulator_finish(&run->accumulator, schedule, &flight->timeline);
    for (uint32_t tick = 0;
         !were_drawn && schedule->log && tick < flight->frames && tick < flight->frame_limit;
         tick++)
        accumulator_tick(&run->accumulator, schedule, &flight->timeline, 0);
}

static struct batch batch_of(const struct series *series, struct flight *const *flights,
                             size_t count) {
    return (struct batch){.integrator = series->integrator,
                          .precision = series->precision,
                          .settings = &series->settings,
                          .flights = flights,
                          .count = count};
}

void run_simulate(struct flight *const *flights, size_t count, const struct observer *observer) {
    const struct series *series = ((const struct run *)flights[0])->series;
    bool ticking = series->settings.schedule.tick_hz > 0;
    struct watcher watcher = {.draws = ticking && (series->watch & WATCH_DRAWING),
                              .follows_arc = (series->watch & WATCH_ARC) &&
                                             !series->integrator->brings_constants,
                              .next = observer};
    struct observer watching = {.see = see_frame, .context = &watcher};
    struct batch batch = batch_of(series, flights, count);
    batch.observer = watcher.draws || watcher.follows_arc ? &watching : observer;
    for (size_t i = 0; i < count && (ticking || watcher.follows_arc); i++) {
        struct run *run = (struct run *)flights[i];
        run->accumulator = (struct accumulator){0};
        run->time = run->arc_error = 0;
    }
    enum lanes lanes = count == 1 && series->lanes == LANES_FASTEST ? LANES_SCALAR : series->lanes;
    kernels_pick(series->integrator, series->precision, lanes)->simulate(&batch);
    bool has_drag = series->settings.jump.forces.drag > 0;
    for (size_t i = 0; i < count; i++) {
        struct run *run = (struct run *)flights[i];
        if (ticking)
            finish_ticks(run, watcher.draws);
        run->status =
            ticking && run->accumulator.starved ? PAST_LOG : status_after_flight(run, has_drag);
    }
}

struct run run_once(const struct series *series, struct rate rate, uint32_t trial,
                    const struct observer *observer) {
    struct run run = {0};
    run_prepare(&run, series, rate, trial);
    struct flight *flight = &run.flight;
    if (!series->unsupported_reason)
        run_simulate(&flight, 1, observer);
    return run;
}

double run_step_n(const struct series *series, double dt, uint32_t frames, size_t repeats) {
    struct run run;
    run_prepare(&run, series, rate_from_dt(dt), 0);
    struct flight *flight = &run.flight;
    flight->frame_limit = frames;
    struct batch batch = batch_of(series, &flight, 1);
    kernels_pick(series->integrator, series->precision, LANES_SCALAR)->step_n(&batch, repeats);
    return flight->last_y;
}
