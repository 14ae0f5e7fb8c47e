#include "bench/study/drift.h"

#include "bench/base/memory.h"
#include "bench/run/kernels.h"
#include "bench/run/outcome.h"

#define SAME_JUMP 1e-5
#define WORST_SCORE 1e4
#define LANES_A_GROUP 64
#define PARSING_WORK 30 // for a node
#define FIT_ROUNDS 3

static struct series series_for(const struct subject *subject,
                                const struct integrator *integrator) {
    struct series series;
    run_init_series(&series, &subject->settings, integrator, subject->precision,
                    CORRECTION(NO_CORRECTION), (double)NAN);
    return series;
}

bool drift_measure_design(struct subject *subject, struct error *error) {
    struct series series = series_for(subject, subject->integrator);
    struct run run = run_once(&series, rate_from_hz(subject->settings.design_hz), 0, NULL);
    const char *name = subject->integrator->method.name;
    if (series.unsupported_reason)
        return FAIL(error, "%s has no %s, so it makes no jump to keep", name,
                    series.unsupported_reason);
    if (run.status != OK)
        return FAIL(error,
                    "%s makes no jump to keep at " SETTING_MARK
                    "design-hz %.7g: its run there is %s",
                    name, run.hz, run_status_names[run.status]);
    struct measurement measured = outcome_measure(&run);
    subject->apex = run.flight.apex;
    subject->apex_time = measured.apex_time;
    subject->airtime = run_airtime(&run);
    subject->launch = run.flight.initial_velocity;
    return true;
}

static void keep_worse(double *kept, double *kept_hz, double error, double hz) {
    if (values_keep_larger(kept, error))
        *kept_hz = hz;
}

static struct drift drift_of(struct subject *subject, const struct series *series,
                             const struct values *hz, double *errors) {
    struct run design = run_once(series, rate_from_hz(subject->settings.design_hz), 0, NULL);
    struct drift drift = {.worst_hz = hz->items[0],
                          .airtime_hz = hz->items[0],
                          .min_apex = HUGE_VAL,
                          .max_apex = -HUGE_VAL};
    drift.keeps_design = fabs(run_apex(&design) / subject->apex - 1) <= SAME_JUMP &&
                         fabs(run_airtime(&design) / subject->airtime - 1) <= SAME_JUMP;
    struct run *runs = series_run_at(series, hz);
    double longest = 0;
    for (size_t i = 0; i < hz->count; i++) {
        double apex = run_apex(&runs[i]), error = apex / subject->apex - 1;
        keep_worse(&drift.apex_error, &drift.worst_hz, error, hz->items[i]);
        keep_worse(&drift.airtime_error, &drift.airtime_hz,
                   isnan(apex) ? apex : run_airtime(&runs[i]) / subject->airtime - 1, hz->items[i]);
        drift.min_apex = fmin(drift.min_apex, apex);
        drift.max_apex = fmax(drift.max_apex, apex);
        longest = fmax(longest, runs[i].flight.frames);
        if (errors)
            errors[i] = error;
    }
    free(runs);
    double instructions =
        subject->rule ? (double)subject->rule->program.variants[0].frame.count + 4 : 0;
    subject->work +=
        instructions * (longest * ceil((double)hz->count / LANES_A_GROUP) + design.flight.frames);
    return drift;
}

struct drift drift_measure(struct subject *subject, const struct edit *edits, size_t count,
                           const struct values *hz, double *errors) {
    if (count == 0 || !subject->rule) {
        // u + c·g·(dt - 1/R) is a correction of a slower launch.
        struct series series = series_for(subject, subject->integrator);
        if (count > 0) {
            series.correction = (struct correction){GIVEN_FACTOR, edits->amount};
            series.settings.jump.velocity -=
                edits->amount * series.settings.jump.gravity / subject->settings.design_hz;
        }
        return drift_of(subject, &series, hz, errors);
    }
    char *text = edit_apply(subject->rule, edits, count, subject->settings.design_hz);
    struct error past_a_limit;
    struct rule *rule = rule_parse("", text, &past_a_limit);
    free(text);
    subject->work += PARSING_WORK * (double)subject->rule->nodes.count;
    struct drift drift = {.apex_error = (double)NAN, .airtime_error = (double)NAN};
    for (size_t i = 0; errors && i < hz->count; i++)
        errors[i] = (double)NAN;
    if (rule) {
        struct integrator edited = kernels_describe_rule("", rule);
        struct series series = series_for(subject, &edited);
        drift = drift_of(subject, &series, hz, errors);
    }
    rule_free(rule);
    return drift;
}

// In logarithms, half the height is as far off as twice.
double drift_score(const struct subject *subject, const struct drift *drift) {
    double apex = fabs(log1p(drift->apex_error)) / subject->tolerance,
           airtime = fabs(log1p(drift->airtime_error)) / AIRTIME_TOLERANCE;
    double score = values_worse(apex, airtime);
    return drift->keeps_design && isfinite(score) ? score : WORST_SCORE / subject->tolerance;
}

// Each rate's error is a line through two tries. The worst of them is convex, so thirds find its
// least.
static double best_between(double *const errors[2], const double amounts[2], size_t count,
                           double reach) {
    double low = amounts[1] - reach, high = amounts[1] + reach;
    for (int round = 0; round < 50; round++) {
        double tries[2] = {(2 * low + high) / 3, (low + 2 * high) / 3}, worst[2] = {0};
        for (int side = 0; side < 2; side++) {
            double along = (tries[side] - amounts[0]) / (amounts[1] - amounts[0]);
            for (size_t i = 0; i < count; i++)
                worst[side] =
                    fmax(worst[side], fabs(errors[0][i] + along * (errors[1][i] - errors[0][i])));
        }
        *(worst[0] < worst[1] ? &high : &low) = tries[worst[0] < worst[1]];
    }
    return (low + high) / 2;
}

struct drift drift_fit_launch(struct subject *subject, struct edit *edits, size_t count,
                              const struct values *hz) {
    // About the gravity, in the units of the rule's own velocity.
    double speed = subject->launch > 0 ? subject->launch : 2 * subject->apex / subject->apex_time;
    double scale =
        !subject->rule || edit_scales_with_gravity(subject->rule) ? 1 : speed / subject->apex_time;
    double *amount = &edits[count - 1].amount, amounts[2] = {0, scale / 100};
    double *errors[2] = {memory_allocate(hz->count, sizeof(double)),
                         memory_allocate(hz->count, sizeof(double))};
    *amount = 0;
    struct drift drift = drift_measure(subject, edits, count, hz, errors[0]);
    for (int round = 0; round < FIT_ROUNDS && amounts[1] != 0; round++) {
        *amount = amounts[1];
        drift = drift_measure(subject, edits, count, hz, errors[1]);
        amounts[1] = values_round(best_between(errors, amounts, hz->count, 20 * scale), 4);
    }
    free(errors[0]);
    free(errors[1]);
    return drift;
}
