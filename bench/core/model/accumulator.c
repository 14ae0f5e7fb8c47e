#include "bench/core/model/accumulator.h"

static bool draw_until_tick(struct accumulator *accumulator, const struct schedule *schedule,
                            const struct timeline *timeline, double tick) {
    while (accumulator->seconds < tick) {
        double drawn = accumulator->previous_y +
                       (accumulator->y - accumulator->previous_y) * (accumulator->seconds / tick);
        if (drawn > accumulator->highest)
            accumulator->highest = drawn;
        if (accumulator->frames == schedule_frames_left(schedule, timeline->trial))
            return false;
        accumulator->seconds += schedule_frame(schedule, timeline, accumulator->frames++);
    }
    return true;
}

void accumulator_tick(struct accumulator *accumulator, const struct schedule *schedule,
                      const struct timeline *timeline, double y) {
    double tick = 1 / schedule->tick_hz;
    accumulator->starved =
        accumulator->starved || !draw_until_tick(accumulator, schedule, timeline, tick);
    accumulator->seconds -= tick;
    accumulator->previous_y = accumulator->y;
    accumulator->y = y;
}

void accumulator_finish(struct accumulator *accumulator, const struct schedule *schedule,
                        const struct timeline *timeline) {
    if (!accumulator->starved)
        draw_until_tick(accumulator, schedule, timeline, 1 / schedule->tick_hz);
}
