// What follows from a finished run. Anything that does not apply is NaN.
#pragma once

#include "bench/core/run/run.h"

// From the frames that were stepped.
struct measurement {
    double apex_time, integration_error;
};

// From the law alone.
struct prediction {
    double first_order_error, closed_form_error;
};

// For a run that has an apex.
struct measurement outcome_measure(const struct run *run);

// What even frames on the exact arc would lose, at this run's times, as none falls on the apex.
double outcome_sampling_loss(const struct run *run);

// Against the exact jump.
double outcome_airtime_error(const struct run *run);
struct prediction outcome_predict(const struct run *run);
