#include "integrators/engines/engine.h"

// Its damping is the share of the velocity that is left after a second: e^(-k).
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    body->y += body->v * context->dt;
    body->v = body->v * pow(exp(-context->drag), context->dt) - context->gravity * context->dt;
    return JUMPBENCH_OK;
}

const struct integrator engine_chipmunk = {
    .method.name = "chipmunk",
    .method.summary = "Chipmunk2D 7; moves before it accelerates",
    .method.rule = "y += v*dt; v = v*pow(damping, dt) - g*dt",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F64 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = -0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 3,
    .evidence = "measured",
};
