// Where a command's rows go, by --output and --format.
#ifndef BENCH_CLI_OUTPUT_H
#define BENCH_CLI_OUTPUT_H

#include "bench/cli/arguments.h"
#include "bench/tables/studies.h"
#include "report/files/whole_file.h"

struct output {
    FILE *stream;
    enum format format;
    const char *path; // NULL for stdout
    struct whole_file file;
};

// The path of the --frames log, even if it comes through stdin. NULL without one.
const char *log_path(const struct arguments *arguments);

// Call it before the work, so that a bad path costs no time.
void output_open(struct output *output, const struct arguments *arguments);
// Exits with 3 if anything could not be written.
void output_close(struct output *output);

#endif
