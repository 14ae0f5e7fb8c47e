#include "bench/cli/output.h"

#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/help/help.h"

#include <errno.h>
#include <float.h>
#include <string.h>
#include <unistd.h>

enum format output_format(const struct arguments *arguments) {
    static const char *const extensions[] = {[FORMAT_CSV] = ".csv",
                                             [FORMAT_JSON] = ".json",
                                             [FORMAT_MARKDOWN] = ".md",
                                             [FORMAT_LATEX] = ".tex"};
    const char *path = arguments->text[FLAG_OUTPUT], *extension = path ? strrchr(path, '.') : NULL;
    int format = FORMAT_TABLE;
    for (int i = FORMAT_CSV; extension && i <= FORMAT_LATEX; i++)
        if (text_compare_folded(extension, extensions[i]) == 0)
            format = i;
    bool has_tests = arguments->command == &check_command;
    if (has_tests && extension && text_compare_folded(extension, ".xml") == 0)
        format = FORMAT_JUNIT;
    format = arguments_choice(arguments, FLAG_FORMAT, format);
    if (format == FORMAT_JUNIT && !has_tests)
        arguments_refuse(arguments, FLAG_FORMAT,
                         "only check has tests to list; use `jumpbench check`");
    return (enum format)format;
}

size_t output_find_column(const struct arguments *arguments, enum flag_id flag,
                          const struct layout *layout, const char *name) {
    char *column = text_create("%s", name), *known = NULL;
    text_replace(column, '-', '_');
    size_t found = layout_find(layout, column);
    free(column);
    if (found < layout->count)
        return found;
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < layout->count; i++) {
        const char *other =
            layout->columns[i].name ? layout->columns[i].name : layout->columns[i].heading;
        if (!other)
            continue;
        suggestion_offer(&suggestion, other);
        text_append(&known, "%s%s", known ? ", " : "", other);
    }
    arguments_refuse(arguments, flag, "there is no column '%.80s'%s The columns are %s", name,
                     arguments_hint(&suggestion, "", ".").text, known);
}

static void pick_columns(const struct arguments *arguments, struct layout *layout) {
    char *copy = text_create("%s", arguments->text[FLAG_COLUMNS]);
    layout->shown_count = 0;
    for (char *rest = copy; rest;) {
        const char *name = text_trim(strsep(&rest, ","));
        size_t column = output_find_column(arguments, FLAG_COLUMNS, layout, name);
        if (!layout_show(layout, column))
            arguments_refuse(arguments, FLAG_COLUMNS, "%s is named twice", name);
        // A column is headed by the name that picked it.
        struct column *about = &layout->columns[column];
        if (!(about->heading && strcmp(about->heading, name) == 0))
            about->heading = NULL;
    }
    free(copy);
}

static bool is_same_file(const void *path, const char *other) {
    return whole_file_is_same(path, other);
}

static char written[1024]; // the files that are complete, for the message if a later one fails

void output_fail_to_write(const char *path) {
    console_give_up("cannot write %s: %s%s%s", path ? path : "to stdout", strerror(errno),
                    *written ? "; but wrote " : "", written);
}

void output_open_file(struct output *output, const struct arguments *arguments, enum flag_id flag) {
    const char *path = arguments->text[flag];
    // Descriptor 1 now leads to stderr, so any name for it must mean the stream of data.
    const char *own = path && strcmp(path, "-") != 0 && whole_file_descriptor(path) != STDOUT_FILENO
                          ? path
                          : NULL;
    *output = (struct output){.stream = console_data(), .path = own};
    if (!own)
        return;
    if (inputs_find(arguments, is_same_file, path) != FLAG_COUNT)
        arguments_refuse(arguments, flag, "that file is an input, and would be lost; name another");
    if (!whole_file_open(&output->file, path))
        output_fail_to_write(path);
    output->stream = output->file.stream;
}

void output_open(struct output *output, const struct arguments *arguments, struct layout *layout) {
    if (layout && given(arguments, FLAG_COLUMNS))
        pick_columns(arguments, layout);
    if (layout)
        layout->digits = (int)arguments_count(arguments, FLAG_DIGITS, 1, DBL_DECIMAL_DIG, 0);
    output_open_file(output, arguments, FLAG_OUTPUT);
    if (layout && layout->digits &&
        (!format_is_for_people(layout->format) || layout->format == FORMAT_JUNIT))
        console_note("--digits has no effect here: it is for tables that people read");
    output->format = layout ? layout->format : FORMAT_TABLE;
}

void output_close(struct output *output) {
    console_unwatch();
    if (output->path ? !whole_file_commit(&output->file)
                     : !whole_file_close_checked(output->stream))
        output_fail_to_write(output->path);
    size_t length = strlen(written);
    if (output->path)
        snprintf(written + length, sizeof written - length, "%s%s", length ? " and " : "",
                 output->path);
}

void output_say(const struct output *output, const char *words) {
    if (output->format != FORMAT_TABLE) {
        console_tell("%s", words);
        return;
    }
    char *spelt = console_spell_flags(text_create("%s", words)),
         *plain = escape_copy(spelt, AS_PLAIN);
    free(spelt);
    if (!output->is_at_start)
        fputc('\n', output->stream);
    help_print_wrapped(output->stream, plain, 0);
    free(plain);
}

enum dialect_id output_dialect(const struct arguments *arguments) {
    return (enum dialect_id)arguments_choice(arguments, FLAG_LANGUAGE, DIALECT_RULE);
}

void output_say_lines(const struct output *output, const char *lines, const char *indent) {
    // These are for copying, so on stderr too they go without the program's name.
    FILE *out = output->format == FORMAT_TABLE ? output->stream : stderr;
    char *copy = lines ? text_create("%s", lines) : NULL;
    for (char *rest = copy; rest;) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        if (!rest && !*line)
            break;
        size_t tabs = *line && strchr(" +-", *line) && line[1] == '\t'; // after the mark of a diff
        tabs += strspn(line + tabs, "\t");
        fprintf(out, "%s%.*s", *line ? indent : "", (int)tabs, line);
        escape_print(out, line + tabs, AS_PLAIN);
        fputc('\n', out);
    }
    free(copy);
}
