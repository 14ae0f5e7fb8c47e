#include "bench/run/trace.h"

#include <math.h>

struct walk {
    frame_taker *take;
    void *context;
    double time;
};

static void see_frame(void *context, struct flight *flight, uint32_t number, double y, double v) {
    struct walk *walk = context;
    const struct run *run = (const struct run *)flight;
    walk->time = run_frame_time(run, number, walk->time);
    if (isfinite(y) && isfinite(v))
        walk->take(walk->context, run, &(struct frame){number, walk->time, y, v});
}

struct run trace_each_frame(const struct series *series, struct rate rate, uint32_t trial,
                            frame_taker *take, void *context) {
    struct run launch = {0};
    run_prepare(&launch, series, rate, trial);
    if (series->unsupported_reason)
        return launch;
    // Only running a rule's launch block shows the velocity that it starts with.
    double v = series->integrator->rule
                   ? run_once(series, rate, trial, NULL).flight.initial_velocity
                   : launch.flight.launch;
    take(context, &launch, &(struct frame){.v = series_round(series, v)});
    struct walk walk = {.take = take, .context = context};
    return run_once(series, rate, trial, &(struct observer){.see = see_frame, .context = &walk});
}
