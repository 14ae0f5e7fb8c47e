// Measures each claim of the law over many jumps and steps.
#ifndef BENCH_STUDY_VERIFY_H
#define BENCH_STUDY_VERIFY_H

#include "bench/study/claims.h"

void verify_formulas(struct claims *claims, uint64_t seed);

// False if the law makes no claim about this integrator.
bool verify_integrator(struct claims *claims, const struct integrator *integrator, uint64_t seed);

#endif
