// Diagnoses a rule with a tick. What runs wholly on it is sound, so the fault is in a line outside.
#ifndef BENCH_STUDY_DIAGNOSE_CLOCKS_H
#define BENCH_STUDY_DIAGNOSE_CLOCKS_H

#include "bench/rule/draft.h"
#include "bench/study/diagnose/diagnose.h"

void clocks_mend(struct diagnosis *diagnosis, const struct rule *original,
                 const struct draft *start, struct draft *mended);

#endif
