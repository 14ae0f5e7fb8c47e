#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"

#include <string.h>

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
    .flags = FLAGS(FLAG_PLUGIN, FLAG_RULE, FLAG_STEP, FLAG_OUTPUT),
    .examples = {{"What Box2D does on a frame", "box2d"},
                 {"A start for a rule of your own", "godot-character --output player.rule"}},
    .run = run,
};
