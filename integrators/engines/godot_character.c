#include "integrators/engines/engine.h"

// The body is still on the floor when the launch frame applies gravity. With even steps the spared
// g·dt turns a lag of 1/2 into -1/2; with uneven ones it depends on the launch frame alone.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float v = context->frame == 0 ? frame.v : frame.v - frame.gravity * frame.dt;
    move_body(body, frame.y + v * frame.dt, v);
    return JUMPBENCH_OK;
}

const struct integrator engine_godot_character = {
    .method.name = "godot-character",
    .method.summary = "Godot 4 CharacterBody template; no gravity on the launch frame",
    .method.rule = "if (!on_floor) v -= g*dt; y += v*dt",
    .method.flags =
        ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_HAS_LAG | JUMPBENCH_LAG_NEEDS_EVEN_STEPS,
    .method.order = 1,
    .method.lag = -0.5,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 7,
    .evidence = "read",
};
