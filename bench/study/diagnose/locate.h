// Finds what is left once every line is consistent, by experiments on one place at a time.
#ifndef BENCH_STUDY_DIAGNOSE_LOCATE_H
#define BENCH_STUDY_DIAGNOSE_LOCATE_H

#include "bench/rule/draft.h"
#include "bench/study/diagnose/diagnose.h"

// `scaled` has its flaws mended, and `best` its lag too, as far as that went.
void locate_causes(struct diagnosis *diagnosis, const struct rule *original,
                   const struct draft *scaled, const struct draft *best);

#endif
