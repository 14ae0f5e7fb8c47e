#include "integrators/step.h"

#define METHOD_HAS_LONG_STEP // its four stages wait for each other

static const struct integrator about = {
    .method.name = "rk4",
    .method.summary = "Classical Runge-Kutta: four force evaluations a step",
    .method.rule = "a1 = a(v)\n"
                   "v2 = v + a1*(dt/2); a2 = a(v2)\n"
                   "v3 = v + a2*(dt/2); a3 = a(v3)\n"
                   "v4 = v + a3*dt; a4 = a(v4)\n"
                   "y += (v + 2*(v2 + v3) + v4)*(dt/6)\n"
                   "v += (a1 + 2*(a2 + a3) + a4)*(dt/6)\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 4,
    .method.lag = 0,
    .rank = 5,
    .aliases = {"runge-kutta", "runge-kutta-4"},
    .stability_limit = 2.785293563405282, // where 1 - x + x²/2 - x³/6 + x⁴/24 is 1 again
};

// The force does not depend on y, so the stages need velocities only.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real v1 = body->v;
    real a1 = acceleration(force, v1);
    real v2 = v1 + a1 * (dt / 2);
    real a2 = acceleration(force, v2);
    real v3 = v1 + a2 * (dt / 2);
    real a3 = acceleration(force, v3);
    real v4 = v1 + a3 * dt;
    real a4 = acceleration(force, v4);
    body->y += (plus_twice(v1, v2 + v3) + v4) * (dt / 6);
    body->v += (plus_twice(a1, a2 + a3) + a4) * (dt / 6);
}
