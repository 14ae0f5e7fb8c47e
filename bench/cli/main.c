#include "bench/cli/help.h"
#include "bench/cli/output.h"
#include "bench/cli/suggest.h"
#include "bench/io/scratch.h"
#include "version.h"

#include <string.h>

const struct command *const commands[] = {
    &solve_command,  &list_command,   &sweep_command, &trace_command,
    &verify_command, &time_command,   &order_command, &choose_command,
    &tune_command,   &report_command, NULL,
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
    refuse("unknown command '%.80s'; did you mean %s? The form is `jumpbench COMMAND [FLAGS]`",
           name, suggestion.nearest);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

// False if the words ask for work instead.
static bool print_documentation(FILE *out, char **words) {
    bool help = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help && words[1]) {
        print_command_help(out, find_command(words[1]));
    } else if (help) {
        print_overview(out);
    } else if (strcmp(words[0], "--version") == 0) {
        fputs("jumpbench " JUMPBENCH_VERSION "\n", out);
    } else if (strcmp(words[0], "--man-page") == 0) {
        print_man_page(out);
    } else if (strcmp(words[0], "--bash-completion") == 0) {
        print_bash_completion(out);
    } else {
        for (char **word = words + 1; *word && !help; word++)
            help = asks_for_help(*word);
        if (help)
            print_command_help(out, find_command(words[0]));
        return help;
    }
    return true;
}

int main(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    scratch_guard();
    catalog_init();
    struct output screen = {.stream = console_data()};
    if (print_documentation(screen.stream, words + 1)) {
        output_close(&screen);
        return EXIT_DONE;
    }
    struct arguments arguments;
    arguments_parse(&arguments, find_command(words[1]), words + 2);
    return (int)arguments.command->run(&arguments);
}
