// Finds the name that a mistyped one was meant to be.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Set `typed`, then offer each real name.
struct suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

// Whether the nearest name is a slip or two away. Any other may well mean something else.
bool suggestion_is_close(const struct suggestion *suggestion);
