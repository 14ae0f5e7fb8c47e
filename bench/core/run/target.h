// The height that a run should reach.
#pragma once

#include "bench/core/run/run.h"

struct target {
    double height;
    bool is_short_hop; // letting go of the button lowers the jump, so it has a height of its own
};

// That of the exact jump, with any cut. Where the loop makes a short hop itself, it is its own hop
// at the design rate.
struct target target_of(const struct run *run);

// No loop can know when the button came up between two frames. So a run may match any hop at the
// design rate, from its own hold to the design frames on each side of the frame that saw the
// release. On a tick, or `with_spare_step`, the band is a step wider on each side.
// If its shortest hold is below 0, then no step may see the button at all, and no hop is too low.
enum { BAND_HOLDS = 3, SHORTEST_HOLD = 1 };
void target_band_of_holds(const struct run *run, bool with_spare_step, double holds[BAND_HOLDS]);
