#include "bench/base/root.h"

#include "bench/base/memory.h"

#include <float.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>
#include <math.h>
#include <stdbool.h>

#define MAX_DOUBLINGS 1100 // spans the range of a double
#define MAX_ITERATIONS 200

// Brent's method needs finite values, and an overflow still tells on which side the root is.
static double clamped(double x, void *context) {
    double value = GSL_FN_EVAL((const gsl_function *)context, x);
    return isinf(value) ? copysign(sqrt(DBL_MAX), value) : value;
}

static double refine(gsl_function *function, double low, double high) {
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    if (!solver)
        memory_exhausted();
    int status = gsl_root_fsolver_set(solver, function, low, high);
    for (int i = 0; status == GSL_SUCCESS && i < MAX_ITERATIONS; i++) {
        status = gsl_root_fsolver_iterate(solver);
        if (gsl_root_test_interval(gsl_root_fsolver_x_lower(solver),
                                   gsl_root_fsolver_x_upper(solver), 0,
                                   2 * DBL_EPSILON) == GSL_SUCCESS)
            break;
    }
    double root = status == GSL_SUCCESS ? gsl_root_fsolver_root(solver) : (double)NAN;
    gsl_root_fsolver_free(solver);
    return root;
}

double root_of_rising(double (*function)(double x, void *context), void *context, double guess) {
    gsl_function raw = {.function = function, .params = context};
    gsl_function finite = {.function = clamped, .params = &raw};
    double near = guess;
    double value = clamped(near, &raw);
    if (value == 0)
        return near;
    bool upwards = value < 0;
    for (int i = 0; i < MAX_DOUBLINGS && !isnan(value); i++) {
        double far = upwards ? 2 * near : near / 2;
        if (!isnormal(far))
            break;
        value = clamped(far, &raw);
        if (upwards ? value >= 0 : value <= 0)
            return refine(&finite, fmin(near, far), fmax(near, far));
        near = far;
    }
    return (double)NAN;
}

double root_between(double (*function)(double x, void *context), void *context, double a,
                    double b) {
    return refine(&(gsl_function){.function = function, .params = context}, fmin(a, b), fmax(a, b));
}
