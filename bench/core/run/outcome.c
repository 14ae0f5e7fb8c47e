#include "bench/core/run/outcome.h"

#include <math.h>

struct measurement outcome_measure(const struct run *run) {
    const struct flight *flight = &run->flight;
    const struct schedule *schedule = &run->series->settings.schedule;
    double apex_time = schedule_time(schedule, &flight->timeline, flight->apex_frame);
    struct jump exact = run_exact_jump(run);
    return (struct measurement){.apex_time = apex_time,
                                .integration_error =
                                    flight->apex - jump_height_at(&exact, apex_time)};
}

double outcome_sampling_loss(const struct run *run) {
    const struct schedule *schedule = &run->series->settings.schedule;
    const struct jump exact = run_exact_jump(run), *jump = &exact;
    if (!run->series->reference.is_exact)
        return (double)NAN;
    double before = 0, after = run->flight.first_step;
    if (schedule_has_even_steps(schedule)) {
        before = floor(jump->time / after) * after;
        after += before;
    }
    for (uint64_t step = 1; after < jump->time; step++) {
        before = after;
        after += schedule_step(schedule, &run->flight.timeline, step);
    }
    return fmin(0, fmax(jump_height_at(jump, before), jump_height_at(jump, after)) - jump->height);
}

double outcome_airtime_error(const struct run *run) {
    const struct series *series = run->series;
    if (!series->reference.is_exact)
        return (double)NAN;
    struct jump exact = run_exact_jump(run);
    return run_airtime(run) - (exact.cut.time > 0
                                   ? jump_landing_time(&exact, series->settings.land_at)
                                   : series->reference.airtime);
}

// The law is of one gravity, from the launch to the top. A step that starts there may not reach the
// top falling speed.
static bool has_one_gravity_to_top(const struct run *run) {
    const struct jump *jump = &run->series->settings.jump;
    double fastest =
        2 * jump->gravity * fmax(1, jump->forces.fall_gravity) * run->flight.first_step;
    return jump->forces.hang == 0 && run->wanted_apex == jump->height &&
           (jump->forces.max_fall == 0 || jump->forces.max_fall > fastest);
}

// docs/maths.md derives it. A launch that is faster by b peaks u/(g + k·u)·b higher.
static double error_under_drag(const struct series *series, double dt) {
    const struct jump *jump = &series->settings.jump;
    const struct integrator *integrator = series->integrator;
    if (!integrator_has_drag_lag(integrator) || jump->forces.quadratic_drag > 0)
        return (double)NAN;
    double u = jump->velocity, g = jump->gravity;
    double loss =
        integrator->drag_lag.of_launch * u + integrator->drag_lag.of_gravity * g * jump->time;
    return series_boost(series, dt) * u / (g + jump->forces.drag * u) -
           loss * dt / series->settings.substeps;
}

// The frames up to the one nearest the top start with v >= 0, so fall gravity does not touch them,
// unless they have substeps. Position Verlet's next frame may rise further: once v < 0 its last
// move was under g·dt²/2, and it takes off M·g·dt², which can be less if M is under 1/2.
static bool peaks_on_parabola(const struct run *run, double top_time) {
    const struct settings *settings = &run->series->settings;
    double fall_gravity = settings->jump.forces.fall_gravity;
    bool peaks_late = run->flight.apex_frame - top_time / run->flight.first_step > 0.5 + 1e-6;
    return run->series->integrator->lag_tolerance == 0 &&
           (fall_gravity == 1 || (!run->series->integrator->splits_at_apex &&
                                  settings->substeps == 1 && (fall_gravity >= 0.5 || !peaks_late)));
}

// The frames lie on the true parabola of a launch at u + s, where s = (c - lag)·g·dt. Its top is
// s·(2u + s)/(2g) above h, and the nearest frame, a time d away, is g·d²/2 below the top.
struct prediction outcome_predict(const struct run *run) {
    const struct series *series = run->series;
    const struct jump *jump = &series->settings.jump;
    if (!run_has_apex(run) || run->flight.capped || isnan(series->lag) ||
        !has_one_gravity_to_top(run) || !schedule_has_even_steps(&series->settings.schedule))
        return (struct prediction){(double)NAN, (double)NAN};
    double u = jump->velocity, g = jump->gravity, dt = run->flight.first_step;
    if (forces_have_drag(&jump->forces))
        return (struct prediction){error_under_drag(series, dt), (double)NAN};
    double surplus = series_boost(series, dt) - series->lag * g * dt;
    double top_time = jump->time + surplus / g;
    double frame = floor(top_time / dt + 0.5);
    double distance = frame * dt - top_time;
    return (struct prediction){
        .first_order_error = surplus * u / g,
        .closed_form_error =
            frame <= 0 ? -jump->height
            : peaks_on_parabola(run, top_time)
                ? surplus * (2 * u + surplus) / (2 * g) - g * distance * distance / 2
                : (double)NAN,
    };
}
