#include "report/format/junit.h"

#include "report/format/escape.h"

static void write_between(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    escape_print(out, text, AS_HTML);
    fputs(after, out);
}

void junit_write(FILE *out, const struct test_case *cases, size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += cases[i].failure != NULL;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"jumpbench\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
            count, failures);
    for (const struct test_case *test = cases; test < cases + count; test++) {
        write_between(out, "<testcase name=\"", test->name, "\"");
        write_between(out, " classname=\"", test->group, test->failure ? "\">" : "\"/>\n");
        if (test->failure) {
            write_between(out, "<failure message=\"", test->failure, "\">");
            write_between(out, "", test->failure, "</failure></testcase>\n");
        }
    }
    fputs("</testsuite>\n</testsuites>\n", out);
}
