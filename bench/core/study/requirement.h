// What a user asks of one jump, and whether each loop meets it.
#pragma once

#include "bench/core/run/plan.h"
#include "bench/core/run/verdict.h"

struct requirement {
    const char *name;        // in a sheet; or NULL
    const struct plan *plan; // checked
    struct bounds bounds;
};

struct requirements {
    struct requirement *items;
    size_t count;
};

// One loop on one jump, over all its rates, holds and hitches.
struct ruling {
    const struct requirement *requirement;
    struct series series; // of the first variant
    struct verdict verdict;
    double seconds; // that it took to reach
};

struct rulings {
    struct ruling *items;
    size_t count, capacity;
};

// Each loop of each plan. Free `items` afterwards.
struct rulings requirements_judge(struct requirements requirements, struct progress progress);
// The one with the least margin for its height, of at least one.
const struct ruling *rulings_tightest(const struct rulings *rulings);

// These are for the caller to free.
// "unity (f32, correction none, height 3, time 0.4)".
char *requirement_describe_series(const struct plan *plan, const struct series *series);
// "at 24 Hz: apex 2.695312, which is 0.1047 below min-apex 2.8", of a verdict that has runs.
char *requirement_describe_worst(const struct plan *plan, const struct verdict *verdict,
                                 enum bound bound);
// How many jumps pass, which is the tightest, and what to do about a failure.
char *rulings_describe(const struct rulings *rulings);
