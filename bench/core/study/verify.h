// Measures each claim of the law over many jumps and steps.
#pragma once

#include "bench/core/study/claims.h"

void verify_formulas(struct claims *claims, const struct cases *cases);

// Returns why the law makes no claim about this integrator, or NULL if it does.
const char *verify_integrator(struct claims *claims, const struct integrator *integrator,
                              const struct cases *cases);
