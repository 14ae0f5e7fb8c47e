// What the player sees under a fixed tick. Frames fill an accumulator; each
// whole tick in it runs a step; and the frame draws between the last two ticks.
#pragma once

#include "bench/core/model/schedule.h"

struct accumulator {
    double seconds;       // not yet stepped
    double previous_y, y; // the last two ticks
    double highest;       // drawn so far
    uint64_t frames;
    bool starved; // the log ended before a tick was due
};

// Draws the frames that pass until the next tick is due, then takes that tick's height.
void accumulator_tick(struct accumulator *accumulator, const struct schedule *schedule,
                      const struct timeline *timeline, double y);

// Draws the frames that still show the landing tick.
void accumulator_finish(struct accumulator *accumulator, const struct schedule *schedule,
                        const struct timeline *timeline);
