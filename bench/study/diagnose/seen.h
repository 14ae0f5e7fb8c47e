// A diagnosis from nothing but heights that someone measured at a few rates.
#ifndef BENCH_STUDY_SEEN_H
#define BENCH_STUDY_SEEN_H

#include "bench/study/diagnose/diagnose.h"

struct sightings {
    struct values hz, heights; // at two or more different rates, all above 0
    double design_hz;
    double velocity; // 0 if unknown
    struct tolerance tolerance;
};

// Fills in the findings, `holds` and `words`. Free it with diagnose_free.
void seen_diagnose(struct diagnosis *diagnosis, const struct sightings *sightings,
                   const struct catalog *catalog);

#endif
