// A stretch of a plan's runs, which one thread computes.
#pragma once

#include "bench/core/run/plan.h"

#define MAX_CHUNK 512

struct chunk {
    struct run *runs;
    size_t count;
    double cost; // by chunk_run_cost

    void *attachment; // the sink's, which it keeps from one stretch to the next

    struct series *series;
    size_t series_count;
    const struct swings *swings; // or NULL
    struct settings settings;    // of the last series
    uint64_t world;              // of the same
    struct flight **queue, **sorted;
};

// A rough guess in ns. It sizes chunks and paces the progress bar, and never enters a result.
double chunk_run_cost(const struct integrator *integrator, double frames);

void chunk_init(struct chunk *chunk, const struct plan *plan, size_t capacity);
void chunk_free(struct chunk *chunk);

void chunk_compute(struct chunk *chunk, const struct plan *plan, uint64_t first_run, size_t count);
