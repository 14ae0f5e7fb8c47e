#include "bench/model/schedule.h"
#include "bench/model/button.h"

#include <math.h>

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

double schedule_release_time(const struct schedule *schedule, const struct timeline *timeline,
                             double hold) {
    double time = 0;
    for (uint64_t frame = 0; frame == 0 || time < hold - HOLD_SLACK; frame++)
        time += schedule_frame(schedule, timeline, frame);
    return time;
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
