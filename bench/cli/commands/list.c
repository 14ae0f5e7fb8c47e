#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/result.h"
#include "bench/cli/selection.h"
#include "bench/core/rule/tree.h"

static const struct column columns[] = {
    {"name", STYLE_TEXT, NULL},  {"group", STYLE_TEXT, NULL},   {"order", STYLE_NUMBER, NULL},
    {"lag", STYLE_NUMBER, NULL}, {"summary", STYLE_TEXT, NULL},
};

// A value of 0 is none.
static json_t *native_values(const struct selection *selection) {
    json_t *values = json_object();
    for (size_t i = 0; i < selection->count; i++) {
        const struct rule *rule = selection->items[i]->rule;
        if (rule)
            json_object_set_new(values, selection->items[i]->method.name,
                                json_pack("{s:f, s:f}", "tick", rule->header.native_tick, "gravity",
                                          rule->header.native_gravity));
    }
    return values;
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct selection selection;
    selection_read(&selection, arguments, inputs->catalog, ALL_GROUPS);
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    struct output output;
    output_open(&output, arguments, &layout);
    struct table table;
    table_begin(&table, output.stream, &layout);
    for (size_t i = 0; i < selection.count; i++) {
        const struct integrator *integrator = selection.items[i];
        table_add(&table, (struct cell[]){text_cell(integrator->method.name),
                                          text_cell(catalog_group_names[integrator->group]),
                                          number_cell(integrator_order(integrator)),
                                          number_cell(integrator_lag(integrator)),
                                          text_cell(integrator->method.summary)});
    }
    table_end(&table);
    output_close(&output);
    if (result_is_wanted())
        result_set("native", native_values(&selection));
    return EXIT_DONE;
}

const struct command list_command = {
    .name = "list",
    .summary = "show the integrators",
    .description = "Shows each integrator with its order and its lag. Under constant gravity a "
                   "method misses the apex by about -lag*u*dt. An empty lag is undefined.",
    .flags = FLAGS(SELECTION_FLAGS, FLAG_RESULT, TABLE_FLAGS),
    .use = FOR_CHOOSING,
    .everyday = FLAGS(FLAG_FORMAT),
    .examples = {{"Everything", ""},
                 {"The engine models, as CSV", "--integrator engines --format csv"}},
    .run = run,
};
