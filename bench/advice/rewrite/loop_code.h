// A loop with its settings, as code to paste.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/core/run/run.h"

// A copy of its rule, in the plainest form for these forces. NULL if its step is compiled code.
struct rule *loop_code_rule(const struct integrator *integrator, const struct forces *forces);
// A whole file, in a dialect other than the rules' own. The caller frees it.
char *loop_code_print(const struct rule *rule, enum dialect_id dialect,
                      const struct settings *settings);
