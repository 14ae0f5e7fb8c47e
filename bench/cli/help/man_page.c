#include "bench/cli/help/help.h"

#include "version.h"

// On a line of its own. \& keeps a leading dot or quote from being a request.
static void print_roff(FILE *out, const char *text) {
    fputs("\\&", out);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            fputc('\\', out);
        fputc(*text, out);
    }
    fputc('\n', out);
}

static void print_command(FILE *out, const struct command *command) {
    fprintf(out, ".SS %s\n", command->name);
    print_roff(out, command->description);
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i].purpose; i++) {
        fputs(".TP\n", out);
        print_roff(out, command->examples[i].purpose);
        fprintf(out, ".B jumpbench %s\n", command->name);
        print_roff(out, command->examples[i].arguments);
    }
}

static void print_flag(FILE *out, enum flag_id id) {
    struct flag flag = flags_get(id);
    char heading[80];
    snprintf(heading, sizeof heading, "--%s %s", flag.name, flag.symbol ? flag.symbol : "");
    fputs(".TP\n.B ", out);
    print_roff(out, heading);
    print_roff(out, flag.help);
    const char *separator = "[";
    for (size_t i = 0; commands[i]; i++) {
        if (command_takes(commands[i], id)) {
            fprintf(out, "%s%s", separator, commands[i]->name);
            separator = ", ";
        }
    }
    fputs("]\n", out);
}

void man_page_print(FILE *out) {
    fputs(
        ".TH JUMPBENCH 1 \"\" \"jumpbench " JUMPBENCH_VERSION "\" \"User Commands\"\n"
        ".nh\n.ad l\n.SH NAME\njumpbench \\- " TAGLINE "\n"
        ".SH SYNOPSIS\n.B jumpbench\n.I COMMAND\n.RI [ FLAGS ]\n"
        ".SH DESCRIPTION\n"
        "A designer asks for a height and a time to the apex. The game steps frame by frame, and\n"
        "misses that height by about u*dt/2, differently at each frame rate. jumpbench measures\n"
        "the miss for textbook methods, GSL, game engines and your own loop, and gives the fix.\n"
        "Data goes to stdout; notes and progress go to stderr.\n"
        ".SH COMMANDS\n",
        out);
    for (size_t i = 0; commands[i]; i++)
        print_command(out, commands[i]);
    fputs(
        ".SH FLAGS\nA flag means the same in each command that takes it; those are in brackets.\n",
        out);
    for (int section = 0; section < SECTION_COUNT; section++) {
        fprintf(out, ".SS %s\n", flags_section_titles[section]);
        for (enum flag_id id = 0; id < FLAG_COUNT; id++)
            if (flags_get(id).section == section)
                print_flag(out, id);
    }
    fputs(".SH EXIT STATUS\n" EXIT_CODES ".\n.SH SEE ALSO\n.BR gnuplot (1),\n.BR hyperfine (1),\n"
          "and the manual in share/doc/jumpbench under the installation prefix.\n",
          out);
}
