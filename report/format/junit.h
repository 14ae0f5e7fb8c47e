// Results as JUnit XML, which CI systems list as tests.
#pragma once

#include <stddef.h>
#include <stdio.h>

struct test_case {
    const char *name, *group;
    const char *failure; // NULL if it passed
    double seconds;
};

// A name that an earlier case has gets a number, as some systems keep only the first of a name.
void junit_write(FILE *out, const struct test_case *cases, size_t count);
