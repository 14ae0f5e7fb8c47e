// Diagnoses a loop from its jumps alone, where no line shows the cause or there is no text.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <stdlib.h>

#include <gsl/gsl_fit.h>

#define EXPONENT_SLACK 0.15
#define MAX_PROBE_FRAMES 2e5
#define LINE_POINTS 13

static bool is_within(double power, const double *range) {
    return power > range[0] - EXPONENT_SLACK && power < range[1] + EXPONENT_SLACK;
}

// Far above the design rate the lag and the frames fade, and only a misplaced dt still shows.
static enum cause cause_by_scaling(struct check *check, const struct integrator *loop, double hold,
                                   double *powers) {
    double design = check->settings.design_hz, measures[2][MEASURE_COUNT];
    double high = fmin(64 * design, MAX_PROBE_FRAMES / check_hop(check, hold)->measures[AIRTIME]);
    check_run(check, loop, high / 4, hold, measures[0]);
    check_run(check, loop, high, hold, measures[1]);
    for (enum measure measure = APEX; measure <= AIRTIME; measure++)
        powers[measure] = log(measures[1][measure] / measures[0][measure]) / log(4);
    for (enum cause cause = CAUSE_GRAVITY_WITHOUT_DT; cause_is_misplaced_dt(cause); cause++)
        if (is_within(powers[APEX], causes[cause].apex_powers) &&
            is_within(powers[AIRTIME], causes[cause].airtime_powers) &&
            !(cause == CAUSE_PER_FRAME && loop->rule && loop->rule->reads[REGISTER_DT]))
            return cause;
    return CAUSE_UNKNOWN;
}

// Whether the apex lies on a line against dt, from half the design rate to four times it.
static bool is_in_step_with_dt(struct check *check, const struct integrator *loop, double hold) {
    double steps[LINE_POINTS], apexes[LINE_POINTS], measures[MEASURE_COUNT], intercept, slope,
        unused, squares;
    for (int i = 0; i < LINE_POINTS; i++) {
        steps[i] = (0.25 + 1.75 * i / (LINE_POINTS - 1)) / check->settings.design_hz;
        check_run(check, loop, 1 / steps[i], hold, measures);
        apexes[i] = measures[APEX];
    }
    gsl_fit_linear(steps, 1, apexes, 1, LINE_POINTS, &intercept, &slope, &unused, &unused, &unused,
                   &squares);
    return sqrt(squares / LINE_POINTS) < 0.05 * fabs(slope) * (steps[LINE_POINTS - 1] - steps[0]);
}

struct finding *black_box_find_cause(struct diagnosis *diagnosis, const struct integrator *loop,
                                     const struct drift *drift, struct span span) {
    struct check *check = diagnosis->goal;
    struct harm harm = check_harm_of(check, drift);
    double powers[MEASURE_COUNT];
    if (drift_passes(drift))
        return NULL;
    enum cause cause = cause_by_scaling(check, loop, harm.hold, powers);
    if (cause == CAUSE_UNKNOWN)
        return drift->is_off[APEX] && is_in_step_with_dt(check, loop, drift->worst[APEX].hold)
                   ? diagnosis_add(diagnosis, CAUSE_LAG, span, harm)
                   : NULL;
    struct finding *finding = diagnosis_add(diagnosis, cause, (struct span){0}, harm);
    finding->evidence =
        text_create("At high rates its height goes as the rate to the power %.1f, and its airtime "
                    "to the power %.1f.",
                    round(10 * powers[APEX]) / 10 + 0.0, round(10 * powers[AIRTIME]) / 10 + 0.0);
    return finding;
}

// A stepper with the recipe for the lag around it, so that the recipe can be checked.
struct wrapper {
    struct jumpbench_integrator method; // first, so that `create` finds the rest
    const struct integrator *inner;
    double lag, design_step;
};

struct wrapped {
    const struct wrapper *wrapper;
    void *state;
    double offset; // from the inner stepper's height, which it may keep a copy of
};

static void *create(const struct jumpbench_integrator *method) {
    const struct wrapper *wrapper = (const struct wrapper *)method;
    const struct integrator *inner = wrapper->inner;
    void *state = inner->method.create ? inner->method.create(inner->origin) : NULL;
    if (inner->method.create && !state)
        return NULL;
    struct wrapped *wrapped = memory_allocate(1, sizeof *wrapped);
    *wrapped = (struct wrapped){wrapper, state, 0};
    return wrapped;
}

static int reset(void *state, const struct jumpbench_context *context,
                 const struct jumpbench_body *body) {
    struct wrapped *wrapped = state;
    const struct jumpbench_integrator *inner = &wrapped->wrapper->inner->method;
    wrapped->offset = 0;
    return inner->reset ? inner->reset(wrapped->state, context, body) : JUMPBENCH_OK;
}

static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    struct wrapped *wrapped = state;
    const struct wrapper *wrapper = wrapped->wrapper;
    double old = body->v;
    body->y -= wrapped->offset;
    int status = wrapper->inner->method.step(wrapped->state, context, body);
    wrapped->offset += wrapper->lag * (body->v - old) * (wrapper->design_step - context->dt);
    body->y += wrapped->offset;
    return status;
}

static void destroy(void *state) {
    struct wrapped *wrapped = state;
    if (wrapped->wrapper->inner->method.destroy)
        wrapped->wrapper->inner->method.destroy(wrapped->state);
    free(wrapped);
}

static struct survey check_recipe(struct check *check, double lag) {
    struct integrator loop = check->design;
    struct wrapper wrapper = {loop.method, &check->design, lag, 1 / check_step_rate(check)};
    wrapper.method.create = create;
    wrapper.method.reset = reset;
    wrapper.method.step = step;
    wrapper.method.destroy = destroy;
    loop.method = wrapper.method;
    loop.origin = &wrapper.method;
    return check_loop(check, &loop, 0, IN_FULL);
}

void black_box_mend(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    const struct drift *before = &diagnosis->before.on[EVEN];
    const double lags[] = {integrator_lag(&check->design), 0.5, -0.5};
    diagnosis->shortfall = NO_TEXT;
    for (size_t i = 0; i < COUNT_OF(lags) && check->design.method.step; i++) {
        struct survey after = fabs(lags[i]) > 0 ? check_recipe(check, lags[i]) : diagnosis->before;
        if (!survey_is_enough(&after, DISTANCE))
            continue;
        struct finding *finding =
            misses_add(diagnosis, CAUSE_LAG, (struct span){0}, &after.on[EVEN]);
        finding->change = text_create(
            "move by (old + v)/2*dt %c (v - old)/%.9g, with old the velocity before gravity",
            lags[i] < 0 ? '-' : '+', check_step_rate(check) / fabs(lags[i]));
        diagnosis->after = after;

        diagnosis->mend = BY_RECIPE;
        return;
    }
    struct finding *finding =
        black_box_find_cause(diagnosis, &check->design, before, (struct span){0});
    if (finding && cause_is_misplaced_dt(finding->cause)) {
        finding->change = cause_recipe(finding->cause, check_step_rate(check));
        finding_set_errors(finding, before, NULL);
    }
}
