// Any two columns of a sweep as a figure, with a curve for each combination of the rest.
#pragma once

#include "bench/present/tables/runs.h"
#include "report/plot/figure.h"

#define MAX_FIGURE_RUNS 1e6

struct sweep_axes {
    const struct traits *traits; // of the plan
    const struct layout *layout; // of its runs
    size_t x, y;                 // columns that hold numbers
    bool log_x, log_y;
};

// Free the figure even on failure.
bool sweep_figure_make(const struct plan *plan, const struct sweep_axes *axes,
                       struct figure *figure, struct error *error);
