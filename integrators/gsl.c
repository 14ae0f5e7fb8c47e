#include "integrators/gsl.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Adaptive rk1imp can ask for substeps without end; past this many in a frame the run fails.
#define MAX_SUBSTEPS 100000
// The implicit steppers iterate to the driver's tolerance. One Newton step solves a linear force,
// so there the tolerance only has to stay out of the way.
#define NO_TOLERANCE 1e100
#define TIGHT_TOLERANCE 1e-12

struct stepper {
    struct integrator about; // first, so that `create` finds the type from the descriptor
    const gsl_odeiv2_step_type *const *type;
};

struct state {
    gsl_odeiv2_system system;
    gsl_odeiv2_driver *driver;
    const struct jumpbench_context *context;
    double time;    // the multistep methods read a repeated time as a rejected step
    double gravity; // of the last frame
};

static int derivatives(double time, const double body[], double rates[], void *data) {
    const struct jumpbench_context *context = ((const struct state *)data)->context;
    (void)time;
    rates[0] = body[1];
    rates[1] = context->acceleration(context, body[1]);
    return GSL_SUCCESS;
}

static int jacobian(double time, const double body[], double *by_body, double by_time[],
                    void *data) {
    const struct jumpbench_context *context = ((const struct state *)data)->context;
    (void)time;
    by_body[0] = by_body[2] = by_time[0] = by_time[1] = 0;
    by_body[1] = 1;
    by_body[3] = -context->drag - 2 * context->quadratic_drag * fabs(body[1]);
    return GSL_SUCCESS;
}

static void *create(const struct jumpbench_integrator *self) {
    struct state *state = calloc(1, sizeof *state);
    if (!state)
        return NULL;
    state->system = (gsl_odeiv2_system){
        .function = derivatives, .jacobian = jacobian, .dimension = 2, .params = state};
    const gsl_odeiv2_step_type *type = *((const struct stepper *)self)->type;
    state->driver = gsl_odeiv2_driver_alloc_y_new(&state->system, type, 1, NO_TOLERANCE, 0);
    if (!state->driver) {
        free(state);
        return NULL;
    }
    gsl_odeiv2_driver_set_nmax(state->driver, MAX_SUBSTEPS);
    return state;
}

static void destroy(void *data) {
    struct state *state = data;
    gsl_odeiv2_driver_free(state->driver);
    free(state);
}

// A plain reset would keep the adapted step, and a result would depend on the jump before it.
static void forget_history(struct state *state, const struct jumpbench_context *context) {
    gsl_odeiv2_driver_reset_hstart(state->driver, context->dt);
    state->gravity = context->gravity;
}

static int reset(void *data, const struct jumpbench_context *context,
                 const struct jumpbench_body *body) {
    struct state *state = data;
    (void)body;
    state->time = 0;
    forget_history(state, context);
    return JUMPBENCH_OK;
}

static void set_tolerance(struct state *state, double absolute, double relative) {
    gsl_odeiv2_control_init(state->driver->c, absolute, relative, 1, 0);
}

static bool step_adaptively(struct state *state, double body[2]) {
    double time = state->time;
    return gsl_odeiv2_driver_apply(state->driver, &time, time + state->context->dt, body) ==
           GSL_SUCCESS;
}

// The driver's own fixed step fails whenever the tolerance is exceeded, so call the stepper.
static bool step_once(struct state *state, double body[2]) {
    double next[2] = {body[0], body[1]};
    double error[2];
    int status = gsl_odeiv2_step_apply(state->driver->s, state->time, state->context->dt, next,
                                       error, NULL, NULL, &state->system);
    // Where v is tiny but not zero, bsimp freezes and reports success with an infinite error.
    if (status != GSL_SUCCESS || !isfinite(error[0]) || !isfinite(error[1]))
        return false;
    memcpy(body, next, sizeof next);
    return true;
}

