#include "bench/run/outcome.h"

#include <math.h>

struct measurement outcome_measure(const struct run *run) {
    const struct flight *flight = &run->flight;
    const struct schedule *schedule = &run->series->setup->world.schedule;
    double apex_time = schedule_time(schedule, &flight->timeline, flight->apex_frame);
    // The share of the last step that was spent in the air.
    double share = flight->y_before_last > 0
                       ? flight->y_before_last / (flight->y_before_last - flight->last_y)
                       : 0;
    uint32_t last = flight->frames - 1;
    return (struct measurement){
        .apex_time = apex_time,
        .integration_error = flight->apex - jump_height_at(&run->series->jump, apex_time),
        .airtime = schedule_time(schedule, &flight->timeline, last) +
                   share * schedule_step(schedule, &flight->timeline, last),
    };
}

// The frames lie on the true parabola of a launch at u + s, where s = (c - lag)·g·dt. Its top is
// s·(2u + s)/(2g) above h, and the nearest frame, a time d away, is g·d²/2 below the top.
struct prediction outcome_predict(const struct run *run) {
    const struct series *series = run->series;
    const struct world *world = &series->setup->world;
    if (!run_has_apex(run) || run->flight.capped || isnan(series->lag) ||
        has_drag(&world->forces) || !schedule_has_even_steps(&world->schedule))
        return (struct prediction){(double)NAN, (double)NAN};
    double u = series->jump.velocity, g = series->jump.gravity, dt = run->flight.first_step;
    double surplus = series_boost(series, dt) - series->lag * g * dt;
    double top_time = series->jump.time + surplus / g;
    double frame = floor(top_time / dt + 0.5);
    double distance = frame * dt - top_time;
    return (struct prediction){
        .first_order_error = surplus * u / g,
        .closed_form_error =
            frame > 0 ? surplus * (2 * u + surplus) / (2 * g) - g * distance * distance / 2
                      : -series->jump.height,
    };
}
