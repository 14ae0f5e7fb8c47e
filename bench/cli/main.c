#include "bench/base/suggestion.h"
#include "bench/cli/help/help.h"
#include "bench/cli/output.h"
#include "bench/cli/result.h"
#include "report/files/scratch.h"
#include "version.h"

#include <string.h>

const struct command *const commands[] = {
    &choose_command, &list_command,     &show_command,  &solve_command, &time_command,
    &sweep_command,  &verify_command,   &order_command, &trace_command, &report_command,
    &plot_command,   &diagnose_command, &check_command, &tune_command,  NULL,
};

static const struct command *find_command(const char *name) {
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
        suggestion_offer(&suggestion, commands[i]->name);
    }
    suggestion_offer(&suggestion, "--version");
    suggestion_offer(&suggestion, "--help");
    console_refuse("unknown command '%.80s'%s The form is `jumpbench COMMAND [FLAGS]`", name,
                   arguments_hint(&suggestion, "", ".").text);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

// False if the words ask for work instead.
static bool print_documentation(FILE *out, const struct catalog *catalog, char **words) {
    bool help = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help && words[1] && !asks_for_help(words[1]) && strcmp(words[1], "help") != 0) {
        help_print_command(out, find_command(words[1]));
    } else if (help) {
        help_print_overview(out);
    } else if (strcmp(words[0], "--version") == 0) {
        fputs("jumpbench " JUMPBENCH_VERSION "\n", out);
    } else if (strcmp(words[0], "--man-page") == 0) {
        man_page_print(out);
    } else if (strcmp(words[0], "--bash-completion") == 0) {
        completion_print(out, catalog);
    } else {
        for (char **word = words + 1; *word && !help; word++)
            help = asks_for_help(*word);
        if (help)
            help_print_command(out, find_command(words[0]));
        return help;
    }
    return true;
}

int main(int count, char **words) {
    if (count < 2) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    console_open();
    scratch_guard();
    struct inputs inputs = {.catalog = catalog_create()};
    struct output screen = {.stream = console_data()};
    enum exit_code code = EXIT_DONE;
    if (print_documentation(screen.stream, inputs.catalog, words + 1)) {
        output_close(&screen);
    } else {
        struct arguments arguments;
        const struct command *command = find_command(words[1]);
        if (command_takes(command, FLAG_RESULT))
            result_begin(command->name, words + 2);
        arguments_parse(&arguments, command, words + 2);
        inputs_load_integrators(&inputs, &arguments);
        code = command->run(&arguments, &inputs);
        if (!result_finish(code))
            output_fail_to_write(arguments.text[FLAG_RESULT]);
    }
    inputs_free(&inputs);
    return (int)code;
}
