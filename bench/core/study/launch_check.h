// Whether each of the user's rules jumps at all, before any time goes into measuring how well.
#pragma once

#include "bench/core/run/plan.h"

// Fails for a rule that only ever moves down. One that never moves or never lands still has its
// rows, so it adds to `note`, which starts as NULL.
bool launch_check(const struct plan *plan, char **note, struct error *error);
