#include "integrators/engines/engine.h"

// The move is exact, but the rounding changes gravity to round(g·dt)/dt, so no lag describes it.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float closing = frame.v - frame.gravity * frame.dt;
    move_body(body, frame.y + (frame.v + closing) / 2 * frame.dt, rintf(closing));
    return JUMPBENCH_OK;
}

const struct integrator engine_quake3 = {
    .method.name = "quake3",
    .method.summary = "Quake III; rounds the velocity to whole units every frame",
    .method.rule = "w = v - g*dt; y += (v + w)/2*dt; v = round(w)",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32,
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 9,
    .evidence = "read",
};
