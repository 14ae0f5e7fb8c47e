#include "bench/advice/rewrite/edit.h"
#include "bench/advice/rewrite/loop_code.h"
#include "bench/advice/rewrite/patch.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"
#include "bench/core/kernel/constants.h"
#include "bench/core/rule/rule.h"
#include "bench/core/rule/tree.h"
#include "bench/core/run/series.h"
#include "report/format/table.h"

#include <string.h>

static const struct column columns[] = {
    {"name", STYLE_TEXT, NULL}, {"value", STYLE_EXACT, NULL}, {"line", STYLE_NUMBER, NULL}};

// One that follows u or g has no value of its own.
static void list_constants(const struct arguments *arguments, const struct rule *rule,
                           const struct settings *settings) {
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    struct output output;
    struct table table;
    output_open(&output, arguments, &layout);
    table_begin(&table, output.stream, &layout);
    if (rule) {
        double *values = memory_allocate(rule->program.register_count, sizeof *values);
        constants_evaluate(&rule->program, settings, (double)NAN, (double)NAN, values);
        for (uint32_t at = rule->parts[PART_CONSTANTS].first; at; at = rule_node(rule, at)->next)
            table_add(
                &table,
                (struct cell[]){
                    text_cell(rule->symbols.items[rule_target(rule, at)].name),
                    number_cell(values[rule_target(rule, at)]),
                    // A game's value may be in a scene, and the listing says where.
                    rule->scripts
                        ? number_cell((double)NAN)
                        : count_cell(rule_place(rule, rule_node(rule, at)->span.start).line)});
        free(values);
    }
    table_end(&table);
    output_close(&output);
}

// Code has no command line to take its jump from, so that is written into it.
static void print_code(const struct arguments *arguments, const struct request *request,
                       const struct integrator *integrator) {
    struct settings settings = plan_first_variant(&request->plan);
    const struct plan *plan = &request->plan;
    enum precision precision =
        plan->precision_count ? plan->precisions[0] : integrator_precision(integrator);
    const char *lacks =
        series_of(&settings, integrator, precision, CORRECTION(NO_CORRECTION)).unsupported_reason;
    if (lacks)
        console_refuse("%s has no %s", integrator->method.name, lacks);
    struct output output;
    output_open(&output, arguments, NULL);
    if (request->plan.assumes_jump)
        console_note("no jump given: using --height %g --time %g", settings.jump.height,
                     settings.jump.time);
    struct rule *rule = loop_code_rule(integrator, &settings);
    char *code = loop_code_print(rule, output_dialect(arguments), &settings, precision);
    fprintf(output.stream, "%s\n", code);
    output_close(&output);
    free(code);
    rule_free(rule);
}

static char *text_with_values(const struct rule *rule, const struct overrides *overrides) {
    struct edit edit = edit_begin(rule);
    for (size_t i = 0; i < overrides->count; i++)
        edit_set_constant(&edit, overrides->names[i], overrides->values[i]);
    struct rule *edited = edit_finish(&edit);
    struct patch patch = patch_between(rule, edited);
    char *text = patch_apply(&patch, rule->text, rule_file_span(rule, rule->files.items));
    patch_free(&patch);
    rule_free(edited);
    return text;
}

