// What a column's name says about it. Letter case and punctuation never matter.
#pragma once

#include "bench/input/frame_log.h"

// The first three are times, from the best evidence of frame lengths to the weakest.
enum role {
    PRESENT_INTERVAL,
    FRAME_TIME,
    CLOCK,
    APPLICATION,
    PROCESS_ID,
    SWAP_CHAIN,
    FRAME_TYPE,
    FRAME_RATE,
    ELAPSED,
    SIMULATION_INTERVAL,
    NO_ROLE,
};

struct meaning {
    enum role role;
    enum log_unit unit;
};

struct meaning names_meaning(const char *name);
bool names_are_same(const char *first, const char *second);

// Whether it speaks of frames a second, as "current_fps" does, and not of a time.
bool names_suggest_rate(const char *name);
// Whether it labels a row that sums up others, as "Total" and "Average (ms):" do.
bool names_label_summary(const char *name);
