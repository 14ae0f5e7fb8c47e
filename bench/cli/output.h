// Where a command's rows and sentences go, by --output, --format and --columns.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/cli/arguments.h"
#include "report/files/whole_file.h"
#include "report/format/table.h"

struct output {
    FILE *stream;
    enum format format;
    const char *path; // NULL for stdout
    struct whole_file file;
    bool is_at_start; // so a paragraph needs no empty line above it
};

enum format output_format(const struct arguments *arguments);

enum dialect_id output_dialect(const struct arguments *arguments);
// Call it before the work, so that a bad path or column costs no time. The layout may be NULL.
void output_open(struct output *output, const struct arguments *arguments, struct layout *layout);
// The same for a file of its own, which a flag names.
void output_open_file(struct output *output, const struct arguments *arguments, enum flag_id flag);
// Exits with 3 if anything could not be written.
void output_close(struct output *output);

// By errno. It names the files that were written.
_Noreturn void output_fail_to_write(const char *path);

// The column that a word of the flag names.
size_t output_find_column(const struct arguments *arguments, enum flag_id flag,
                          const struct layout *layout, const char *name);

// Below a plain table, a paragraph and lines of code. Beside any other format, notes.
void output_say(const struct output *output, const char *words);
void output_say_lines(const struct output *output, const char *lines, const char *indent);
