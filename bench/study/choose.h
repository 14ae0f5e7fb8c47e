// Measures each integrator and correction of a plan, and ranks them for one jump.
#ifndef BENCH_STUDY_CHOOSE_H
#define BENCH_STUDY_CHOOSE_H

#include "bench/run/plan.h"

#define CHOICE_JITTER 0.2

// Errors are the largest in size, with their sign. They are NaN if any run has no apex.
struct candidate {
    struct series series;
    double worst_error, worst_hz;
    double sampling_error, integration_error;
    double jitter_error;
    double evaluations, ns_per_step;
    bool meets, capped;
};

struct choice {
    struct candidate *candidates; // the best first
    size_t count;
    double tolerance;
    const struct plan *plan;
};

// The plan has one jump, and must outlive the choice. Free `candidates` afterwards.
struct choice choose(const struct plan *plan, double tolerance, uint32_t jitter_trials);

#endif
