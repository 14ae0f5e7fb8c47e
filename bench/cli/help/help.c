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
    static const struct {
        const char *title, *example;
    } uses[USE_COUNT] = {
        {"Choose an integrator", "choose --height 3 --time 0.4 --hz 30:240"},
        {"Validate the half step", "sweep --correction none,half-step --hz 30,60,144 --across hz"},
        {"Get plots for a report", "report --height 3 --time 0.4 --output out"},
        {"Test and mend your own game", "diagnose --step 'v -= 10; y += v*dt' --velocity 100"}};
    fputs("jumpbench: " TAGLINE "\n\nUsage: jumpbench COMMAND [FLAGS]\n", out);
    for (enum use use = 0; use < USE_COUNT; use++) {
        fprintf(out, "\n%s:\n", uses[use].title);
        for (size_t i = 0; commands[i]; i++)
            if (commands[i]->use == use)
                fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
        fprintf(out, "  $ jumpbench %s\n", uses[use].example);
    }
    fputc('\n', out);
    help_print_wrapped(
        out,
        "`jumpbench COMMAND --help` gives a command's flags and examples. --version, "
        "--man-page and --bash-completion print what they name. Exit codes: " EXIT_CODES ".",
        0);
}

static void print_flag(FILE *out, struct flag flag) {
    int used = fprintf(out, "  --%s %s", flag.name, flag.symbol ? flag.symbol : "");
    fprintf(out, "%*s", HELP_COLUMN - used, "");
    help_print_wrapped(out, flag.help, HELP_COLUMN);
}

static bool is_everyday(const struct command *command, enum flag_id flag) {
    const enum flag_id *id = command->everyday;
    while (*id != FLAG_COUNT && *id != flag)
        id++;
    return *id == flag;
}

static void print_other_flags(FILE *out, const struct command *command, int section) {
    const char *title = flags_section_titles[section];
    for (enum flag_id id = 0; id < FLAG_COUNT; id++) {
        if (flags_get(id).section != section || !command_takes(command, id) ||
            is_everyday(command, id))
            continue;
        if (title)
            fprintf(out, "\n%s:\n", title);
        title = NULL;
        print_flag(out, flags_get(id));
    }
}

static void print_example(FILE *out, const struct command *command, const struct example *example) {
    fprintf(out, "  # %s\n  jumpbench %s%s%s\n", example->purpose, command->name,
            *example->arguments ? " " : "", example->arguments);
}

void help_print_command(FILE *out, const struct command *command) {
    fprintf(out, "Usage: jumpbench %s %s%s[FLAGS]\n\nEveryday flags:\n", command->name,
            command->operand ? command->operand : "", command->operand ? " " : "");
    for (const enum flag_id *id = command->everyday; *id != FLAG_COUNT; id++)
        print_flag(out, flags_get(*id));
    fputs("\nExample:\n", out);
    print_example(out, command, command->examples);
    fputc('\n', out);

    help_print_wrapped(out, command->description, 0);
    for (int section = 0; section < SECTION_COUNT; section++)
        print_other_flags(out, command, section);
    if (command->examples[1].purpose)
        fputs("\nMore examples:\n", out);
    for (int i = 1; i < MAX_EXAMPLES && command->examples[i].purpose; i++)
        print_example(out, command, &command->examples[i]);
}
