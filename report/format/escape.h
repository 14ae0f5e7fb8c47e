// Keeps anyone's text as text, in each language that jumpbench writes.
#pragma once

#include <stdio.h>

enum language {
    AS_PLAIN,    // one line, with no control characters
    AS_CSV,      // a field, never a spreadsheet formula
    AS_JSON,     // a string, with its quotes
    AS_HTML,     // content, or the inside of a quoted attribute
    AS_GNUPLOT,  // a string, with its quotes, for a `noenhanced` terminal
    AS_SHELL,    // one word
    AS_MARKDOWN, // a cell of a table
    AS_LATEX,    // running text
};

// The most bytes that escape_text writes for a text of this length.
static inline size_t escape_size(size_t length) {
    return 20 * length + 3;
}

// Writes no terminator, and returns the end. Except in a shell word, bytes that are not UTF-8
// become U+FFFD.
char *escape_text(char *out, const char *text, enum language language);

// The caller frees it.
char *escape_copy(const char *text, enum language language);
void escape_print(FILE *out, const char *text, enum language language);
