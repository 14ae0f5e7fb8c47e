// An allowed error in the apex.
#ifndef BENCH_STUDY_TOLERANCE_H
#define BENCH_STUDY_TOLERANCE_H

#include <stdbool.h>

struct tolerance {
    double value;
    bool is_share; // of the height; or else a length
};

static inline double tolerance_length(struct tolerance tolerance, double height) {
    return tolerance.is_share ? tolerance.value * height : tolerance.value;
}

#endif
