// Measures each integrator and correction of a plan, and ranks them for one jump.
#ifndef BENCH_STUDY_CHOOSE_H
#define BENCH_STUDY_CHOOSE_H

#include "bench/run/plan.h"
#include "bench/run/summary.h"
#include "bench/study/tolerance.h"

#define CHOICE_JITTER 0.2

// Errors are the largest in size, with their sign. They are NaN if any run has no apex.
struct candidate {
    struct series series;
    struct summary summary;
    double worst_error, sampling_error, jitter_error;
    double arc_error, airtime_error;
    double evaluations;
    uint64_t jittered_runs;
    uint64_t unstable_runs; // that diverged or never rose
    double tolerance;       // as a length
    bool meets, capped;
};

struct question {
    const struct plan *plan; // checked, with one variant
    struct tolerance tolerance;
    uint32_t jitter_trials;
    bool picks_corrections; // the plan has `none` alone, and wants those that could help as well
};

struct choice {
    struct candidate *items; // the best first
    size_t count, capacity;
    struct question question;
    double jitter; // of `jitter_error`
};

// The plan must outlive the choice. Free `items` afterwards.
struct choice choose_among(struct question question);

// The plan with that candidate alone.
struct plan choose_plan_of(const struct choice *choice, const struct series *series);

#endif
