#include "bench/core/run/sweep.h"

#include "bench/base/machine.h"
#include "bench/base/memory.h"
#include "bench/base/threads.h"

#include <math.h>

#define FULL_LANES 256 // of the widest group
#define CHUNK_NS 2e6
// Chunks differ in cost a hundredfold along a range of rates, so a thread may run well ahead.
#define SLOTS_A_THREAD 8
#define MAX_RUNS_IN_MEMORY 32768
#define MIN_SHARERS 4

// Once computed, chunk n waits in slot n % slot_count. Whichever thread completes the oldest one
// consumes it, so no thread waits for its turn to write.
struct pipeline {
    const struct plan *plan;
    const struct sink *sink;
    uint64_t run_count, chunk_count;
    size_t chunk_size, slot_count;
    struct chunk **slots;
    struct chunk **spares; // a stack, so that a thread mostly gets back the memory in its own cache
    size_t spare_count;

    struct monitor *monitor; // its waiters wait for a slot
    uint64_t claimed, consumed;
    bool consuming, stopped;

    uint64_t ended_series; // the last one that outlasted the log
    double cost_done, total_cost;
};

static int thread_count(const struct plan *plan) {
    for (size_t i = 0; i < plan->integrators.count; i++)
        if (!integrator_has(plan->integrators.items[i], JUMPBENCH_THREAD_SAFE))
            return 1;
    return plan->threads > 0 ? plan->threads : machine_cores();
}

static double mean_frames(const struct plan *plan) {
    const struct schedule *schedule = &plan->settings.schedule;
    double steps_a_second = 0;
    for (size_t i = 0; i < plan_rate_count(plan); i++)
        steps_a_second += 1 / schedule_typical_step(schedule, plan_rate(plan, i, 0).dt);
    return plan->mean_airtime * steps_a_second / (double)plan_rate_count(plan);
}

// Results do not depend on these sizes: runs are independent, and are consumed in order.
static void size_pipeline(struct pipeline *pipeline, int threads) {
    const struct plan *plan = pipeline->plan;
    double frames = mean_frames(plan), mean_cost = 0, smallest = FULL_LANES;
    for (size_t i = 0; i < plan->integrators.count; i++) {
        mean_cost +=
            chunk_run_cost(plan->integrators.items[i], frames) / (double)plan->integrators.count;
        if (!plan->integrators.items[i]->kernels)
            smallest = 1;
    }
    pipeline->run_count =
        plan_variant_count(plan) * plan_series_per_variant(plan) * plan_runs_per_series(plan);
    pipeline->total_cost = mean_cost * (double)pipeline->run_count;
    size_t slots = threads == 1 ? 1 : (size_t)threads * SLOTS_A_THREAD;
    double size = fmin(fmin(CHUNK_NS / mean_cost, MAX_CHUNK), MAX_RUNS_IN_MEMORY / (double)slots);
    pipeline->chunk_size =
        (size_t)(size >= FULL_LANES ? size - fmod(size, FULL_LANES) : fmax(size, smallest));
    pipeline->chunk_count = (pipeline->run_count + pipeline->chunk_size - 1) / pipeline->chunk_size;
    if (!(slots < pipeline->chunk_count))
        slots = pipeline->chunk_count;
    size_t max_slots = MAX_RUNS_IN_MEMORY / pipeline->chunk_size;
    pipeline->slot_count = slots < max_slots ? slots : max_slots;
}

// Worth it once several runs share each trial.
static struct swings draw_shared_swings(const struct plan *plan, uint64_t run_count) {
    const struct schedule *schedule = &plan->settings.schedule;
    if (schedule->jitter == 0 || schedule->tick_hz > 0 || plan->trials == 1 ||
        run_count / plan->trials < MIN_SHARERS)
        return (struct swings){0};
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    return swings_draw(schedule->seed, plan->first_trial, plan->trials,
                       1.5 * plan->mean_airtime * fastest);
}

// A series stops at its first run that outlasts the log, though a later one might land in time.
static void drop_runs_past_log(struct pipeline *pipeline, struct chunk *chunk) {
    for (size_t i = 0; i < chunk->count; i++) {
        struct run *run = &chunk->runs[i];
        if (run->status == PAST_LOG)
            pipeline->ended_series = run->series->index;
        else if (run->series->index == pipeline->ended_series)
            run->status = PAST_LOG;
    }
}

// Called, and returns, inside the monitor.
static void consume_ready_chunks(struct pipeline *pipeline) {
    while (!pipeline->consuming && !pipeline->stopped) {
        struct chunk **slot = &pipeline->slots[pipeline->consumed % pipeline->slot_count];
        struct chunk *chunk = *slot;
        if (!chunk)
            return;
        pipeline->consuming = true;
        monitor_leave(pipeline->monitor);
        if (pipeline->plan->settings.schedule.log)
            drop_runs_past_log(pipeline, chunk);
        bool go_on = pipeline->sink->consume(pipeline->sink->context, chunk);
        pipeline->cost_done += chunk->cost;
        progress_set(pipeline->plan->progress, fmin(1, pipeline->cost_done / pipeline->total_cost));
        monitor_enter(pipeline->monitor);
        *slot = NULL;
        pipeline->spares[pipeline->spare_count++] = chunk;
        pipeline->consuming = false;
        pipeline->stopped = !go_on;
        pipeline->consumed++;
        monitor_wake_all(pipeline->monitor);
    }
}

static void compute_chunk(const struct pipeline *pipeline, uint64_t number, struct chunk *chunk) {
    uint64_t first = number * pipeline->chunk_size, left = pipeline->run_count - first;
    chunk_compute(chunk, pipeline->plan, first,
                  left < pipeline->chunk_size ? left : pipeline->chunk_size);
    if (pipeline->sink->prepare)
        pipeline->sink->prepare(pipeline->sink->context, chunk);
}

