#include "bench/screen.h"

static bool draw_until_tick(struct screen *screen, const struct schedule *schedule,
                            const struct timeline *timeline, double tick) {
    while (screen->accumulator < tick) {
        double drawn =
            screen->previous_y + (screen->y - screen->previous_y) * (screen->accumulator / tick);
        if (drawn > screen->highest)
            screen->highest = drawn;
        if (screen->frames == schedule_frames_left(schedule, timeline->trial))
            return false;
        screen->accumulator += schedule_frame(schedule, timeline, screen->frames++);
    }
    return true;
}

void screen_tick(struct screen *screen, const struct schedule *schedule,
                 const struct timeline *timeline, double y) {
    double tick = 1 / schedule->tick_hz;
    screen->starved = screen->starved || !draw_until_tick(screen, schedule, timeline, tick);
    screen->accumulator -= tick;
    screen->previous_y = screen->y;
    screen->y = y;
}

void screen_finish(struct screen *screen, const struct schedule *schedule,
                   const struct timeline *timeline) {
    if (!screen->starved)
        draw_until_tick(screen, schedule, timeline, 1 / schedule->tick_hz);
}
