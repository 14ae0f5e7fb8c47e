// A claim, and the jumps that it is measured on.
#pragma once

#include "bench/core/run/plan.h"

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

// The jumps and steps that claims are measured on: the plan's where it has them, and else random.
struct cases {
    const struct plan *plan;
    bool has_jump, has_rates;
};

struct claim_case {
    struct settings settings; // solved
    double dt, land_at;
    bool on_a_frame; // the apex is
};

size_t claims_case_count(const struct cases *cases);
// Of the random ones, even cases peak on a frame and odd ones between two.
struct claim_case claims_draw_case(const struct cases *cases, size_t number);
// The same jump by its height and time, under these forces.
struct jump claims_jump_under(const struct claim_case *drawn, struct forces forces);
