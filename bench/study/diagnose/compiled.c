#include "bench/study/diagnose/compiled.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/study/diagnose/trend.h"

#include <stdlib.h>

// A stepper with the recipe for the lag around it, so that the recipe is stepped before it is
// given.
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

void compiled_mend(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    const struct drift *before = &diagnosis->before.on[EVEN];
    const double lags[] = {integrator_lag(&check->design), 0.5, -0.5};
    diagnosis->remedy = NO_REMEDY;
    diagnosis->shortfall = NO_TEXT;
    for (size_t i = 0; i < COUNT_OF(lags) && check->design.method.step; i++) {
        struct survey after = fabs(lags[i]) > 0 ? check_recipe(check, lags[i]) : diagnosis->before;
        if (!survey_is_enough(&after, &diagnosis->before, DISTANCE))
            continue;
        struct finding *finding =
            diagnose_add(diagnosis, CAUSE_LAG, 0, check_harm_of(check, before));
        finding->change = text_create(
            "move by (old + v)/2*dt %c (v - old)/%.9g, with old the velocity before gravity",
            lags[i] < 0 ? '-' : '+', check_step_rate(check) / fabs(lags[i]));
        diagnose_set_errors(finding, before, &after.on[EVEN]);
        diagnosis->after = after;
        diagnosis->recipe = text_create("%s", finding->change);
        diagnosis->remedy = BY_RECIPE;
        return;
    }
    struct finding *finding = trend_find_cause(diagnosis, &check->design, before, 0, false);
    if (finding && cause_is_misplaced_dt(finding->cause)) {
        finding->change = cause_recipe(finding->cause, check_step_rate(check));
        diagnose_set_errors(finding, before, NULL);
    }
}
