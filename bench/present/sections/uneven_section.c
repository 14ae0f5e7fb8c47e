// The part of the page on uneven frames: its words, its figures and its table.
#include "bench/base/memory.h"
#include "bench/present/figures/figures.h"
#include "bench/present/sections/sections.h"
#include "bench/present/tables/summaries.h"
#include "report/format/table.h"

#include <stdlib.h>

static const struct column columns[] = {
    {"loop", STYLE_TEXT, NULL},        {"runs", STYLE_NUMBER, NULL},
    {"misses", STYLE_NUMBER, NULL},    {"min_apex", STYLE_LENGTH, NULL},
    {"mean_apex", STYLE_LENGTH, NULL}, {"max_apex", STYLE_LENGTH, NULL},
};

static void introduce(struct context *context, const struct uneven *uneven) {
    const struct brief *brief = context->brief;
    char *text =
        uneven->schedule.log
            ? text_create("One jump starts on each frame of the log (%s).", brief->log_description)
            : text_create("Each loop makes the same %u jumps at a nominal %.6g Hz, with frames "
                          "that jitter by up to %.3g%%.",
                          uneven->trials, context->typical_hz, 100 * uneven->schedule.jitter);
    if (brief->log_warning)
        text_append(&text, " Warning: %s.", brief->log_warning);
    if (uneven->schedule.max_dt > 0)
        text_append(&text, " Frames are clamped to %.4g ms.", 1000 * uneven->schedule.max_dt);
    const struct loop_result *fix = &uneven->items[uneven->first_fix];
    if (uneven->first_fix && fix[0].summary.apexes && fix[1].summary.apexes)
        text_append(&text,
                    " A launch correction assumes that every frame is as long as the dt in it. "
                    "With the launch frame's dt, the worst miss is %s of the height; with the "
                    "nominal dt baked in, it is %s.",
                    text_percent(fix[0].summary.worst_error / uneven->height).text,
                    text_percent(fix[1].summary.worst_error / uneven->height).text);
    page_block(&context->page, BLOCK_TEXT, text);
    free(text);
}

static void write_table(const struct uneven *uneven, FILE *out, enum format format) {
    struct layout layout = LAYOUT_OF(columns, format);
    layout_fit_length(&layout, uneven->height);
    struct table table;
    table_begin(&table, out, &layout);
    FOR_EACH (loop, uneven) {
        const struct summary *summary = &loop->summary;
        table_add(
            &table,
            (struct cell[]){text_cell(format == FORMAT_CSV ? loop->name : loop->label),
                            count_cell(summary->runs), count_cell(summary->misses),
                            summaries_apex_cell(summary, summary->min_apex),
                            summaries_apex_cell(summary, summary_mean_apex(summary, loop->height)),
                            summaries_apex_cell(summary, summary->max_apex)});
    }
    table_end(&table);
}

void uneven_write(struct context *context) {
    const struct uneven *uneven = uneven_measure(context);
    page_heading(&context->page, "Uneven frames");
    introduce(context, uneven);
    page_figure_show(context, "frame-times");
    page_figure_show(context, "apex-distribution");
    if (context_has_distance(context))
        page_figure_show(context, "misses");
    write_table(uneven, context->page.body, FORMAT_HTML);
    FILE *file = folder_create(context->folder, "uneven.csv");
    write_table(uneven, file, FORMAT_CSV);
    folder_close(context->folder, file);
    page_file(&context->page, "uneven.csv", "this table.");
}
