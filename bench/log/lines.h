// A log's lines as UTF-8, whatever its encoding and line ends, in bounded memory.
#ifndef BENCH_LOG_LINES_H
#define BENCH_LOG_LINES_H

#include "bench/base/error.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_LOG_BYTES (UINT64_C(1) << 30)
#define MAX_LINE_BYTES ((size_t)1 << 20)

struct line {
    char *text; // without its ending
    size_t length, number;
};

// Zero it, and set `in`.
struct lines {
    FILE *in;
    bool failed; // and the problem says why

    iconv_t decoder;
    bool is_utf16, at_end, after_return;
    uint64_t bytes_read, size; // the size is 0 for a pipe
    char undecoded[1 << 14];
    size_t undecoded_length;
    char *text;
    size_t start, end, capacity, number;
};

// False at the end, or on failure. The line lasts until the next call.
bool lines_next(struct lines *lines, struct line *line, struct error *error);
void lines_free(struct lines *lines);

#endif
