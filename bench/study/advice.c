#include "bench/study/advice.h"

#include "bench/base/memory.h"

#include <math.h>

char *series_name(const struct series *series) {
    char *name = text_create("%s", series->integrator->method.name);
    if (series->precision != own_precision(series->integrator))
        text_append(&name, " in %s", precision_names[series->precision]);
    return name;
}

char *launch_formula(double correction_factor) {
    char sign = correction_factor < 0 ? '-' : '+';
    double divisor = 1 / fabs(correction_factor);
    if (correction_factor == 0)
        return text_create("u");
    if (divisor == 1)
        return text_create("u %c g*dt", sign);
    if (fabs(divisor - round(divisor)) < 1e-9 * divisor)
        return text_create("u %c g*dt/%.0f", sign, divisor);
    return text_create("u %c %.9g*g*dt", sign, fabs(correction_factor));
}

char *describe_rates(const struct plan *plan) {
    const struct schedule *schedule = &plan->setup.world.schedule;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    char *text = schedule->log        ? text_create("on the logged frames")
                 : slowest == fastest ? text_create("at %.6g Hz", slowest)
                                      : text_create("at %zu rates from %.6g to %.6g Hz",
                                                    plan->rates.count, slowest, fastest);
    if (schedule->jitter > 0)
        text_append(&text, " with %.3g%% jitter", 100 * schedule->jitter);
    if (schedule->tick_hz > 0)
        text_append(&text, " on a %.6g Hz tick", schedule->tick_hz);
    return text;
}

double percent_of_height(const struct jump *jump, double length) {
    return fabs(length) < 1e-13 * jump->height ? 0 : 100 * fabs(length) / jump->height;
}

static double percent_of(const struct candidate *candidate, double length) {
    return percent_of_height(&candidate->series.jump, length);
}

static void append_name(char **text, const struct candidate *candidate) {
    const struct series *series = &candidate->series;
    char *name = series_name(series);
    text_append(text, "%s", name);
    free(name);
    if (series->correction == GIVEN_LAUNCH)
        text_append(text, " with the given launch");
    else if (series->correction_factor != 0)
        text_append(text, " with the %s correction", correction_names[series->correction]);
}

static char *launch_code(const struct series *series) {
    if (series->correction == GIVEN_LAUNCH)
        return text_create("at launch: v = %.10g", series->setup->launch);
    char *formula = launch_formula(series->correction_factor);
    char *code = text_create("at launch: v = %s", formula);
    free(formula);
    if (series->setup->correction_dt > 0)
        text_append(&code, ", with dt fixed at %.6g", series->setup->correction_dt);
    return code;
}

static char *update_code(const struct series *series) {
    const struct forces *forces = &series->jump.forces;
    const char *rule = series->integrator->method.rule;
    char *code = NULL;
    if (series->correction_factor != 0 || series->correction == GIVEN_LAUNCH)
        code = launch_code(series);
    if (!rule)
        return code;
    text_append(&code, "%severy frame: %s", code ? "\n" : "", rule);
    if (series->integrator->group != GROUP_BUILTIN)
        return code;
    text_append(&code, "\nwhere a(v) = -%.10g", series->jump.gravity);
    if (forces->drag > 0)
        text_append(&code, " - %.10g*v", forces->drag);
    if (forces->quadratic_drag > 0)
        text_append(&code, " - %.10g*v*|v|", forces->quadratic_drag);
    if (forces->fall_gravity != 1)
        text_append(&code, " (gravity times %.6g while falling)", forces->fall_gravity);
    text_append(&code, " and u = %.10g", series->jump.velocity);
    return code;
}

// The nearest frame can be g·dt²/8 below the top whatever the method, which gives a lowest rate.
static void append_blame(char **text, const struct candidate *nearest, double tolerance) {
    if (nearest->capped) {
        text_append(text, " Its speed cap is to blame: use smaller units.");
    } else if (fabs(nearest->sampling_error) > fabs(nearest->integration_error)) {
        text_append(text,
                    " Sampling is to blame: no frame falls on the apex, so a better integrator "
                    "cannot help. Use steps of %.4g Hz or more, or `jumpbench tune` for one fixed "
                    "rate.",
                    ceil(sqrt(nearest->series.jump.gravity / (8 * tolerance))));
    } else {
        text_append(text,
                    " Integration is to blame: its frames are up to %.3g off the true arc. Use a "
                    "method of higher order or precision, or a shorter step.",
                    fabs(nearest->integration_error));
    }
}

