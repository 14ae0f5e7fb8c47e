#include "integrators/step.h"

static const struct integrator about = {
    .method.name = "exponential",
    .method.summary = "Lets the acceleration decay over the frame: exact under linear drag",
    .method.rule = "x = (k + 2*q*abs(v))*dt\n"
                   "# (x - 1 + exp(-x))/x^2, by its series where that would cancel\n"
                   "p = (1 - x/3*(1 - x/4*(1 - x/5*(1 - x/6*(1 - x/7*(1 - x/8*(1 - x/9)))))))/2\n"
                   "if (x > 0.125) p = (x - 1 + exp(-x))/(x*x)\n"
                   "a0 = a(v)\n"
                   "y += (v + a0*dt*p)*dt\n"
                   "v += a0*dt*(1 - x*p)\n",
    .rule_without_drag = "y += (v - g*dt/2)*dt\n"
                         "v -= g*dt\n",
    .rule_with_linear_drag = "terminal = -g/k\n"
                             "decay = exp(-k*dt)\n"
                             "y += terminal*dt + (v - terminal)*(1 - decay)/k\n"
                             "v = terminal + (v - terminal)*decay\n",
    .method.flags = METHOD_FLAGS,
    .method.order = 2,
    .method.lag = 0,
    .group = GROUP_EXTRA,
    .rank = 5,
};

// φ₂(-x) = (x - 1 + e⁻ˣ)/x²
ALWAYS_INLINE real phi2(real x) {
    real series =
        (1 -
         x / 3 *
             (1 - x / 4 * (1 - x / 5 * (1 - x / 6 * (1 - x / 7 * (1 - x / 8 * (1 - x / 9))))))) /
        2;
    mask large = greater(x, every_lane(0.125));
    return true_lanes(large) ? pick(large, (x - 1 + EACH_LANE(exp, -x)) / (x * x), series) : series;
}

// Under linear drag a(t) = a₀·e^(-k·t), which integrates to v + a₀·dt·φ₁ and y + v·dt + a₀·dt²·φ₂,
// where φ₁ = 1 - x·φ₂ and x = k·dt. Quadratic drag takes its own slope, 2·q·|v|, for k.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    real x =
        (force->kind == QUADRATIC_DRAG ? 2 * force->drag * magnitude(body->v) : force->drag) * dt;
    real share = force->kind == NO_DRAG ? every_lane(0.5) : phi2(x);
    real opening = acceleration(force, body->v);
    body->y += (body->v + opening * dt * share) * dt;
    body->v += opening * dt * (1 - x * share);
}
