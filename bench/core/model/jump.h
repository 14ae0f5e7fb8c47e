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
    double hang;           // the speed below which gravity is multiplied again; 0 for no hang
    double hang_gravity;   // by this
    double max_fall;       // the top speed on the way down; 0 for none
};

#define USUAL_HANG_GRAVITY 0.5
#define PLAIN_GRAVITY ((struct forces){.fall_gravity = 1, .hang_gravity = USUAL_HANG_GRAVITY})

// Whether gravity changes at other speeds than 0.
static inline bool forces_have_pieces(const struct forces *forces) {
    return forces->hang > 0 || forces->max_fall > 0;
}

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

    // Of a hop that was cut short: its height, time and airtime are then the hop's own.
    struct cut {
        double time;             // 0 if it was not cut
        double height, velocity; // from which it rises on
    } cut;
};

// Completes any two metrics, and checks further ones against them.
bool jump_solve(struct jump *jump, struct error *error);
// How many of the first four it has, before it is solved.
int jump_metric_count(const struct jump *jump);

// The same jump, with its velocity multiplied by `share` at that time, if it is still rising then.
struct jump jump_cut(const struct jump *jump, double time, double share);

// The height `time` seconds after the launch; negative after the landing.
double jump_height_at(const struct jump *jump, double time);
// When it falls through `height`. NaN if it never gets above that.
double jump_landing_time(const struct jump *jump, double height);
