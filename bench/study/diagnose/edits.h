// Diagnoses a rule that has no tick: it finds the flaws, mends them and then the lag, and checks
// the result.
#ifndef BENCH_STUDY_DIAGNOSE_EDITS_H
#define BENCH_STUDY_DIAGNOSE_EDITS_H

#include "bench/rule/draft.h"
#include "bench/study/diagnose/diagnose.h"

// Adds the findings. If edits are enough they go to `mended`; otherwise the remedy is NO_REMEDY.
void edits_mend(struct diagnosis *diagnosis, const struct rule *original, const struct draft *start,
                struct draft *mended);

#endif
