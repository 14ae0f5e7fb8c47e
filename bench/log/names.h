// What a column's name says about it. Letter case and punctuation never matter.
#ifndef BENCH_LOG_NAMES_H
#define BENCH_LOG_NAMES_H

#include "bench/log/frame_log.h"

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
    NO_ROLE,
};

struct meaning {
    enum role role;
    enum log_unit unit;
};

struct meaning names_meaning(const char *name);
bool names_are_same(const char *first, const char *second);

#endif
