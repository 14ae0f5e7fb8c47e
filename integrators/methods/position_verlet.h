#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "position-verlet",
    .method.summary = "Stormer's two-position form: exact under constant gravity",
    .method.rule = "launch { y_old = y - v*dt + a(v)*dt*dt/2; dt_old = dt }\n"
                   "next = y + (y - y_old)*(dt/dt_old) + a(v)*dt*(dt + dt_old)/2\n"
                   "w = (next - y)/dt\n"
                   "v = w + a(w)*dt/2\n"
                   "y_old = y; dt_old = dt; y = next\n",
    .rule_with_cut = "launch { y_old = y - v*dt + a(v)*dt*dt/2; dt_old = dt; v_old = v }\n"
                     "y_old -= (v - v_old)*dt_old\n"
                     "next = y + (y - y_old)*(dt/dt_old) + a(v)*dt*(dt + dt_old)/2\n"
                     "w = (next - y)/dt\n"
                     "v = w + a(w)*dt/2\n"
                     "y_old = y; dt_old = dt; v_old = v; y = next\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .rank = 4,
    .aliases = {"stormer-verlet", "stormer"},
    .stability_limit = 2,
};

// The frame before the launch lies on the same parabola. The usual y - v·dt would add a lag of 1/2.
#define METHOD_HAS_START
ALWAYS_INLINE void start(struct body *body, struct force *force, real dt) {
    body->previous_y = body->y - body->v * dt + acceleration(force, body->v) * dt * dt / 2;
    body->previous_dt = dt;
}

// The last move gives the velocity in the middle of the last frame, which lies (dt + dt₋)/2 before
// the middle of this one. Half a frame more brings it to the frame's end, where drag needs it.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real coast = (body->y - body->previous_y) * (dt / body->previous_dt);
    real next = body->y + coast + acceleration(force, body->v) * dt * (dt + body->previous_dt) / 2;
    real mean_velocity = (next - body->y) / dt;
    body->v = mean_velocity + acceleration(force, mean_velocity) * dt / 2;
    body->previous_y = body->y;
    body->previous_dt = dt;
    body->y = next;
}
