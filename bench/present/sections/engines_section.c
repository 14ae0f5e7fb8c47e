// The part of the page on engines: their figure and their table.
#include "bench/present/figures/figures.h"
#include "bench/present/sections/sections.h"
#include "report/format/table.h"

static const struct column columns[] = {
    {"engine", STYLE_TEXT, NULL},
    {"evidence", STYLE_TEXT, "its rule is"},
    {"lag", STYLE_NUMBER, NULL},
    {"error", STYLE_PERCENT, NULL},
    {"half_step_error", STYLE_PERCENT, "with the half step"},
    {"matched_error", STYLE_PERCENT, "with its lag matched"},
    {"fix", STYLE_TEXT, "its fix"},
};

void engines_write(struct context *context) {
    page_heading(&context->page, "Which one is my engine?");
    context_say(
        context, BLOCK_TEXT,
        "Each row is a model of one engine's step, in that engine's precision. A "
        "“measured” rule was compared with a run of the engine's code; a “read” one comes from its "
        "source alone; and a “published case” matches jumps that someone else measured. "
        "In Unity, a Rigidbody is unity or physx, a Rigidbody2D is box2d, and a script is "
        "a loop of your own. Some engines step on a fixed tick by default, which “jumpbench list” "
        "names.");
    page_figure_show(context, "engines");
    const struct engine_row *rows = engines_judge(context);
    size_t count = context->engine_count;
    struct layout layout = LAYOUT_OF(columns, FORMAT_HTML);
    struct table table;
    table_begin(&table, context->page.body, &layout);
    for (const struct engine_row *engine = rows; engine < rows + count; engine++)
        table_add(&table, (struct cell[]){
                              text_cell(engine->name), text_cell(engine->model->evidence),
                              number_cell(engine->lag), number_cell(engine->error[NO_CORRECTION]),
                              number_cell(engine->error[HALF_STEP]),
                              number_cell(engine->error[MATCHED]), text_cell(engine->fix)});
    table_end(&table);
}
