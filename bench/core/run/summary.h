// Many runs in a few numbers.
#pragma once

#include "bench/core/run/verdict.h"

#include <math.h>

// Starts as all zero. The apexes and errors mean something once `apexes` is above 0.
struct summary {
    uint64_t runs, misses, apexes;
    double min_apex, max_apex, excess_sum;
    uint64_t distances; // counted only under a bound on them
    double min_distance, max_distance;
    double worst_error, worst_hz; // the largest in size, with its sign; the first on a tie
};

static inline void summary_add(struct summary *summary, const struct run *run,
                               const struct bounds *bounds) {
    summary->runs++;
    summary->misses += bounds->given ? !verdict_passes_run(bounds, run) : !run_has_apex(run);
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
    double height = run->series->settings.jump.height; // which a cut hop does not aim at
    summary->excess_sum += isnan(height) ? apex : apex - height;
    double distance = bounds_limit_distance(bounds) ? run_distance(run) : (double)NAN;
    if (isnan(distance))
        return;
    summary->min_distance = summary->distances ? fmin(summary->min_distance, distance) : distance;
    summary->max_distance = summary->distances++ ? fmax(summary->max_distance, distance) : distance;
}

// The excess over the height is summed, as it loses fewer digits. A rule may have no height.
static inline double summary_mean_apex(const struct summary *summary, double height) {
    double mean = (isnan(height) ? 0 : height) + summary->excess_sum / (double)summary->apexes;
    return fmin(fmax(mean, summary->min_apex), summary->max_apex);
}

// NaN unless every run has an apex: one without is worse than any error.
static inline double summary_worst_of_all(const struct summary *summary) {
    return summary->runs > 0 && summary->apexes == summary->runs ? summary->worst_error
                                                                 : (double)NAN;
}
