// A claim, and the random jumps that it is measured on.
#ifndef BENCH_STUDY_CLAIMS_H
#define BENCH_STUDY_CLAIMS_H

#include "bench/run/run.h"

#define CASES 400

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

void claim_add_case(struct claim *claim, double value);
void claims_add(struct claims *claims, struct claim claim);
void claims_free(struct claims *claims);

// One jump and step. Even cases peak on a frame, and odd ones between two.
struct trial_jump {
    struct metrics metrics;
    double dt;
    bool on_a_frame;
};

struct trial_jump claims_draw_case(uint64_t seed, unsigned number);

#endif
