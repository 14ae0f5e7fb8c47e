// A rule's constants, which are worked out in f64 whatever its precision.
#pragma once

#include "bench/core/model/settings.h"
#include "bench/core/rule/program.h"

// Leaves each constant at its `result` in `values`, which has room for the program's registers.
void constants_evaluate(const struct program *program, const struct settings *settings,
                        double launch, double gravity, double *values);
// One operation other than a(), as the interpreter works it out.
double constants_apply(enum operation operation, double a, double b, double c);
// The name of the next constant that is within that share of the value, or NULL. `from` is the
// place to look from, and moves past it.
const char *constants_find(const struct program *program, const struct settings *settings,
                           double value, double share, size_t *from);
// Of a rule that has a tick block. NaN if it follows u or g.
double constants_tick_rate(const struct program *program, const struct settings *settings);
// Of a game. It is 0 if the jump does not depend on that.
double constants_physics_rate(const struct program *program, const struct settings *settings);
