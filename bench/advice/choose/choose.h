// Measures each integrator and correction of a plan, and ranks them for one jump.
#pragma once

#include "bench/core/run/plan.h"
#include "bench/core/run/summary.h"
#include "bench/core/run/verdict.h"
#include "bench/core/study/requirement.h"

#define CHOICE_JITTER 0.2

// One loop, as measured on the jump that it fits worst. Its errors are the largest in size, with
// their sign, and are NaN if any run has no apex.
struct candidate {
    const struct requirement *requirement;
    struct series series;
    struct verdict verdict;
    double worst_error, worst_hz;
    double height; // that the worst run should have reached
    double sampling_error, jitter_error;
    double arc_error, airtime_error;
    double evaluations, arithmetic;
    uint64_t jittered_runs;
    uint64_t unstable_runs;   // that diverged or never rose
    double tolerance;         // as a length
    bool meets;               // every bound of every jump
    bool has_several_heights; // as short hops have
    bool capped;
    bool makes_own_jump; // which no step makes the one that was asked for
    bool is_ranked;      // it makes the same jump as the best, and so has a row
};

struct question {
    struct requirements requirements; // whose plans all have the same loops
    struct tolerance tolerance;       // for the arc, even where it is no bound
    uint32_t jitter_trials;
    bool picks_corrections; // the plans have `none` alone, and want those that could help as well
};

struct choice {
    struct candidate *items; // the best first
    size_t count, capacity;
    struct question question;
    double jitter; // of `jitter_error`
};

// The requirements must outlive the choice. Free `items` afterwards.
struct choice choose_among(struct question question, struct progress progress);
// The plan of the candidate's jump, with its loop alone.
struct plan candidate_plan(const struct candidate *candidate);
// The errors and the verdict alone, of a plan with one loop.
struct candidate candidate_of_plan(const struct plan *plan, const struct bounds *bounds);

// Whether the tolerance is all that it is held to.
static inline bool candidate_has_only_tolerance(const struct candidate *candidate) {
    return candidate->verdict.bounds.given == 1U << WITHIN;
}
