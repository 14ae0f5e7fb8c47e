#include "bench/core/model/jump.h"

#include "bench/core/model/motion.h"

#include <float.h>
#include <math.h>

#define AGREEMENT 1e-6
// Less drag than this changes no digit of any allowed jump, and would underflow in the formulas.
#define NEGLIGIBLE_DRAG 1e-150

static const char *const metric_names[] = {"height", "time", "velocity", "gravity"};

static const struct motion *motion_under(const struct forces *forces) {
    if (forces->drag > NEGLIGIBLE_DRAG)
        return &motion_with_linear_drag;
    if (forces->quadratic_drag > NEGLIGIBLE_DRAG)
        return &motion_with_quadratic_drag;
    return forces_have_pieces(forces) ? &motion_in_pieces : &motion_without_drag;
}

static bool agrees(double given, double expected) {
    return fabs(given - expected) <= AGREEMENT * expected;
}

// The four metrics as magnitudes, with the time taken from distance and speed where both are given.
static bool read_magnitudes(double wanted[4], const double value[METRIC_COUNT],
                            struct error *error) {
    if (value[VELOCITY] < 0 && value[GRAVITY] < 0)
        return FAIL(error,
                    SETTING_MARK "velocity %.10g and " SETTING_MARK
                                 "gravity %.10g are both negative, which is a fall; give them "
                                 "opposite signs, or both positive",
                    value[VELOCITY], value[GRAVITY]);
    for (int metric = HEIGHT; metric <= GRAVITY; metric++)
        wanted[metric] = fabs(value[metric]);
    if (value[APEX_DISTANCE] == 0 || value[SPEED] == 0)
        return true;
    double time = value[APEX_DISTANCE] / value[SPEED];
    if (wanted[TIME] == 0)
        wanted[TIME] = time;
    else if (!agrees(wanted[TIME], time))
        return FAIL(error,
                    SETTING_MARK "time %.10g conflicts with " SETTING_MARK
                                 "apex-distance and " SETTING_MARK
                                 "speed, which give %.10g; use that value or leave one out",
                    wanted[TIME], time);
    return true;
}

static bool check_solution(double *const solved[4], const double wanted[4], const int pair[2],
                           struct error *error) {
    for (int metric = HEIGHT; metric <= GRAVITY; metric++) {
        if (!(*solved[metric] >= SMALLEST_METRIC && *solved[metric] <= LARGEST_METRIC))
            return FAIL(
                error,
                SETTING_MARK
                "%s %.10g and " SETTING_MARK
                "%s %.10g, under these forces, need a %s outside %g to %g; use milder values",
                metric_names[pair[0]], wanted[pair[0]], metric_names[pair[1]], wanted[pair[1]],
                metric_names[metric], SMALLEST_METRIC, LARGEST_METRIC);
        if (wanted[metric] > 0 && !agrees(wanted[metric], *solved[metric]))
            return FAIL(error,
                        SETTING_MARK "%s %.10g conflicts with " SETTING_MARK
                                     "%s %.10g and " SETTING_MARK
                                     "%s %.10g, which give %.10g; use that value or leave one out",
                        metric_names[metric], wanted[metric], metric_names[pair[0]],
                        wanted[pair[0]], metric_names[pair[1]], wanted[pair[1]], *solved[metric]);
    }
    return true;
}

static void add_lateral_motion(struct jump *jump, double distance, double speed) {
    jump->apex_distance = jump->speed = (double)NAN;
    if (distance > 0 || speed > 0) {
        jump->apex_distance = distance > 0 ? distance : speed * jump->time;
        jump->speed = speed > 0 ? speed : distance / jump->time;
    }
}

int jump_metric_count(const struct jump *jump) {
    return (jump->height != 0) +
           (jump->time != 0 || (jump->apex_distance != 0 && jump->speed != 0)) +
           (jump->velocity != 0) + (jump->gravity != 0);
}

