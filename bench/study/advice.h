// Measurements put into words that a programmer can act on.
#ifndef BENCH_STUDY_ADVICE_H
#define BENCH_STUDY_ADVICE_H

#include "bench/study/choose.h"

// Each line of code is NULL where there is nothing to type, and `euler` where none was measured.
struct advice {
    char *verdict, *verdict_code;
    char *euler, *euler_code;
    char *warning; // about speed caps and runs with no result, or NULL
};

struct advice advise(const struct choice *choice);
void advice_free(struct advice *advice);

// The size of a length, for a sentence: mere rounding is 0.
double percent_of_height(const struct jump *jump, double length);

// Its name, with its precision if that is not its own. The caller frees it.
char *series_name(const struct series *series);
// "u + g*dt/2" for a kick of 1/2. The caller frees it.
char *launch_formula(double correction_factor);

// "at 60 Hz", "at 9 rates from 24 to 240 Hz with 20% jitter" or "on the logged frames". The caller
// frees it.
char *describe_rates(const struct plan *plan);

#endif
