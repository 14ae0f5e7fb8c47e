#include "bench/core/study/timing.h"

#include "bench/base/machine.h"
#include "bench/base/text.h"

#include <math.h>

// Long against the clock's resolution and a plugin's `create`, short against a scheduler's slice.
#define SAMPLE_SECONDS 1e-3
#define SOLVE_SECONDS 2e-4 // a figure has hundreds of them
#define SOLVE_SAMPLES 5
#define NOISY_SPREAD 0.25 // of the median
#define MAX_JUMPS (1U << 20)

struct contender {
    uint32_t frames; // 0 if it is not timed
    size_t jumps;    // in one sample
    struct values samples;
};

static double seconds_for(const struct series *series, double dt,
                          const struct contender *contender) {
    double start = machine_thread_seconds();
    run_step_n(series, dt, contender->frames, contender->jumps);
    return machine_thread_seconds() - start;
}

// Finding the size of a sample also warms up the caches and the clock speed.
static struct contender warm_up(const struct series *series, double dt, struct timing *timing) {
    *timing = (struct timing){series->integrator, series->precision, (double)NAN, (double)NAN,
                              (double)NAN,        (double)NAN,       (double)NAN};
    struct run run = run_once(series, rate_from_dt(dt), 0, NULL);
    if (!run_has_apex(&run))
        return (struct contender){0};
    timing->evaluations = (double)run.flight.evaluations / run.flight.frames;
    struct contender contender = {.frames = run.flight.frames, .jumps = 1};
    while (seconds_for(series, dt, &contender) < SAMPLE_SECONDS && contender.jumps < MAX_JUMPS)
        contender.jumps *= 2;
    return contender;
}

struct timings timing_measure(struct plan plan, double dt, unsigned repeats) {
    plan_use_correction(&plan, CORRECTION(NO_CORRECTION));
    plan.settings.schedule = (struct schedule){0};
    size_t count = plan_series_per_variant(&plan);
    struct series *series = plan_all_series(&plan);
    struct timing *timings = memory_allocate(count, sizeof *timings);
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
        progress_set(plan.progress, (repeat + 1.0) / repeats);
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
    free(series);
    return (struct timings){timings, count};
}

double timing_of_solve(const struct series *series, double dt, uint32_t frames) {
    struct contender contender = {.frames = frames, .jumps = 1};
    double seconds;
    while ((seconds = seconds_for(series, dt, &contender)) < SOLVE_SECONDS &&
           contender.jumps < MAX_JUMPS)
        contender.jumps *= 2;
    for (int i = 0; i < SOLVE_SAMPLES && (i == 0 || seconds < 10 * SOLVE_SECONDS); i++)
        values_add(&contender.samples, seconds_for(series, dt, &contender));
    double median = values_quantile(&contender.samples, 0.5);
    values_free(&contender.samples);
    return 1e9 * median / (double)contender.jumps;
}

const struct timing *timing_find(const struct timings *timings, const struct series *series) {
    FOR_EACH (timing, timings)
        if (timing->integrator == series->integrator && timing->precision == series->precision)
            return timing;
    return NULL;
}

static bool is_noisy(const struct timing *timing) {
    return timing->spread > NOISY_SPREAD * timing->median;
}

static bool is_interpreted(const struct timing *timing) {
    return timing->integrator->rule && !isnan(timing->median);
}

// NULL if there are none.
static char *name_each(const struct timings *timings, integrator_namer *name_of, const char *before,
                       bool (*is_named)(const struct timing *), const char *after) {
    struct selection named = {0};
    for (size_t i = 0; i < timings->count; i++)
        if (is_named(&timings->items[i]))
            catalog_select(&named, timings->items[i].integrator);
    char *text = NULL;
    for (size_t i = 0; i < named.count; i++)
        text_append(&text, "%s%s%s%s", i ? "" : before, text_list_separator(i, named.count),
                    name_of(named.items[i]), i + 1 == named.count ? after : "");
    return text;
}

char *timing_noise_warning(const struct timings *timings, integrator_namer *name_of) {
    return name_each(
        timings, name_of, "the timings of ", is_noisy,
        " spread by over a quarter of their median; time them again on a quiet machine");
}

char *timing_interpreter_note(const struct timings *timings, integrator_namer *name_of) {
    return name_each(timings, name_of, "the time of ", is_interpreted,
                     " is the rule interpreter's, not what a game would pay");
}
