#include "bench/core/model/motion.h"

#include <math.h>

// The twelve formulas, two for each pair, all from u = g·T and u² = 2·g·h.
static bool complete(struct jump *jump, struct error *error) {
    double h = jump->height, t = jump->time, u = jump->velocity, g = jump->gravity;
    (void)error;
    if (h > 0 && t > 0) {
        jump->velocity = 2 * h / t;
        jump->gravity = 2 * h / t / t;
    } else if (h > 0 && u > 0) {
        jump->time = 2 * h / u;
        jump->gravity = u * u / (2 * h);
    } else if (h > 0) {
        jump->time = sqrt(2 * h / g);
        jump->velocity = sqrt(2 * g * h);
    } else if (t > 0 && u > 0) {
        jump->height = u * t / 2;
        jump->gravity = u / t;
    } else if (t > 0) {
        jump->height = g * t * t / 2;
        jump->velocity = g * t;
    } else {
        jump->height = u * u / (2 * g);
        jump->time = u / g;
    }
    return true;
}

static double rise(const struct jump *jump, double time) {
    return (jump->velocity - jump->gravity * time / 2) * time;
}

static double drop(const struct jump *jump, double gravity, double time) {
    (void)jump;
    return gravity * time * time / 2;
}

static double fall_time(const struct jump *jump, double gravity, double distance) {
    if (jump->cut.time > 0)
        return sqrt(2 * distance / gravity);
    // So that a plain jump lands after exactly twice its time to the apex.
    return jump->time * sqrt(jump->gravity / gravity * (distance / jump->height));
}

const struct motion motion_without_drag = {
    .complete = complete, .rise = rise, .drop = drop, .fall_time = fall_time};
