#include "integrators/engines/engine.h"

// Unity's damping formula is not verified, so the model offers no drag.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float v = frame.v - frame.gravity * frame.dt;
    move_body(body, frame.y + v * frame.dt, v);
    return JUMPBENCH_OK;
}

const struct integrator engine_unity = {
    .method.name = "unity",
    .method.summary = "Unity Rigidbody, without damping",
    .method.rule = "v -= g*dt; y += v*dt",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 8,
    .evidence = "published case",
};
