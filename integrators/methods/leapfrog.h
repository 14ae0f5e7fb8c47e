#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "leapfrog",
    .method.summary = "Half a kick, the move, half a kick: what many call velocity Verlet",
    .method.rule = "v += a(v)*dt/2\n"
                   "y += v*dt\n"
                   "v += a(v)*dt/2\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 1,
    .method.lag = 0,
    .group = GROUP_EXTRA,
    .rank = 2,
    .aliases = {"kick-drift-kick"},
    .stability_limit = 4, // each half multiplies v by 1 - k·dt/2
};

// Each kick is an Euler step, so it is first order once the force depends on the velocity.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    body->v += acceleration(force, body->v) * dt / 2;
    body->y += body->v * dt;
    body->v += acceleration(force, body->v) * dt / 2;
}
