// Semi-implicit Euler in a plain C loop, on the frames of --jitter 0.2 with the first seed.
#include "scripts/peers/jumps.h"

#include <stdint.h>

#define JITTER 0.2
#define GOLDEN_RATIO_64 0x9e3779b97f4a7c15U

// SplitMix64.
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static double apex_of(double u, double g, const double *step, int trial) {
    uint64_t state = scramble(scramble(GOLDEN_RATIO_64) + (uint64_t)trial);
    double y = 0, v = u, apex = 0;
    do {
        double noise = (double)(int64_t)(scramble(state += GOLDEN_RATIO_64) >> 11) * 0x1p-53;
        double dt = *step * (1 + JITTER * (2 * noise - 1));
        v -= g * dt;
        y += v * dt;
        if (y > apex)
            apex = y;
    } while (y > 0);
    return apex;
}

int main(void) {
    return print_summaries(0, 64, apex_of);
}
