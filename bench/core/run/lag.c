#include "bench/core/run/lag.h"

#include "bench/base/memory.h"
#include "bench/core/rule/rule.h"

#include <math.h>

#define LARGEST_DENOMINATOR 256
// A rule with a tick is probed at other ticks, and on frames that do not keep in step with them.
#define FRAMES_A_TICK 1.7

// Awkward numbers at the scales of metres and of pixels, so that no rounding hides by luck.
static const struct probe {
    double height, time, hz;
} probes[] = {{2.93, 0.413, 23.7}, {1.21, 0.297, 61.3}, {7.7, 0.733, 47.9}, {83.1, 0.371, 119.3}};

static void compare_with_law(void *context, struct flight *flight, uint32_t frame,
                             struct body_state body) {
    struct law_watch *watch = context;
    const struct series *series = ((const struct run *)flight)->series;
    double dt = schedule_step(&series->settings.schedule, &flight->timeline, frame - 1);

    watch->time += dt;
    watch->squared_steps += dt * dt;
    if (watch->rise_only && watch->time > series->settings.jump.time + 2 * dt)
        return;
    double t = watch->time, g = series->settings.jump.gravity;
    double launch = watch->launch > 0 ? watch->launch : flight->launch;
    double expected = launch * t - g * t * t / 2 - watch->lag * g * watch->squared_steps;
    watch->misfit =
        values_worse(watch->misfit, fabs(body.y - expected) / series->settings.jump.height);
}

struct observer lag_law_observer(struct law_watch *watch) {
    return (struct observer){.see = compare_with_law, .context = watch};
}

static struct series series_for(const struct probe *probe, struct settings settings,
                                const struct integrator *integrator, double hz) {
    settings.schedule.tick_hz = integrator->has_tick ? hz : 0;
    settings.jump.height = probe->height;
    settings.jump.time = probe->time;
    struct error none;
    jump_solve(&settings.jump, &none);
    struct series series;
    run_init_series(&series, &settings, integrator, integrator_precision(integrator),
                    CORRECTION(NO_CORRECTION), (double)NAN);
    return series;
}

// Real lags are simple fractions, such as 1/(2n) for n substeps. Rounding blurs the measured one.
static double nearest_simple_fraction(double value) {
    for (int denominator = 1; denominator <= LARGEST_DENOMINATOR; denominator++) {
        double fraction = round(value * denominator) / denominator;
        if (fabs(fraction - value) < 5e-6)
            return fraction + 0.0;
    }
    return value;
}

// Only the rise counts: a game that limits its fall speed still follows the law to the apex.
static double misfit_over_probes(const struct integrator *integrator, struct settings settings,
                                 double lag, double jitter) {
    settings.schedule.jitter = jitter;
    double misfit = 0;
    unsigned compared = 0;
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        struct series series = series_for(&probes[i], settings, integrator, probes[i].hz);
        struct law_watch watch = {.lag = lag, .rise_only = true};
        struct observer observer = lag_law_observer(&watch);
        struct run run = run_once(
            &series, rate_from_hz(probes[i].hz * (integrator->has_tick ? FRAMES_A_TICK : 1)), 0,
            &observer);
        if (run.flight.capped)
            continue;
        misfit = values_worse(misfit, run.status == OK ? watch.misfit : (double)NAN);
        compared++;
    }
    return compared >= 2 ? misfit : (double)NAN;
}

struct lag_fit lag_fit(const struct integrator *integrator, const struct overrides *overrides) {
    // Long steps show the lag best: four frames in, it has cost lag·g·dt·t.
    const uint32_t frames = 4;
    struct settings settings = settings_default();
    if (overrides)
        settings.overrides = *overrides;
    double dt = probes[1].time / (frames + 0.3), t = frames * dt;
    struct series series = series_for(&probes[1], settings, integrator, 1 / dt);
    double loss = jump_height_at(&series.settings.jump, t) - run_step_n(&series, dt, frames, 1);
    double lag = nearest_simple_fraction(loss / (series.settings.jump.gravity * dt * t));
    return (struct lag_fit){.lag = lag,
                            .even_misfit = misfit_over_probes(integrator, settings, lag, 0),
                            .uneven_misfit = misfit_over_probes(integrator, settings, lag, 0.3),
                            .jumps = COUNT_OF(probes)};
}

void lag_adopt_measured(struct integrator *integrator) {
    struct lag_fit fit = lag_fit(integrator, NULL);
    if (!(fit.even_misfit <= LAG_FIT_TOLERANCE))
        return;
    integrator->method.lag = fit.lag;
    integrator->method.flags |= JUMPBENCH_HAS_LAG;
    if (!(fit.uneven_misfit <= LAG_FIT_TOLERANCE))
        integrator->method.flags |= JUMPBENCH_LAG_NEEDS_EVEN_STEPS;
}

static bool is_cut_lower(const struct integrator *integrator) {
    double apexes[2];
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        struct settings settings = settings_default();
        settings.hold = probes[1].time / 3;
        settings.cut = is_cut ? 0.5 : 1;
        struct series series = series_for(&probes[1], settings, integrator, probes[1].hz);
        apexes[is_cut] = run_once(&series, rate_from_hz(probes[1].hz), 0, NULL).flight.apex;
    }
    return apexes[1] < 0.9 * apexes[0];
}

void lag_learn_cut(struct integrator *integrator) {
    integrator->on_cut = TAKES_NEW_VELOCITY;
    while (integrator->on_cut != KEEPS_OWN_VELOCITY && !is_cut_lower(integrator))
        integrator->on_cut++;
}

bool lag_ignores_jump(const struct integrator *integrator) {
    struct run runs[2];
    for (int i = 0; i < 2; i++) {
        struct series series = series_for(&probes[i + 1], settings_default(), integrator, 60);
        runs[i] = run_once(&series, rate_from_hz(60), 0, NULL);
    }
    return runs[0].status == OK && runs[1].status == OK &&
           runs[0].flight.apex == runs[1].flight.apex &&
           runs[0].flight.frames == runs[1].flight.frames;
}

static bool is_overridden(const struct integrator *integrator, const struct overrides *overrides) {
    for (size_t i = 0; integrator->rule && i < overrides->count; i++)
        if (rule_find_constant(integrator->rule, overrides->names[i]))
            return true;
    return false;
}

double lag_under(const struct integrator *integrator, const struct settings *settings) {
    if (integrator->brings_constants || kernel_adaptive_tolerance(integrator, settings) > 0 ||
        (integrator->reads_button && isfinite(settings->hold)))
        return (double)NAN;
    double lag = integrator_lag(integrator);
    if (is_overridden(integrator, &settings->overrides)) {
        struct lag_fit fit = lag_fit(integrator, &settings->overrides);
        lag = fit.even_misfit <= fmax(LAG_FIT_TOLERANCE, integrator->lag_tolerance) ? fit.lag
                                                                                    : (double)NAN;
    }
    return lag / settings->substeps;
}
