// v' = -g - q·v·|v|. One number shapes the rise: w = tan θ, the launch over the terminal speed.
//     u = w·√(g/q)        T = atan(w)/√(g·q)        h = log(1 + w²)/(2q)
// Working with w instead of θ keeps precision both for a small q and as θ nears π/2.
#include "bench/base/root.h"
#include "bench/core/model/motion.h"

#include <math.h>

// w·atan(w) = q·u·T
static double velocity_times_time(double w, void *target) {
    return w * atan(w) / *(const double *)target - 1;
}

static double launch_over_terminal_speed(const struct jump *jump) {
    double q = jump->forces.quadratic_drag;
    if (jump->height > 0)
        return sqrt(expm1(2 * q * jump->height));
    if (jump->time == 0)
        return jump->velocity * sqrt(q / jump->gravity);
    if (jump->velocity == 0)
        return tan(jump->time * sqrt(jump->gravity * q));
    double target = q * jump->velocity * jump->time;
    return root_of_rising(velocity_times_time, &target, sqrt(target));
}

static bool complete(struct jump *jump, struct error *error) {
    double q = jump->forces.quadratic_drag;
    if (jump->time * sqrt(jump->gravity * q) >= M_PI_2)
        return FAIL(error,
                    "no jump has " SETTING_MARK "time %.10g with " SETTING_MARK
                    "gravity %.10g and " SETTING_MARK
                    "quadratic-drag %.10g: drag stops any launch sooner; use a time below %.10g",
                    jump->time, jump->gravity, q, M_PI_2 / sqrt(jump->gravity * q));
    double w = launch_over_terminal_speed(jump);
    if (jump->gravity == 0)
        jump->gravity =
            jump->time > 0 ? pow(atan(w) / jump->time, 2) / q : q * pow(jump->velocity / w, 2);
    if (jump->velocity == 0)
        jump->velocity = w * sqrt(jump->gravity / q);
    if (jump->time == 0)
        jump->time = atan(w) / sqrt(jump->gravity * q);
    if (jump->height == 0)
        jump->height = log1p(w * w) / (2 * q);
    return true;
}

// log(cos z + w·sin z)/q with z = t·√(g·q), and cos z = 1 - 2·sin²(z/2)
static double rise(const struct jump *jump, double time) {
    double q = jump->forces.quadratic_drag;
    double z = time * sqrt(jump->gravity * q);
    double w = jump->velocity * sqrt(q / jump->gravity);
    return log1p(w * sin(z) - 2 * pow(sin(z / 2), 2)) / q;
}

// log(cosh z)/q. Past z = 20, cosh z is e^z/2 to rounding, and would go on to overflow.
static double drop(const struct jump *jump, double gravity, double time) {
    double q = jump->forces.quadratic_drag;
    double z = time * sqrt(gravity * q);
    return (z > 20 ? z - M_LN2 : log1p(2 * pow(sinh(z / 2), 2))) / q;
}

// z = acosh(e^(q·h))
static double fall_time(const struct jump *jump, double gravity, double distance) {
    double q = jump->forces.quadratic_drag;
    double x = q * distance;
    return (x + log1p(sqrt(-expm1(-2 * x)))) / sqrt(gravity * q);
}

const struct motion motion_with_quadratic_drag = {
    .complete = complete, .rise = rise, .drop = drop, .fall_time = fall_time};
