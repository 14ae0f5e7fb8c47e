// The columns of a sweep's summary: one row over all the steps and trials of a series.
#pragma once

#include "bench/present/tables/runs.h"

struct layout summaries_layout(const struct traits *traits, enum format format);
void summaries_add(const struct run_rows *rows, const struct series *series,
                   const struct summary *summary);

// Empty if no run had an apex.
struct cell summaries_apex_cell(const struct summary *summary, double value);
