// One row of cells as text, in any format. Rows are encoded apart from writing, so that many
// threads can do it.
#pragma once

#include "report/format/buffer.h"
#include "report/format/digits.h"
#include "report/format/escape.h"
#include "report/format/layout.h"

// A zeroed cell is empty, and so is a number that is not finite.
struct cell {
    enum { CELL_EMPTY, CELL_TEXT, CELL_NUMBER, CELL_COUNT } kind;
    bool is_never_zero; // so it gets an exponent where the decimals would hide it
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

// One that is no larger than `floor` may be mere rounding, and may be shown as zero.
static inline struct cell error_cell(double error, double floor) {
    return (struct cell){
        .kind = CELL_NUMBER, .is_never_zero = error > floor || error < -floor, .number = error};
}

static inline struct cell count_cell(uint64_t count) {
    return (struct cell){.kind = CELL_COUNT, .count = count};
}

// Zero it, and set `layout`. It remembers each column's last number: most repeat from row to row.
struct row_encoder {
    const struct layout *layout;
    size_t bare_size; // the most that a row takes, texts aside
    struct known_number {
        double number;
        bool is_never_zero;
        size_t length;
        char text[MAX_DIGITS];
    } last[MAX_COLUMNS];
};

// In FORMAT_TABLE the cells are joined by tabs, for the writer to align.
void row_encode(struct row_encoder *encoder, const struct cell *cells, struct buffer *out);
