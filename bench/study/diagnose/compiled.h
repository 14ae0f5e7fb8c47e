// Diagnoses a plugin or a GSL stepper, which has no text: from its jumps alone, with the mend in
// words.
#ifndef BENCH_STUDY_DIAGNOSE_COMPILED_H
#define BENCH_STUDY_DIAGNOSE_COMPILED_H

#include "bench/study/diagnose/diagnose.h"

void compiled_mend(struct diagnosis *diagnosis);

#endif
