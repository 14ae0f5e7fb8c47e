#include "integrators/engines/engine.h"

#define LONGEST_MOVE 2.0F

static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float v = (frame.v - frame.gravity * frame.dt) * (1 / (1 + frame.drag * frame.dt));
    float move = v * frame.dt;
    bool capped = move * move > LONGEST_MOVE * LONGEST_MOVE;
    if (capped)
        v *= LONGEST_MOVE / fabsf(move);
    move_body(body, frame.y + v * frame.dt, v);
    return capped ? JUMPBENCH_CAPPED : JUMPBENCH_OK;
}

const struct integrator engine_box2d = {
    .method.name = "box2d",
    .method.summary = "Box2D 2.4; moves at most 2 units a step",
    .method.rule = "v -= g*dt; v *= 1/(1 + k*dt); cap |v*dt| at 2; y += v*dt",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 1,
    .evidence = "measured",
};
