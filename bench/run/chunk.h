// A stretch of a plan's runs, which one thread computes.
#ifndef BENCH_RUN_CHUNK_H
#define BENCH_RUN_CHUNK_H

#include "bench/run/plan.h"
#include "report/format/buffer.h"

struct chunk {
    struct run *runs;
    size_t count;
    double cost; // by run_cost

    // For a sink that writes rows: run i's ends at text_ends[i].
    struct buffer text;
    size_t *text_ends;

    struct series *series;
    size_t series_count;
    struct flight **queue, **sorted;
};

// A rough guess in ns. It sizes chunks and paces the progress bar, and never enters a result.
double run_cost(const struct integrator *integrator, double frames);

void chunk_init(struct chunk *chunk, size_t capacity);
void chunk_free(struct chunk *chunk);

void chunk_compute(struct chunk *chunk, const struct plan *plan, uint64_t first_run, size_t count);

#endif
