// Finds the name that a mistyped one was meant to be.
#ifndef BENCH_BASE_SUGGESTION_H
#define BENCH_BASE_SUGGESTION_H

#include <stddef.h>

// Set `typed`, then offer each real name.
struct suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif
