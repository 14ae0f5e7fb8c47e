// Root finding for the positive quantities of a jump, on GSL's Brent solver.
#ifndef BENCH_BASE_ROOT_H
#define BENCH_BASE_ROOT_H

// The x > 0 at which a rising function crosses zero, searching outwards from `guess`.
// NaN if it never does.
double root_of_rising(double (*function)(double x, void *context), void *context, double guess);

#endif
