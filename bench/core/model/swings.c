#include "bench/core/model/swings.h"

#include "bench/base/memory.h"
#include "bench/core/model/schedule.h"

#include <math.h>

#define MAX_SWINGS 262144

struct swings swings_draw(uint64_t seed, uint32_t first_trial, uint32_t trials, double frames) {
    struct swings swings = {.first_trial = first_trial,
                            .trials = trials,
                            .frames = (uint32_t)fmin(frames, (double)MAX_SWINGS / trials)};
    swings.items = memory_allocate((size_t)swings.frames * trials, sizeof(double));
    for (uint32_t trial = 0; trial < trials && swings.frames > 0; trial++) {
        uint64_t key = schedule_noise_key(seed, first_trial + trial);
        for (size_t frame = 0; frame < swings.frames; frame++)
            swings.items[frame * trials + trial] = 2 * schedule_noise_at(key, frame) - 1;
    }
    return swings;
}
