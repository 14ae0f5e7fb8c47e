// Root finding, on GSL's Brent solver.
#pragma once

// The x > 0 at which a rising function crosses zero, searching outwards from `guess`.
// NaN if it never does.
double root_of_rising(double (*function)(double x, void *context), void *context, double guess);

// The zero between two points at which it has opposite signs. NaN if it cannot be found.
double root_between(double (*function)(double x, void *context), void *context, double a, double b);
