// What to try when no candidate meets the tolerance. Each is true only if a run then meets it.
#pragma once

#include "bench/advice/choose/choose.h"
#include "bench/advice/choose/tip.h"

bool remedy_smaller_units(struct tip *tip, const struct choice *choice);
bool remedy_other_method(struct tip *tip, const struct choice *choice,
                         const struct catalog *catalog);
// The lowest frame rate that works; or, with a log or a tick, the lowest usual tick or else the
// loosest clamp.
bool remedy_other_frames(struct tip *tip, const struct choice *choice);
