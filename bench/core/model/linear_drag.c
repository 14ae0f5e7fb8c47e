// v' = -g - k·v. Written with φ₁ and φ₂, which tend to 1 and 1/2, nothing divides by a small k:
//     u = g·T·φ₁(kT)        h = g·T²·φ₂(kT)
#include "bench/base/root.h"
#include "bench/core/model/motion.h"

#include <math.h>

// (eˣ - 1)/x
static double phi1(double x) {
    return x == 0 ? 1 : expm1(x) / x;
}

// (eˣ - 1 - x)/x². The subtraction cancels near 0, where the series Σ xⁿ/(n + 2)! serves instead.
// GSL's exprel_2 switches too late for that, and loses five digits around x = 0.002.
static double phi2(double x) {
    if (fabs(x) > 1)
        return (expm1(x) - x) / x / x;
    double sum = 1;
    for (int n = 20; n > 2; n--)
        sum = 1 + sum * x / n;
    return sum / 2;
}

struct equation {
    double drag; // negative for a fall, which is a rise played backwards
    double target;
};

// T²·φ₂(kT) = h/g
static double height_per_gravity(double time, void *context) {
    const struct equation *equation = context;
    return time * time * phi2(equation->drag * time) / equation->target - 1;
}

// T·φ₂(kT)/φ₁(kT) = h/u, which tends to 1/k
static double height_per_velocity(double time, void *context) {
    const struct equation *equation = context;
    double x = equation->drag * time;
    double ratio = x > 1 ? (1 - x / expm1(x)) / x : phi2(x) / phi1(x);
    return time * ratio / equation->target - 1;
}

static double time_to_cover(double height, double gravity, double drag) {
    struct equation equation = {.drag = drag, .target = height / gravity};
    return root_of_rising(height_per_gravity, &equation, sqrt(2 * equation.target));
}

static bool find_time(struct jump *jump, struct error *error) {
    double h = jump->height, u = jump->velocity, g = jump->gravity, k = jump->forces.drag;
    if (h == 0) {
        double x = k * u / g;
        jump->time = u / g * (x == 0 ? 1 : log1p(x) / x);
    } else if (u == 0) {
        jump->time = time_to_cover(h, g, k);
    } else if (k * h < u) {
        struct equation equation = {.drag = k, .target = h / u};
        jump->time = root_of_rising(height_per_velocity, &equation, 2 * equation.target);
    } else {
        return FAIL(error,
                    "no jump has " SETTING_MARK "height %.10g with " SETTING_MARK
                    "velocity %.10g and " SETTING_MARK
                    "drag %.10g: even without gravity, drag stops it at u/k = %.10g; use a "
                    "velocity above %.10g",
                    h, u, k, u / k, k * h);
    }
    return true;
}

static bool complete(struct jump *jump, struct error *error) {
    if (jump->time == 0 && !find_time(jump, error))
        return false;
    double t = jump->time, x = jump->forces.drag * t;
    if (jump->gravity == 0)
        jump->gravity =
            jump->velocity > 0 ? jump->velocity / (t * phi1(x)) : jump->height / (t * t * phi2(x));
    if (jump->velocity == 0)
        jump->velocity = jump->gravity * t * phi1(x);
    if (jump->height == 0)
        jump->height = jump->gravity * t * t * phi2(x);
    return true;
}

static double drop(const struct jump *jump, double gravity, double time) {
    return gravity * time * time * phi2(-jump->forces.drag * time);
}

// The equation is linear, so the launch and the fall add up.
static double rise(const struct jump *jump, double time) {
    return jump->velocity * time * phi1(-jump->forces.drag * time) -
           drop(jump, jump->gravity, time);
}

static double fall_time(const struct jump *jump, double gravity, double distance) {
    return time_to_cover(distance, gravity, -jump->forces.drag);
}

const struct motion motion_with_linear_drag = {
    .complete = complete, .rise = rise, .drop = drop, .fall_time = fall_time};
