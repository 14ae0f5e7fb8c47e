// A rule as a whole file of code to paste, with its state, its clocks and its constants.
#pragma once

#include "bench/advice/rewrite/dialect.h"

struct code_pacing {
    double tick_hz, max_dt; // 0 for none
    double longest_frame;   // that a tick must catch up with, if that is more than is usual
    unsigned substeps;
};

// The rule must read no name of the jump: standalone.h sees to that. The caller frees the text.
char *code_print(const struct rule *rule, enum dialect_id dialect,
                 const struct code_pacing *pacing);
