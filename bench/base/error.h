// Why something failed, in words for the user. Only the command line prints it.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// Goes before the name of a setting, so that a front end can spell it as its user would.
#define SETTING_MARK "\x1F"

struct error {
    char text[1024];
    // For a mistake in a text of the user's: its place, the text of its line, and how many
    // characters of that lie before it.
    char file[512];
    unsigned line, column;
    char excerpt[256];
    unsigned caret;
};

PRINTF_LIKE(2) void error_set(struct error *error, const char *format, ...);

// `return FAIL(error, "...")` in a function that returns false on failure.
#define FAIL(...) (error_set(__VA_ARGS__), false)
