// The cells of one row, split by libcsv, and what a cell holds.
#pragma once

#include <csv.h>
#include <stdbool.h>

#define NO_COLUMN ((size_t)-1)
#define NO_DELIMITER '\0' // the line is one cell; and ' ' stands for any run of blanks

#define DELIMITERS "\t;,|"

struct cells {
    size_t count;
    size_t *starts, capacity;
    char *text;
    size_t length, text_capacity;
    struct csv_parser parser;
    char delimiter;
    bool complete; // false while a quoted cell runs on into the next line
};

void cells_init(struct cells *cells);
void cells_free(struct cells *cells);

void cells_split(struct cells *cells, const char *line, size_t length, char delimiter);
void cells_continue(struct cells *cells, const char *line, size_t length);

// Without padding. A cell that the row lacks is empty.
static inline const char *cells_at(const struct cells *cells, size_t column) {
    return column < cells->count ? cells->text + cells->starts[column] : "";
}

size_t cells_count_filled(const struct cells *cells);
size_t cells_count_numbers(const struct cells *cells);

// The whole cell, with a decimal point or a decimal comma.
bool cells_read_number(const char *cell, double *value);
bool cells_is_number(const char *cell);
// Empty, or a spelling of NA.
bool cells_is_missing(const char *cell);

// Nothing but delimiters, quotes and padding.
bool cells_line_is_blank(const char *line);
bool cells_line_is_comment(const char *line);

// The delimiter that this line has on its own evidence. The comma of "16,123" is none.
char cells_apparent_delimiter(const char *line);