static bool step_fixed(struct state *state, double body[2]) {
    const struct jumpbench_context *context = state->context;
    double scale = fabs(body[1]) + context->gravity * context->dt;
    if (context->quadratic_drag == 0) {
        set_tolerance(state, NO_TOLERANCE, 0);
        if (step_once(state, body))
            return true;
    } else {
        // GSL allows Newton only a few iterations: take the tightest tolerance that they reach.
        static const double tolerances[] = {TIGHT_TOLERANCE, 1e-9, 1e-6};
        for (size_t i = 0; i < sizeof tolerances / sizeof *tolerances; i++) {
            set_tolerance(state, tolerances[i] * scale, tolerances[i]);
            if (step_once(state, body))
                return true;
        }
    }
    // Only bsimp is rescued: subdividing the frame would hide another stepper's own error.
    if (state->driver->s->type != gsl_odeiv2_step_bsimp)
        return false;
    forget_history(state, context);
    set_tolerance(state, TIGHT_TOLERANCE * scale, TIGHT_TOLERANCE);
    return step_adaptively(state, body);
}

static int step(void *data, const struct jumpbench_context *context, struct jumpbench_body *body) {
    struct state *state = data;
    state->context = context;
    if (context->gravity != state->gravity)
        forget_history(state, context);
    double values[2] = {body->y, body->v};
    bool stepped;
    if (context->tolerance > 0) {
        set_tolerance(state, context->tolerance, 0);
        stepped = step_adaptively(state, values);
    } else {
        stepped = step_fixed(state, values);
    }
    state->time += context->dt;
    *body = (struct jumpbench_body){.y = values[0], .v = values[1]};
    return stepped ? JUMPBENCH_OK : JUMPBENCH_FAILED;
}

#define COMMON(id, text)                                                                           \
    .type = &gsl_odeiv2_step_##id, .about.group = GROUP_GSL, .about.can_adapt = true,              \
    .about.step_ns = 300, .about.on_cut = NEEDS_RESET, .about.method.name = "gsl-" #id,            \
    .about.method.summary = (text), .about.method.create = create, .about.method.reset = reset,    \
    .about.method.step = step, .about.method.destroy = destroy
#define FLAGS (JUMPBENCH_F64 | JUMPBENCH_ALL_FORCES | JUMPBENCH_THREAD_SAFE)
#define ONE_STEP(id, its_order, its_lag, text)                                                     \
    {                                                                                              \
        COMMON(id, text), .about.method.flags = FLAGS | JUMPBENCH_HAS_LAG,                         \
                          .about.method.order = (its_order), .about.method.lag = (its_lag)         \
    }
// A multistep method picks its own order, and makes sense only with error control.
#define MULTISTEP(id, text)                                                                        \
    { COMMON(id, text), .about.method.flags = FLAGS, .about.default_tolerance = 1e-9 }

static const struct stepper steppers[] = {
    ONE_STEP(rk2, 2, 0, "Embedded Runge-Kutta (2, 3)"),
    ONE_STEP(rk4, 4, 0, "Classical Runge-Kutta, as two half steps"),
    ONE_STEP(rkf45, 5, 0, "Runge-Kutta-Fehlberg (4, 5)"),
    ONE_STEP(rkck, 5, 0, "Runge-Kutta Cash-Karp (4, 5)"),
    ONE_STEP(rk8pd, 8, 0, "Runge-Kutta Prince-Dormand (8, 9)"),
    ONE_STEP(rk1imp, 1, 0.25, "Backward Euler, as two half steps"),
    ONE_STEP(rk2imp, 2, 0, "Implicit midpoint rule, as two half steps"),
    ONE_STEP(rk4imp, 4, 0, "Implicit Gauss-Legendre, as two half steps"),
    ONE_STEP(bsimp, 12, 0, "Implicit Bulirsch-Stoer extrapolation"),
    MULTISTEP(msadams, "Adams multistep; always adaptive"),
    MULTISTEP(msbdf, "Backward differentiation multistep; always adaptive"),
};

const struct integrator *gsl_integrator(size_t index) {
    return index < sizeof steppers / sizeof *steppers ? &steppers[index].about : NULL;
}
