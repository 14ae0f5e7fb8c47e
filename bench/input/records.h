// A table's lines, of which the first can be looked over before any is taken as a row of cells.
#pragma once

#include "bench/input/cells.h"
#include "bench/input/lines.h"

// The first lines, with the blank ones left out.
struct opening {
    struct line *lines;
    size_t count;
};

struct records {
    struct lines *lines;
    struct opening opening;
    size_t replayed; // lines of the opening; set it to skip those above the rows
    char *copy;
};

// Free them even on failure.
bool records_open(struct records *records, struct lines *lines);
void records_free(struct records *records);

// The next line that is not blank. It lasts until the next call.
bool records_next(struct records *records, struct line *line);
// Splits that line, and reads on while a quoted cell is open.
bool records_split(struct records *records, struct line line, char delimiter, struct cells *cells);
