// The program's own documentation, from the tables of commands and flags.
#pragma once

#include "bench/cli/command.h"

#define TAGLINE "measure how numerical integrators miss a game jump"
#define EXIT_CODES                                                                                 \
    "0 done, 1 a check failed, 2 bad usage or input, 3 could not finish (I/O, a missing program, " \
    "a plugin that crashed)"

void help_print_overview(FILE *out);
void help_print_command(FILE *out, const struct command *command);
// Words from `column` on, with later lines indented to it, and a newline.
void help_print_wrapped(FILE *out, const char *text, int column);

void man_page_print(FILE *out);
void completion_print(FILE *out, const struct catalog *catalog);
