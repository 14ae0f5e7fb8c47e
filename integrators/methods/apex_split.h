#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "apex-split",
    .method.summary = "Splits the step where gravity changes: exact for a platformer's jump",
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

// Steps until the velocity is down to `end`, or the time is spent. Returns the time that is left.
ALWAYS_INLINE real step_down_to(struct body *body, struct force *force, real end, real gravity,
                                real left) {
    force->gravity = gravity;
    real pull = -acceleration(force, body->v), needed = (body->v - end) / pull;
    real time = pick(greater(needed, left), left,
                     pick(greater(needed, every_lane(0)), needed, every_lane(0)));
    body->y += (body->v - pull * time / 2) * time;
    body->v -= pull * time;
    return left - time;
}

ALWAYS_INLINE void step_through_pieces(struct body *body, struct force *force, real dt) {
    real hang = force->hang, top = force->max_fall, share = force->hang_gravity;
    real left = step_down_to(body, force, hang, force->rising_gravity, dt);
    left = step_down_to(body, force, every_lane(0), force->rising_gravity * share, left);
    left = step_down_to(body, force, -pick(greater(hang, top), top, hang),
                        force->falling_gravity * share, left);
    left = step_down_to(body, force, -top, force->falling_gravity, left);
    body->y += body->v * left;
}

// No method of any order is right across a change of gravity, so each side of it gets a step of its
// own. The velocity falls from v to 0 at about the rate that it has at v/2.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    if (force->has_pieces) {
        step_through_pieces(body, force, dt);
        return;
    }
    force->gravity = force->rising_gravity;
    real up = (body->v + magnitude(body->v)) / 2; // or 0 on the way down
    real to_apex = up / -acceleration(force, up / 2);
    real rise = pick(greater(to_apex, dt), dt, to_apex);
    midpoint_step(body, force, rise);
    force->gravity = force->falling_gravity;
    midpoint_step(body, force, dt - rise);
}
