#include "bench/present/tables/summaries.h"

#include "bench/base/memory.h"

#include <string.h>

static const struct column columns[] = {
    {"runs", STYLE_NUMBER, NULL},         {"misses", STYLE_NUMBER, NULL},
    {"min_apex", STYLE_LENGTH, NULL},     {"mean_apex", STYLE_LENGTH, NULL},
    {"max_apex", STYLE_LENGTH, NULL},     {"worst_error", STYLE_ERROR, NULL},
    {"worst_hz", STYLE_NUMBER, NULL},     {"min_distance", STYLE_NUMBER, NULL},
    {"max_distance", STYLE_NUMBER, NULL},
};

struct layout summaries_layout(const struct traits *traits, enum format format) {
    struct layout layout = series_columns_layout(traits, format, false);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        layout_add(&layout, columns[i]);
    layout_hide_if(&layout, layout_find(&layout, "min_distance"), !traits->bounds_distance);
    layout_hide_if(&layout, layout_find(&layout, "max_distance"), !traits->bounds_distance);
    series_columns_finish(&layout, false);
    return layout;
}

struct cell summaries_apex_cell(const struct summary *summary, double value) {
    return number_cell(summary->apexes > 0 ? value : (double)NAN);
}

void summaries_add(const struct run_rows *rows, const struct series *series,
                   const struct summary *summary) {
    const struct cell results[COUNT_OF(columns)] = {
        count_cell(summary->runs),
        count_cell(summary->misses),
        summaries_apex_cell(summary, summary->min_apex),
        summaries_apex_cell(summary, summary_mean_apex(summary, series->settings.jump.height)),
        summaries_apex_cell(summary, summary->max_apex),
        error_cell(summary->apexes ? summary->worst_error : (double)NAN,
                   series_rounding_floor(series, series->reference.apex_time * summary->worst_hz)),
        summaries_apex_cell(summary, isnan(summary->worst_error) ? (double)NAN : summary->worst_hz),
        number_cell(summary->distances ? summary->min_distance : (double)NAN),
        number_cell(summary->distances ? summary->max_distance : (double)NAN),
    };
    struct cell cells[SERIES_COLUMN_COUNT + COUNT_OF(columns)];
    series_columns_fill(cells, &rows->table->layout, rows->traits, rows->name, series);
    memcpy(cells + SERIES_COLUMN_COUNT, results, sizeof results);
    table_add(rows->table, cells);
}
