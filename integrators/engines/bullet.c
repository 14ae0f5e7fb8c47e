#include "integrators/engines/engine.h"

// Its damping is the share of the velocity that is lost in a second: 1 - e^(-k).
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float damping = (float)(1 - exp(-context->drag));
    float v = frame.v * powf(1 - damping, frame.dt) - frame.gravity * frame.dt;
    move_body(body, frame.y + v * frame.dt, v);
    return JUMPBENCH_OK;
}

const struct integrator engine_bullet = {
    .method.name = "bullet",
    .method.summary = "Bullet 3; damps before it accelerates",
    .method.rule = "v *= pow(1 - damping, dt); v -= g*dt; y += v*dt",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 4,
    .evidence = "measured",
};