static void print_as_rule(const struct arguments *arguments, const struct integrator *integrator,
                          const struct overrides *overrides) {
    struct output output;
    output_open(&output, arguments, NULL);
    if (!integrator->rule)
        fprintf(output.stream, "summary \"%s\"\norder %d\n\n", integrator->method.summary,
                integrator->method.order);
    // A game is read with the given values.
    char *text = integrator->rule && !integrator->is_game && overrides->count > 0
                     ? text_with_values(integrator->rule, overrides)
                     : text_create("%s", integrator_rule_text(integrator));
    fprintf(output.stream, "%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
    free(text);
    output_close(&output);
}

// With no name, a rule that was loaded is meant.
static const char *name_to_show(const struct arguments *arguments, const struct catalog *catalog) {
    struct selection rules = {0};
    catalog_select_group(catalog, &rules, GROUP_RULES);
    if (!arguments->operand && rules.count != 1)
        console_refuse(
            "show needs the name of an engine or a method, as in `jumpbench show box2d`");
    return arguments->operand ? arguments->operand : rules.items[0]->method.name;
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    const char *name = name_to_show(arguments, inputs->catalog);
    char *where = text_create("show %.300s", name);
    const struct integrator *integrator = selection_find(inputs->catalog, name, where);
    if (!integrator_rule_text(integrator))
        console_refuse("%s: its step is compiled code, so it has no rule; the engines and the "
                       "builtin and extra methods do",
                       where);
    free(where);
    arguments_refuse_together(arguments, FLAG_LANGUAGE, FLAG_CONSTANTS);
    bool is_code = output_dialect(arguments) != DIALECT_RULE;
    for (enum flag_id flag = FLAG_FORMAT; flag <= FLAG_DIGITS; flag++)
        if (given(arguments, flag) && !given(arguments, FLAG_CONSTANTS))
            arguments_refuse(arguments, flag,
                             "is for the table of --constants; a rule is printed as it is");
    struct arguments for_one = *arguments;
    for_one.text[FLAG_INTEGRATOR] = integrator->method.name;
    for (enum flag_id flag = 0; (int)flag < SETTING_COUNT && !is_code; flag++) {
        notes_tell_idle(
            arguments,
            (struct idle_flag){flag, "only the code of --language has the jump written into it"});
        for_one.text[flag] = NULL;
    }
    if (!is_code)
        notes_tell_idle(
            arguments, (struct idle_flag){FLAG_PRECISION, "only the code of --language has types"});
    struct request request;
    request_read(&request, &for_one, inputs,
                 &(struct request_options){
                     .rates = "60", .one_precision = true, .takes_any_launch = !is_code});
    struct settings settings = plan_first_variant(&request.plan);
    if (plan_variant_count(&request.plan) > 1)
        console_refuse("show takes one value for each flag and each constant");
    if (given(arguments, FLAG_CONSTANTS))
        list_constants(arguments, integrator->rule, &settings);
    else if (is_code)
        print_code(arguments, &request, integrator);
    else
        print_as_rule(arguments, integrator, &settings.overrides);
    request_free(&request);
    return EXIT_DONE;
}

const struct command show_command = {
    .name = "show",
    .summary = "print an engine or a method as a rule, or as code",
    .description = "Prints an engine or a built-in method as a rule. Save it, edit it into your "
                   "own loop, and load it with --rule. With --language it prints code to paste, "
                   "for your jump.",
    .operand = "NAME",
    .flags =
        FLAGS(FLAG_PLUGIN, FLAG_RULE, FLAG_GAME, FLAG_BUTTON, FLAG_STEP, FLAG_CONSTANTS,
              FLAG_LANGUAGE, FLAG_SET, FLAG_SUBSTEPS, FLAG_HEIGHT, FLAG_TIME, FLAG_VELOCITY,
              FLAG_GRAVITY, FLAG_DRAG, FLAG_QUADRATIC_DRAG, FLAG_FALL_GRAVITY, FLAG_HANG,
              FLAG_HANG_GRAVITY, FLAG_MAX_FALL, FLAG_CUT, FLAG_PRECISION, FLAG_RESULT, TABLE_FLAGS),
    .scopes = SCOPE(PACING),
    .use = FOR_CHOOSING,
    .everyday = FLAGS(FLAG_LANGUAGE, FLAG_HEIGHT, FLAG_TIME),
    .examples = {{"What Box2D does on a frame", "box2d"},
                 {"A start for a rule of your own", "godot-character --output player.rule"},
                 {"A method as C",
                  "apex-split --height 3 --time 0.4 --fall-gravity 2 --language c"}},
    .run = run,
};
