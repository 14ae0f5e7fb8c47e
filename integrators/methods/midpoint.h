#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "midpoint",
    .method.summary = "Steps with the slopes in the middle of the frame: second order",
    .method.rule = "v_middle = v + a(v)*dt/2\n"
                   "y += v_middle*dt\n"
                   "v += a(v_middle)*dt\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .group = GROUP_EXTRA,
    .rank = 3,
    .aliases = {"explicit-midpoint"},
    .stability_limit = 2,
};

ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real middle = body->v + acceleration(force, body->v) * dt / 2;
    body->y += middle * dt;
    body->v += acceleration(force, middle) * dt;
}
