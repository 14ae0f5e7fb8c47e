#include "bench/core/run/chunk.h"

#include "bench/base/memory.h"

#include <string.h>

#define CLASSES_AN_OCTAVE 4
#define LENGTH_CLASSES (32 * CLASSES_AN_OCTAVE)

double chunk_run_cost(const struct integrator *integrator, double frames) {
    return 100 + frames * integrator->step_ns;
}

void chunk_init(struct chunk *chunk, const struct plan *plan, size_t capacity) {
    *chunk = (struct chunk){.runs = memory_allocate(capacity, sizeof(struct run)),
                            .settings = plan->settings,
                            .series = memory_allocate(capacity, sizeof(struct series)),
                            .queue = memory_allocate(capacity, sizeof(struct flight *)),
                            .sorted = memory_allocate(capacity, sizeof(struct flight *))};
}

void chunk_free(struct chunk *chunk) {
    free(chunk->runs);
    free(chunk->series);
    free(chunk->queue);
    free(chunk->sorted);
}

// A series can take runs of its own to make, so one that the last stretch ended with is kept.
static const struct series *add_series(struct chunk *chunk, const struct plan *plan, uint64_t index,
                                       const struct series *kept) {
    uint64_t per_variant = plan_series_per_variant(plan);
    struct error checked_before;
    if (chunk->series_count == 0 || index % per_variant == 0) {
        plan_variant(plan, index / per_variant, &chunk->settings, &checked_before);
        chunk->world = plan_world_of(plan, index / per_variant);
    }
    struct series *series = &chunk->series[chunk->series_count++];
    if (kept && kept->index == index)
        memmove(series, kept, sizeof *series);
    else
        plan_init_series(plan, &chunk->settings, index, series);
    series->world = chunk->world;
    return series;
}

static void prepare_runs(struct chunk *chunk, const struct plan *plan, uint64_t first_run) {
    uint64_t per_series = plan_runs_per_series(plan), index = first_run / per_series;
    size_t rate_count = plan_rate_count(plan), rate = first_run % per_series / plan->trials;
    uint32_t trial = (uint32_t)(first_run % plan->trials);
    const struct series *kept =
        chunk->series_count ? &chunk->series[chunk->series_count - 1] : NULL;
    chunk->series_count = 0;
    chunk->cost = 0;
    for (size_t done = 0; done < chunk->count; index++, rate = 0, kept = NULL) {
        const struct series *series = add_series(chunk, plan, index, kept);
        const struct schedule *schedule = &series->settings.schedule;
        bool trials_differ = !schedule_has_even_frames(schedule);
        size_t first = done;
        uint64_t frames = 0;
        for (; done < chunk->count && rate < rate_count; done++) {
            uint32_t number = plan->first_trial + trial;
            run_prepare(&chunk->runs[done], series, plan_rate(plan, rate, number), number);
            if (trial > 0 && !trials_differ)
                chunk->runs[done].status = REPEATED_TRIAL;
            frames += chunk->runs[done].flight.expected_frames;
            if (++trial == plan->trials)
                trial = 0, rate++;
        }
        double runs = (double)(done - first);
        chunk->cost += runs * chunk_run_cost(series->integrator, (double)frames / runs);
    }
}

// The position of the top bit, and the two bits below it.
static size_t length_class(const struct flight *flight) {
    uint32_t frames = flight->expected_frames + CLASSES_AN_OCTAVE;
    unsigned shift = 29 - (unsigned)__builtin_clz(frames);
    return shift * CLASSES_AN_OCTAVE + (frames >> shift) % CLASSES_AN_OCTAVE;
}

// Lanes wait for their slowest jump, so those of like length go together. A counting sort costs
// less than the shortest flight, and keeps neighbouring rates side by side.
static void sort_by_length(struct flight *const *queue, size_t count, struct flight **sorted) {
    size_t starts[LENGTH_CLASSES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[length_class(queue[i]) + 1]++;
    for (int length = 1; length < LENGTH_CLASSES; length++)
        starts[length] += starts[length - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[length_class(queue[i])]++] = queue[i];
}

static bool share_a_batch(const struct series *a, const struct series *b) {
    return a == b ||
           (a->integrator == b->integrator && a->precision == b->precision && a->world == b->world);
}

// Steps every run from `first` on that can share its batch, whatever its jump or correction.
static void simulate_alike(struct chunk *chunk, size_t first, bool *is_done) {
    const struct series *series = chunk->runs[first].series;
    struct run *runs = chunk->runs;
    struct flight **queue = chunk->queue;
    size_t count = 0, descents = 0;
    uint32_t last_length = 0;
    for (size_t i = first, end = chunk->count; i < end; i++) {
        struct run *run = &runs[i];
        if (run->status == OK && share_a_batch(run->series, series)) {
            is_done[i] = true;
            queue[count++] = &run->flight;
            descents += run->flight.expected_frames < last_length;
            last_length = run->flight.expected_frames;
        }
    }
    if (descents > 0)
        sort_by_length(queue, count, chunk->sorted);
    run_simulate(descents > 0 ? chunk->sorted : queue, count, NULL, chunk->swings);
}

// Under a tick, frames are drawn until the one after the landing.
static bool landed_before_hitch(const struct run *run) {
    const struct schedule *schedule = &run->series->settings.schedule;
    const struct timeline *timeline = &run->flight.timeline;
    if (schedule->hitch == 0 || timeline->trial == 0)
        return false;
    if (run->status == UNSUPPORTED)
        return true;
    return schedule->tick_hz > 0
               ? (timeline->trial - 1) * schedule_typical_frame(schedule, timeline->dt) >
                     (run->flight.frames + 1) / schedule->tick_hz
               : timeline->trial > run->flight.frames;
}

void chunk_compute(struct chunk *chunk, const struct plan *plan, uint64_t first_run, size_t count) {
    chunk->count = count;
    prepare_runs(chunk, plan, first_run);
    bool is_done[MAX_CHUNK] = {0};
    for (size_t i = 0; i < count; i++)
        if (!is_done[i] && chunk->runs[i].status == OK)
            simulate_alike(chunk, i, is_done);
    for (size_t i = 0; i < count && plan->trials > 1; i++)
        if (landed_before_hitch(&chunk->runs[i]))
            chunk->runs[i].status = REPEATED_TRIAL;
}
