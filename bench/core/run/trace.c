#include "bench/core/run/trace.h"

#include <math.h>

struct walk {
    frame_taker *take;
    void *context;
    double time;
};

static double sideways(const struct series *series, double time, double x) {
    return isnan(series->settings.jump.speed) ? x : series->settings.jump.speed * time;
}

static void see_frame(void *context, struct flight *flight, uint32_t number,
                      struct body_state body) {
    struct walk *walk = context;
    const struct run *run = (const struct run *)flight;
    walk->time = run_frame_time(run, number, walk->time);
    if (isfinite(body.y) && isfinite(body.v))
        walk->take(walk->context, run,
                   &(struct frame){number, walk->time, sideways(run->series, walk->time, body.x),
                                   body.y, body.v});
}

struct run trace_each_frame(const struct series *series, struct rate rate, uint32_t trial,
                            frame_taker *take, void *context) {
    struct run launch = {0};
    run_prepare(&launch, series, rate, trial);
    if (series->unsupported_reason)
        return launch;
    // Only running a rule's launch block shows the velocity that it starts with.
    struct flight start =
        series->integrator->rule ? run_once(series, rate, trial, NULL).flight : launch.flight;
    double x = series->integrator->moves_sideways ? start.initial_x : (double)NAN;
    take(context, &launch,
         &(struct frame){.x = sideways(series, 0, x),
                         .v = series_round(series, start.initial_velocity)});
    struct walk walk = {.take = take, .context = context};
    return run_once(series, rate, trial, &(struct observer){.see = see_frame, .context = &walk});
}
