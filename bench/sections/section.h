// What the sections of the report share.
#ifndef BENCH_SECTIONS_SECTION_H
#define BENCH_SECTIONS_SECTION_H

#include "bench/base/memory.h"
#include "bench/run/sweep.h"
#include "bench/sections/report.h"
#include "bench/study/advice.h"
#include "bench/tables/studies.h"
#include "report/format/page.h"

#define STEP_AXIS ((struct axis){.label = "step dt (ms)"})

struct report {
    const struct brief *brief;
    struct folder *folder;
    FILE *page;
    char *gnuplot, *hyperfine; // their versions; NULL if they are missing
    char *trouble;
    bool drawing_failed;

    struct jump jump;
    // The user's integrators, uncorrected, at even steps over dense rates.
    struct plan even;
    double slowest, fastest, typical_hz;
    // The one whose miss tells the story: one that lags, if there is any.
    struct series subject;
};

void write_finding(struct report *report);
void write_recommendation(struct report *report);
void write_apexes(struct report *report);
void write_law(struct report *report);
void write_arc(struct report *report);
void write_heat_map(struct report *report);
void write_engines(struct report *report);
void write_uneven_frames(struct report *report);
void write_convergence(struct report *report);
void write_rounding(struct report *report);
void write_step_cost(struct report *report);
void write_sweep_cost(struct report *report);

PRINTF_LIKE(3) void say(struct report *report, enum block block, const char *format, ...);
// Writes the figure's files, draws it, puts it on the page with this caption, and frees it.
PRINTF_LIKE(3) void publish(struct report *report, struct figure *figure, const char *format, ...);
PRINTF_LIKE(2) void add_trouble(struct report *report, const char *format, ...);

// A line from one point to another, to compare with.
void add_guide(struct figure *figure, int panel, int dash, const char *label, struct point from,
               struct point to);
// Starts a curve in the integrator's style, under its name.
void add_series_curve(struct figure *figure, int panel, enum mark mark,
                      const struct series *series);
// A row with a time in ns at x, and whiskers from a to b.
void add_cost_row(struct figure *figure, const struct series *series, struct point cost);
// From zero, unless the costs differ too much for that.
void fit_cost_axis(struct figure *figure);

// Each series of the plan as a line, with `place` turning a run into a point.
void plot_sweep(struct figure *figure, int panel, struct plan plan,
                struct point (*place)(const struct run *run, const void *context),
                const void *context);

// Of `report->even`, whose corrections are one.
size_t even_series_count(const struct report *report);
struct series even_series(const struct report *report, size_t index);
// The user's own rates and corrections, with even steps.
struct plan asked_plan(const struct report *report);
// `report->even` with the subject alone.
struct plan subject_plan(const struct report *report, enum correction correction);

// NaN for a run with no apex.
double error_or_gap(const struct run *run);
// A log axis has no zero. NaN stays NaN.
double size_above_floor(double error, double floor);
// Marks that floor across the data that the panel has so far.
void add_floor(struct figure *figure, int panel, double floor);

#endif
