// The columns of `sweep`, and its rows.
#ifndef BENCH_TABLES_RUNS_H
#define BENCH_TABLES_RUNS_H

#include "bench/run/sweep.h"
#include "report/format/table.h"

// People see only the columns that differ between the rows of this plan.
struct layout run_layout(const struct plan *plan, enum format format);

// Fills a cell for each of the layout's columns.
void run_cells(struct cell *cells, const struct run *run);

// Encodes the rows of a chunk into its text. Any thread may call it.
void encode_runs(const struct layout *layout, struct chunk *chunk);
void write_encoded_runs(struct table *table, const struct chunk *chunk);

// Sweeps the plan into a whole sheet.
void write_runs(FILE *out, enum format format, const struct plan *plan);

#endif
