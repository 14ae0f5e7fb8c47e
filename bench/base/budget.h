// A limit on work that does not depend on the machine, so that every machine stops at the same
// place.
#pragma once

#include <stdbool.h>

// In operations on a vector, each of which takes about a nanosecond.
#define USUAL_BUDGET 1e9

struct budget {
    double left;
};

// NULL is no limit.
static inline bool budget_is_spent(const struct budget *budget) {
    return budget && budget->left < 0;
}

static inline void budget_charge(struct budget *budget, double work) {
    if (budget)
        budget->left -= work;
}
