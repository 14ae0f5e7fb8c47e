#include "bench/core/model/schedule.h"
#include "bench/core/model/button.h"

#include <math.h>

const double schedule_phases[PHASE_COUNT] = {0, 0.999, 0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875};

void schedule_use_log(struct schedule *schedule, const struct values *log) {
    double total = 0;
    for (size_t i = 0; i < log->count; i++)
        total += schedule_clamp(schedule, log->items[i]);
    schedule->log = log;
    schedule->log_mean = total / (double)log->count;
    schedule->log_longest = schedule_clamp(schedule, values_max(log));
}

double schedule_time(const struct schedule *schedule, const struct timeline *timeline,
                     uint32_t steps) {
    if (schedule_has_even_steps(schedule))
        return steps * schedule_step(schedule, timeline, 0);
    double time = 0;
    for (uint32_t step = 0; step < steps; step++)
        time += schedule_frame(schedule, timeline, step);
    return time;
}

bool schedule_has_step_above(const struct schedule *schedule, const struct timeline *timeline,
                             uint32_t steps, double limit) {
    if (schedule_has_even_steps(schedule))
        return schedule_step(schedule, timeline, 0) > limit;
    double longest = schedule->log ? schedule->log_longest
                                   : fmax(schedule->hitch, timeline->dt * (1 + schedule->jitter));
    for (uint32_t step = 0; longest > limit && step < steps; step++)
        if (schedule_frame(schedule, timeline, step) > limit)
            return true;
    return false;
}

struct release schedule_release(const struct schedule *schedule, const struct timeline *timeline,
                                double hold) {
    double last_held = hold - HOLD_SLACK;
    if (schedule_has_even_frames(schedule)) {
        double dt = schedule_frame(schedule, timeline, 0);
        double frames = fmin(fmax(1, ceil(last_held / dt)), 0x1p62);
        return (struct release){(uint64_t)frames, frames * dt};
    }

    struct release release = {0};
    while (release.frame == 0 || release.time < last_held)
        release.time += schedule_frame(schedule, timeline, release.frame++);
    return release;
}

uint32_t schedule_held_steps(const struct schedule *schedule, const struct timeline *timeline,
                             double hold, uint32_t most) {
    bool has_tick = schedule->tick_hz > 0;

    // No frame of jitter is twice the mean, and a log or a hitch has its own longest.
    double longest_step =
        has_tick ? 1 / schedule->tick_hz
                 : fmax(2 * timeline->dt, fmax(schedule->hitch, schedule->log_longest));
    if (hold > most * longest_step)
        return HELD_THROUGHOUT;

    struct release release = schedule_release(schedule, timeline, hold);
    double steps = has_tick
                       ? floor((release.time + HOLD_SLACK) * schedule->tick_hz + schedule->phase)
                       : (double)release.frame;
    return steps < most ? (uint32_t)steps : HELD_THROUGHOUT;
}

bool schedule_lasts(const struct schedule *schedule, const struct timeline *timeline,
                    double duration) {
    if (!schedule->log)
        return true;
    uint64_t frames = schedule_frames_left(schedule, timeline->trial);
    for (uint64_t frame = 0; frame < frames && duration > 0; frame++)
        duration -= schedule_frame(schedule, timeline, frame);
    return duration <= 0;
}
