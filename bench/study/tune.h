// The constants with which one loop, at one rate, peaks at exactly the wanted height.
#ifndef BENCH_STUDY_TUNE_H
#define BENCH_STUDY_TUNE_H

#include "bench/run/run.h"

struct tuning {
    double velocity, gravity;
    double apex; // from stepping those two
    uint32_t apex_frame;
};

// `kept_gravity` is 0 to tune the gravity too. On failure the problem says why.
bool tune(const struct series *wanted, double dt, double kept_gravity, struct tuning *tuning,
          struct error *error);

#endif