static char *verdict_on(const struct choice *choice) {
    const struct candidate *best = &choice->candidates[0];
    char *rates = describe_rates(choice->plan);
    char *text = NULL;
    double allowed = percent_of(best, choice->tolerance);
    if (isnan(best->worst_error)) {
        text_append(&text,
                    "Nothing meets the tolerance: no candidate has a result for every run %s. "
                    "`jumpbench sweep` gives the status of each.",
                    rates);
    } else if (best->meets) {
        text_append(&text, "Use ");
        append_name(&text, best);
        text_append(&text,
                    ": %s its apex is off by at most %.3g (%.2g%%), where %.3g%% is allowed.",
                    rates, fabs(best->worst_error), percent_of(best, best->worst_error), allowed);
    } else {
        text_append(&text, "Nothing stays within %.3g (%.3g%%) %s. The nearest is ",
                    choice->tolerance, allowed, rates);
        append_name(&text, best);
        text_append(&text, ", off by %.3g (%.2g%%) at %.6g Hz.", fabs(best->worst_error),
                    percent_of(best, best->worst_error), best->worst_hz);
        append_blame(&text, best, choice->tolerance);
    }
    free(rates);
    return text;
}

// Semi-implicit Euler if it was measured, since most games have it; else any method that lags.
static const struct candidate *best_corrected(const struct choice *choice) {
    const struct candidate *found = NULL;
    for (size_t i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->candidates[i];
        const struct series *series = &candidate->series;
        if (series->correction_factor == 0 || series->correction_factor != series->lag ||
            isnan(candidate->worst_error) || candidate->capped)
            continue;
        if (!found || (series->lag > 0 && found->series.lag < 0))
            found = candidate;
    }
    return found;
}

static void advise_on_euler(struct advice *advice, const struct choice *choice) {
    const struct candidate *euler = best_corrected(choice);
    if (!euler || euler == &choice->candidates[0])
        return;
    advice->euler = text_create(
        "If you must keep %s, change one line. It is then off by at most %.2g%%, which %s the "
        "tolerance",
        euler->series.integrator->method.name, percent_of(euler, euler->worst_error),
        euler->meets ? "meets" : "misses");
    if (!isnan(euler->jitter_error))
        text_append(&advice->euler, ", and by %.2g%% if frames jitter by %.0f%%",
                    percent_of(euler, euler->jitter_error), 100 * CHOICE_JITTER);
    text_append(&advice->euler, ".");
    if (!euler->meets && has_drag(&euler->series.jump.forces))
        text_append(
            &advice->euler,
            " That fix does not allow for drag; for one fixed rate, `jumpbench tune` does.");
    advice->euler_code = launch_code(&euler->series);
}

static char *warning_about(const struct choice *choice) {
    char *text = NULL;
    size_t without_result = 0;
    bool told[MAX_INTEGRATORS] = {0};
    for (size_t i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->candidates[i];
        const struct integrator *integrator = candidate->series.integrator;
        without_result += isnan(candidate->worst_error) != 0;
        if (candidate->capped && !told[integrator->index])
            text_append(&text, "%sThe speed cap of %s cut the jump.", text ? " " : "",
                        integrator->method.name);
        told[integrator->index] |= candidate->capped;
    }
    if (without_result)
        text_append(&text,
                    "%s%zu of %zu candidates have runs with no result; `jumpbench sweep` gives "
                    "their status.",
                    text ? " " : "", without_result, choice->count);
    return text;
}

struct advice advise(const struct choice *choice) {
    struct advice advice = {.verdict = verdict_on(choice), .warning = warning_about(choice)};
    if (!isnan(choice->candidates[0].worst_error))
        advice.verdict_code = update_code(&choice->candidates[0].series);
    advise_on_euler(&advice, choice);
    return advice;
}

void advice_free(struct advice *advice) {
    free(advice->verdict);
    free(advice->verdict_code);
    free(advice->euler);
    free(advice->euler_code);
    free(advice->warning);
}
