// Runs another program, with no shell between.
#pragma once

#include <stdbool.h>

struct program_result {
    bool started, succeeded;
    char output[2048]; // the start of its stdout and stderr, trimmed
};

// `words` ends with NULL, and the first is looked for on the PATH.
struct program_result program_run(const char *folder, const char *const *words);

// The first line of what it says of its version. NULL if it does not run, and `trouble` then says
// so. The caller frees both.
char *program_version(const char *name, const char *package, char **trouble);
