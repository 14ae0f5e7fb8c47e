// Results as JUnit XML, which CI systems list as tests.
#ifndef REPORT_FORMAT_JUNIT_H
#define REPORT_FORMAT_JUNIT_H

#include <stddef.h>
#include <stdio.h>

struct test_case {
    const char *name, *group;
    const char *failure; // NULL if it passed
};

void junit_write(FILE *out, const struct test_case *cases, size_t count);

#endif
