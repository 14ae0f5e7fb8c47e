#include "integrators/engines/engine.h"

#define SUBSTEPS 4
#define TOP_SPEED 400.0F

// The substeps sum their moves apart from y, which keeps precision far from the origin.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    struct single_frame frame = single_frame_of(context, body);
    float substep = frame.dt / SUBSTEPS;
    float v = frame.v;
    float move = 0;
    int status = JUMPBENCH_OK;
    for (int i = 0; i < SUBSTEPS; i++) {
        v = -frame.gravity * substep + (1 / (1 + frame.drag * substep)) * v;
        if (v * v > TOP_SPEED * TOP_SPEED) {
            v *= TOP_SPEED / fabsf(v);
            status = JUMPBENCH_CAPPED;
        }
        move += substep * v;
    }
    move_body(body, frame.y + move, v);
    return status;
}

const struct integrator engine_box2d3 = {
    .method.name = "box2d3",
    .method.summary = "Box2D 3 with 4 substeps; at most 400 units a second",
    .method.rule = "4 times, with s = dt/4: v = v/(1 + k*s) - g*s; cap |v| at 400; y += v*s",
    .method.flags = ENGINE_FLAGS | JUMPBENCH_F32 | JUMPBENCH_DRAG | JUMPBENCH_HAS_LAG,
    .method.order = 1,
    .method.lag = 1.0 / (2 * SUBSTEPS),
    .method.step = step,
    .group = GROUP_ENGINES,
    .rank = 2,
    .evidence = "measured",
};
