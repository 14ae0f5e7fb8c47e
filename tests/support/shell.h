// Runs commands as a user would, and reads their CSV.
#pragma once

#include "tests/support/check.h"

// Of the last command.
extern struct finished_command {
    int status;
    char *out, *err;
} last;

// Through bash. Returns the exit status.
PRINTF_LIKE(1) int shell(const char *format, ...);
// Fails the test unless it exits with this status.
PRINTF_LIKE(2) void expect_exit(int status, const char *format, ...);
// Runs `jumpbench ARGUMENTS --format csv`, which must succeed. Returns the number of rows.
PRINTF_LIKE(1) size_t csv(const char *format, ...);
// `jumpbench ARGUMENTS` must exit with 2, no output, and one line that has `cause` in it.
void expect_refusal(const char *arguments, const char *cause);

// These read the last command's output as strict CSV. Rows count from 0, below the header.
size_t row_count(void);
const char *text_at(size_t row, const char *column);
// NaN for an empty cell.
double number_at(size_t row, const char *column);

// The first row from which this column has this text.
size_t row_with(const char *column, const char *text);
// The number that follows `before` in `text`.
double number_after(const char *text, const char *before);
// Runs each `check:` line of `text`, which must succeed. Returns how many there were.
size_t follow_checks(const char *text);

#define JUMP "--height 3 --time 0.4"
#define EXAMPLES "\"$SOURCE\"/integrators/examples/"

void write_file(const char *path, const char *text);
// From tests/plugins/adjustable.c, with these lines before it.
void build_plugin(const char *file, const char *definitions);

// A name that is code in a spreadsheet, a shell, gnuplot, JSON and HTML. The second is as C source.
#define AWKWARD_NAME "=1+1,\"`touch ran`'<b>$(touch ran)\\%s\n"
#define QUOTED(text) #text
#define AS_SOURCE(text) QUOTED(text)