bool jump_solve(struct jump *jump, struct error *error) {
    const double given[METRIC_COUNT] = {jump->height,  jump->time,          jump->velocity,
                                        jump->gravity, jump->apex_distance, jump->speed};
    const struct forces *forces = &jump->forces;
    double wanted[4];
    if (!read_magnitudes(wanted, given, error))
        return false;
    if (forces_have_drag(forces) && forces_have_pieces(forces))
        return FAIL(error,
                    SETTING_MARK
                    "%s cannot go with drag, as no exact jump is worked out for the two "
                    "together; leave one out, or write the jump as a rule",
                    forces->hang > 0 ? "hang" : "max-fall");

    jump->height = jump->time = jump->velocity = jump->gravity = jump->given = 0;
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        jump->given |= (unsigned)(given[metric] != 0) << metric;
    double *const solved[4] = {&jump->height, &jump->time, &jump->velocity, &jump->gravity};
    int pair[2];
    int known = 0;
    for (int metric = HEIGHT; metric <= GRAVITY && known < 2; metric++) {
        if (wanted[metric] > 0) {
            *solved[metric] = wanted[metric];
            pair[known++] = metric;
        }
    }
    if (known < 2)
        return FAIL(error,
                    "a jump needs two of " SETTING_MARK "height, " SETTING_MARK
                    "time (or " SETTING_MARK "apex-distance with " SETTING_MARK
                    "speed), " SETTING_MARK "velocity and " SETTING_MARK
                    "gravity, but %s%s was given",
                    known ? "only " SETTING_MARK : "none", known ? metric_names[pair[0]] : "");

    const struct motion *motion = motion_under(forces);
    if (!motion->complete(jump, error) || !check_solution(solved, wanted, pair, error))
        return false;
    jump->airtime = jump_landing_time(jump, 0);
    if (!isfinite(jump->airtime))
        return FAIL(error,
                    "this jump never lands with " SETTING_MARK
                    "fall-gravity %.10g; use a larger one",
                    forces->fall_gravity);
    add_lateral_motion(jump, given[APEX_DISTANCE], given[SPEED]);
    return true;
}

// Any part of the way up that ends at the apex is a whole rise too, under the same gravity.
static struct jump rise_from(const struct jump *jump, struct jump known) {
    struct error none;
    known.gravity = jump->gravity;
    known.forces = jump->forces;
    if (known.time > 0 || known.velocity > 0)
        motion_under(&known.forces)->complete(&known, &none);
    return known;
}

struct jump jump_cut(const struct jump *jump, double time, double share) {
    struct jump hop = *jump;
    if (!(time < jump->time) || share == 1)
        return hop;
    double velocity = rise_from(jump, (struct jump){.time = jump->time - time}).velocity;
    hop.cut = (struct cut){fmax(time, DBL_MIN), jump_height_at(jump, time), share * velocity};

    struct jump rest = rise_from(jump, (struct jump){.velocity = hop.cut.velocity});
    hop.height = hop.cut.height + rest.height;
    hop.time = time + rest.time;
    hop.airtime = hop.height > 0 ? jump_landing_time(&hop, 0) : 0;
    return hop;
}

double jump_landing_time(const struct jump *jump, double height) {
    if (!(height < jump->height))
        return (double)NAN;
    return jump->time +
           motion_under(&jump->forces)
               ->fall_time(jump, jump->gravity * jump->forces.fall_gravity, jump->height - height);
}

double jump_height_at(const struct jump *jump, double time) {
    const struct motion *motion = motion_under(&jump->forces);
    if (jump->cut.time > 0 && time > jump->cut.time && time < jump->time) {
        struct jump rest = rise_from(jump, (struct jump){.velocity = jump->cut.velocity});
        return jump->cut.height + motion->rise(&rest, time - jump->cut.time);
    }
    if (time < jump->time)
        return motion->rise(jump, time);
    return jump->height -
           motion->drop(jump, jump->gravity * jump->forces.fall_gravity, time - jump->time);
}
