// Each folder below tests/game that has a file called `expected` is a small project. That file has
// commands, which run in the folder, and under each what it must give:
//
//     $ sweep --game . --hz 30,144    the words after jumpbench
//     apex 2.75                       a column of the next row, to 1e-9; or with `within SHARE`
//     exit 2                          otherwise 0
//     says TEXT                       on stdout or stderr; `lacks TEXT` is the opposite
//
// The values are sums of a jump's frames, worked out apart from our code, or else measured in the
// engine.
#include "tests/support/shell.h"

#include <stdlib.h>

static void expect_cell(const char *line, size_t row) {
    char *column = text_create("%.*s", (int)strcspn(line, " "), line), *rest;
    double value = strtod(line + strlen(column), &rest);
    assert_relative(number_at(row, column), value, *rest ? number_after(rest, " within ") : 1e-9);
    free(column);
}

static bool was_said(const char *text) {
    return strstr(last.out, text) || strstr(last.err, text);
}

static void run_command(const char *folder, const char *words, const char *lines_after) {
    bool fails = strncmp(lines_after, "exit ", strlen("exit ")) == 0;
    int status = fails ? (int)number_after(lines_after, "exit ") : 0;
    bool has_rows = strncmp(words, "sweep", strlen("sweep")) == 0;
    expect_exit(status, "cd '%s' && jumpbench %s %s", folder, words,
                has_rows ? "--format csv" : "");
    if (status == 2)
        assert_string_equal(last.out, "");
}

static void try_project(void **state) {
    const char *folder = *state;
    expect_exit(0, "cat '%s/expected'", folder);
    char *text = text_create("%s", last.out), *rest = text;
    size_t row = 0, commands = 0;
    for (const char *line; (line = strsep(&rest, "\n")) && rest;) {
        const char *argument = line + strcspn(line, " ") + 1;
        if (*line == '$') {
            run_command(folder, argument, rest);
            row = 0;
            commands++;
        } else if (strncmp(line, "says ", 5) == 0 || strncmp(line, "lacks ", 6) == 0) {
            if (was_said(argument) != (*line == 's'))
                fail_msg("it is not so that it %s: %s%s", line, last.out, last.err);
        } else if (*line && *line != '#' && strncmp(line, "exit ", 5) != 0) {
            expect_cell(line, row++);
        }
    }
    assert_true(commands > 0);
    free(text);
}

int main(int count, char **words) {
    begin_tests(count, words);
    struct {
        struct CMUnitTest *items;
        size_t count, capacity;
    } tests = {0};
    shell("find \"$SOURCE\"/tests/game -name expected -printf '%%h\\n' | sort");
    char *folders = text_create("%s", last.out), *rest = folders;
    for (char *folder; (folder = strsep(&rest, "\n")) && *folder;)
        APPEND(&tests, (struct CMUnitTest){.name = strstr(folder, "tests/game/"),
                                           .test_func = try_project,
                                           .initial_state = folder});
    int failures =
        tests.count ? _cmocka_run_group_tests("projects", tests.items, tests.count, NULL, NULL) : 1;
    free(tests.items);
    free(folders);
    return end_tests(failures);
}
