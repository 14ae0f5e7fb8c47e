#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "velocity-verlet",
    .method.summary = "Adds the a*dt^2/2 term: exact under constant gravity",
    .method.rule = "a0 = a(v); y += v*dt + a0*dt*dt/2; v += (a0 + a(v + a0*dt))*dt/2",
    .method.flags = BUILTIN_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .rank = 3,
    .alias = "verlet",
};

// The closing acceleration depends on the new velocity, which is not known yet. An Euler guess at
// it keeps second order under drag; the old velocity would not.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real opening = acceleration(force, body->v);
    real closing = acceleration(force, body->v + opening * dt);
    body->y += body->v * dt + opening * dt * dt / 2;
    body->v += (opening + closing) * dt / 2;
}
