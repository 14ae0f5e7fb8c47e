// A file's lines as UTF-8, whatever its line ends, in bounded memory.
#pragma once

#include "bench/base/decoder.h"
#include "bench/base/progress.h"

#define MAX_LOG_BYTES (UINT64_C(1) << 30)
#define MAX_LINE_BYTES ((size_t)1 << 20)

struct line {
    char *text; // without its ending
    size_t length, number;
};

struct lines {
    struct decoder *decoder;
    struct error *error;
    bool failed; // and the error says why

    struct progress progress;
    uint64_t size; // 0 for a pipe
    enum decoding decoding;
    bool at_end, after_return;
    char *text;
    size_t start, end, capacity, number;
};

void lines_open(struct lines *lines, FILE *in, enum decoding decoding, struct progress progress,
                struct error *error);
void lines_free(struct lines *lines);

// False at the end, or on failure. The line lasts until the next call.
bool lines_next(struct lines *lines, struct line *line);

// For a format that has no lines: what the text starts with, blanks aside, and the text itself.
const char *lines_peek(struct lines *lines);
size_t lines_take(struct lines *lines, char *out, size_t room);
