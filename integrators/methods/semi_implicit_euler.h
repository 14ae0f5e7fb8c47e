#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "semi-implicit-euler",
    .method.summary = "Accelerates, then moves, as most engines do: falls short",
    .method.rule = "v += a(v)*dt\n"
                   "y += v*dt\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 1,
    .method.lag = 0.5,
    .rank = 2,
    .aliases = {"symplectic-euler", "euler-cromer", "semi-explicit-euler"},
    .stability_limit = 2,
    .drag_lag = {.of_launch = 1, .of_gravity = -0.5},
};

// Each frame moves at the speed it ends with, g·dt/2 below the frame's mean.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    body->v += acceleration(force, body->v) * dt;
    body->y += body->v * dt;
}
