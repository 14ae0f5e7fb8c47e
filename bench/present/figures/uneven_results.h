// What the loops did on uneven frames.
#pragma once

#include "bench/core/run/summary.h"

#include <stdlib.h>

struct loop_result {
    char *name, *label; // in a CSV file, and in a figure
    size_t style;
    double height; // its target
    struct summary summary;
    struct values apexes;
};

struct uneven {
    struct schedule schedule; // without a tick
    double nominal_dt, height;
    uint32_t trials;
    struct bounds bounds;
    struct loop_result *items;
    size_t count, capacity;
    // Among the loops: the subject's fix with the launch frame's dt, and then with the nominal one.
    size_t first_fix; // 0 if it has none
};

static inline void uneven_free(struct uneven *uneven) {
    for (size_t i = 0; uneven && i < uneven->count; i++) {
        free(uneven->items[i].name);
        free(uneven->items[i].label);
        values_free(&uneven->items[i].apexes);
    }
    free(uneven ? uneven->items : NULL);
    free(uneven);
}
