#include "bench/run/run.h"

#include "bench/base/memory.h"

#include <math.h>

// A run that has not landed after this long has diverged.
#define MAX_AIRTIMES 100
#define GRACE_FRAMES 1000
// Explicit steps multiply the velocity by about 1 - k·dt, which grows past this.
#define STABILITY_LIMIT 2

const char *const precision_names[PRECISION_COUNT] = {"f64", "f32"};
const char *const correction_names[CORRECTION_COUNT] = {"none", "half-step", "full-step", "matched",
                                                        "given"};
const char *const status_names[PAST_LOG] = {"ok", "grounded", "diverged", "failed", "unsupported"};

enum precision own_precision(const struct integrator *integrator) {
    return integrator_has(integrator, JUMPBENCH_F64) ? F64 : F32;
}

static const char *unsupported_reason_of(const struct series *series) {
    const struct integrator *integrator = series->integrator;
    const struct forces *forces = &series->setup->world.forces;
    if (!integrator_has(integrator, series->precision == F32 ? JUMPBENCH_F32 : JUMPBENCH_F64))
        return precision_names[series->precision];
    if (forces->drag > 0 && !integrator_has(integrator, JUMPBENCH_DRAG))
        return "drag";
    if (forces->quadratic_drag > 0 && !integrator_has(integrator, JUMPBENCH_QUADRATIC_DRAG))
        return "quadratic drag";
    if (forces->fall_gravity != 1 && !integrator_has(integrator, JUMPBENCH_FALL_GRAVITY))
        return "fall gravity";
    return isnan(series->correction_factor) ? "lag to match" : NULL;
}

struct series series_of(const struct setup *setup, const struct jump *jump,
                        const struct integrator *integrator, enum precision precision,
                        enum correction correction) {
    double lag =
        adaptive_tolerance(integrator, &setup->world) > 0 ? (double)NAN : known_lag(integrator);
    const double factors[CORRECTION_COUNT] = {[HALF_STEP] = 0.5, [FULL_STEP] = 1, [MATCHED] = lag};
    struct series series = {.setup = setup,
                            .integrator = integrator,
                            .jump = *jump,
                            .precision = precision,
                            .correction = correction,
                            .lag = lag,
                            .correction_factor = factors[correction]};
    series.unsupported_reason = unsupported_reason_of(&series);
    return series;
}

// Under a tick the log limits frames, not steps: the screen notices its end.
static uint64_t steps_in_log(const struct schedule *schedule, uint32_t trial) {
    return schedule->tick_hz > 0 ? UINT64_MAX : schedule_frames_left(schedule, trial);
}

static double within_limit(double frames) {
    return frames < MAX_FRAMES ? frames : MAX_FRAMES;
}

void run_prepare(struct run *run, const struct series *series, struct rate rate, uint32_t trial) {
    const struct schedule *schedule = &series->setup->world.schedule;
    struct flight *flight = &run->flight;
    run->series = series;
    run->hz = rate.hz;
    run->status = OK;
    run->accumulator = (struct accumulator){0};
    flight->timeline = timeline_of(schedule, rate.dt, trial);
    flight->first_step = schedule_step(schedule, &flight->timeline, 0);
    flight->gravity = series->jump.gravity;
    flight->launch = series->correction == GIVEN_LAUNCH
                         ? series->setup->launch
                         : series->jump.velocity + series_boost(series, flight->first_step);

    double steps_a_second = 1 / schedule_typical_step(schedule, rate.dt);
    double frames = within_limit(series->jump.airtime * steps_a_second);
    uint32_t limit = (uint32_t)(MAX_AIRTIMES * frames) + GRACE_FRAMES;
    uint64_t available = steps_in_log(schedule, trial);
    flight->expected_apex = (uint32_t)within_limit(series->jump.time * steps_a_second);
    flight->expected_frames = (uint32_t)frames;
    flight->frame_limit = available < limit ? (uint32_t)available : limit;

    // With no flight to go by, an unsupported series follows the log as far as the exact jump can.
    if (series->unsupported_reason)
        run->status = schedule_lasts(schedule, &flight->timeline, series->jump.airtime)
                          ? UNSUPPORTED
                          : PAST_LOG;
}

static enum status status_after_flight(const struct run *run) {
    const struct flight *flight = &run->flight;
    const struct world *world = &run->series->setup->world;
    if (run->accumulator.starved ||
        (flight->ending == OUT_OF_FRAMES &&
         flight->frame_limit == steps_in_log(&world->schedule, flight->timeline.trial)))
        return PAST_LOG;
    if (flight->ending != LANDED)
        return flight->ending == STEP_FAILED ? FAILED : DIVERGED;
    if (world->forces.drag > 0 && run->series->integrator->group == GROUP_BUILTIN &&
        schedule_has_step_above(&world->schedule, &flight->timeline, flight->frames,
                                STABILITY_LIMIT / world->forces.drag))
        return DIVERGED;
    return flight->apex_frame == 0 ? GROUNDED : OK;
}

static void see_tick(void *context, struct flight *flight, uint32_t frame, double y, double v) {
    struct run *run = (struct run *)flight;
    const struct observer *next = *(const struct observer **)context;
    accumulator_tick(&run->accumulator, &run->series->setup->world.schedule, &flight->timeline, y);
    if (next)
        next->see(next->context, flight, frame, y, v);
}

static struct batch batch_of(const struct series *series, struct flight *const *flights,
                             size_t count) {
    return (struct batch){.integrator = series->integrator,
                          .precision = series->precision,
                          .world = &series->setup->world,
                          .flights = flights,
                          .count = count};
}

void run_simulate(struct flight *const *flights, size_t count, const struct observer *observer) {
    const struct series *series = ((const struct run *)flights[0])->series;
    const struct schedule *schedule = &series->setup->world.schedule;
    bool ticking = schedule->tick_hz > 0;
    struct observer accumulator = {.see = see_tick, .context = &observer};
    struct batch batch = batch_of(series, flights, count);
    batch.observer = ticking ? &accumulator : observer;
    kernel_for(series->integrator, series->precision, series->setup->lanes)->simulate(&batch);
    for (size_t i = 0; i < count; i++) {
        struct run *run = (struct run *)flights[i];
        if (ticking)
            accumulator_finish(&run->accumulator, schedule, &run->flight.timeline);
        run->status = status_after_flight(run);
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

double series_step_n(const struct series *series, double dt, uint32_t frames, size_t repeats) {
    struct run run;
    run_prepare(&run, series, rate_from_dt(dt), 0);
    run.flight.frame_limit = frames;
    struct flight **flights = memory_allocate(repeats, sizeof(struct flight *));
    for (size_t i = 0; i < repeats; i++)
        flights[i] = &run.flight;
    struct batch batch = batch_of(series, flights, repeats);
    kernel_for(series->integrator, series->precision, LANES_SCALAR)->step_n(&batch);
    free(flights);
    return run.flight.last_y;
}
