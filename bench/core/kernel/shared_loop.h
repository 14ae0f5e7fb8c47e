// The jump loop in lanes, compiled once for each precision and width, which all methods share.
// It calls a method once for a block of frames, so the call costs nothing that shows.
#pragma once

#include "bench/core/kernel/lane_group.h"

// As loop.h describes them.
struct lane_method {
    void (*start_group)(struct lane_group *group);
    void (*take_block)(struct lane_group *group);
    bool (*skip_ahead)(struct lane_group *group, uint32_t count, bool falling);
};

// The Makefile gives it a name for each precision and width.
void SHARED_LOOP(const struct batch *batch, const struct lane_method *method);
