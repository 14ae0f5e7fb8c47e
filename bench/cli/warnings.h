// Counts the runs that have no result or that a speed cap limited, to tell the user afterwards.
#pragma once

#include "bench/core/run/catalog.h"
#include "bench/core/run/run.h"

// Starts as all zero.
struct warnings {
    uint64_t runs;
    struct warning {
        uint64_t by_status[STATUS_COUNT], capped;
        const char *unsupported_reason;
    } of[MAX_INTEGRATORS];
};

static inline void warnings_add(struct warnings *warnings, const struct run *run) {
    warnings->runs++;
    if (run->status == OK && !run->flight.capped)
        return;
    struct warning *warning = &warnings->of[run->series->integrator->index];
    warning->by_status[run->status]++;
    warning->capped += run_has_apex(run) && run->flight.capped;
    if (run->series->unsupported_reason)
        warning->unsupported_reason = run->series->unsupported_reason;
}

void warnings_tell(const struct warnings *warnings, const struct catalog *catalog);
