// Many runs in a few numbers.
#ifndef BENCH_RUN_SUMMARY_H
#define BENCH_RUN_SUMMARY_H

#include "bench/run/run.h"

#include <math.h>

struct bounds {
    double min_apex, max_apex;
    double min_distance; // 0 for none. A jump to the left counts as one to the right
};

#define NO_BOUNDS ((struct bounds){-HUGE_VAL, HUGE_VAL, 0})

static inline bool bounds_limit_apex(const struct bounds *bounds) {
    return isfinite(bounds->min_apex) || isfinite(bounds->max_apex);
}

static inline bool bounds_are_set(const struct bounds *bounds) {
    return bounds_limit_apex(bounds) || bounds->min_distance > 0;
}

// How far inside the bounds a run is: negative for a miss, and -inf for a run that lacks what they
// limit.
static inline double bounds_margin(const struct bounds *bounds, const struct run *run) {
    if (!run_has_apex(run))
        return -HUGE_VAL;
    double below = run->flight.apex - bounds->min_apex, above = bounds->max_apex - run->flight.apex;
    double margin = below < above ? below : above;
    if (bounds->min_distance == 0)
        return margin;
    double beyond = fabs(run_distance(run)) - bounds->min_distance;
    return isnan(beyond) ? -HUGE_VAL : fmin(margin, beyond);
}

// Starts as all zero. The apexes and errors mean something once `apexes` is above 0.
struct summary {
    uint64_t runs, misses, apexes;
    double min_apex, max_apex, error_sum;
    uint64_t distances; // counted only under a bound on them
    double min_distance, max_distance;
    double worst_error, worst_hz; // the largest in size, with its sign; the first on a tie
};

static inline void summary_add(struct summary *summary, const struct run *run,
                               const struct bounds *bounds) {
    summary->runs++;
    summary->misses += !(bounds_margin(bounds, run) >= 0);
    if (!run_has_apex(run))
        return;
    double apex = run->flight.apex, error = run_apex_error(run);
    bool first = summary->apexes++ == 0;
    if (first || apex < summary->min_apex)
        summary->min_apex = apex;
    if (first || apex > summary->max_apex)
        summary->max_apex = apex;
    if (first || fabs(error) > fabs(summary->worst_error)) {
        summary->worst_error = error;
        summary->worst_hz = run->hz;
    }
    summary->error_sum += isnan(error) ? apex : error;
    double distance = bounds->min_distance > 0 ? run_distance(run) : (double)NAN;
    if (isnan(distance))
        return;
    summary->min_distance = summary->distances ? fmin(summary->min_distance, distance) : distance;
    summary->max_distance = summary->distances++ ? fmax(summary->max_distance, distance) : distance;
}

// Errors are summed in place of apexes, since they lose fewer digits. A rule may have no target.
static inline double summary_mean_apex(const struct summary *summary, double height) {
    double mean = (isnan(height) ? 0 : height) + summary->error_sum / (double)summary->apexes;
    return fmin(fmax(mean, summary->min_apex), summary->max_apex);
}

// NaN unless every run has an apex: one without is worse than any error.
static inline double summary_worst_of_all(const struct summary *summary) {
    return summary->runs > 0 && summary->apexes == summary->runs ? summary->worst_error
                                                                 : (double)NAN;
}

#endif
