// The kernels that the build compiled, and the integrators that they make.
#pragma once

#include "bench/core/kernel/kernel.h"

// The methods, in no order. False past the last.
bool kernels_describe_method(size_t index, struct integrator *method);
// A user's rule, with no lag yet. It borrows both.
struct integrator kernels_describe_rule(const char *name, struct rule *rule);

bool kernels_are_available(enum lanes lanes);
const struct kernel *kernels_pick(const struct integrator *integrator, enum precision precision,
                                  enum lanes lanes);
