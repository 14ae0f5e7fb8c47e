// Keeps a shipped arc when a game changes its rate, integrator or engine.
#include "bench/advice/tune/tune.h"
#include "bench/base/memory.h"
#include "bench/core/run/trace.h"

#include <gsl/gsl_interp.h>
#include <gsl/gsl_multimin.h>

#define MAX_ITERATIONS 400
#define RESTARTS 2

struct fit {
    const struct series *series;
    struct rate rate;
    struct values times, heights; // of the shipped frames
    double velocity, gravity;     // that the search starts from
    double gap;
};

static void keep_frame(void *context, const struct run *run, const struct frame *frame) {
    struct fit *fit = context;
    (void)run;
    values_add(&fit->times, frame->time);
    values_add(&fit->heights, frame->y);
}

// On the parabola through the nearest three frames, which is exact under constant gravity.
static double shipped_height(const struct fit *fit, double time) {
    const double *t = fit->times.items, *y = fit->heights.items;
    size_t first = gsl_interp_bsearch(t, time, 0, fit->times.count - 1);
    first -= first > 0 && (first + 2 >= fit->times.count || time - t[first] < t[first + 1] - time);
    t += first, y += first;
    double early = (y[1] - y[0]) / (t[1] - t[0]), late = (y[2] - y[1]) / (t[2] - t[1]);
    return y[0] + (time - t[0]) * (early + (time - t[1]) * (late - early) / (t[2] - t[0]));
}

static void compare_frame(void *context, const struct run *run, const struct frame *frame) {
    struct fit *fit = context;
    (void)run;
    if (frame->time <= fit->times.items[fit->times.count - 1])
        fit->gap = values_worse(fit->gap, fabs(frame->y - shipped_height(fit, frame->time)));
}

static struct tuning try_constants(struct fit *fit, double velocity, double gravity) {
    struct series series = series_with_constants(fit->series, series_round(fit->series, velocity),
                                                 series_round(fit->series, gravity));
    fit->gap = 0;
    struct run run = trace_each_frame(&series, fit->rate, 0, compare_frame, fit);
    // A jump that lands at once would otherwise have no frames to be far off on.
    double apex_gap = values_max(&fit->heights) - run.flight.apex;
    bool is_cut_short =
        run.flight.frames * fit->rate.dt < fit->times.items[fit->times.count - 1] / 2;
    return (struct tuning){.velocity = series.settings.jump.velocity,
                           .gravity = series.settings.jump.gravity,
                           .apex = run.flight.apex,
                           .apex_frame = run.flight.apex_frame,
                           .arc_error = run.status != OK ? HUGE_VAL
                                        : is_cut_short   ? fmax(fit->gap, apex_gap)
                                                         : fit->gap};
}

// In logarithms, which keeps both constants above 0.
static struct tuning tuning_at(struct fit *fit, const gsl_vector *point) {
    return try_constants(fit, fit->velocity * exp(gsl_vector_get(point, 0)),
                         fit->gravity * exp(gsl_vector_get(point, 1)));
}

static double gap_at(const gsl_vector *point, void *fit) {
    return fmin(tuning_at(fit, point).arc_error, 1e100);
}

static struct tuning minimise_gap(struct fit *fit, struct tuning start) {
    fit->velocity = start.velocity;
    fit->gravity = start.gravity;
    double origin[2] = {0}, steps[2] = {0.05, 0.05};
    gsl_vector_view point = gsl_vector_view_array(origin, 2),
                    step = gsl_vector_view_array(steps, 2);
    gsl_multimin_fminimizer *minimiser =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, 2);
    if (!minimiser)
        memory_exhausted();
    gsl_multimin_function function = {.f = gap_at, .n = 2, .params = fit};
    int status = gsl_multimin_fminimizer_set(minimiser, &function, &point.vector, &step.vector);
    for (int i = 0;
         i < MAX_ITERATIONS && status == 0 && gsl_multimin_fminimizer_size(minimiser) > 1e-11; i++)
        status = gsl_multimin_fminimizer_iterate(minimiser);
    struct tuning found = tuning_at(fit, minimiser->x);
    gsl_multimin_fminimizer_free(minimiser);
    return found.arc_error < start.arc_error ? found : start;
}

// Each loop's frames lie on the parabola of a launch at u - lag·g·dt, so these two must be equal.
static struct tuning first_guess(struct fit *fit, const struct series *shipped,
                                 const struct run *run) {
    const struct jump *jump = &shipped->settings.jump;
    double apex = run->flight.apex, time = run->flight.apex_frame / run->hz;
    if (!shipped->reference.is_exact)
        return try_constants(fit, 2 * apex / time, 2 * apex / (time * time));
    double old_lag = isnan(shipped->lag) ? 0 : shipped->lag,
           new_lag = isnan(fit->series->lag) ? 0 : fit->series->lag;
    return try_constants(fit,
                         jump->velocity - old_lag * jump->gravity / run->hz +
                             new_lag * jump->gravity / fit->rate.hz,
                         jump->gravity);
}

bool tune_to_arc(const struct series *series, struct rate rate, const struct series *shipped,
                 struct rate shipped_rate, struct tuning *tuning, struct error *error) {
    const struct series *lacking = series->unsupported_reason ? series : shipped;
    if (lacking->unsupported_reason)
        return FAIL(error, "unsupported: %s has no %s", lacking->integrator->method.name,
                    lacking->unsupported_reason);
    struct fit fit = {.series = series, .rate = rate};
    struct run run = trace_each_frame(shipped, shipped_rate, 0, keep_frame, &fit);
    bool found = (run.status == OK && fit.times.count >= 3) ||
                 FAIL(error, "the shipped loop makes no arc to keep: its run is %s",
                      run_status_names[run.status]);
    if (found) {
        struct series sized = *series;
        sized.reference.flight_time = run.flight.frames / run.hz;
        fit.series = &sized;
        *tuning = first_guess(&fit, shipped, &run);
        double rounding =
            (series->precision == F32 || shipped->precision == F32 ? 1e-4 : 1e-9) * run.flight.apex;
        for (int i = 0; i < RESTARTS && tuning->arc_error > rounding; i++)
            *tuning = minimise_gap(&fit, *tuning);
        fit.series = series;
        found = isfinite(tuning->arc_error) ||
                FAIL(error, "no launch near the shipped one rises and lands");
    }
    values_free(&fit.times);
    values_free(&fit.heights);
    return found;
}
