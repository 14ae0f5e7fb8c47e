// The constants with which one loop, at one rate, makes the wanted jump.
#pragma once

#include "bench/core/run/series.h"

struct tuning {
    double velocity, gravity;
    double apex; // from stepping what was found
    uint32_t apex_frame;
    double arc_error; // from tune_to_arc
    double constant;  // from tune_constant
};

// To peak at exactly the height. `kept_gravity` is 0 to tune the gravity too.
bool tune_to_height(const struct series *wanted, double dt, double kept_gravity,
                    struct tuning *tuning, struct error *error);

// To follow the arc that `shipped` makes at its own rate.
bool tune_to_arc(const struct series *series, struct rate rate, const struct series *shipped,
                 struct rate shipped_rate, struct tuning *tuning, struct error *error);

// Moves one constant of a rule, until it peaks at the series' height.
bool tune_constant(const struct series *series, struct rate rate, const char *name,
                   struct tuning *tuning, struct error *error);

// The series, launched at this velocity under this gravity.
static inline struct series series_with_constants(const struct series *series, double velocity,
                                                  double gravity) {
    struct series changed = *series;
    changed.settings.jump.velocity = velocity;
    changed.settings.jump.gravity = gravity;
    return changed;
}

static inline double tune_tolerance(const struct series *series) {
    return (series->precision == F32 ? 1e-5 : 1e-9) * series->settings.jump.height;
}
