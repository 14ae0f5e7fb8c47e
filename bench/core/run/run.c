#include "bench/core/run/run.h"

#include "bench/core/kernel/constants.h"
#include "bench/core/model/button.h"
#include "bench/core/rule/scripts.h"
#include "bench/core/run/kernels.h"

#include <math.h>

// A run that has not landed after this long has diverged.
#define MAX_AIRTIMES 100
#define GRACE_FRAMES 1000
// What is expected of a rule with its own constants before it is seen to land.
#define UNKNOWN_FRAMES 1000
#define UNKNOWN_AIRTIME 1

const char *const run_precision_names[PRECISION_COUNT] = {"f64", "f32"};
const char *const run_correction_names[GIVEN_FACTOR] = {"none",    "half-step", "full-step",
                                                        "matched", "undamped",  "given"};
const char *const run_status_names[PAST_LOG] = {"ok",       "grounded", "short",
                                                "diverged", "failed",   "unsupported"};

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
    bool follows_pieces =
        integrator_has(integrator, JUMPBENCH_FALL_GRAVITY) && !integrator->splits_gravity;
    if (forces_have_pieces(forces) && !follows_pieces)
        return forces->hang > 0 ? "hang" : "max fall";
    if (series->settings.cut != 1 &&
        (integrator->on_cut == KEEPS_OWN_VELOCITY || integrator->brings_constants))
        return "cut";
    if (integrator->has_tick && series->settings.schedule.tick_hz == 0)
        return "rate for its tick";
    if (!series->reference.is_exact && series->correction.factor != 0)
        return "g for a correction to use";
    return isnan(series->correction.factor) ? "lag to match" : NULL;
}

static void take_exact_reference(struct series *series) {
    const struct jump *jump = &series->settings.jump;
    double land_at = series->settings.land_at,
           airtime = land_at == 0 ? jump->airtime : jump_landing_time(jump, land_at);
    series->reference = (struct reference){.is_exact = true,
                                           .airtime = airtime,
                                           .distance = airtime * jump->speed,
                                           .apex_time = jump->time,
                                           .flight_time = isnan(airtime) ? jump->airtime : airtime};
}

// The jump that was tuned by feel: on even frames at the design rate, with the game's own clamp and
// tick. A height that was given stays the target.
static void measure_reference(struct series *series) {
    struct jump *jump = &series->settings.jump;
    bool has_height = jump->given >> HEIGHT & 1;
    jump->velocity = jump->given && jump->velocity != 0 ? fabs(jump->velocity) : (double)NAN;
    if (!(jump->given >> SPEED & 1))
        jump->speed = (double)NAN;
    jump->time = jump->gravity = jump->airtime = jump->apex_distance = (double)NAN;

    struct series design = *series;
    design.settings.schedule = schedule_made_even(&series->settings.schedule);
    design.settings.substeps = 1;
    design.reference = (struct reference){.min_frames = UNKNOWN_FRAMES};
    struct run run = run_once(&design, rate_from_hz(series->settings.design_hz), 0, NULL);
    if (!has_height)
        jump->height = run_apex(&run);
    series->reference = (struct reference){.airtime = run_airtime(&run),
                                           .distance = run_distance(&run),
                                           .flight_time = UNKNOWN_AIRTIME};
    if (run.status != OK && run.status != SHORT)
        return;
    series->reference.apex_time = run.flight.apex_frame * run.flight.first_step;
    series->reference.flight_time = run.flight.frames * run.flight.first_step;
    series->reference.min_frames = run.flight.frames; // a rule without dt keeps these
}

// 0 if its rule gives it none that it could run at.
static double own_tick_rate(const struct integrator *integrator, const struct settings *settings) {
    double rate = constants_tick_rate(&integrator->rule->program, settings);
    return rate >= SMALLEST_METRIC && rate <= LARGEST_METRIC ? rate : 0;
}

// A game's drawn frames stay what they are. A tick that is asked for sets its physics rate, which
// its scripts may read.
static void set_game_clocks(struct settings *settings, const struct integrator *game) {
    const struct program *program = &game->rule->program;
    if (settings->physics_hz == 0)
        settings->physics_hz = settings->schedule.tick_hz > 0
                                   ? settings->schedule.tick_hz
                                   : constants_physics_rate(program, settings);
    if (!game->has_tick)
        settings->schedule.tick_hz = 0;
    else if (settings->schedule.tick_hz == 0 || game->rule->scripts->physics_rate)
        settings->schedule.tick_hz = own_tick_rate(game, settings);
}

