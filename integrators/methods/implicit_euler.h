#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "implicit-euler",
    .method.summary = "Solves for the new velocity, so no drag makes it unstable: falls short",
    .method.rule = "w = v - g*dt\n"
                   "v = q > 0 ? 2*w/(1 + sqrt(1 + 4*q*dt*abs(w))) : w/(1 + k*dt)\n"
                   "y += v*dt\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 1,
    .method.lag = 0.5,
    .group = GROUP_EXTRA,
    .rank = 4,
    .aliases = {"backward-euler"},
    .drag_lag = {.of_gravity = 0.5},
};

// With w = v - g·dt, the new velocity solves v + k·dt·v = w, or v + q·dt·v·|v| = w. The second has
// the sign of w, and its root is written so that nothing cancels as q goes to 0.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    force->calls++;
    real w = body->v - force->gravity * dt;
    if (force->kind == QUADRATIC_DRAG)
        body->v = 2 * w / (1 + EACH_LANE(sqrt, 1 + 4 * force->drag * dt * magnitude(w)));
    else
        body->v = force->kind == LINEAR_DRAG ? w / (1 + force->drag * dt) : w;
    body->y += body->v * dt;
}
