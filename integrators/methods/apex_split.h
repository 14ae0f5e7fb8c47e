#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "apex-split",
    .method.summary = "Splits the step at the apex: exact with a heavier fall",
    .method.rule = "up = max(v, 0)\n"
                   "rise = min(dt, up/(g_rise + (k + q*abs(up/2))*(up/2)))\n"
                   "v_middle = v - (g_rise + (k + q*abs(v))*v)*rise/2\n"
                   "y += v_middle*rise\n"
                   "v -= (g_rise + (k + q*abs(v_middle))*v_middle)*rise\n"
                   "fall = dt - rise\n"
                   "v_middle = v - (g_fall + (k + q*abs(v))*v)*fall/2\n"
                   "y += v_middle*fall\n"
                   "v -= (g_fall + (k + q*abs(v_middle))*v_middle)*fall\n",
    .rule_without_drag = "rise = clamp(v/g_rise, 0, dt)\n"
                         "y += (v - g_rise*rise/2)*rise\n"
                         "v -= g_rise*rise\n"
                         "fall = dt - rise\n"
                         "y += (v - g_fall*fall/2)*fall\n"
                         "v -= g_fall*fall\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .group = GROUP_EXTRA,
    .rank = 6,
    .aliases = {"split-step"},
    .stability_limit = 2,
    .splits_at_apex = true,
};

ALWAYS_INLINE void midpoint_step(struct body *body, struct force *force, real dt) {
    real middle = body->v + acceleration(force, body->v) * dt / 2;
    body->y += middle * dt;
    body->v += acceleration(force, middle) * dt;
}

// No method of any order is right across a change of gravity, so each side of it gets a step of its
// own. The velocity falls from v to 0 at about the rate that it has at v/2.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    force->gravity = force->rising_gravity;
    real up = (body->v + magnitude(body->v)) / 2; // or 0 on the way down
    real to_apex = up / -acceleration(force, up / 2);
    real rise = pick(greater(to_apex, dt), dt, to_apex);
    midpoint_step(body, force, rise);
    force->gravity = force->falling_gravity;
    midpoint_step(body, force, dt - rise);
}