static void set_clocks(struct settings *settings, const struct integrator *integrator) {
    double *tick_hz = &settings->schedule.tick_hz;
    if (integrator->is_game)
        set_game_clocks(settings, integrator);
    else if (*tick_hz == 0 && integrator->has_tick)
        *tick_hz = own_tick_rate(integrator, settings);
    else if (*tick_hz == 0 && settings->uses_native_tick)
        *tick_hz = integrator->native_tick;
}

size_t series_phase_count(const struct series *series) {
    const struct integrator *integrator = series->integrator;
    if (series->settings.schedule.tick_hz == 0)
        return 1;
    if (integrator->rule && integrator->rule->program.has_two_clocks)
        return PHASE_COUNT;
    return series_reads_release(series) ? EXTREME_PHASES : 1;
}

void run_init_series(struct series *series, const struct settings *settings,
                     const struct integrator *integrator, enum precision precision,
                     struct correction correction, double lag) {
    const double factors[] = {[HALF_STEP] = 0.5,
                              [FULL_STEP] = 1,
                              [MATCHED] = lag,
                              [UNDAMPED] = settings->jump.forces.drag > 0
                                               ? settings->jump.forces.drag *
                                                     settings->jump.velocity /
                                                     settings->jump.gravity
                                               : 0,
                              [GIVEN_FACTOR] = correction.factor};
    series->settings = *settings;
    series->integrator = integrator;
    series->precision = precision;
    series->correction = (struct correction){correction.kind, factors[correction.kind]};
    series->lag = lag;
    set_clocks(&series->settings, integrator);
    series->reference.is_exact = !integrator->brings_constants;
    series->unsupported_reason = unsupported_reason_of(series);
    series->lanes = LANES_FASTEST;
    series->watch = 0;
    series->index = series->world = 0;
    (series->reference.is_exact ? take_exact_reference : measure_reference)(series);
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
    if (!series->reference.is_exact)
        return isnan(velocity) ? 0 : velocity;
    return velocity + series_boost(series, first_step);
}

static double wait_of(const struct series *series) {
    double wait = series->integrator->rule ? series->integrator->rule->header.wait : 0,
           hold = series->settings.hold;
    return wait > 0 && isfinite(hold) ? wait + hold : wait;
}

struct jump run_exact_jump(const struct run *run) {
    const struct settings *settings = &run->series->settings;
    const struct flight *flight = &run->flight;
    if (!settings_have_cut(settings) || !run->series->reference.is_exact ||
        flight->held_steps == HELD_THROUGHOUT)
        return settings->jump;
    double release = schedule_time(&settings->schedule, &flight->timeline, flight->held_steps);
    return jump_cut(&settings->jump, release, settings->cut);
}

