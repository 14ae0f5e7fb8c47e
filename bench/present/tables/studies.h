// The tables that a command and the report both write.
#pragma once

#include "bench/advice/choose/choose.h"
#include "bench/advice/diagnose/diagnose.h"
#include "bench/core/study/timing.h"
#include "report/format/table.h"

struct layout studies_candidate_layout(const struct requirement *first, enum format format);
void studies_write_candidates(FILE *out, const struct layout *layout, const struct choice *choice,
                              const struct timings *timings);

struct layout studies_timing_layout(const struct plan *plan, enum format format);
void studies_write_timings(FILE *out, const struct layout *layout, const struct timings *timings);

struct layout studies_finding_layout(enum format format);
void studies_write_findings(FILE *out, const struct layout *layout,
                            const struct diagnosis *diagnosis);
