// Why something was refused, in one line for the user. Only the command line prints it.
#ifndef BENCH_BASE_ERROR_H
#define BENCH_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

struct error {
    char text[1024];
};

PRINTF_LIKE(2) void error_set(struct error *error, const char *format, ...);

// `return REFUSE(problem, "...")` in a function that returns false on failure.
#define FAIL(...) (error_set(__VA_ARGS__), false)

#endif
