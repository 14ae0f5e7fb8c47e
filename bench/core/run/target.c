#include "bench/core/run/target.h"

static double design_apex(const struct series *series, double hold) {
    struct series design = *series;
    design.settings.schedule = schedule_made_even(&series->settings.schedule);
    design.settings.hold = hold;
    design.watch = 0;
    design.lanes = LANES_SCALAR;
    struct run run = run_once(&design, rate_from_hz(series->settings.design_hz), 0, NULL);
    return run_apex(&run);
}

void target_band_of_holds(const struct run *run, bool with_spare_step, double holds[BAND_HOLDS]) {
    const struct settings *settings = &run->series->settings;
    const struct schedule *schedule = &settings->schedule;
    const struct timeline *timeline = &run->flight.timeline;
    struct release release = schedule_release(schedule, timeline, settings->hold);
    double shortest = release.time, longest = release.time;

    // A tick sees the press and the release as their frames start, or as they end if the frames
    // latch them. Where the press falls between two ticks then moves the count by one.
    if (schedule->tick_hz > 0) {
        double latched = release.time + schedule_frame(schedule, timeline, release.frame) -
                         schedule_frame(schedule, timeline, 0);
        shortest = fmin(shortest, latched) - 1 / schedule->tick_hz;
        longest = fmax(longest, latched) + 1 / schedule->tick_hz;
    } else if (with_spare_step) {
        shortest -= timeline->dt;
        longest += timeline->dt;
    }

    double frame = schedule_clamp(schedule, 1 / settings->design_hz);
    holds[0] = settings->hold;
    holds[SHORTEST_HOLD] = floor(shortest / frame + 1e-6) * frame;
    holds[2] = ceil(longest / frame - 1e-6) * frame;
}

struct target target_of(const struct run *run) {
    const struct series *series = run->series;
    double hold = series->settings.hold;
    if (settings_have_cut(&series->settings) && !series->integrator->reads_button)
        return (struct target){run->wanted_apex, .is_short_hop = false};
    if (!series_reads_release(series) || !run_has_apex(run) ||
        design_apex(series, hold) == design_apex(series, HUGE_VAL))
        return (struct target){series->settings.jump.height, false};

    double holds[BAND_HOLDS], lowest = HUGE_VAL, highest = -HUGE_VAL;
    target_band_of_holds(run, false, holds);
    for (int i = 0; i < BAND_HOLDS; i++) {
        double apex = design_apex(series, holds[i]);
        lowest = fmin(lowest, apex);
        highest = fmax(highest, apex);
    }
    if (holds[SHORTEST_HOLD] < 0)
        lowest = 0;
    return (struct target){fmin(fmax(run->flight.apex, lowest), highest), true};
}
