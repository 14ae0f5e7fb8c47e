#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "explicit-euler",
    .method.summary = "Moves, then accelerates: jumps too high",
    .method.rule = "y += v*dt\n"
                   "v += a(v)*dt\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 1,
    .method.lag = -0.5,
    .rank = 1,
    .aliases = {"forward-euler"},
    .stability_limit = 2, // a step multiplies v by 1 - k·dt
    .drag_lag = {.of_gravity = -0.5},
};

// Each frame moves at the speed it started with, g·dt/2 above the frame's mean.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    body->y += body->v * dt;
    body->v += acceleration(force, body->v) * dt;
}
