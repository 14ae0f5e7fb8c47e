// Measures each claim of the law over many jumps and steps.
#pragma once

#include "bench/core/run/plan.h"
#include "bench/core/study/claims.h"

void verify_formulas(struct claims *claims, const struct cases *cases);

// Returns why the law makes no claim about this integrator, or NULL if it does.
const char *verify_integrator(struct claims *claims, const struct integrator *integrator,
                              const struct cases *cases);

// ---- launch_check.c ----
// Whether each of the user's rules jumps at all, before any time goes into measuring how well.
// Fails for a rule that only ever moves down. One that never moves or never lands still has its
// rows, so it adds to `note`, which starts as NULL.
bool launch_check(const struct plan *plan, char **note, struct error *error);
