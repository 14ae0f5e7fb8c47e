#include "integrators/engines/engine.h"

#define SQUARED_DAMPING_THRESHOLD 1e-4

// Its damping is the share of the velocity that is lost in a step: k·dt.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    body->v -= context->gravity * context->dt;
    body->y += body->v * context->dt;
    if (body->v * body->v > SQUARED_DAMPING_THRESHOLD)
        body->v *= 1 - context->drag * context->dt;
    return JUMPBENCH_OK;
}

const struct integrator engine_ode = {
    .method.name = "ode",
    .method.summary = "Open Dynamics Engine 0.16; damps after it moves",
    .method.rule = "v -= g*dt; y += v*dt; if (v*v > 1e-4) v *= 1 - damping",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F64 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 5,
    .evidence = "measured",
};
