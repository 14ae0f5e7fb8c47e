// Measures each claim of the law over many jumps and steps.
#ifndef BENCH_STUDY_VERIFY_H
#define BENCH_STUDY_VERIFY_H

#include "bench/run.h"

struct claim {
    char *text;
    uint64_t cases;
    double worst, limit; // the worst is NaN if a run went wrong
};

struct claims {
    struct claim *items;
    size_t count, capacity;
};

static inline bool claim_holds(const struct claim *claim) {
    return claim->cases > 0 && claim->worst <= claim->limit;
}

void verify_formulas(struct claims *claims, uint64_t seed);

// False if the law makes no claim about this integrator.
bool verify_integrator(struct claims *claims, const struct integrator *integrator, uint64_t seed);

void claims_free(struct claims *claims);

#endif
