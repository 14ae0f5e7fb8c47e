#include "bench/run/target.h"

static double design_apex(const struct series *series, double hold) {
    struct series design = *series;
    const struct schedule *schedule = &series->settings.schedule;
    design.settings.schedule =
        (struct schedule){.max_dt = schedule->max_dt, .tick_hz = schedule->tick_hz};
    design.settings.hold = hold;
    design.watch = 0;
    design.lanes = LANES_SCALAR;
    struct run run = run_once(&design, rate_from_hz(series->settings.design_hz), 0, NULL);
    return run_apex(&run);
}

void target_band_of_holds(const struct run *run, double holds[BAND_HOLDS]) {
    const struct settings *settings = &run->series->settings;
    double frame = schedule_clamp(&settings->schedule, 1 / settings->design_hz);
    double seen = schedule_release_time(&settings->schedule, &run->flight.timeline, settings->hold);
    holds[0] = settings->hold;
    holds[1] = floor(seen / frame + 1e-6) * frame;
    holds[2] = ceil(seen / frame - 1e-6) * frame;
}

struct target target_of(const struct run *run) {
    const struct series *series = run->series;
    double hold = series->settings.hold;
    if (!series->integrator->reads_button || !isfinite(hold) || !run_has_apex(run) ||
        design_apex(series, hold) == design_apex(series, HUGE_VAL))
        return (struct target){series->settings.jump.height, false};

    double holds[BAND_HOLDS], lowest = HUGE_VAL, highest = -HUGE_VAL;
    target_band_of_holds(run, holds);
    for (int i = 0; i < BAND_HOLDS; i++) {
        double apex = design_apex(series, holds[i]);
        lowest = fmin(lowest, apex);
        highest = fmax(highest, apex);
    }
    return (struct target){fmin(fmax(run->flight.apex, lowest), highest), true};
}
