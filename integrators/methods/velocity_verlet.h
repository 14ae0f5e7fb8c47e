#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "velocity-verlet",
    .method.summary = "Adds the a*dt^2/2 term: exact under constant gravity",
    .method.rule = "a0 = a(v)\n"
                   "y += v*dt + a0*dt*dt/2\n"
                   "v += (a0 + a(v + a0*dt))*dt/2\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .rank = 3,
    .aliases = {"verlet", "heun"},
    .stability_limit = 2, // a step multiplies v by 1 - x + x²/2, with x = k·dt
};

// The closing acceleration depends on the new velocity, which is not known yet. An Euler guess at
// it keeps second order under drag; the old velocity would not. As the force does not depend on y,
// this is Heun's method too.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real opening = acceleration(force, body->v);
    real closing = acceleration(force, body->v + opening * dt);
    body->y += body->v * dt + opening * dt * dt / 2;
    body->v += (opening + closing) * dt / 2;
}
