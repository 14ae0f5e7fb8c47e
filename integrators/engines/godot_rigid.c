#include "integrators/engines/engine.h"

static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float v = frame.v * fmaxf(0, 1 - frame.drag * frame.dt) - frame.gravity * frame.dt;
    move_body(body, frame.y + v * frame.dt, v);
    return JUMPBENCH_OK;
}

const struct integrator engine_godot_rigid = {
    .method.name = "godot-rigid",
    .method.summary = "Godot 3.2 RigidBody2D; add --drag 0.1 for its default damping",
    .method.rule = "v *= max(0, 1 - k*dt); v -= g*dt; y += v*dt",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 6,
    .evidence = "measured",
};
