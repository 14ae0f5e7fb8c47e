// How far a loop's jump drifts, over some rates, from the one that it makes at the design rate.
#ifndef BENCH_STUDY_DRIFT_H
#define BENCH_STUDY_DRIFT_H

#include "bench/rule/edit.h"
#include "bench/run/series.h"

#define AIRTIME_TOLERANCE 0.1

// The loop under study, and its jump at the design rate.
struct subject {
    struct settings settings; // with even frames
    const struct integrator *integrator;
    enum precision precision;
    const struct rule *rule; // NULL if it has no text
    double apex, apex_time, airtime, launch;
    double tolerance; // as a share of that apex
    double work;      // spent so far, in instructions on a group of lanes
};

// Errors are shares of the design jump, the largest in size. They are NaN if a run has no apex.
struct drift {
    double apex_error, worst_hz;
    double airtime_error, airtime_hz;
    double min_apex, max_apex;
    bool keeps_design;
};

// False if it makes no jump at the design rate.
bool drift_measure_design(struct subject *subject, struct error *error);

// Steps the subject with these edits. One with no text can take only a launch. The errors at each
// rate also go to `errors`, unless that is NULL.
struct drift drift_measure(struct subject *subject, const struct edit *edits, size_t count,
                           const struct values *hz, double *errors);

// 1 at the edge of the two tolerances. It is finite, so that even wild loops can be ranked.
double drift_score(const struct subject *subject, const struct drift *drift);

static inline bool drift_holds(const struct subject *subject, const struct drift *drift) {
    return drift->keeps_design && fabs(drift->apex_error) <= subject->tolerance &&
           fabs(drift->airtime_error) <= AIRTIME_TOLERANCE;
}

// Sets the amount of the last edit, a launch, to what leaves the least error in the apex.
struct drift drift_fit_launch(struct subject *subject, struct edit *edits, size_t count,
                              const struct values *hz);

#endif
