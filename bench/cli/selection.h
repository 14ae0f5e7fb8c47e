// Reads --plugin and --integrator.
#ifndef BENCH_CLI_SELECTION_H
#define BENCH_CLI_SELECTION_H

#include "bench/cli/arguments.h"

#define USUAL_INTEGRATORS "builtin,plugins"

void read_selection(struct selection *selection, const struct arguments *arguments,
                    const char *fallback);

#endif
