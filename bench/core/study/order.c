#include "bench/core/study/order.h"

#include "bench/base/memory.h"
#include "bench/core/run/series.h"

#include <float.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#define FEWEST_POINTS 3
// The finest steps show the order best; the fit takes those within this factor of the finest.
#define FITTED_SPAN 16
#define BEFORE_THE_TOP 0.75
#define LEAST_ORDER 0.25  // of a loop that converges
#define MAX_RESIDUAL 0.15 // in the logarithm of an error

// A loop with its own constants may change its gravity at the top, so it is measured before that.
static double measured_time(const struct series *series) {
    const struct reference *reference = &series->reference;
    if (reference->is_exact)
        return series->settings.jump.time;
    return BEFORE_THE_TOP *
           (reference->apex_time > 0 ? reference->apex_time : reference->flight_time);
}

static uint32_t frames_to_apex(const struct series *series, double dt) {
    return (uint32_t)fmin(MAX_FRAMES, fmax(1, round(measured_time(series) / dt)));
}

// On a tick, the step is the tick's.
static double height_after(const struct series *series, double dt, uint32_t frames) {
    struct settings settings = series->settings;
    settings.schedule.tick_hz = series->integrator->has_tick ? 1 / dt : 0;
    settings.physics_hz = 0;
    struct series stepped =
        series_of(&settings, series->integrator, series->precision, series->correction);
    return run_step_n(&stepped, dt, frames, 1);
}

// With no exact jump, the error at dt is the gap to the same run at dt/2. For an error of C·dt^p
// that gap is C·(1 - 2^-p)·dt^p, which has the same slope.
static double gap_to_halved_step(const struct series *series, double dt) {
    uint32_t frames = frames_to_apex(series, dt);
    return height_after(series, dt, frames) - height_after(series, dt / 2, 2 * frames);
}

double order_position_error(const struct series *series, double dt) {
    if (series->unsupported_reason)
        return (double)NAN;
    if (!series->reference.is_exact)
        return gap_to_halved_step(series, dt);
    struct run run = run_once(series, rate_from_dt(dt), 0, NULL);
    if (run.status != OK || run.flight.capped)
        return (double)NAN;
    uint32_t frames = frames_to_apex(series, dt);
    return run_step_n(series, dt, frames, 1) - jump_height_at(&series->settings.jump, frames * dt);
}

void order_add_steps(struct values *steps, const struct series *series) {
    const struct jump *jump = &series->settings.jump;
    double time = measured_time(series);
    double damping = jump->forces.drag + 2 * jump->forces.quadratic_drag * jump->velocity;
    double coarsest = fmin(1e4, fmax(4, ceil(4 * damping * time)));
    for (int i = 0; i <= 16; i++)
        values_add(steps, time / round(coarsest * pow(2, i / 2.0)));
}

double order_rounding_floor(const struct series *series, double dt) {
    struct series sized = *series;
    if (!(sized.settings.jump.height > 0)) // a fall
        sized.settings.jump.height = fabs(height_after(series, dt, frames_to_apex(series, dt)));
    return series_rounding_floor(&sized,
                                 (series->reference.is_exact ? 1 : 2) * frames_to_apex(series, dt));
}

static struct order_fit no_order(const char *why_not) {
    return (struct order_fit){.order = (double)NAN, .why_not = why_not};
}

static struct order_fit fit_line(struct values *log_steps, struct values *log_errors) {
    if (log_steps->count < FEWEST_POINTS)
        return no_order("too few points lie above the rounding floor");
    gsl_sort2(log_steps->items, 1, log_errors->items, 1, log_steps->count);
    size_t points = FEWEST_POINTS;
    while (points < log_steps->count &&
           log_steps->items[points] <= log_steps->items[0] + log(FITTED_SPAN))
        points++;
    if (log_steps->items[points - 1] - log_steps->items[0] < log(1.4))
        return no_order("the steps are too close together");
    double intercept, slope, unused[4];
    gsl_fit_linear(log_steps->items, 1, log_errors->items, 1, points, &intercept, &slope,
                   &unused[0], &unused[1], &unused[2], &unused[3]);
    for (size_t i = 0; i < points; i++)
        if (fabs(log_errors->items[i] - intercept - slope * log_steps->items[i]) > MAX_RESIDUAL)
            return no_order("its errors do not lie on a line");
    return (struct order_fit){.order = slope};
}

// From the coarsest step to the finest, whether or not the points lie on a line.
static bool does_not_shrink(const struct values *log_steps, const struct values *log_errors) {
    size_t count = log_steps->count;
    return count >= FEWEST_POINTS && (log_errors->items[count - 1] - log_errors->items[0]) /
                                             (log_steps->items[count - 1] - log_steps->items[0]) <
                                         LEAST_ORDER;
}

struct order_fit order_fit(const struct series *series, const struct values *steps) {

    bool is_exact = series->reference.is_exact;
    if (series->unsupported_reason)
        return no_order("unsupported: it lacks this force or precision");
    if (is_exact && series->integrator->has_tick)
        return no_order("its tick sets the step, whatever the frame rate");
    if (kernel_adaptive_tolerance(series->integrator, &series->settings) > 0)
        return no_order("adaptive: its tolerance sets the error, not the step");
    if (is_exact && series->integrator->is_users && series->integrator->rule &&
        isnan(series->lag) && series->integrator->reads_button)
        return no_order(
            "its button changes the jump, so there is no exact one for it to converge on");
    struct values log_steps = {0}, log_errors = {0};
    size_t results = 0;
    for (size_t i = 0; i < steps->count; i++) {
        double dt = steps->items[i], error = fabs(order_position_error(series, dt));
        results += isfinite(error) != 0;
        if (isfinite(error) && error > order_rounding_floor(series, dt)) {
            values_add(&log_steps, log(dt));
            values_add(&log_errors, log(error));
        }
    }
    struct order_fit fit = results < FEWEST_POINTS && results < steps->count
                               ? no_order("too few runs rose and landed without a speed cap")
                               : fit_line(&log_steps, &log_errors);
    if (!is_exact && does_not_shrink(&log_steps, &log_errors))
        fit = no_order("it does not converge: halving the step does not bring its runs closer");
    values_free(&log_steps);
    values_free(&log_errors);
    return fit;
}
