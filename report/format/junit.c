#include "report/format/junit.h"

#include "report/format/buffer.h"
#include "report/format/escape.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void write_between(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    escape_print(out, text, AS_HTML);
    fputs(after, out);
}

static int by_text(const void *first, const void *second) {
    return strcmp(first, second);
}

// As it is written, since escaping makes some names alike. `taken` is a tree, which keeps it.
static const char *take_name(void **taken, const char *wanted, size_t place) {
    char *escaped = escape_copy(wanted, AS_HTML);
    for (char *line_end = escaped; (line_end = strchr(line_end, '\n'));)
        *line_end = ' '; // as a reader of XML does in an attribute
    char *name = buffer_format("%s", escaped);
    for (size_t number = place; tfind(name, taken, by_text); number++) {
        free(name);
        name = buffer_format("%s #%zu", escaped, number);
    }
    tsearch(name, taken, by_text);
    free(escaped);
    return name;
}

void junit_write(FILE *out, const struct test_case *cases, size_t count) {
    size_t failures = 0;
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        failures += cases[i].failure != NULL;
        seconds += cases[i].seconds;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    fprintf(out, "<testsuites time=\"%.6f\">\n", seconds);
    fprintf(out,
            "<testsuite name=\"jumpbench\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "time=\"%.6f\">\n",
            count, failures, seconds);

    void *taken = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct test_case *test = &cases[i];
        fprintf(out, "<testcase name=\"%s\" time=\"%.6f\"", take_name(&taken, test->name, i + 1),
                test->seconds);
        write_between(out, " classname=\"", test->group, test->failure ? "\">" : "\"/>\n");
        if (test->failure) {
            write_between(out, "<failure message=\"", test->failure, "\">");
            write_between(out, "", test->failure, "</failure></testcase>\n");
        }
    }
    tdestroy(taken, free);
    fputs("</testsuite>\n</testsuites>\n", out);
}
