// The report's figures. Each is made by a function that measures what it needs, and writes a
// caption from those same numbers.
#ifndef BENCH_SECTIONS_FIGURES_H
#define BENCH_SECTIONS_FIGURES_H

#include "bench/sections/context.h"

struct figure_maker {
    const char *name, *summary;
    void (*make)(struct context *context, struct figure *figure);
    bool needs_exact_jump;
};

// In the order of the report. Ends with a NULL name.
extern const struct figure_maker figures_makers[];

// NULL if there is none.
const struct figure_maker *figures_find(const char *name);

// False if it does not apply, or would be empty. Free the figure even then.
bool figures_make(struct context *context, const struct figure_maker *maker, struct figure *figure,
                  struct error *error);

// Makes it, writes its files, draws it and puts it on the page.
void figures_show(struct context *context, const char *name);

void apex_rate_make(struct context *context, struct figure *figure);
void law_make_signed_error(struct context *context, struct figure *figure);
void law_make_corrections(struct context *context, struct figure *figure);
void law_make_error_size(struct context *context, struct figure *figure);
void arc_make(struct context *context, struct figure *figure);
void reach_make(struct context *context, struct figure *figure);
void heat_map_make(struct context *context, struct figure *figure);
void engines_make(struct context *context, struct figure *figure);
void uneven_make_frame_times(struct context *context, struct figure *figure);
void uneven_make_distribution(struct context *context, struct figure *figure);
void uneven_make_misses(struct context *context, struct figure *figure);
void convergence_make_by_step(struct context *context, struct figure *figure);
void convergence_make_by_cost(struct context *context, struct figure *figure);
void rounding_make(struct context *context, struct figure *figure);
void cost_make_step(struct context *context, struct figure *figure);
void cost_make_sweep(struct context *context, struct figure *figure);

#endif
