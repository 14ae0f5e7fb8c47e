// RK4 under quadratic drag with GSL's odeiv2, which takes two half steps a frame.
#include "scripts/peers/jumps.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

static gsl_odeiv2_step *stepper;

static int forces(double time, const double body[], double rates[], void *gravity) {
    (void)time;
    rates[0] = body[1];
    rates[1] = -*(const double *)gravity - QUADRATIC_DRAG * body[1] * fabs(body[1]);
    return GSL_SUCCESS;
}

static double apex_of(double u, double g, const double *step, int trial) {
    (void)trial;
    double dt = *step;
    gsl_odeiv2_system system = {.function = forces, .dimension = 2, .params = &g};
    double body[2] = {0, u}, error[2], apex = 0;
    do {
        gsl_odeiv2_step_apply(stepper, 0, dt, body, error, NULL, NULL, &system);
        if (body[0] > apex)
            apex = body[0];
    } while (body[0] > 0);
    return apex;
}

int main(void) {
    stepper = gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk4, 2);
    return print_summaries(QUADRATIC_DRAG, 1, apex_of);
}
