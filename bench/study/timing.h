// What one step costs a game: a scalar loop, timed in this process.
#ifndef BENCH_STUDY_TIMING_H
#define BENCH_STUDY_TIMING_H

#include "bench/run/run.h"

#define USUAL_REPEATS 21

// Nanoseconds a step. All NaN for a series that has no result at this rate.
struct timing {
    double median, min, max;
    double spread;      // the interquartile range
    double evaluations; // a step
};

// The series take turns, so that a slow moment of the machine falls on all of them.
// Their setup must have even steps.
void timing_measure(const struct series *series, size_t count, double dt, unsigned repeats,
                    struct timing *timings);

#endif
