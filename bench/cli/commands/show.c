#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"
#include "bench/kernel/constants.h"
#include "bench/rule/tree.h"
#include "report/format/table.h"

#include <string.h>

static const struct column columns[] = {
    {"name", STYLE_TEXT, NULL}, {"value", STYLE_EXACT, NULL}, {"line", STYLE_NUMBER, NULL}};

// One that follows u or g has no value of its own.
static void list_constants(const struct arguments *arguments, const struct rule *rule) {
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    struct output output;
    struct table table;
    output_open(&output, arguments, &layout);
    table_begin(&table, output.stream, &layout);
    if (rule) {
        struct settings settings = settings_default();
        double *values = memory_allocate(rule->program.register_count, sizeof *values);
        constants_evaluate(&rule->program, &settings, (double)NAN, (double)NAN, values);
        for (uint32_t at = rule->parts[PART_CONSTANTS].first; at; at = rule_node(rule, at)->next)
            table_add(&table, (struct cell[]){
                                  text_cell(rule->symbols.items[rule_target(rule, at)].name),
                                  number_cell(values[rule_target(rule, at)]),
                                  count_cell(rule_line_at(rule, rule_node(rule, at)->span.start))});
        free(values);
    }
    table_end(&table);
    output_close(&output);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    if (!arguments->operand)
        console_refuse(
            "show needs the name of an engine or a method, as in `jumpbench show box2d`");
    char *where = text_create("show %.300s", arguments->operand);
    const struct integrator *integrator =
        selection_find(inputs->catalog, arguments->operand, where);
    const char *text = integrator_rule_text(integrator);
    if (!text)
        console_refuse("%s: its step is compiled code, so it has no rule; the engines and the "
                       "builtin and extra methods do",
                       where);
    free(where);
    if (given(arguments, FLAG_CONSTANTS)) {
        list_constants(arguments, integrator->rule);
        return EXIT_DONE;
    }
    for (enum flag_id flag = FLAG_FORMAT; flag <= FLAG_COLUMNS; flag++)
        if (given(arguments, flag))
            arguments_refuse(arguments, flag,
                             "is for the table of --constants; a rule is printed as it is");
    struct output output;
    output_open(&output, arguments, NULL);
    if (!integrator->rule)
        fprintf(output.stream, "summary \"%s\"\norder %d\n\n", integrator->method.summary,
                integrator->method.order);
    fprintf(output.stream, "%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
    output_close(&output);
    return EXIT_DONE;
}

const struct command show_command = {
    .name = "show",
    .summary = "print an engine or a method as a rule",
    .description = "Prints an engine or a built-in method as a rule. Save it, edit it into your "
                   "own loop, and load it with --rule.",
    .operand = "NAME",
    .flags = FLAGS(FLAG_PLUGIN, FLAG_RULE, FLAG_STEP, FLAG_CONSTANTS, TABLE_FLAGS),
    .examples = {{"What Box2D does on a frame", "box2d"},
                 {"A start for a rule of your own", "godot-character --output player.rule"}},
    .run = run,
};
