// A table with named columns, as a spreadsheet saves it.
#pragma once

#include "bench/base/error.h"

#include <stdio.h>

#define MAX_SHEET_ROWS 10000

struct sheet_row {
    size_t line;
    char **cells; // one for each column, without padding
};

struct sheet {
    size_t columns;
    char delimiter;
    struct sheet_row header;
    struct {
        struct sheet_row *items;
        size_t count, capacity;
    } rows;
};

// The header is the opening line with the most names that `is_known`. Free it even on failure.
bool sheet_read(struct sheet *sheet, FILE *in, bool (*is_known)(const char *name),
                struct error *error);
void sheet_free(struct sheet *sheet);
