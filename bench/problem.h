// Why something was refused, in one line for the user. Only the command line prints it.
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

struct problem {
    char text[1024];
};

PRINTF_LIKE(2) void problem_set(struct problem *problem, const char *format, ...);

// `return REFUSE(problem, "...")` in a function that returns false on failure.
#define REFUSE(...) (problem_set(__VA_ARGS__), false)

#endif
