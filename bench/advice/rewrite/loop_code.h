// A loop with its jump written into it: as a rule that needs no flags, or as code to paste.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/core/run/run.h"

// Its rule as a programmer would write it under these settings. NULL for compiled code.
struct rule *loop_code_rule(const struct integrator *integrator, const struct settings *settings);
// A measure of the arithmetic in one step. Infinite for compiled code.
double loop_code_arithmetic(const struct integrator *integrator, const struct settings *settings);

// The rule must come from loop_code_rule, or be the user's. The caller frees the text.
char *loop_code_print(const struct rule *rule, enum dialect_id dialect,
                      const struct settings *settings, enum precision precision);
