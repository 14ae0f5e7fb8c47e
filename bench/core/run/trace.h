// One run, frame by frame.
#pragma once

#include "bench/core/run/run.h"

struct frame {
    uint32_t number;
    double time, x, y, v; // x is the time by any speed, or else a rule's x, or else NaN
};

typedef void frame_taker(void *context, const struct run *run, const struct frame *frame);

// From frame 0 to the landing, without frames that are not finite. The run that `take` sees has
// no result yet.
struct run trace_each_frame(const struct series *series, struct rate rate, uint32_t trial,
                            frame_taker *take, void *context);
