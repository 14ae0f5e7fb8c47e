#include "bench/present/tables/rulings.h"

#include "bench/present/tables/series_columns.h"

static const struct column columns[] = {
    {"name", STYLE_TEXT, NULL},         {"integrator", STYLE_TEXT, NULL},
    {"bound", STYLE_TEXT, NULL},        {"limit", STYLE_NUMBER, NULL},
    {"worst", STYLE_LENGTH, NULL},      {"margin", STYLE_ERROR, NULL},
    {"worst_hz", STYLE_NUMBER, NULL},   {"verdict", STYLE_TEXT, NULL},
    {"worst_hold", STYLE_NUMBER, NULL}, {"worst_hitch_frame", STYLE_NUMBER, NULL},
    {"correction", STYLE_TEXT, NULL},   {"precision", STYLE_TEXT, NULL},
    {"status", STYLE_TEXT, NULL},
};

struct layout rulings_layout(struct requirements requirements, enum format format) {
    bool has_hold = false, has_hitch = false, has_correction = false, has_precision = false;
    double min_height = HUGE_VAL;
    for (size_t i = 0; i < requirements.count; i++) {
        const struct plan *plan = requirements.items[i].plan;
        has_hold |= plan_sets(plan, SETTING_HOLD);
        has_hitch |= plan_sets(plan, SETTING_HITCH);
        has_correction |= plan->correction_count > 1 || plan->corrections[0].kind != NO_CORRECTION;
        has_precision |= plan->precision_count > 0;
        min_height = fmin(min_height, plan->min_height);
    }
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_from_people_if(&layout, layout_find(&layout, "name"), !requirements.items->name);
    layout_hide_if(&layout, layout_find(&layout, "worst_hold"), !has_hold);
    layout_hide_if(&layout, layout_find(&layout, "worst_hitch_frame"), !has_hitch);
    layout_hide_if(&layout, layout_find(&layout, "correction"), !has_correction);
    layout_hide_if(&layout, layout_find(&layout, "precision"), !has_precision);
    layout_hide_if(&layout, layout_find(&layout, "status"), true);
    if (format_is_for_people(format))
        layout_move_before(&layout, layout_find(&layout, "verdict"), layout.count);
    layout_fit_length(&layout, min_height);
    return layout;
}

static void add_row(struct table *table, const struct ruling *ruling, enum bound bound) {
    const struct verdict *verdict = &ruling->verdict;
    const struct worst_run *worst = &verdict->worst[bound];
    struct cell empty = {0};
    bool has_run = verdict->runs > 0;
    uint32_t hitch_frame =
        worst->series.settings.schedule.hitch > 0 ? worst->run.flight.timeline.trial : 0;
    table_add(table,
              (struct cell[]){
                  text_cell(ruling->requirement->name),
                  text_cell(ruling->series.integrator->method.name),
                  text_cell(bound_names[bound]),
                  number_cell(has_run ? worst->reading.limit : verdict->bounds.limits[bound]),
                  has_run ? error_cell(
                                worst->reading.value,
                                series_rounding_floor(&worst->series, worst->run.flight.apex_frame))
                          : empty,
                  has_run ? error_cell(worst->reading.margin, 0) : empty,
                  has_run ? number_cell(worst->run.hz) : empty,
                  text_cell(verdict_passes_bound(verdict, bound) ? "pass" : "fail"),
                  has_run ? number_cell(worst->series.settings.hold) : empty,
                  hitch_frame ? count_cell(hitch_frame) : empty,
                  series_columns_correction(ruling->series.correction),
                  text_cell(run_precision_names[ruling->series.precision]),
                  has_run ? text_cell(run_status_names[worst->run.status]) : empty,
              });
}

void rulings_write(FILE *out, const struct layout *layout, const struct rulings *rulings) {
    struct table table;
    table_begin(&table, out, layout);
    for (size_t i = 0; i < rulings->count; i++)
        for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
            if (bounds_have(&rulings->items[i].verdict.bounds, bound))
                add_row(&table, &rulings->items[i], bound);
    table_end(&table);
}
