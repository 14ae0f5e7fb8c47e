// What the user asked of a report, or of one figure.
#pragma once

#include "bench/advice/choose/tip.h"
#include "bench/core/run/plan.h"
#include "bench/core/run/summary.h"
#include "bench/core/run/verdict.h"
#include "report/plot/figure.h"

struct brief {
    const struct plan *plan; // checked, with one variant
    const struct catalog *catalog;
    struct requirements requirements; // the figures are of the first
    struct bounds bounds;             // that were given for it
    struct tolerance tolerance;
    uint32_t trials;                     // of jitter; 0 unless the user set them
    const struct values *gsl_tolerances; // the loosest first
    bool drag_given, corrections_given, integrators_given, theme_given;
    const char *title, *unit, *log_description, *log_warning; // each may be NULL
    const char *command; // that asked for it, as it would be typed
    unsigned pictures;
    struct figure_style style;
    // The words that ask this program for the summary of a sweep, for the caller to free.
    char *(*spell_sweep)(const struct brief *brief, const struct plan *plan);
    // The command that shows a piece of advice, and a text with its settings spelt as the user
    // would. The second takes its text.
    char *(*spell_tip)(const struct brief *brief, const struct tip *tip);
    char *(*spell_settings)(char *text);
    const void *front_end; // for those functions
};
