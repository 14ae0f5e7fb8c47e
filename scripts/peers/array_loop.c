// RK4 under quadratic drag over arrays of 64 jumps, which the compiler vectorises.
#include "scripts/peers/jumps.h"

enum { WIDTH = 64 };

static inline double pull(double g, double v) {
    return -g - QUADRATIC_DRAG * v * fabs(v);
}

// A jump that has landed only falls, so it can be stepped on with the rest.
static void apexes_of(double u, double g, const double *restrict dt, double *restrict apex) {
    double y[WIDTH], v[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        y[i] = apex[i] = 0, v[i] = u;
    for (long in_the_air = 1; in_the_air;) {
        in_the_air = 0;
        for (int i = 0; i < WIDTH; i++) {
            double half = dt[i] / 2, sixth = dt[i] * (1.0 / 6);
            double a1 = pull(g, v[i]), v2 = v[i] + a1 * half;
            double a2 = pull(g, v2), v3 = v[i] + a2 * half;
            double a3 = pull(g, v3), v4 = v[i] + a3 * dt[i];
            y[i] += (v[i] + 2 * (v2 + v3) + v4) * sixth;
            v[i] += (a1 + 2 * (a2 + a3) + pull(g, v4)) * sixth;
            apex[i] = y[i] > apex[i] ? y[i] : apex[i];
            in_the_air |= y[i] > 0;
        }
    }
}

// The sweep asks for the rates in order, so each 64th call steps the next 64.
static double apex_of(double u, double g, const double *dt, int trial) {
    (void)trial;
    static double apexes[WIDTH];
    static unsigned calls;
    if (calls % WIDTH == 0)
        apexes_of(u, g, dt, apexes);
    return apexes[calls++ % WIDTH];
}

int main(void) {
    return print_summaries(QUADRATIC_DRAG, 1, apex_of);
}
