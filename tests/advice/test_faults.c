// The loops of tests/advice/faults, each with the causes and lines that expected.csv gives it.
#include "tests/support/shell.h"

#include <stdlib.h>

enum { RULE, CAUSES, LINES, INNOCENT_LINES, MEND, FIELDS };

// `choices` is such as "3|4".
static bool has_row_with(const char *column, char *choices) {
    for (const char *choice; (choice = strsep(&choices, "|"));)
        for (size_t row = 0; row < row_count(); row++)
            if (strcmp(text_at(row, column), choice) == 0)
                return true;
    return false;
}

static void expect_each(const char *rule, const char *column, char *wanted) {
    for (char *word; (word = strsep(&wanted, " ")) && *word;)
        if (!has_row_with(column, word))
            fail_msg("%s lacks the %s %s: %s", rule, column, word, last.out);
}

static void expect_no_misplaced_dt(const char *rule, char *lines) {
    for (const char *line; (line = strsep(&lines, " ")) && *line;)
        for (size_t row = 0; row < row_count(); row++)
            if (strcmp(text_at(row, "line"), line) == 0 &&
                strcmp(text_at(row, "cause"), "lag") != 0)
                fail_msg("%s blames the innocent line %s: %s", rule, line, last.out);
}

static void expect_case(char *const *fields) {
    const char *rule = fields[RULE];
    expect_exit(strcmp(fields[CAUSES], "none") != 0,
                "jumpbench diagnose --rule \"$SOURCE\"/tests/advice/faults/%s.rule --mended "
                "%s.rule --format csv",
                rule, rule);
    expect_each(rule, "cause", fields[CAUSES]);
    expect_each(rule, "line", fields[LINES]);
    expect_no_misplaced_dt(rule, fields[INNOCENT_LINES]);
    if (strcmp(fields[MEND], "edit") == 0)
        expect_exit(1, "grep 'tick *(' %s.rule", rule);
    expect_exit(0, "jumpbench diagnose --rule %s.rule --jitter 0.2 --trials 8", rule);
}

TEST(each_loop_gets_its_causes_and_a_mend_that_passes) {
    expect_exit(0, "tail -n +2 \"$SOURCE\"/tests/advice/faults/expected.csv");
    char *table = text_create("%s", last.out), *rest = table;
    size_t cases = 0;
    for (char *line; *(line = strsep(&rest, "\n")); cases++) {
        char *fields[FIELDS];
        for (int i = 0; i < FIELDS; i++)
            fields[i] = strsep(&line, ",");
        expect_case(fields);
    }
    assert_int_equal(cases, 19);
    free(table);
}

RUN_TESTS(CASE(each_loop_gets_its_causes_and_a_mend_that_passes))
