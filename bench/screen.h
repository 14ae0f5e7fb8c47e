// What the player sees under a fixed tick. Frames fill an accumulator, which starts empty; each
// whole tick in it runs a step; and the frame draws between the last two ticks.
#ifndef BENCH_SCREEN_H
#define BENCH_SCREEN_H

#include "bench/schedule.h"

struct screen {
    double accumulator;
    double previous_y, y; // the last two ticks
    double highest;       // drawn so far
    uint64_t frames;
    bool starved; // the log ended before a tick was due
};

// Draws the frames that pass until the next tick is due, then takes that tick's height.
void screen_tick(struct screen *screen, const struct schedule *schedule,
                 const struct timeline *timeline, double y);

// Draws the frames that still show the landing tick.
void screen_finish(struct screen *screen, const struct schedule *schedule,
                   const struct timeline *timeline);

#endif
