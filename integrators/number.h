// The number type that a step is written against. One source compiles to each of:
//
//   SINGLE_PRECISION   0 for double, 1 for float
//   VECTOR_BYTES       0 for a plain scalar, or the width of a vector with a jump in each lane
//
// Write constants as integers (`dt / 2`): they take the type of the other operand in every build.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SINGLE_PRECISION
#define SINGLE_PRECISION 0
#endif
#ifndef VECTOR_BYTES
#define VECTOR_BYTES 0
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if SINGLE_PRECISION
typedef float scalar;
typedef int32_t scalar_bits;
#define MAGNITUDE_BITS INT32_MAX
#else
typedef double scalar;
typedef int64_t scalar_bits;
#define MAGNITUDE_BITS INT64_MAX
#endif

// A `mask` lane is all ones for true, so subtracting masks counts them.
#if VECTOR_BYTES

#ifdef __AVX2__
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h> // twenty times quicker to compile
#endif

typedef scalar real __attribute__((vector_size(VECTOR_BYTES)));
typedef scalar_bits mask __attribute__((vector_size(VECTOR_BYTES)));
#define LANES ((int)(VECTOR_BYTES / sizeof(scalar)))
#define LANE(vector, lane) ((vector)[lane])

#define WHERE(comparison) ((mask)(comparison))

ALWAYS_INLINE mask pick_count(mask condition, mask yes, mask no) {
#if VECTOR_BYTES == 32 && defined(__AVX2__)
    return (mask)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)condition);
#else
    return (condition & yes) | (~condition & no);
#endif
}

ALWAYS_INLINE real pick(mask condition, real yes, real no) {
    return (real)pick_count(condition, (mask)yes, (mask)no);
}

ALWAYS_INLINE real magnitude(real x) {
    return (real)((mask)x & MAGNITUDE_BITS);
}

// Bit n is set where lane n is true.
ALWAYS_INLINE unsigned true_lanes(mask condition) {
#if VECTOR_BYTES == 64 && defined(__AVX512DQ__)
    return SINGLE_PRECISION ? _mm512_movepi32_mask((__m512i)condition)
                            : _mm512_movepi64_mask((__m512i)condition);
#elif VECTOR_BYTES == 32 && defined(__AVX2__)
    return (unsigned)(SINGLE_PRECISION ? _mm256_movemask_ps((__m256)condition)
                                       : _mm256_movemask_pd((__m256d)condition));
#elif VECTOR_BYTES == 16 && defined(__SSE2__)
    return (unsigned)(SINGLE_PRECISION ? _mm_movemask_ps((__m128)condition)
                                       : _mm_movemask_pd((__m128d)condition));
#else
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)(condition[lane] & 1) << lane;
    return bits;
#endif
}

#else

typedef scalar real;
typedef scalar_bits mask;
#define LANES 1
#define LANE(value, lane) ((&(value))[lane])

#define WHERE(comparison) (-(mask)(comparison))

ALWAYS_INLINE mask pick_count(mask condition, mask yes, mask no) {
    return condition ? yes : no;
}

ALWAYS_INLINE real pick(mask condition, real yes, real no) {
    return condition ? yes : no;
}

ALWAYS_INLINE real magnitude(real x) {
    return _Generic(x, float : fabsf, default : fabs)(x);
}

ALWAYS_INLINE unsigned true_lanes(mask condition) {
    return condition != 0;
}

#endif

ALWAYS_INLINE mask greater(real a, real b) {
    return WHERE(a > b);
}

ALWAYS_INLINE real every_lane(double value) {
    return (scalar)value - (real){0};
}

// A function of <math.h>, in this precision.
#define OF_SCALAR(function) _Generic((scalar)0, float : function##f, default : (function))
#define EACH_LANE(function, x) each_lane(OF_SCALAR(function), x)

ALWAYS_INLINE real each_lane(scalar (*function)(scalar), real x) {
    for (int lane = 0; lane < LANES; lane++)
        LANE(x, lane) = function(LANE(x, lane));
    return x;
}

// a + 2·b. Doubling is exact, so a fused operation gives the same bits in one.
ALWAYS_INLINE real plus_twice(real a, real b) {
#if VECTOR_BYTES == 64 && defined(__AVX512F__)
    return SINGLE_PRECISION ? (real)_mm512_fmadd_ps(_mm512_set1_ps(2), (__m512)b, (__m512)a)
                            : (real)_mm512_fmadd_pd(_mm512_set1_pd(2), (__m512d)b, (__m512d)a);
#elif VECTOR_BYTES == 32 && defined(__FMA__)
    return SINGLE_PRECISION ? (real)_mm256_fmadd_ps(_mm256_set1_ps(2), (__m256)b, (__m256)a)
                            : (real)_mm256_fmadd_pd(_mm256_set1_pd(2), (__m256d)b, (__m256d)a);
#else
    return a + 2 * b;
#endif
}

// Adds 1 in each lane where a > b.
ALWAYS_INLINE mask count_greater(mask count, real a, real b) {
#if VECTOR_BYTES == 64 && defined(__AVX512F__)
    __m512i all = (__m512i)count;
    if (SINGLE_PRECISION)
        return (mask)_mm512_mask_add_epi32(all, _mm512_cmplt_ps_mask((__m512)b, (__m512)a), all,
                                           _mm512_set1_epi32(1));
    return (mask)_mm512_mask_add_epi64(all, _mm512_cmplt_pd_mask((__m512d)b, (__m512d)a), all,
                                       _mm512_set1_epi64(1));
#else
    return count - greater(a, b);
#endif
}

ALWAYS_INLINE mask every_count(scalar_bits count) {
    return count + (mask){0};
}
