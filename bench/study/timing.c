#include "bench/study/timing.h"

#include "bench/base/memory.h"
#include "bench/base/progress.h"

#include <math.h>

// Long against the clock's resolution and a plugin's `create`, short against a scheduler's slice.
#define SAMPLE_SECONDS 2e-3
#define MAX_JUMPS (1U << 20)

struct contender {
    uint32_t frames; // 0 if it is not timed
    size_t jumps;    // in one sample
    struct values samples;
};

static double seconds_for(const struct series *series, double dt,
                          const struct contender *contender) {
    double start = seconds_now();
    series_step_n(series, dt, contender->frames, contender->jumps);
    return seconds_now() - start;
}

// Finding the size of a sample also warms up the caches and the clock speed.
static struct contender warm_up(const struct series *series, double dt, struct timing *timing) {
    *timing = (struct timing){(double)NAN, (double)NAN, (double)NAN, (double)NAN, (double)NAN};
    struct run run = run_once(series, rate_from_dt(dt), 0, NULL);
    if (!run_has_apex(&run))
        return (struct contender){0};
    timing->evaluations = (double)run.flight.evaluations / run.flight.frames;
    struct contender contender = {.frames = run.flight.frames, .jumps = 1};
    while (seconds_for(series, dt, &contender) < SAMPLE_SECONDS && contender.jumps < MAX_JUMPS)
        contender.jumps *= 2;
    return contender;
}

void timing_measure(const struct series *series, size_t count, double dt, unsigned repeats,
                    struct timing *timings) {
    struct contender *contenders = memory_allocate(count, sizeof *contenders);
    for (size_t i = 0; i < count; i++)
        contenders[i] = warm_up(&series[i], dt, &timings[i]);
    for (unsigned repeat = 0; repeat < repeats; repeat++) {
        for (size_t i = 0; i < count; i++) {
            struct contender *contender = &contenders[i];
            double steps = (double)contender->frames * (double)contender->jumps;
            if (steps > 0)
                values_add(&contender->samples,
                           1e9 * seconds_for(&series[i], dt, contender) / steps);
        }
        progress_set((repeat + 1.0) / repeats);
    }
    for (size_t i = 0; i < count; i++) {
        struct values *samples = &contenders[i].samples;
        if (samples->count > 0) {
            timings[i].median = values_quantile(samples, 0.5);
            timings[i].min = values_min(samples);
            timings[i].max = values_max(samples);
            timings[i].spread = values_quantile(samples, 0.75) - values_quantile(samples, 0.25);
        }
        values_free(samples);
    }
    free(contenders);
}
