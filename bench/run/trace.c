#include "bench/run/trace.h"

#include <math.h>

struct walk {
    frame_taker *take;
    void *context;
    double time;
};

// Times are reckoned as schedule_time does, so that the apex frame's is the sweep's `apex_time`.
static void see_frame(void *context, struct flight *flight, uint32_t number, double y, double v) {
    struct walk *walk = context;
    const struct run *run = (const struct run *)flight;
    const struct schedule *schedule = &run->series->setup->world.schedule;
    double step = schedule_step(schedule, &flight->timeline, number - 1);
    walk->time = schedule_has_even_steps(schedule) ? number * step : walk->time + step;
    if (isfinite(y) && isfinite(v))
        walk->take(walk->context, run, &(struct frame){number, walk->time, y, v});
}

struct run trace_each_frame(const struct series *series, struct rate rate, uint32_t trial,
                            frame_taker *take, void *context) {
    struct run launch = {0};
    run_prepare(&launch, series, rate, trial);
    if (series->unsupported_reason)
        return launch;
    take(context, &launch, &(struct frame){.v = in_precision(series, launch.flight.launch)});
    struct walk walk = {.take = take, .context = context};
    return run_once(series, rate, trial, &(struct observer){.see = see_frame, .context = &walk});
}
