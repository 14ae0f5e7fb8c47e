// A rule as a whole file of code to paste, with its state, its clocks and its constants.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/advice/rewrite/edit.h"
#include "bench/core/model/settings.h"

struct code_pacing {
    double tick_hz, max_dt; // 0 for none
    double longest_frame;   // that a tick must catch up with, if that is more than is usual
    unsigned substeps;
};

// The rule must read no name of the jump: standalone.h sees to that. The caller frees the text.
char *code_print(const struct rule *rule, enum dialect_id dialect,
                 const struct code_pacing *pacing);

// ---- standalone.c ----
// Writes into a rule all that it would take from the command line: its jump, and its forces.
#define HANG_NAME "hang_speed"
#define HANG_SHARE_NAME "hang_share"
#define MAX_FALL_NAME "max_fall_speed"

// The launch and gravity are worked out from the metrics that the user gave, so that a designer can
// tune those. It has no constant that it does not use.
struct rule *standalone_rule(const struct rule *rule, const struct settings *settings);
