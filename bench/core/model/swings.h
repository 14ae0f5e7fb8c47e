// The jitter of some trials, drawn once. Every jump, rate and integrator of a sweep meets the same.
#pragma once

#include <stdint.h>

// Each is 2·noise - 1. A frame's trials lie side by side, as lanes take them.
struct swings {
    double *items; // the caller frees them
    uint32_t first_trial, trials, frames;
};

// With fewer frames, or none, if they would not fit a processor's cache.
struct swings swings_draw(uint64_t seed, uint32_t first_trial, uint32_t trials, double frames);
