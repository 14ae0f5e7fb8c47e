// The edit for each flaw, which at the design rate changes nothing. docs/diagnose.md has the
// formulas.
#ifndef BENCH_STUDY_DIAGNOSE_DERIVE_H
#define BENCH_STUDY_DIAGNOSE_DERIVE_H

#include "bench/rule/draft.h"
#include "bench/study/diagnose/find.h"

// Mends the suspects, which the replay of this draft found, but for the one at `except` if that is
// not NULL.
struct draft derive_mend(struct check *check, const struct draft *draft,
                         const struct replay *replay, const struct suspects *suspects,
                         const struct suspect *except);
// With the values that the settings give its constants written into it.
struct draft derive_settings(const struct check *check, const struct rule *original);
// The whole loop on a tick, with that remark.
struct draft derive_tick(const struct draft *draft, double hz, const char *remark);

#endif
