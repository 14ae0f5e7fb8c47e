// Computes a plan on all cores, and hands its runs over in order, in bounded memory.
#pragma once

#include "bench/core/run/chunk.h"
#include "bench/core/run/summary.h"

struct sink {
    // Optional. Runs on any thread, on chunks in any order.
    void (*prepare)(void *context, struct chunk *chunk);
    // Runs on one chunk at a time, in the plan's order. Returns false to stop the sweep.
    // It must pass over the runs that have no row.
    bool (*consume)(void *context, const struct chunk *chunk);
    // Optional. Frees what `prepare` attached to a chunk.
    void (*release)(void *attachment);
    void *context;
};

void sweep_run(const struct plan *plan, const struct sink *sink);

typedef void run_taker(void *context, const struct run *run);

// The same, for a caller that takes the runs that have a row, one by one. It checks the plan, and
// is false if that is past a limit.
bool sweep_each(struct plan plan, run_taker *take, void *context);
// Every case that a verdict covers: any hitch at each place, and the press at each phase of a tick.
void sweep_each_case(struct plan plan, run_taker *take, void *context);

// Gives a plan with a hitch a trial for each frame of its longest jump, and one without the hitch.
void sweep_place_hitches(struct plan *plan);
// Holds all the runs of a plan to the bounds. A plan that is past a limit does not pass.
struct verdict sweep_judge(struct plan plan, const struct bounds *bounds);
// All the runs of a plan in one summary, which is empty if the plan is past a limit. Each apex
// also goes to `apexes`, unless that is NULL.
struct summary sweep_summarise(struct plan plan, const struct bounds *bounds,
                               struct values *apexes);
