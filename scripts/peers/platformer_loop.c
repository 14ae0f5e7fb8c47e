// Semi-implicit Euler in a plain C loop, with a heavier fall, a hang, a top speed and a cut.
#include "scripts/peers/jumps.h"

#define FALL_GRAVITY 2
#define HANG 2
#define HANG_GRAVITY 0.5
#define MAX_FALL 18
#define CUT 0.5
#define HOLD 0.2

// The launch and gravity that reach the same height in the same time, with the hang.
static void allow_for_hang(double *u, double *g) {
    double time = *u / *g, extra = 1 / HANG_GRAVITY - 1;
    *u = (*u + sqrt(*u * *u + 4 * extra * HANG * (*u - HANG))) / 2;
    *g = (*u + extra * HANG) / time;
}

static double apex_of(double u, double g, const double *step, int trial) {
    (void)trial;
    allow_for_hang(&u, &g);
    double dt = *step, y = 0, v = u, apex = 0;
    long frame = 0, release = (long)fmax(1, ceil((HOLD - 1e-9) / dt));
    do {
        if (frame++ == release && v > 0)
            v *= CUT;
        double pull = v < 0 ? g * FALL_GRAVITY : g;
        if (fabs(v) < HANG)
            pull *= HANG_GRAVITY;
        v -= pull * dt;
        if (v < -MAX_FALL)
            v = -MAX_FALL;
        y += v * dt;
        if (y > apex)
            apex = y;
    } while (y > 0);
    return apex;
}

int main(void) {
    return print_summaries(0, 1, apex_of);
}
