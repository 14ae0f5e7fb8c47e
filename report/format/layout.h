// The columns of a table, and which of them a format shows.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MAX_COLUMNS 96

enum format {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_JUNIT,
    FORMAT_HTML
};

// How a column is shown to people. CSV and JSON always have every digit.
enum column_style {
    STYLE_TEXT,
    STYLE_NUMBER, // 7 digits
    STYLE_EXACT,  // every digit, for constants that will be typed in
    STYLE_BRIEF,  // 3 digits
    STYLE_HUNDREDTHS,
    STYLE_LENGTH,  // the layout's decimals
    STYLE_ERROR,   // the same, with a sign
    STYLE_PERCENT, // a share, with a sign
};

struct column {
    const char *name; // in CSV and JSON; NULL for a column that only people see
    enum column_style style;
    const char *heading; // for people, where it is not the name
};

// A row has a cell for each column, and the layout shows some of them.
struct layout {
    struct column columns[MAX_COLUMNS];
    size_t count;
    unsigned char shown[MAX_COLUMNS]; // in their order
    size_t shown_count;
    enum format format;
    int decimals;
    int digits; // significant ones, in place of each style's own; or 0
};

// It shows each column that suits the format.
struct layout layout_create(const struct column *columns, size_t count, enum format format);
#define LAYOUT_OF(array, format) layout_create(array, sizeof(array) / sizeof *(array), format)

void layout_add(struct layout *layout, struct column column);
// After the others. False if it is shown already.
bool layout_show(struct layout *layout, size_t column);
// The second leaves CSV and JSON as they are.
void layout_hide_if(struct layout *layout, size_t column, bool condition);
void layout_hide_from_people_if(struct layout *layout, size_t column, bool condition);
// If it is shown: to just before the other, or to the end if that is not.
void layout_move_before(struct layout *layout, size_t column, size_t other);
// By its name or heading. `count` if there is none.
size_t layout_find(const struct layout *layout, const char *name);
// What the header calls a column.
const char *layout_heading(const struct layout *layout, size_t index);
// Shows lengths of this size with seven digits.
void layout_fit_length(struct layout *layout, double length);

static inline bool format_is_for_people(enum format format) {
    return format != FORMAT_CSV && format != FORMAT_JSON;
}
