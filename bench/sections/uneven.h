// The loops that the report runs on uneven frames.
#ifndef BENCH_SECTIONS_UNEVEN_H
#define BENCH_SECTIONS_UNEVEN_H

#include "bench/sections/section.h"

struct loop_result {
    char *name;
    const struct integrator *integrator;
    struct summary summary;
    struct values apexes;
};

struct uneven {
    struct schedule schedule; // without a tick
    double nominal_dt;
    uint32_t trials;
    struct bounds bounds;
    struct loop_result *loops;
    size_t count, capacity;
    // Among the loops: the subject's fix with the launch frame's dt, and then with the nominal one.
    size_t first_fix; // 0 if it has none
};

void draw_frame_times(struct report *report, const struct uneven *uneven);
void draw_apex_distribution(struct report *report, const struct uneven *uneven);
void draw_miss_shares(struct report *report, const struct uneven *uneven);

#endif
