// A platformer's jump. Gravity is constant between the speeds at which it changes, so each piece is
// a parabola. docs/maths.md derives the formulas.
#include "bench/core/model/motion.h"

#include <math.h>

// With s = min(u, V), the hang takes s/(M·g) in place of s/g. So with k = 1/M - 1:
//     T = (u + k·s)/g        h = (u² + k·s²)/(2g)
static double launch_of(const struct jump *jump) {
    double h = jump->height, t = jump->time, g = jump->gravity;
    double hang = jump->forces.hang, share = jump->forces.hang_gravity, k = 1 / share - 1;
    if (jump->velocity > 0)
        return jump->velocity;
    if (g > 0 && t > 0)
        return g * t * share <= hang ? g * t * share : g * t - k * hang;
    if (g > 0)
        return sqrt(2 * g * h * share <= hang * hang ? 2 * g * h * share
                                                     : 2 * g * h - k * hang * hang);
    double plain = 2 * h / t;
    return plain <= hang ? plain
                         : (plain + sqrt(plain * plain + 4 * k * hang * (plain - hang))) / 2;
}

static bool complete(struct jump *jump, struct error *error) {
    (void)error;
    double u = launch_of(jump), s = fmin(u, jump->forces.hang),
           k = 1 / jump->forces.hang_gravity - 1;
    double gravity_time = u + k * s, gravity_height = (u * u + k * s * s) / 2;
    jump->velocity = u;
    if (jump->gravity == 0)
        jump->gravity = jump->time > 0 ? gravity_time / jump->time : gravity_height / jump->height;
    if (jump->time == 0)
        jump->time = gravity_time / jump->gravity;
    if (jump->height == 0)
        jump->height = gravity_height / jump->gravity;
    return true;
}

static double rise(const struct jump *jump, double time) {
    double u = jump->velocity, g = jump->gravity;
    double before_hang = fmin(time, fmax(0, u - jump->forces.hang) / g),
           hanging = time - before_hang;
    return (u - g * before_hang / 2) * before_hang +
           (u - g * before_hang - g * jump->forces.hang_gravity * hanging / 2) * hanging;
}

// The way down: the hang, then full gravity, then the top speed.
enum { FALL_PIECES = 3 };

struct piece {
    double speed, gravity; // as it starts
    double time;           // that it lasts
};

static struct piece fall_piece(const struct forces *forces, double gravity, int number) {
    double top = forces->max_fall > 0 ? forces->max_fall : HUGE_VAL, hang = fmin(forces->hang, top);
    if (number == 0)
        return (struct piece){0, gravity * forces->hang_gravity,
                              hang / (gravity * forces->hang_gravity)};
    if (number == 1)
        return (struct piece){hang, gravity, (top - hang) / gravity};
    return (struct piece){top, 0, HUGE_VAL};
}

static double drop(const struct jump *jump, double gravity, double time) {
    double distance = 0;
    for (int number = 0; number < FALL_PIECES && time > 0; number++) {
        struct piece piece = fall_piece(&jump->forces, gravity, number);
        double spent = fmin(time, piece.time);
        distance += (piece.speed + piece.gravity * spent / 2) * spent;
        time -= spent;
    }
    return distance;
}

static double fall_time(const struct jump *jump, double gravity, double distance) {
    double time = 0;
    for (int number = 0; number < FALL_PIECES; number++) {
        struct piece piece = fall_piece(&jump->forces, gravity, number);
        double last_speed = sqrt(piece.speed * piece.speed + 2 * piece.gravity * distance);
        double needed = 2 * distance / (piece.speed + last_speed);
        if (needed <= piece.time)
            return time + needed;
        time += piece.time;
        distance -= (piece.speed + piece.gravity * piece.time / 2) * piece.time;
    }
    return time;
}

const struct motion motion_in_pieces = {
    .complete = complete, .rise = rise, .drop = drop, .fall_time = fall_time};
