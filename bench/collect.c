// Sweeps for callers that want runs or a summary, not chunks.
#include "bench/sweep.h"

struct taker {
    void (*take)(void *context, const struct run *run);
    void *context;
};

static bool take_each(void *context, const struct chunk *chunk) {
    const struct taker *taker = context;
    for (size_t i = 0; i < chunk->count; i++)
        if (chunk->runs[i].status != PAST_LOG)
            taker->take(taker->context, &chunk->runs[i]);
    return true;
}

void sweep_each(const struct plan *plan, void (*take)(void *context, const struct run *run),
                void *context) {
    struct taker taker = {.take = take, .context = context};
    sweep(plan, &(struct sink){.consume = take_each, .context = &taker});
}

struct tally {
    struct summary summary;
    const struct bounds *bounds;
    struct values *apexes;
};

static void tally_run(void *context, const struct run *run) {
    struct tally *tally = context;
    summary_add(&tally->summary, run, tally->bounds);
    if (tally->apexes && run_has_apex(run))
        values_add(tally->apexes, run->flight.apex);
}

struct summary summarise(struct plan plan, const struct bounds *bounds, struct values *apexes) {
    struct tally tally = {.bounds = bounds, .apexes = apexes};
    struct problem past_a_limit;
    if (plan_check(&plan, &past_a_limit))
        sweep_each(&plan, tally_run, &tally);
    return tally.summary;
}
