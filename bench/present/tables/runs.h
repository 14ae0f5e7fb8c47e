// The columns of `sweep`, and its rows.
#pragma once

#include "bench/core/run/sweep.h"
#include "bench/present/tables/series_columns.h"

// The rows of one plan. Its `watch` needs WATCH_DRAWING.
struct run_rows {
    struct table *table;
    const struct traits *traits;
    const char *name; // of the jump, or NULL
};

struct layout runs_layout(const struct traits *traits, enum format format);

// Fills a cell for each column that the layout shows.
void runs_fill(struct cell *cells, const struct layout *layout, const struct traits *traits,
               const struct run *run);

// For a sink: the first encodes a chunk's rows, on any thread, and the second writes them.
void runs_encode(const struct run_rows *rows, struct chunk *chunk);
void runs_write_encoded(const struct run_rows *rows, const struct chunk *chunk);
void runs_release(void *attachment);

// Sweeps the plan into a whole table.
void runs_write_all(FILE *out, enum format format, struct plan plan);
