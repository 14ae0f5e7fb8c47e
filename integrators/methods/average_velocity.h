#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "average-velocity",
    .method.summary = "Moves at the mean of the old and new velocity: exact under constant gravity",
    .method.rule = "v_old = v\n"
                   "v += a(v)*dt\n"
                   "y += (v_old + v)*dt/2\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 1,
    .method.lag = 0,
    .group = GROUP_EXTRA,
    .rank = 1,
    .stability_limit = 2,
};

// Under constant gravity the mean of the two ends is the frame's true mean velocity.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real opening = body->v;
    body->v += acceleration(force, body->v) * dt;
    body->y += (opening + body->v) * dt / 2;
}
