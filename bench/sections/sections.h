// The parts of the page that are more than a figure. Each writes its own heading.
#ifndef BENCH_SECTIONS_SECTIONS_H
#define BENCH_SECTIONS_SECTIONS_H

#include "bench/sections/context.h"

void finding_write(struct context *context);
void recommendation_write(struct context *context);
void recommendation_write_apexes(struct context *context);
void engines_write(struct context *context);
void uneven_write(struct context *context);
void cost_write(struct context *context);

#endif
