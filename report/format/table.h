// Streams rows to a file, with the header and the punctuation of their format.
#pragma once

#include "report/format/row.h"

#include <stdio.h>

struct table {
    FILE *out;
    struct layout layout;
    uint64_t rows;
    struct row_encoder encoder;
    struct buffer row;
    // A table holds its first rows back, to learn how wide its columns are.
    struct buffer held;
    size_t widths[MAX_COLUMNS];
    bool aligned;
};

// A table must stay where it is until it ends.
void table_begin(struct table *table, FILE *out, const struct layout *layout);
void table_add(struct table *table, const struct cell *cells);
// One row from row_encode.
void table_add_encoded(struct table *table, const char *row, size_t length);
// Write errors stay on the stream.
void table_end(struct table *table);
