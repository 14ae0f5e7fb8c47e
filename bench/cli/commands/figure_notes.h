// Names each flag that a figure leaves out.
#ifndef BENCH_CLI_FIGURE_NOTES_H
#define BENCH_CLI_FIGURE_NOTES_H

#include "bench/cli/arguments.h"
#include "bench/present/sections/figures.h"

void figure_notes_tell(const struct context *context, const struct figure_maker *maker,
                       const struct arguments *arguments);

#endif
