#include <jumpbench.h>

// Your game's update for one frame. Up is positive, and gravity is a magnitude.
static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    (void)state;
    body->v -= (context->gravity + context->drag * body->v) * context->dt;
    body->y += body->v * context->dt;
    return JUMPBENCH_OK;
}

static const struct jumpbench_integrator my_game = {
    .interface_version = JUMPBENCH_INTERFACE_VERSION,
    .size = sizeof my_game,
    .name = "my-game",
    .summary = "The player controller",
    .flags = JUMPBENCH_DRAG | JUMPBENCH_FALL_GRAVITY,
    .step = step,
};

const struct jumpbench_integrator *jumpbench_plugin(uint32_t index) {
    return index == 0 ? &my_game : NULL;
}
