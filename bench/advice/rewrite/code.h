// A rule as a whole file of code to paste, with its state, its clocks and its constants.
#pragma once

#include "bench/advice/rewrite/dialect.h"

// What a rule would otherwise take from the command line.
struct code_setting {
    double launch, gravity, fall_gravity; // the last is a multiplier
    double drag, quadratic_drag;
    double tick_hz, max_dt; // 0 for none
    unsigned substeps;
};

// The caller frees it.
char *code_print(const struct rule *original, enum dialect_id dialect,
                 const struct code_setting *setting);
