// One row of cells as text, in any format. Rows are encoded apart from writing, so that many
// threads can do it.
#ifndef REPORT_FORMAT_ROW_H
#define REPORT_FORMAT_ROW_H

#include "report/format/buffer.h"
#include "report/format/digits.h"

#define MAX_COLUMNS 64

enum format { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON, FORMAT_HTML };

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
    STYLE_HIDDEN,  // not shown
};

struct column {
    const char *name; // in CSV and JSON; NULL for a column that only people see
    enum column_style column_style;
    const char *heading; // for people, where it is not the name
};

struct layout {
    const struct column *columns;
    size_t count;
    enum format format;
    uint64_t hidden; // from people: bit n hides column n
    int decimals;
};

#define LAYOUT_OF(array, its_format)                                                               \
    ((struct layout){                                                                              \
        .columns = (array), .count = sizeof(array) / sizeof *(array), .format = (its_format)})

// A zeroed cell is empty, and so is a number that is not finite.
struct cell {
    enum { CELL_EMPTY, CELL_TEXT, CELL_NUMBER, CELL_COUNT } kind;
    union {
        const char *text;
        double number;
        uint64_t count;
    };
};

static inline struct cell text_cell(const char *text) {
    return (struct cell){.kind = text ? CELL_TEXT : CELL_EMPTY, .text = text};
}

static inline struct cell number_cell(double number) {
    return (struct cell){.kind = CELL_NUMBER, .number = number};
}

static inline struct cell count_cell(uint64_t count) {
    return (struct cell){.kind = CELL_COUNT, .count = count};
}

static inline void layout_hide_if(struct layout *layout, int column, bool condition) {
    layout->hidden |= (uint64_t)condition << column;
}

static inline bool is_for_people(enum format format) {
    return format == FORMAT_TABLE || format == FORMAT_HTML;
}

static inline bool layout_shows(const struct layout *layout, size_t column) {
    if (!is_for_people(layout->format))
        return layout->columns[column].name != NULL;
    return layout->columns[column].column_style != STYLE_HIDDEN && !(layout->hidden >> column & 1);
}

const char *column_heading(const struct column *column);
// Shows lengths of this size with seven digits.
void layout_fit_length(struct layout *layout, double length);

// Zero it, and set `layout`. It remembers each column's last number: most repeat from row to row.
struct row_encoder {
    const struct layout *layout;
    struct known_number {
        double number;
        size_t length;
        char text[MAX_DIGITS];
    } last[MAX_COLUMNS];
};

// In FORMAT_TABLE the cells are joined by tabs, for the writer to align.
void row_encode(struct row_encoder *encoder, const struct cell *cells, struct buffer *out);

#endif
