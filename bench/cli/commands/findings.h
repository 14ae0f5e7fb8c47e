// The two readers of a diagnosis: the terminal, and --result.
#pragma once

#include "bench/advice/diagnose/diagnose.h"
#include "bench/cli/output.h"

// What is wrong, on which line, and what to change; then the patch, and how it was checked.
void findings_print(const struct output *output, const struct diagnosis *diagnosis,
                    const char *diff);
// The diff and the code may be NULL.
void findings_set_result(const struct diagnosis *diagnosis, const char *diff, const char *code);
