#include "bench/run/chunk.h"

#include "bench/base/memory.h"

#define CLASSES_AN_OCTAVE 4
#define LENGTH_CLASSES (32 * CLASSES_AN_OCTAVE)

double run_cost(const struct integrator *integrator, double frames) {
    static const double ns_a_frame[GROUP_COUNT] = {
        [GROUP_BUILTIN] = 0.5, [GROUP_GSL] = 300, [GROUP_ENGINES] = 10, [GROUP_PLUGINS] = 100};
    return 100 + frames * ns_a_frame[integrator->group];
}

void chunk_init(struct chunk *chunk, size_t capacity) {
    *chunk = (struct chunk){.runs = memory_allocate(capacity, sizeof(struct run)),
                            .text_ends = memory_allocate(capacity, sizeof(size_t)),
                            .series = memory_allocate(capacity, sizeof(struct series)),
                            .queue = memory_allocate(capacity, sizeof(struct flight *)),
                            .sorted = memory_allocate(capacity, sizeof(struct flight *))};
}

void chunk_free(struct chunk *chunk) {
    free(chunk->runs);
    free(chunk->text_ends);
    free(chunk->series);
    free(chunk->queue);
    free(chunk->sorted);
    buffer_free(&chunk->text);
}

static void prepare_runs(struct chunk *chunk, const struct plan *plan, uint64_t first_run) {
    uint64_t per_series = plan_runs_per_series(plan), per_jump = plan_series_per_jump(plan);
    size_t rate_count = plan_rate_count(plan);
    uint64_t index = first_run / per_series;
    size_t rate = first_run % per_series / plan->trials;
    uint32_t trial = (uint32_t)(first_run % plan->trials);
    struct jump jump;
    struct error checked_before;
    chunk->series_count = 0;
    chunk->cost = 0;
    for (size_t done = 0; done < chunk->count; index++, rate = 0) {
        if (done == 0 || index % per_jump == 0)
            plan_jump(plan, index / per_jump, &jump, &checked_before);
        struct series *series = &chunk->series[chunk->series_count++];
        *series = plan_series(plan, &jump, index);
        size_t first = done;
        uint64_t frames = 0;
        for (; done < chunk->count && rate < rate_count; done++) {
            uint32_t number = plan->first_trial + trial;
            run_prepare(&chunk->runs[done], series, plan_rate(plan, rate, number), number);
            frames += chunk->runs[done].flight.expected_frames;
            if (++trial == plan->trials)
                trial = 0, rate++;
        }
        double runs = (double)(done - first);
        chunk->cost += runs * run_cost(series->integrator, (double)frames / runs);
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

// Flies every run that shares a kernel with `leader`, whatever its jump or correction.
static void simulate_alike(struct chunk *chunk, const struct series *leader) {
    size_t count = 0, descents = 0;
    uint32_t last_length = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        struct run *run = &chunk->runs[i];
        if (run->series->integrator == leader->integrator &&
            run->series->precision == leader->precision && !run->series->unsupported_reason) {
            chunk->queue[count++] = &run->flight;
            descents += run->flight.expected_frames < last_length;
            last_length = run->flight.expected_frames;
        }
    }
    if (descents > 0)
        sort_by_length(chunk->queue, count, chunk->sorted);
    run_simulate(descents > 0 ? chunk->sorted : chunk->queue, count, NULL);
}

void chunk_compute(struct chunk *chunk, const struct plan *plan, uint64_t first_run, size_t count) {
    chunk->count = count;
    prepare_runs(chunk, plan, first_run);
    bool flown[MAX_INTEGRATORS][PRECISION_COUNT] = {0};
    for (size_t i = 0; i < chunk->series_count; i++) {
        const struct series *series = &chunk->series[i];
        bool *done = &flown[series->integrator->index][series->precision];
        if (!*done && !series->unsupported_reason) {
            simulate_alike(chunk, series);
            *done = true;
        }
    }
}
