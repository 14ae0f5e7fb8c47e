// From runs to a figure's curves, and from those curves to the numbers in its caption.
#pragma once

#include "bench/present/figures/context.h"

// An integrator has one colour and one marker in every figure. A correction or a precision changes
// the dash, and beside its plain self it gets another colour too.
struct style curves_style(const struct series *series);
// Starts a curve in that style.
void curves_add_series(struct figure *figure, int panel, enum mark mark,
                       const struct series *series);

struct placement {
    struct point (*place)(const struct run *run, const void *context);
    const void *context;
    int first_panel, panel_stride; // a stride of 0 keeps to one panel
    size_t curves_a_panel;
};

// Each series of the plan as a line.
void curves_add_sweep(struct figure *figure, struct plan plan, struct placement placement);

// Of the drawn points of one curve. `count` is 0 if there are none.
struct extremes {
    size_t count, gaps;
    struct point lowest, highest, largest; // by y; the last in size
};

struct extremes curves_extremes(const struct figure *figure, const struct curve *curve);

// " The reason a, b and c.", for the lines that pass a test; nothing if none does.
void curves_name_each(struct figure *figure, const char *reason,
                      bool (*test)(const struct figure *figure, const struct curve *curve,
                                   const void *context),
                      const void *context);
// Says which lines have runs with no result.
void curves_tell_gaps(struct figure *figure);