static void *work(void *context) {
    struct pipeline *pipeline = context;
    monitor_enter(pipeline->monitor);
    while (!pipeline->stopped && pipeline->claimed < pipeline->chunk_count) {
        if (pipeline->spare_count == 0) {
            monitor_wait(pipeline->monitor);
            continue;
        }
        uint64_t number = pipeline->claimed++;
        struct chunk *chunk = pipeline->spares[--pipeline->spare_count];
        monitor_leave(pipeline->monitor);
        compute_chunk(pipeline, number, chunk);
        monitor_enter(pipeline->monitor);
        pipeline->slots[number % pipeline->slot_count] = chunk;
        consume_ready_chunks(pipeline);
    }
    monitor_leave(pipeline->monitor);
    return NULL;
}

void sweep_run(const struct plan *plan, const struct sink *sink) {
    struct pipeline pipeline = {.plan = plan,
                                .sink = sink,
                                .monitor = monitor_create(),

                                .ended_series = UINT64_MAX};
    int threads = thread_count(plan);
    size_pipeline(&pipeline, threads);
    struct swings swings = draw_shared_swings(plan, pipeline.run_count);
    struct chunk *chunks = memory_allocate(pipeline.slot_count, sizeof *chunks);
    pipeline.slots = memory_allocate(pipeline.slot_count, sizeof(struct chunk *));
    pipeline.spares = memory_allocate(pipeline.slot_count, sizeof(struct chunk *));
    for (size_t i = 0; i < pipeline.slot_count; i++) {
        chunk_init(&chunks[i], plan, pipeline.chunk_size);
        chunks[i].swings = &swings;
        pipeline.spares[pipeline.spare_count++] = &chunks[i];
    }
    threads_run(work, &pipeline,
                (size_t)threads < pipeline.slot_count ? (size_t)threads : pipeline.slot_count);
    for (size_t i = 0; i < pipeline.slot_count; i++) {
        if (chunks[i].attachment)
            sink->release(chunks[i].attachment);
        chunk_free(&chunks[i]);
    }
    free(swings.items);
    free(pipeline.monitor);
    free(chunks);
    free(pipeline.spares);
    free(pipeline.slots);
}

struct taker {
    run_taker *take;
    void *context;
};

static bool take_each(void *context, const struct chunk *chunk) {
    const struct taker *taker = context;
    for (size_t i = 0; i < chunk->count; i++)
        if (run_has_row(&chunk->runs[i]))
            taker->take(taker->context, &chunk->runs[i]);
    return true;
}

static void sweep_checked(const struct plan *plan, run_taker *take, void *context) {
    struct taker taker = {.take = take, .context = context};
    sweep_run(plan, &(struct sink){.consume = take_each, .context = &taker});
}

bool sweep_each(struct plan plan, run_taker *take, void *context) {
    struct error past_a_limit;
    if (!plan_check(&plan, &past_a_limit))
        return false;
    sweep_checked(&plan, take, context);
    return true;
}

static void keep_most_frames(void *most, const struct run *run) {
    const struct schedule *schedule = &run->series->settings.schedule;
    double frames = run->flight.frames;
    if (schedule->tick_hz > 0)
        frames = (frames + 2) / schedule->tick_hz /
                 schedule_typical_frame(schedule, run->flight.timeline.dt);
    if (run_has_apex(run))
        *(double *)most = fmax(*(double *)most, frames);
}

void sweep_place_hitches(struct plan *plan) {
    if (!plan_sets(plan, SETTING_HITCH))
        return;
    struct plan even = *plan;
    even.settings.schedule.hitch = 0;
    even.axes[SETTING_HITCH] = (struct values){0};
    even.progress = (struct progress){0};
    even.first_trial = 0;
    even.trials = 1;
    double most = 1;
    sweep_each(even, keep_most_frames, &most);
    plan->trials = (uint32_t)fmin(MAX_RUNS, ceil(most) + 1);
}

// The most that any of its loops needs, in its first variant.
static size_t phase_count(const struct plan *plan) {
    struct series *series = plan_all_series(plan);
    size_t count = 1;
    for (size_t i = 0; i < plan_series_per_variant(plan); i++)
        if (series_phase_count(&series[i]) > count)
            count = series_phase_count(&series[i]);
    free(series);
    return count;
}

void sweep_each_case(struct plan plan, run_taker *take, void *context) {
    struct error past_a_limit;
    sweep_place_hitches(&plan);
    if (!plan_check(&plan, &past_a_limit))
        return;

    struct progress progress = plan.progress;
    double phases = (double)phase_count(&plan);
    for (size_t i = 0; i < (size_t)phases; i++) {
        plan.settings.schedule.phase = schedule_phases[i];
        plan.progress = progress_part(progress, (double)i / phases, (double)(i + 1) / phases);
        sweep_checked(&plan, take, context);
    }
}

static void add_to_verdict(void *verdict, const struct run *run) {
    verdict_add(verdict, run);
}

struct verdict sweep_judge(struct plan plan, const struct bounds *bounds) {
    struct verdict verdict = verdict_start(bounds);
    sweep_each_case(plan, add_to_verdict, &verdict);
    return verdict;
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

struct summary sweep_summarise(struct plan plan, const struct bounds *bounds,
                               struct values *apexes) {
    struct tally tally = {.bounds = bounds, .apexes = apexes};
    sweep_each(plan, tally_run, &tally);
    return tally.summary;
}
