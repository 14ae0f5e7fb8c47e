// The constants come from stepping the loop itself, so the same search serves any engine or plugin.
#include "bench/advice/tune/tune.h"

#include "bench/base/root.h"

#include <math.h>

#define MAX_GRAVITY_RATIO 1e30 // to the exact one
// The two searches are nested, so where neither finds a root their tries multiply.
#define MAX_LAUNCHES_TRIED 20000
#define SCANNED_SPAN 32 // on each side of the guess
#define SCAN_STEPS 160
#define MAX_SCANNED_FRAMES 200
#define VAST_STEP 1e6 // times the rise

struct search {
    const struct series *wanted;
    struct series rising; // without fall gravity, which would lower the frame after the apex
    double dt;
    uint32_t apex_frame;
    double first_velocity, first_gravity;
    double gravity; // being tried
    bool capped;
    bool scans; // for the lowest root, where the functions do not simply rise
    unsigned launches_tried;
};

static double height_on_frame(struct search *search, double velocity, uint32_t frame) {
    search->rising.settings.jump.velocity = velocity;
    search->rising.settings.jump.gravity = search->gravity;
    return run_step_n(&search->rising, search->dt, frame, 1);
}

static double imbalance(double velocity, void *context) {
    struct search *search = context;
    if (!search->scans && ++search->launches_tried > MAX_LAUNCHES_TRIED)
        return (double)NAN;
    return height_on_frame(search, velocity, search->apex_frame + 1) -
           height_on_frame(search, velocity, search->apex_frame - 1);
}

// Under strong drag a faster launch can rise less, and doubling steps over the root. So this creeps
// up from far below.
static double lowest_root(double (*function)(double, void *), struct search *search, double guess) {
    double low = guess / SCANNED_SPAN, below = function(low, search);
    for (int i = 0; i < 2 * SCAN_STEPS; i++) {
        double high = low * pow(SCANNED_SPAN, 1.0 / SCAN_STEPS), above = function(high, search);
        if (below < 0 && above >= 0 && isfinite(above))
            return root_between(function, search, low, high);
        low = high, below = above;
    }
    return (double)NAN;
}

static double find_root(double (*function)(double, void *), struct search *search, double guess) {
    return search->scans ? lowest_root(function, search, guess)
                         : root_of_rising(function, search, guess);
}

// The launch for which the frames on either side of the apex frame are equally high.
static double balanced_launch(struct search *search) {
    return find_root(imbalance, search,
                     search->first_velocity * search->gravity / search->first_gravity);
}

static double balanced_excess(double gravity, void *context) {
    struct search *search = context;
    search->gravity = gravity;
    double velocity = balanced_launch(search);
    // Too much gravity asks for a launch that a speed cap, or a step under quadratic drag, cannot
    // carry.
    if (isnan(velocity) && gravity < MAX_GRAVITY_RATIO * search->first_gravity &&
        gravity > search->first_gravity / MAX_GRAVITY_RATIO)
        return HUGE_VAL;
    return height_on_frame(search, velocity, search->apex_frame) -
           search->wanted->settings.jump.height;
}

static struct run simulate_with(struct search *search, double velocity) {
    struct series series = series_with_constants(search->wanted, velocity, search->gravity);
    struct run run = run_once(&series, rate_from_dt(search->dt), 0, NULL);
    run.series = search->wanted;
    search->capped |= run.flight.capped;
    return run;
}

static double apex_excess(double velocity, void *context) {
    struct search *search = context;
    struct run run = simulate_with(search, velocity);
    return run_has_apex(&run) ? run_apex_error(&run) : (double)NAN;
}

static bool explain_failure(const struct search *search, double nearest_apex, struct error *error) {
    const struct series *wanted = search->wanted;
    double height = wanted->settings.jump.height, drag = wanted->settings.jump.forces.drag;
    if (search->dt > VAST_STEP * wanted->settings.jump.time)
        return FAIL(error, "one step of %g s is far longer than the whole jump; use a higher rate",
                    search->dt);
    if (search->capped)
        return FAIL(error,
                    "its speed cap held the jumps that were tried below %.7g; use smaller units",
                    height);
    if (nearest_apex > 0 && fabs(nearest_apex - height) > tune_tolerance(wanted))
        return FAIL(error, "the search for %.7g ended at %.10g, as rounding or damping can make it",
                    height, nearest_apex);
    if (forces_have_drag(&wanted->settings.jump.forces))
        return FAIL(
            error,
            "the search found no constants that peak at %.7g; drag takes much of the velocity in "
            "one step (%s = %.3g), so try a higher rate",
            height, drag > 0 ? "k*dt" : "q*u*dt",
            (drag + wanted->settings.jump.forces.quadratic_drag * wanted->settings.jump.velocity) *
                search->dt);
    return FAIL(error, "the search found no launch that rises to %.7g and lands", height);
}

static bool find_constants(struct search *search, double kept_gravity, struct tuning *tuning,
                           struct error *error) {
    const struct series *wanted = search->wanted;
    double velocity = wanted->settings.jump.velocity;
    if (kept_gravity > 0) {
        search->gravity = kept_gravity;
    } else {
        search->gravity =
            series_round(wanted, find_root(balanced_excess, search, search->first_gravity));
        velocity = balanced_launch(search);
    }
    if (!search->scans || !(fabs(apex_excess(velocity, search)) <= tune_tolerance(wanted)))
        velocity = find_root(apex_excess, search, velocity);
    velocity = series_round(wanted, velocity);
    if (isnan(velocity))
        return explain_failure(search, (double)NAN, error);
    struct run run = simulate_with(search, velocity);
    if (run.status != OK || !(fabs(run_apex_error(&run)) <= tune_tolerance(wanted)) ||
        (kept_gravity == 0 && run.flight.apex_frame != search->apex_frame))
        return explain_failure(search, run.status == OK ? run.flight.apex : (double)NAN, error);
    *tuning = (struct tuning){.velocity = velocity,
                              .gravity = search->gravity,
                              .apex = run.flight.apex,
                              .apex_frame = run.flight.apex_frame};
    return true;
}

bool tune_to_height(const struct series *wanted, double dt, double kept_gravity,
                    struct tuning *tuning, struct error *error) {
    if (wanted->unsupported_reason)
        return FAIL(error, "unsupported: it has no %s", wanted->unsupported_reason);
    const struct jump *jump = &wanted->settings.jump;
    // The apex is at least one step away, so after a vast step the search starts from a slower
    // jump.
    double pace = dt > VAST_STEP * jump->time ? jump->time / dt : 1;
    struct search search = {.wanted = wanted,
                            .rising = *wanted,
                            .dt = dt,
                            .first_velocity = jump->velocity * pace,
                            .first_gravity = jump->gravity * pace * pace,
                            .apex_frame = (uint32_t)fmax(1, round(jump->time / dt)),
                            .gravity = jump->gravity};
    search.rising.settings.jump.forces.fall_gravity = 1;
    search.rising.settings.jump.forces.max_fall = 0;
    // This shows a cap even if the search fails before a flight.
    if (simulate_with(&search, jump->velocity).status == FAILED)
        return FAIL(error, "its step fails at this rate");

    if (find_constants(&search, kept_gravity, tuning, error))
        return true;
    search.scans = forces_have_drag(&jump->forces) && search.apex_frame <= MAX_SCANNED_FRAMES;
    return search.scans && find_constants(&search, kept_gravity, tuning, &(struct error){0});
}
