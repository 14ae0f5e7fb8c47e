#include "tests/support/shell.h"

#include <csv.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

struct finished_command last;

static struct {
    char **cells;
    size_t count, capacity, columns;
    bool parsed;
} table;

static char *contents_of(int file) {
    size_t length = (size_t)lseek(file, 0, SEEK_END);
    char *text = memory_allocate(length + 1, 1);
    assert_int_equal(pread(file, text, length, 0), length);
    close(file);
    return text;
}

static void forget_last(void) {
    free(last.out);
    free(last.err);
    while (table.count > 0)
        free(table.cells[--table.count]);
    table.columns = 0;
    table.parsed = false;
}

int shell(const char *format, ...) {
    FORMATTED_TEXT(command, format);
    int out = memfd_create("out", MFD_CLOEXEC), err = memfd_create("err", MFD_CLOEXEC), status = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    // The limit turns a hang into a failure. It is no measure of speed.
    char *words[] = {"timeout", "900", "env", "--default-signal", "bash", "-c", command, NULL};
    pid_t child;
    assert_int_equal(posix_spawnp(&child, words[0], &actions, NULL, words, environ), 0);
    waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    free(command);
    forget_last();
    last =
        (struct finished_command){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                                  contents_of(out), contents_of(err)};
    return last.status;
}

void expect_exit(int status, const char *format, ...) {
    FORMATTED_TEXT(command, format);
    if (shell("%s", command) != status)
        fail_msg("`%s` exited with %d, not %d: %.500s%.2000s", command, last.status, status,
                 last.out, last.err);
    free(command);
}

size_t csv(const char *format, ...) {
    FORMATTED_TEXT(arguments, format);
    expect_exit(0, "jumpbench %s --format csv", arguments);
    free(arguments);
    return row_count();
}

void expect_refusal(const char *arguments, const char *cause) {
    expect_exit(2, "jumpbench %s", arguments);
    assert_has(last.err, cause);
    assert_string_equal(last.out, "");
    assert_string_equal(strchr(last.err, '\n'), "\n");
}

static void add_cell(void *text, size_t length, void *context) {
    (void)context;
    table.cells =
        memory_reserve(table.cells, &table.capacity, table.count + 1, sizeof *table.cells);
    table.cells[table.count++] = text_create("%.*s", (int)length, length ? (char *)text : "");
}

static void end_row(int ending, void *context) {
    (void)context;
    table.columns = table.columns ? table.columns : table.count;
    assert_int_equal(ending, '\n');
    assert_true(table.columns > 0 && table.count % table.columns == 0);
}

size_t row_count(void) {
    if (!table.parsed) {
        struct csv_parser parser;
        size_t length = strlen(last.out);
        csv_init(&parser, CSV_STRICT);
        assert_int_equal(csv_parse(&parser, last.out, length, add_cell, end_row, NULL), length);
        csv_free(&parser);
        table.parsed = true;
    }
    return table.columns ? table.count / table.columns - 1 : 0;
}

const char *text_at(size_t row, const char *column) {
    assert_true(row < row_count());
    for (size_t i = 0; i < table.columns; i++)
        if (strcmp(table.cells[i], column) == 0)
            return table.cells[(row + 1) * table.columns + i];
    fail_msg("no column %s", column);
    return "";
}

double number_at(size_t row, const char *column) {
    const char *text = text_at(row, column);
    char *end;
    double number = strtod(text, &end);
    assert_true(*end == '\0' && isfinite(number));
    return *text ? number : (double)NAN;
}

size_t row_with(const char *column, const char *text) {
    for (size_t row = 0; row < row_count(); row++)
        if (strcmp(text_at(row, column), text) == 0)
            return row;
    fail_msg("no row has %s in the column %s: %.2000s", text, column, last.out);
    return 0;
}

double number_after(const char *text, const char *before) {
    assert_has(text, before);
    const char *start = strstr(text, before);
    return start ? strtod(start + strlen(before), NULL) : (double)NAN;
}

size_t follow_checks(const char *text) {
    char *copy = text_create("%s", text);
    size_t count = 0;
    for (char *line = copy; (line = strstr(line, "check: ")); count++) {
        line += strlen("check: ");
        expect_exit(0, "%.*s", (int)strcspn(line, "\n"), line);
        assert_has(last.out, " pass");
    }
    free(copy);
    return count;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void build_plugin(const char *file, const char *definitions) {
    write_file("adjustments.h", definitions);
    expect_exit(0,
                "cc -shared -fPIC -I\"$SOURCE/integrators\" -include adjustments.h "
                "\"$SOURCE/tests/plugins/adjustable.c\" -o %s -lm",
                file);
}
