// The order of convergence as observed: the slope of log error against log dt.
#pragma once

#include "bench/core/run/run.h"

// Most methods are exact without drag, so convergence is measured under this much by default.
#define ORDER_DRAG 1

struct order_fit {
    double order; // NaN if there is none, and `why_not` says why
    const char *why_not;
};

// The height error on the frame nearest the exact apex. Unlike the apex error, it holds no
// sampling error. NaN if the step fails or is unstable. For a loop with its own constants, it is
// the gap to a run at half the step.
double order_position_error(const struct series *series, double dt);

double order_rounding_floor(const struct series *series, double dt);
// Steps that divide the time to the apex, from coarse to fine, short enough for the drag.
void order_add_steps(struct values *steps, const struct series *series);

struct order_fit order_fit(const struct series *series, const struct values *steps);
