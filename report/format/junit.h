// Results as JUnit XML, which CI systems list as tests.
#pragma once

#include <stddef.h>
#include <stdio.h>

struct test_case {
    const char *name, *group;
    const char *failure; // NULL if it passed
};

void junit_write(FILE *out, const struct test_case *cases, size_t count);
