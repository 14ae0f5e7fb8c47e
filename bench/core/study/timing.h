// What one step costs a game: a scalar loop, timed in this process.
#pragma once

#include "bench/core/run/plan.h"

#define USUAL_REPEATS 21

// Nanoseconds a step. All NaN for a loop that has no result at this rate.
struct timing {
    const struct integrator *integrator;
    enum precision precision;
    double median, min, max;
    double spread;      // the interquartile range
    double evaluations; // a step
};

struct timings {
    struct timing *items;
    size_t count;
};

// Each integrator and precision of the plan, at even steps of `dt`. They take turns, so that a slow
// moment of the machine falls on all of them. The caller frees the items.
struct timings timing_measure(struct plan plan, double dt, unsigned repeats);

// Nanoseconds for a launch and that many steps: the median of a few samples.
double timing_of_solve(const struct series *series, double dt, uint32_t frames);
// NULL if it was not timed.
const struct timing *timing_find(const struct timings *timings, const struct series *series);

typedef const char *integrator_namer(const struct integrator *integrator);

// Sentences on those that were noisy, and on those that were interpreted. NULL if there are none.
char *timing_noise_warning(const struct timings *timings, integrator_namer *name_of);
char *timing_interpreter_note(const struct timings *timings, integrator_namer *name_of);
