// Draws a jittered frame for every lane of a vector at once, with the bits that schedule.h gives
// one by one.
#pragma once

#include "bench/core/model/schedule.h"
#include "integrators/number.h"

#include <string.h>

#if VECTOR_BYTES
// Frames are drawn in doubles whatever the precision, so a vector of floats takes two of these.
typedef uint64_t noise_bits __attribute__((vector_size(VECTOR_BYTES)));
typedef double noise_real __attribute__((vector_size(VECTOR_BYTES)));
enum { NOISE_LANES = VECTOR_BYTES / sizeof(double), NOISE_PARTS = LANES / NOISE_LANES };

struct jitter_source {
    noise_bits keys[NOISE_PARTS];
    noise_real nominal[NOISE_PARTS];
    const double *drawn; // the first lane's swing on frame 0, if each lane's is drawn already
};

// Of a number under 2^53. Before AVX-512 no instruction does this, so each half becomes the low
// bits of a double.
ALWAYS_INLINE noise_real noise_to_real(noise_bits bits) {
#ifdef __AVX512DQ__
    typedef int64_t signed_bits __attribute__((vector_size(VECTOR_BYTES)));
    return __builtin_convertvector((signed_bits)bits, noise_real);
#else
    noise_real high = (noise_real)(bits >> 32 | 0x4530000000000000U),
               low = (noise_real)((bits & UINT32_MAX) | 0x4330000000000000U);
    return (high - (0x1p84 + 0x1p52)) + low;
#endif
}

ALWAYS_INLINE noise_real draw_swing(noise_bits keys, uint64_t frame) {
    noise_bits bits = keys + (frame + 1) * GOLDEN_RATIO_64;
    SCRAMBLE(bits);
    // Twice the noise, less 1, is exact however it is rounded.
    return noise_to_real(bits >> 11) * 0x1p-52 - 1;
}

// `drawn` has the lanes' swings on this frame, or is NULL.
ALWAYS_INLINE real jitter_frame(const struct jitter_source *source, double jitter, uint64_t frame,
                                const double *drawn) {
    typedef scalar part_real __attribute__((vector_size(NOISE_LANES * sizeof(scalar))));
    union {
        real whole;
        part_real parts[NOISE_PARTS];
    } steps;
    for (int part = 0; part < NOISE_PARTS; part++) {
        noise_real swing;
        if (drawn)
            memcpy(&swing, drawn + (size_t)part * NOISE_LANES, sizeof swing);
        else
            swing = draw_swing(source->keys[part], frame);
        steps.parts[part] =
            __builtin_convertvector(source->nominal[part] * (1 + jitter * swing), part_real);
    }
    return steps.whole;
}
#endif
