// A choice put into words that a programmer can act on. A change is offered only if a run showed
// that it helps.
#pragma once

#include "bench/advice/choose/choose.h"
#include "bench/advice/choose/tip.h"
#include "bench/advice/diagnose/diagnose.h"

struct advice {
    struct tip *items;
    size_t count, capacity;
    bool finds_fault; // in a rule, which then does not pass whatever its apex
    char *warning;    // about speed caps and runs with no result, or NULL
};

// The catalog has other methods to try, if no candidate will do.
struct advice advice_give(const struct choice *choice, const struct catalog *catalog);
void advice_free(struct advice *advice);

// The diagnosis's words and diff, with a sweep of the mended rule or of the fixed tick.
struct tip advice_from_diagnosis(const struct diagnosis *diagnosis, const struct plan *plan,
                                 const struct series *series);

// ---- fallbacks.c ----
// What to try when no candidate meets the tolerance. Each is true only if a run then meets it.
bool fallback_smaller_units(struct tip *tip, const struct choice *choice);
bool fallback_other_method(struct tip *tip, const struct choice *choice,
                           const struct catalog *catalog);
// The lowest frame rate that works; or, with a log or a tick, the lowest usual tick or else the
// loosest clamp.
bool fallback_other_frames(struct tip *tip, const struct choice *choice);
