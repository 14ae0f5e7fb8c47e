// Runs another program, with no shell between.
#ifndef BENCH_IO_PROGRAM_H
#define BENCH_IO_PROGRAM_H

#include <stdbool.h>

struct program_result {
    bool started, succeeded;
    char output[2048]; // the start of its stdout and stderr, trimmed
};

// `words` ends with NULL, and the first is looked for on the PATH.
struct program_result run_program(const char *folder, const char *const *words);

#endif
