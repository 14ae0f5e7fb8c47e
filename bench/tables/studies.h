// The sheets that a command and the report both write.
#ifndef BENCH_TABLES_STUDIES_H
#define BENCH_TABLES_STUDIES_H

#include "bench/run/summary.h"
#include "bench/study/choose.h"
#include "bench/study/timing.h"
#include "report/format/table.h"

struct layout summary_layout(const struct plan *plan, enum format format);
// Empty if no run had an apex.
struct cell apex_cell(const struct summary *summary, double value);
void add_summary_row(struct table *table, const struct series *series,
                     const struct summary *summary);

void write_candidates(FILE *out, enum format format, const struct choice *choice);

void write_timings(FILE *out, enum format format, const struct series *series,
                   const struct timing *timings, size_t count);

// Ends a sheet that has no one to report a lack of memory to.
void finish_sheet(struct table *table);

#endif
