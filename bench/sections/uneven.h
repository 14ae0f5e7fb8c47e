// The loops that the report runs on uneven frames.
#ifndef BENCH_SECTIONS_UNEVEN_H
#define BENCH_SECTIONS_UNEVEN_H

#include "bench/sections/context.h"

struct loop_result {
    char *name;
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

// The frames alone, with no loop run on them.
struct uneven uneven_set_up(const struct context *context);
const struct uneven *uneven_measure(struct context *context);
void uneven_free(struct uneven *uneven);

#endif