void run_prepare(struct run *run, const struct series *series, struct rate rate, uint32_t trial) {
    const struct schedule *schedule = &series->settings.schedule;
    struct flight *flight = &run->flight;
    run->series = series;
    run->hz = rate.hz;
    run->status = OK;
    flight->timeline = schedule_timeline(schedule, rate.dt, trial);
    flight->first_step = schedule_step(schedule, &flight->timeline, 0);
    flight->gravity = series->reference.is_exact ? series->settings.jump.gravity : 0;
    flight->launch = flight->initial_velocity = launch_of(series, flight->first_step);

    double steps_a_second = 1 / schedule_typical_step(schedule, rate.dt);
    double frames = within_limit(series->reference.flight_time * steps_a_second);
    if (!(frames > series->reference.min_frames))
        frames = series->reference.min_frames;
    uint32_t limit = (uint32_t)(MAX_AIRTIMES * frames) + GRACE_FRAMES;
    uint64_t available = steps_in_log(schedule, trial);
    flight->expected_apex = (uint32_t)within_limit(series->reference.apex_time * steps_a_second);
    flight->expected_frames = (uint32_t)frames;
    flight->patience = (uint32_t)within_limit(ceil(wait_of(series) * steps_a_second));
    flight->frame_limit = available < limit ? (uint32_t)available : limit;
    flight->held_steps = series_reads_release(series)
                             ? schedule_held_steps(schedule, &flight->timeline,
                                                   series->settings.hold, flight->frame_limit)
                             : HELD_THROUGHOUT;
    run->wanted_apex = series->settings.jump.height;
    if (settings_have_cut(&series->settings) && series->reference.is_exact) {
        struct jump hop = run_exact_jump(run);
        run->wanted_apex = hop.height;
        flight->expected_apex = (uint32_t)within_limit(hop.time * steps_a_second);
        if (series->settings.land_at == 0)
            flight->expected_frames = (uint32_t)within_limit(hop.airtime * steps_a_second);
    }

    // With no flight to go by, an unsupported series follows the log as far as the exact jump can.
    if (series->unsupported_reason)
        run->status = schedule_lasts(schedule, &flight->timeline, series->reference.flight_time)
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
    if (flight->ending == LANDED) {
        if (has_drag && is_unstable(run))
            return DIVERGED;
        if (flight->apex_frame == 0)
            return GROUNDED;
        return flight->landing_y == 0 && run->series->settings.land_at > 0 ? SHORT : OK;
    }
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

static void see_frame(void *context, struct flight *flight, uint32_t frame,
                      struct body_state body) {
    const struct watcher *watcher = context;
    struct run *run = (struct run *)flight;
    const struct settings *settings = &run->series->settings;
    if (watcher->draws)
        accumulator_tick(&run->accumulator, &settings->schedule, &flight->timeline, body.y);
    if (watcher->follows_arc) {
        run->time = run_frame_time(run, frame, run->time);
        struct jump exact = run_exact_jump(run);
        run->arc_error =
            values_worse(run->arc_error, fabs(body.y - jump_height_at(&exact, run->time)));
    }
    if (watcher->next)
        watcher->next->see(watcher->next->context, flight, frame, body);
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

void run_simulate(struct flight *const *flights, size_t count, const struct observer *observer,
                  const struct swings *swings) {
    const struct series *series = ((const struct run *)flights[0])->series;
    const struct schedule *schedule = &series->settings.schedule;
    bool ticking = schedule->tick_hz > 0;
    struct watcher watcher = {.draws = ticking && (series->watch & WATCH_DRAWING),
                              .follows_arc = series->watch & WATCH_ARC,
                              .next = observer};
    struct observer watching = {.see = see_frame, .context = &watcher};
    struct batch batch = batch_of(series, flights, count);
    batch.swings = swings;
    batch.observer = watcher.draws || watcher.follows_arc ? &watching : observer;
    for (size_t i = 0; i < count && (ticking || watcher.follows_arc); i++) {
        struct run *run = (struct run *)flights[i];
        run->accumulator =
            (struct accumulator){.seconds = ticking ? schedule->phase / schedule->tick_hz : 0};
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
        run_simulate(&flight, 1, observer, NULL);
    return run;
}

// The share of the last step that was spent in the air.
static double airborne_share(const struct flight *flight) {
    double above = flight->y_before_last - flight->landing_y;
    return above > 0 ? above / (flight->y_before_last - flight->last_y) : 0;
}

double run_airtime(const struct run *run) {
    if (!run_has_landing(run))
        return (double)NAN;
    const struct flight *flight = &run->flight;
    const struct schedule *schedule = &run->series->settings.schedule;
    uint32_t last = flight->frames - 1;
    double waited = flight->waited_frames
                        ? schedule_time(schedule, &flight->timeline, flight->waited_frames)
                        : 0;
    return schedule_time(schedule, &flight->timeline, last) - waited +
           airborne_share(flight) * schedule_step(schedule, &flight->timeline, last);
}

double run_distance(const struct run *run) {
    const struct flight *flight = &run->flight;
    double speed = run->series->settings.jump.speed;
    if (!isnan(speed))
        return run_airtime(run) * speed;
    return run_has_landing(run) && run->series->integrator->moves_sideways
               ? flight->x_before_last +
                     airborne_share(flight) * (flight->last_x - flight->x_before_last)
               : (double)NAN;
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
