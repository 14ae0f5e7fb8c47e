// Finds the name that a mistyped one was meant to be.
#ifndef BENCH_CLI_SUGGEST_H
#define BENCH_CLI_SUGGEST_H

#include <stddef.h>

// Set `typed`, then offer each real name.
struct suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif
