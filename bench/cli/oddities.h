// Counts the runs that have no result or that a speed cap cut, to tell the user afterwards.
#ifndef BENCH_CLI_ODDITIES_H
#define BENCH_CLI_ODDITIES_H

#include "bench/run.h"

// Starts as all zero.
struct oddities {
    uint64_t runs;
    struct oddity {
        uint64_t by_status[STATUS_COUNT], capped;
        const char *lacking;
    } of[MOST_INTEGRATORS];
};

static inline void oddities_add(struct oddities *oddities, const struct run *run) {
    oddities->runs++;
    if (run->status == OK && !run->flight.capped)
        return;
    struct oddity *oddity = &oddities->of[run->series->integrator->index];
    oddity->by_status[run->status]++;
    oddity->capped += run_has_apex(run) && run->flight.capped;
    if (run->series->lacking)
        oddity->lacking = run->series->lacking;
}

void oddities_tell(const struct oddities *oddities);

#endif
