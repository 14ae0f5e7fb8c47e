// Names a cause from how a jump follows the rate, where no line shows one.
#ifndef BENCH_STUDY_DIAGNOSE_TREND_H
#define BENCH_STUDY_DIAGNOSE_TREND_H

#include "bench/study/diagnose/diagnose.h"

// `drift` is the loop's on even frames. For a loop that is `partly_mended`, only sampling may be
// named. Returns the finding that it added, or NULL.
struct finding *trend_find_cause(struct diagnosis *diagnosis, const struct integrator *loop,
                                 const struct drift *drift, unsigned line, bool partly_mended);

#endif
