// Which causes fit heights that someone measured in a game. No loop is run.
#pragma once

#include "bench/advice/diagnose/diagnosis.h"
#include "bench/core/run/catalog.h"

// At two or more different rates.
struct measured_heights {
    struct values hz, heights;
    double design_hz;
    double velocity; // 0 if unknown
    struct tolerance tolerance;
};
void diagnose_heights(struct diagnosis *diagnosis, const struct measured_heights *seen,
                      const struct catalog *catalog);
