// A sweep with its rates in columns, and a row for each integrator and whatever else varies.
#pragma once

#include "bench/present/tables/runs.h"

// It must stay where it is.
struct across {
    struct layout source; // of runs, which shows the keys of a row and then what its cells hold
    size_t key_count;
    const struct traits *traits;
    struct values hz;
    struct layout layout;
    char *headings[MAX_COLUMNS];
    bool has_labels; // in place of the integrators' names
    struct table table;
    struct cell row[MAX_COLUMNS];
    size_t filled; // rates of the row
};

// What the cells hold unless the user picks: the measured error, beside the predicted one.
void across_show_errors(struct layout *runs, const struct traits *traits);
// `cells` is a layout of runs that shows what the cells hold. False if that takes too many columns.
bool across_create(struct across *across, const struct layout *cells, const struct traits *traits,
                   const struct plan *plan, bool is_by_dt);
void across_begin(struct across *across, FILE *out);
// The runs of a series come in the order of the rates. `name` is that of the jump, or NULL.
void across_add(struct across *across, const struct run *run, const char *name);
void across_end(struct across *across);
