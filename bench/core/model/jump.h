// The exact, continuous jump that every run is compared with.
#pragma once

#include "bench/base/error.h"

// Within this range no square or product of two metrics leaves the range of a double.
#define SMALLEST_METRIC 1e-100
#define LARGEST_METRIC 1e100

struct forces {
    double drag;           // k in -k·v
    double quadratic_drag; // q in -q·v·|v|
    double fall_gravity;   // multiplies gravity on the way down
};

#define PLAIN_GRAVITY ((struct forces){.fall_gravity = 1})

static inline bool forces_have_drag(const struct forces *forces) {
    return forces->drag > 0 || forces->quadratic_drag > 0;
}

// The first four describe the jump; distance and speed together stand for the time.
enum metric { HEIGHT, TIME, VELOCITY, GRAVITY, APEX_DISTANCE, SPEED, METRIC_COUNT };

// Until it is solved, a metric is 0 unless it was given, and may carry an engine's sign.
struct jump {
    double height, time, velocity, gravity; // all positive
    double apex_distance, speed;            // NaN without a lateral motion
    double airtime;
    struct forces forces;
    unsigned given; // once solved: bit n is set if metric n was
};

// Completes any two metrics, and checks further ones against them.
bool jump_solve(struct jump *jump, struct error *error);
// How many of the first four it has, before it is solved.
int jump_metric_count(const struct jump *jump);

// The height `time` seconds after the launch; negative after the landing.
double jump_height_at(const struct jump *jump, double time);
// When it falls through `height`. NaN if it never gets above that.
double jump_landing_time(const struct jump *jump, double height);
