#include "bench/present/tables/across.h"

#include "bench/base/text.h"
#include "bench/present/tables/labels.h"

#include <stdlib.h>
#include <string.h>

void across_show_errors(struct layout *runs, const struct traits *traits) {
    runs->shown_count = 0;
    layout_show(runs, layout_find(runs, traits->has_own_target ? "apex" : "apex_error"));
    if (traits->has_law && !traits->has_own_target)
        layout_show(runs, layout_find(runs, "predicted_error"));
}

// "error 60 Hz" for people, and apex_error_60hz for programs.
static char *heading_of(const struct layout *cells, size_t column, double hz, bool is_by_dt) {
    const char *name = layout_heading(cells, column);
    double value = is_by_dt ? 1000 / hz : hz;
    if (!format_is_for_people(cells->format))
        return text_create("%s_%.9g%s", name, value, is_by_dt ? "ms" : "hz");
    return text_create("%s %.7g %s", name, value, is_by_dt ? "ms" : "Hz");
}

bool across_create(struct across *across, const struct layout *cells, const struct traits *traits,
                   const struct plan *plan, bool is_by_dt) {
    *across = (struct across){
        .source = *cells,
        .traits = traits,
        .layout = {.format = cells->format, .decimals = cells->decimals, .digits = cells->digits}};
    // The keys are the columns of a series that people see, as those are the ones that vary.
    struct layout keys = runs_layout(traits, FORMAT_TABLE), *source = &across->source;
    source->shown_count = 0;
    for (size_t i = 0; i < keys.shown_count; i++)
        if (keys.shown[i] < SERIES_COLUMN_COUNT)
            layout_show(source, keys.shown[i]);
    for (size_t i = 0; i < cells->shown_count; i++)
        if (cells->shown[i] < SERIES_COLUMN_COUNT)
            layout_show(source, cells->shown[i]);
    across->key_count = source->shown_count;
    for (size_t i = 0; i < cells->shown_count; i++)
        layout_show(source, cells->shown[i]);
    if (across->key_count + plan->rates.count * (source->shown_count - across->key_count) >
        MAX_COLUMNS)
        return false;

    for (size_t i = 0; i < across->key_count; i++)
        layout_add(&across->layout, source->columns[source->shown[i]]);
    for (size_t rate = 0; rate < plan->rates.count; rate++) {
        values_add(&across->hz, plan_rate(plan, rate, 0).hz);
        for (size_t i = across->key_count; i < source->shown_count; i++) {
            char *heading = heading_of(source, source->shown[i], across->hz.items[rate], is_by_dt);
            across->headings[across->layout.count] = heading;
            layout_add(&across->layout,
                       (struct column){heading, source->columns[source->shown[i]].style, NULL});
        }
    }
    return true;
}

void across_begin(struct across *across, FILE *out) {
    table_begin(&across->table, out, &across->layout);
}

void across_add(struct across *across, const struct run *run, const char *name) {
    const struct layout *source = &across->source;
    struct cell cells[MAX_COLUMNS];
    runs_fill(cells, source, across->traits, run);
    cells[COLUMN_NAME] = text_cell(name);
    char *label = label_capitalised(text_create("%s", label_of_integrator(run->series->integrator)),
                                    run->series->integrator);
    if (across->has_labels)
        cells[COLUMN_INTEGRATOR] = text_cell(label);

    size_t each = source->shown_count - across->key_count;
    for (size_t i = 0; i < source->shown_count; i++)
        across->row[i < across->key_count ? i : i + across->filled * each] =
            cells[source->shown[i]];
    if (++across->filled == across->hz.count) {
        table_add(&across->table, across->row);
        across->filled = 0;
    }
    free(label);
}

void across_end(struct across *across) {
    table_end(&across->table);
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        free(across->headings[i]);
    values_free(&across->hz);
}
