// The report: a page, and beside it the data, script and pictures of each figure.
#ifndef BENCH_SECTIONS_REPORT_H
#define BENCH_SECTIONS_REPORT_H

#include "bench/run/plan.h"
#include "bench/run/summary.h"
#include "report/files/folder.h"

struct brief {
    const struct plan *plan; // checked, with one jump
    struct bounds bounds;
    double tolerance;
    uint32_t trials; // of jitter; 0 unless the user set them
    bool corrections_given;
    const char *title, *log_description, *log_warning; // each may be NULL
    unsigned pictures;
};

// Stages every file that it can. Returns what kept it from the rest, for the caller to free, or
// NULL.
char *write_report(const struct brief *brief, struct folder *folder);

#endif
