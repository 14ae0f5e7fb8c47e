#include "bench/sheets/studies.h"

#include "bench/memory.h"

void finish_sheet(struct sheet *sheet) {
    if (!sheet_end(sheet))
        out_of_memory();
}

// The three cells that open a row about a series.
#define SERIES_COLUMNS                                                                             \
    {"integrator", LOOK_TEXT, NULL}, {"precision", LOOK_TEXT, NULL}, {                             \
        "correction", LOOK_TEXT, NULL                                                              \
    }
#define SERIES_CELLS(series)                                                                       \
    text_cell((series)->integrator->method.name), text_cell(precision_names[(series)->precision]), \
        text_cell(correction_names[(series)->correction])
enum { PRECISION_COLUMN = 1, HEIGHT_COLUMN = 3, TIME_COLUMN };

struct layout summary_layout(const struct plan *plan, enum format format) {
    static const struct column columns[] = {
        SERIES_COLUMNS,
        {"height", LOOK_NUMBER, NULL},
        {"time", LOOK_NUMBER, NULL},
        {"runs", LOOK_NUMBER, NULL},
        {"misses", LOOK_NUMBER, NULL},
        {"min_apex", LOOK_LENGTH, NULL},
        {"mean_apex", LOOK_LENGTH, NULL},
        {"max_apex", LOOK_LENGTH, NULL},
        {"worst_error", LOOK_ERROR, NULL},
        {"worst_hz", LOOK_NUMBER, NULL},
    };
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, PRECISION_COLUMN, plan->precision_count == 0);
    layout_hide_if(&layout, HEIGHT_COLUMN, plan_jump_count(plan) == 1);
    layout_hide_if(&layout, TIME_COLUMN, plan_jump_count(plan) == 1);
    layout_fit_length(&layout, plan->least_height);
    return layout;
}

struct cell apex_cell(const struct summary *summary, double value) {
    return number_cell(summary->apexes > 0 ? value : (double)NAN);
}

void add_summary_row(struct sheet *sheet, const struct series *series,
                     const struct summary *summary) {
    sheet_add(sheet, (struct cell[]){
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
        {"worst_error", LOOK_ERROR, "worst"},
        {NULL, LOOK_PERCENT, "worst/h"},
        {"sampling_error", LOOK_ERROR, "sampling"},
        {"jitter_error", LOOK_ERROR, "jitter"},
        {"evaluations", LOOK_BRIEF, "evals"},
        {"ns_per_step", LOOK_BRIEF, "ns/step"},
        {"meets", LOOK_TEXT, NULL},
    };
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, PRECISION_COLUMN, choice->plan->precision_count == 0);
    layout_fit_length(&layout, choice->plan->least_height);
    struct sheet sheet;
    sheet_begin(&sheet, out, layout);
    for (size_t i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->candidates[i];
        sheet_add(&sheet, (struct cell[]){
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
    finish_sheet(&sheet);
}

void write_timings(FILE *out, enum format format, const struct series *series,
                   const struct timing *timings, size_t count) {
    static const struct column columns[] = {
        {"integrator", LOOK_TEXT, NULL}, {"ns_per_step", LOOK_BRIEF, NULL},
        {"spread_ns", LOOK_BRIEF, NULL}, {"min_ns", LOOK_BRIEF, NULL},
        {"max_ns", LOOK_BRIEF, NULL},    {"evaluations", LOOK_BRIEF, NULL},
        {"precision", LOOK_TEXT, NULL},
    };
    struct sheet sheet;
    sheet_begin(&sheet, out, LAYOUT_OF(columns, format));
    for (size_t i = 0; i < count; i++)
        sheet_add(&sheet, (struct cell[]){
                              text_cell(series[i].integrator->method.name),
                              number_cell(timings[i].median),
                              number_cell(timings[i].spread),
                              number_cell(timings[i].least),
                              number_cell(timings[i].greatest),
                              number_cell(timings[i].evaluations),
                              text_cell(precision_names[series[i].precision]),
                          });
    finish_sheet(&sheet);
}
