// Holds the runs of a sweep to their bounds, and says which missed.
#pragma once

#include "bench/core/run/plan.h"
#include "bench/core/run/summary.h"

struct ledge_check {
    const struct plan *plan;
    struct verdict verdict;
    // The loops that outlasted the log on their first jump, and the names of the first few.
    uint64_t loops_without_runs;
    char *unchecked;
};

struct ledge_check ledge_check_start(const struct plan *plan, struct bounds bounds);

void ledge_check_add_unchecked(struct ledge_check *check, const struct series *series);

// Tells the result, and frees the check. A jump with a `name` is told of only if it fails.
// Returns whether it passed, as it does with no bounds.
bool ledge_check_finish(struct ledge_check *check, const char *name);
