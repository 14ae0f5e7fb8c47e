// What one engine makes of the jump.
#pragma once

#include "bench/core/run/run.h"

// Errors are shares of the height.
struct engine_row {
    const struct integrator *model;
    double lag, error[MATCHED + 1];
    char fix[48], name[64];
    bool is_capped, is_fixed;
};
