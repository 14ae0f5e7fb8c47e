#include "bench/cli/help/help.h"

#include <string.h>

#define LINE_WIDTH 80
#define HELP_COLUMN 25

void help_print_wrapped(FILE *out, const char *text, int column) {
    for (int used = column; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (used > column && used + 1 + length > LINE_WIDTH)
            used = fprintf(out, "\n%*s", column, "") - 1;
        used += fprintf(out, "%s%.*s", used > column ? " " : "", length, text);
        text += length;
    }
    fputc('\n', out);
}

void help_print_overview(FILE *out) {
    fputs("jumpbench: " TAGLINE "\n\nUsage: jumpbench COMMAND [FLAGS]\n\nCommands:\n", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  jumpbench sweep --height 3 --time 0.4 --hz 30,60,144\n"
          "  jumpbench diagnose --step 'v -= 10; y += v*dt' --velocity 100\n"
          "  jumpbench choose --height 3 --time 0.4 --hz 30:240\n"
          "  jumpbench report --height 3 --time 0.4 --output out\n\n",
          out);
    help_print_wrapped(
        out,
        "`jumpbench COMMAND --help` gives a command's flags and examples. --version, "
        "--man-page and --bash-completion print what they name. Exit codes: " EXIT_CODES ".",
        0);
}

static void print_flags(FILE *out, const struct command *command, int section) {
    const char *title = flags_section_titles[section];
    for (enum flag_id id = 0; id < FLAG_COUNT; id++) {
        struct flag flag = flags_get(id);
        if (flag.section != section || !command_takes(command, id))
            continue;
        if (title)
            fprintf(out, "\n%s:\n", title);
        title = NULL;
        int used = fprintf(out, "  --%s %s", flag.name, flag.symbol ? flag.symbol : "");
        fprintf(out, "%*s", HELP_COLUMN - used, "");
        help_print_wrapped(out, flag.help, HELP_COLUMN);
    }
}

void help_print_command(FILE *out, const struct command *command) {
    fprintf(out, "Usage: jumpbench %s %s%s[FLAGS]\n\n", command->name,
            command->operand ? command->operand : "", command->operand ? " " : "");
    help_print_wrapped(out, command->description, 0);
    for (int section = 0; section < SECTION_COUNT; section++)
        print_flags(out, command, section);
    fputs("\nExamples:\n", out);
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i].purpose; i++)
        fprintf(out, "  # %s\n  jumpbench %s%s%s\n", command->examples[i].purpose, command->name,
                *command->examples[i].arguments ? " " : "", command->examples[i].arguments);
}
