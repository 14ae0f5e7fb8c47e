// Why a loop's jump changes with the frame rate, and what mends it. docs/diagnose.md has the
// method.
#pragma once

#include "bench/advice/diagnose/diagnosis.h"

#define DIAGNOSIS_RATES "30:240"
#define PAST_BUDGET                                                                                \
    "is past the budget of a diagnosis, which stopped before it could judge the jump; take fewer " \
    "passes through repeat, fewer lines, fewer holds or lower rates"

// The plan has the rates, and any jitter or log to judge as well. It may have lists of holds and of
// ticks. False if the loop makes no jump at the design rate, or is past the budget. Free it either
// way.
bool diagnose_loop(struct diagnosis *diagnosis, const struct plan *plan,
                   const struct series *series, struct tolerance tolerance, struct error *error);

// ---- heights.c ----
// Which causes fit heights that someone measured in a game. No loop is run.
// At two or more different rates.
struct measured_heights {
    struct values hz, heights;
    double design_hz;
    double velocity; // 0 if unknown
    struct tolerance tolerance;
};
void diagnose_heights(struct diagnosis *diagnosis, const struct measured_heights *seen,
                      const struct catalog *catalog);
