// Semi-implicit Euler in a plain C loop.
#include "scripts/peers/jumps.h"

static double apex_of(double u, double g, const double *step, int trial) {
    (void)trial;
    double dt = *step;
    double y = 0, v = u, apex = 0;
    do {
        v -= g * dt;
        y += v * dt;
        if (y > apex)
            apex = y;
    } while (y > 0);
    return apex;
}

int main(void) {
    return print_summaries(0, 1, apex_of);
}
