#include "bench/core/run/verdict.h"

#include "bench/core/run/target.h"

#include <float.h>

const char *const bound_names[BOUND_COUNT] = {"min-apex", "max-apex", "min-distance",
                                              "max-distance", "within"};

void bounds_set(struct bounds *bounds, enum bound bound, double limit) {
    bounds->given |= 1U << bound;
    bounds->limits[bound] = limit;
}

void bounds_set_tolerance(struct bounds *bounds, struct tolerance tolerance) {
    bounds_set(bounds, WITHIN, tolerance.value);
    bounds->within_is_share = tolerance.is_share;
}

static struct reading read_value(const struct bounds *bounds, enum bound bound,
                                 const struct run *run) {
    double limit = bounds->limits[bound];
    if (bound == WITHIN) {
        double height = target_of(run).height, error = run_apex(run) - height;
        limit = tolerance_length(
            (struct tolerance){.value = limit, .is_share = bounds->within_is_share}, height);
        return (struct reading){limit, error, limit - fabs(error)};
    }
    double value = bound == MIN_APEX || bound == MAX_APEX ? run_apex(run) : fabs(run_distance(run));
    return (struct reading){
        limit, value, bound == MIN_APEX || bound == MIN_DISTANCE ? value - limit : limit - value};
}

struct reading verdict_read(const struct bounds *bounds, enum bound bound, const struct run *run) {
    struct reading reading = read_value(bounds, bound, run);
    if (run_has_apex(run) && !run_has_landing(run)) {
        // A jump has to get above its ledge, so one that only touches it is short as well.
        double to_ledge = run->flight.apex - run->series->settings.land_at;
        reading.margin =
            fmin(reading.margin, fmin(to_ledge, -DBL_EPSILON * run->series->settings.land_at));
    }
    if (isnan(reading.margin))
        reading.margin = -HUGE_VAL;
    return reading;
}

bool verdict_passes_run(const struct bounds *bounds, const struct run *run) {
    for (enum bound bound = 0; bounds->given >> bound; bound++)
        if (bounds_have(bounds, bound) && !margin_passes(verdict_read(bounds, bound, run).margin))
            return false;
    return run_has_apex(run);
}

struct verdict verdict_start(const struct bounds *bounds) {
    return (struct verdict){.bounds = *bounds};
}

void verdict_add(struct verdict *verdict, const struct run *run) {
    bool passes = run_has_apex(run);
    for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
        if (!bounds_have(&verdict->bounds, bound))
            continue;
        struct reading reading = verdict_read(&verdict->bounds, bound, run);
        struct worst_run *worst = &verdict->worst[bound];
        passes &= margin_passes(reading.margin);
        if (verdict->runs == 0 || reading.margin < worst->reading.margin) {
            *worst = (struct worst_run){reading, *run, *run->series};
            worst->run.series = NULL;
        }
    }
    verdict->runs++;
    verdict->misses += !passes;
    if (!passes)
        verdict->highest_missed_hz = fmax(verdict->highest_missed_hz, run->hz);
}

enum bound verdict_tightest(const struct verdict *verdict) {
    enum bound tightest = (enum bound)__builtin_ctz(verdict->bounds.given);
    for (enum bound bound = tightest; bound < BOUND_COUNT; bound++)
        if (bounds_have(&verdict->bounds, bound) &&
            verdict->worst[bound].reading.margin < verdict->worst[tightest].reading.margin)
            tightest = bound;
    return tightest;
}

double verdict_margin(const struct verdict *verdict) {
    return verdict->runs > 0 ? verdict->worst[verdict_tightest(verdict)].reading.margin : -HUGE_VAL;
}
