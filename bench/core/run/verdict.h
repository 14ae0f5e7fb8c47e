// Whether a run meets its bounds, and by what margin. Every command decides that here.
#pragma once

#include "bench/core/run/run.h"

// An allowed error in the apex.
struct tolerance {
    double value;
    bool is_share; // of the height; or else a length
    bool is_given; // by the user, who is then held to it even where no line is at fault
};

static inline double tolerance_length(struct tolerance tolerance, double height) {
    return tolerance.is_share ? tolerance.value * height : tolerance.value;
}

enum bound { MIN_APEX, MAX_APEX, MIN_DISTANCE, MAX_DISTANCE, WITHIN, BOUND_COUNT };
extern const char *const bound_names[BOUND_COUNT];

// All zero is no bound. A jump to the left counts as one to the right.
struct bounds {
    unsigned given; // bit n is set for bound n
    double limits[BOUND_COUNT];
    bool within_is_share;
};
#define NO_BOUNDS ((struct bounds){0})

static inline bool bounds_have(const struct bounds *bounds, enum bound bound) {
    return bounds->given >> bound & 1;
}

static inline bool bounds_limit_apex(const struct bounds *bounds) {
    return bounds_have(bounds, MIN_APEX) || bounds_have(bounds, MAX_APEX);
}

static inline bool bounds_limit_distance(const struct bounds *bounds) {
    return bounds_have(bounds, MIN_DISTANCE) || bounds_have(bounds, MAX_DISTANCE);
}

void bounds_set(struct bounds *bounds, enum bound bound, double limit);
void bounds_set_tolerance(struct bounds *bounds, struct tolerance tolerance);

// A margin is how far inside its bound a value lies. NaN, for a value that is missing, fails.
static inline bool margin_passes(double margin) {
    return margin >= 0;
}

static inline bool error_is_within(double error, double allowed) {
    return margin_passes(allowed - fabs(error));
}

// One run against one bound, in lengths.
struct reading {
    double limit;
    double value;  // the apex, the distance or the apex's error; NaN if the run has none
    double margin; // for a run that is short of its ledge, to the ledge; -inf if it has no result
};
struct reading verdict_read(const struct bounds *bounds, enum bound bound, const struct run *run);
// With no bounds, any run that has an apex passes.
bool verdict_passes_run(const struct bounds *bounds, const struct run *run);

// Many runs against their bounds.
struct verdict {
    struct bounds bounds;
    uint64_t runs, misses;
    double highest_missed_hz;
    // For each bound, the run with the least margin.
    struct worst_run {
        struct reading reading;
        struct run run; // with no series, so that a verdict can be copied
        struct series series;
    } worst[BOUND_COUNT];
};

struct verdict verdict_start(const struct bounds *bounds);
void verdict_add(struct verdict *verdict, const struct run *run);
// The bound with the least margin, of a verdict that has runs and bounds.
enum bound verdict_tightest(const struct verdict *verdict);
// -inf if it has no runs.
double verdict_margin(const struct verdict *verdict);

static inline bool verdict_passes(const struct verdict *verdict) {
    return verdict->runs > 0 && verdict->misses == 0;
}

static inline bool verdict_passes_bound(const struct verdict *verdict, enum bound bound) {
    return verdict->runs > 0 && margin_passes(verdict->worst[bound].reading.margin);
}
