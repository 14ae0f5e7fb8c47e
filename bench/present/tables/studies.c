#include "bench/present/tables/studies.h"

#include "bench/base/memory.h"
#include "bench/present/tables/series_columns.h"
#include <stdlib.h>

static bool has_interpreted(const struct plan *plan) {
    bool found = false;
    for (size_t i = 0; i < plan->integrators.count; i++)
        found |= plan->integrators.items[i]->rule != NULL;
    return found;
}

static struct cell timed_as_cell(const struct integrator *integrator) {
    return text_cell(integrator->rule ? "interpreted" : "compiled");
}

struct layout studies_candidate_layout(const struct requirement *first, enum format format) {
    static const struct column columns[] = {
        {"integrator", STYLE_TEXT, NULL},
        {"precision", STYLE_TEXT, NULL},
        {"correction", STYLE_TEXT, NULL},
        {"worst_error", STYLE_ERROR, "worst"},
        {NULL, STYLE_PERCENT, "worst/h"},
        {"sampling_error", STYLE_ERROR, "sampling"},
        {"jitter_error", STYLE_ERROR, "jitter"},
        {"evaluations", STYLE_BRIEF, "evals"},
        {"ns_per_step", STYLE_BRIEF, "ns/step"},
        {"meets", STYLE_TEXT, NULL},
        {"arc_error", STYLE_LENGTH, "arc"},
        {"airtime_error", STYLE_BRIEF, "airtime"},
        {"timed_as", STYLE_TEXT, NULL},
        {"margin", STYLE_ERROR, NULL},
        {"name", STYLE_TEXT, "on"},
    };
    const struct plan *plan = first->plan;
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, layout_find(&layout, "margin"), first->bounds.given == 1U << WITHIN);
    layout_hide_if(&layout, layout_find(&layout, "name"), !first->name);
    layout_hide_from_people_if(&layout, layout_find(&layout, "precision"),
                               plan->precision_count == 0);
    layout_hide_if(&layout, layout_find(&layout, "timed_as"), !has_interpreted(plan));
    if (format_is_for_people(format)) {
        layout_move_before(&layout, layout_find(&layout, "arc"), layout_find(&layout, "sampling"));
        layout_move_before(&layout, layout_find(&layout, "airtime"),
                           layout_find(&layout, "sampling"));
        layout_move_before(&layout, layout_find(&layout, "timed_as"),
                           layout_find(&layout, "meets"));
    }
    layout_fit_length(&layout, plan->min_height);
    return layout;
}

void studies_write_candidates(FILE *out, const struct layout *layout, const struct choice *choice,
                              const struct timings *timings) {
    struct table table;
    table_begin(&table, out, layout);
    FOR_EACH (candidate, choice) {
        if (!candidate->is_ranked)
            continue;
        const struct series *series = &candidate->series;
        const struct timing *timing = timing_find(timings, series);
        double slowest, fastest;
        plan_rate_range(candidate->requirement->plan, &slowest, &fastest);
        double floor = series_rounding_floor(series, series->reference.flight_time * fastest);
        table_add(&table, (struct cell[]){
                              text_cell(series->integrator->method.name),
                              text_cell(run_precision_names[series->precision]),
                              series_columns_correction(series->correction),
                              error_cell(candidate->worst_error, floor),
                              number_cell(candidate->worst_error / candidate->height),
                              error_cell(candidate->sampling_error, floor),
                              error_cell(candidate->jitter_error, floor),
                              number_cell(candidate->evaluations),
                              number_cell(timing ? timing->median : (double)NAN),
                              text_cell(candidate->meets ? "yes" : "no"),
                              error_cell(candidate->arc_error, floor),
                              number_cell(candidate->airtime_error),
                              timed_as_cell(series->integrator),
                              error_cell(verdict_margin(&candidate->verdict), 0),
                              text_cell(candidate->requirement->name),
                          });
    }
    table_end(&table);
}

struct layout studies_timing_layout(const struct plan *plan, enum format format) {
    static const struct column columns[] = {
        {"integrator", STYLE_TEXT, NULL}, {"ns_per_step", STYLE_BRIEF, NULL},
        {"spread_ns", STYLE_BRIEF, NULL}, {"min_ns", STYLE_BRIEF, NULL},
        {"max_ns", STYLE_BRIEF, NULL},    {"evaluations", STYLE_BRIEF, NULL},
        {"precision", STYLE_TEXT, NULL},  {"timed_as", STYLE_TEXT, NULL},
    };
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, layout_find(&layout, "timed_as"), !has_interpreted(plan));
    return layout;
}

void studies_write_timings(FILE *out, const struct layout *layout, const struct timings *timings) {
    struct table table;
    table_begin(&table, out, layout);
    FOR_EACH (timing, timings)
        table_add(&table, (struct cell[]){
                              text_cell(timing->integrator->method.name),
                              number_cell(timing->median),
                              number_cell(timing->spread),
                              number_cell(timing->min),
                              number_cell(timing->max),
                              number_cell(timing->evaluations),
                              text_cell(run_precision_names[timing->precision]),
                              timed_as_cell(timing->integrator),
                          });
    table_end(&table);
}

struct layout studies_finding_layout(enum format format) {
    static const struct column columns[] = {
        {"cause", STYLE_TEXT, NULL},          {"line", STYLE_NUMBER, NULL},
        {"change", STYLE_TEXT, NULL},         {"error_before", STYLE_PERCENT, NULL},
        {"error_after", STYLE_PERCENT, NULL}, {"harms", STYLE_TEXT, NULL},
        {"hold", STYLE_BRIEF, NULL},          {"explanation", STYLE_TEXT, NULL}};
    struct layout layout = LAYOUT_OF(columns, format);
    // People have these in the sentences below the table.
    for (size_t column = layout_find(&layout, "harms"); column < layout.count; column++)
        layout_hide_from_people_if(&layout, column, true);
    return layout;
}

void studies_write_findings(FILE *out, const struct layout *layout,
                            const struct diagnosis *diagnosis) {
    struct table table;
    table_begin(&table, out, layout);
    FOR_EACH (finding, diagnosis) {
        char *harms = finding->is_ours ? NULL : harm_describe(&finding->harm, " ", " ");
        table_add(&table,
                  (struct cell[]){
                      text_cell(causes[finding->cause].name),
                      finding->span.end
                          ? count_cell(rule_place(diagnosis->original, finding->span.start).line)
                          : (struct cell){0},
                      text_cell(finding->change),
                      number_cell(finding->before.error),
                      number_cell(finding->after.error),
                      text_cell(harms),
                      number_cell(finding->is_ours ? (double)NAN : finding->harm.hold),
                      text_cell(finding->words),
                  });
        free(harms);
    }
    table_end(&table);
}
