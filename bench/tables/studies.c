#include "bench/tables/studies.h"

#include "bench/base/memory.h"

void finish_sheet(struct table *table) {
    if (!table_end(table))
        memory_exhausted();
}

// The three cells that open a row about a series.
#define SERIES_COLUMNS                                                                             \
    {"integrator", STYLE_TEXT, NULL}, {"precision", STYLE_TEXT, NULL}, {                           \
        "correction", STYLE_TEXT, NULL                                                             \
    }
#define SERIES_CELLS(series)                                                                       \
    text_cell((series)->integrator->method.name), text_cell(precision_names[(series)->precision]), \
        text_cell(correction_names[(series)->correction])
enum { PRECISION_COLUMN = 1, HEIGHT_COLUMN = 3, TIME_COLUMN };

struct layout summary_layout(const struct plan *plan, enum format format) {
    static const struct column columns[] = {
        SERIES_COLUMNS,
        {"height", STYLE_NUMBER, NULL},
        {"time", STYLE_NUMBER, NULL},
        {"runs", STYLE_NUMBER, NULL},
        {"misses", STYLE_NUMBER, NULL},
        {"min_apex", STYLE_LENGTH, NULL},
        {"mean_apex", STYLE_LENGTH, NULL},
        {"max_apex", STYLE_LENGTH, NULL},
        {"worst_error", STYLE_ERROR, NULL},
        {"worst_hz", STYLE_NUMBER, NULL},
    };
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, PRECISION_COLUMN, plan->precision_count == 0);
    layout_hide_if(&layout, HEIGHT_COLUMN, plan_jump_count(plan) == 1);
    layout_hide_if(&layout, TIME_COLUMN, plan_jump_count(plan) == 1);
    layout_fit_length(&layout, plan->min_height);
    return layout;
}

struct cell apex_cell(const struct summary *summary, double value) {
    return number_cell(summary->apexes > 0 ? value : (double)NAN);
}

void add_summary_row(struct table *table, const struct series *series,
                     const struct summary *summary) {
    table_add(table, (struct cell[]){
                         SERIES_CELLS(series),
                         number_cell(series->jump.height),
                         number_cell(series->jump.time),
                         count_cell(summary->runs),
                         count_cell(summary->misses),
                         apex_cell(summary, summary->min_apex),
                         apex_cell(summary, summary_mean_apex(summary, series->jump.height)),
                         apex_cell(summary, summary->max_apex),
                         apex_cell(summary, summary->worst_error),
                         apex_cell(summary, summary->worst_hz),
                     });
}

void write_candidates(FILE *out, enum format format, const struct choice *choice) {
    static const struct column columns[] = {
        SERIES_COLUMNS,
        {"worst_error", STYLE_ERROR, "worst"},
        {NULL, STYLE_PERCENT, "worst/h"},
        {"sampling_error", STYLE_ERROR, "sampling"},
        {"jitter_error", STYLE_ERROR, "jitter"},
        {"evaluations", STYLE_BRIEF, "evals"},
        {"ns_per_step", STYLE_BRIEF, "ns/step"},
        {"meets", STYLE_TEXT, NULL},
    };
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, PRECISION_COLUMN, choice->plan->precision_count == 0);
    layout_fit_length(&layout, choice->plan->min_height);
    struct table table;
    table_begin(&table, out, layout);
    for (size_t i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->candidates[i];
        table_add(&table, (struct cell[]){
                              SERIES_CELLS(&candidate->series),
                              number_cell(candidate->worst_error),
                              number_cell(candidate->worst_error / candidate->series.jump.height),
                              number_cell(candidate->sampling_error),
                              number_cell(candidate->jitter_error),
                              number_cell(candidate->evaluations),
                              number_cell(candidate->ns_per_step),
                              text_cell(candidate->meets ? "yes" : "no"),
                          });
    }
    finish_sheet(&table);
}

void write_timings(FILE *out, enum format format, const struct series *series,
                   const struct timing *timings, size_t count) {
    static const struct column columns[] = {
        {"integrator", STYLE_TEXT, NULL}, {"ns_per_step", STYLE_BRIEF, NULL},
        {"spread_ns", STYLE_BRIEF, NULL}, {"min_ns", STYLE_BRIEF, NULL},
        {"max_ns", STYLE_BRIEF, NULL},    {"evaluations", STYLE_BRIEF, NULL},
        {"precision", STYLE_TEXT, NULL},
    };
    struct table table;
    table_begin(&table, out, LAYOUT_OF(columns, format));
    for (size_t i = 0; i < count; i++)
        table_add(&table, (struct cell[]){
                              text_cell(series[i].integrator->method.name),
                              number_cell(timings[i].median),
                              number_cell(timings[i].spread),
                              number_cell(timings[i].min),
                              number_cell(timings[i].max),
                              number_cell(timings[i].evaluations),
                              text_cell(precision_names[series[i].precision]),
                          });
    finish_sheet(&table);
}
