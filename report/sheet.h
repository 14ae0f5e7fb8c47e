// Streams rows to a file, with the header and the punctuation of their format.
#ifndef REPORT_SHEET_H
#define REPORT_SHEET_H

#include "report/row.h"

#include <stdio.h>

struct sheet {
    FILE *out;
    struct layout layout;
    uint64_t rows;
    struct row_encoder encoder;
    struct buffer row;
    // A table holds its first rows back, to learn how wide its columns are.
    struct buffer held;
    size_t widths[MOST_COLUMNS];
    bool aligned;
};

// A sheet must stay where it is until it ends.
void sheet_begin(struct sheet *sheet, FILE *out, struct layout layout);
void sheet_add(struct sheet *sheet, const struct cell *cells);
// One row from row_encode.
void sheet_add_encoded(struct sheet *sheet, const char *row, size_t length);
// False if memory ran out. Write errors stay on the stream.
bool sheet_end(struct sheet *sheet);

#endif
