#include "report/format/row.h"

#include "report/format/escape.h"

#include <math.h>
#include <string.h>

#define MAX_DECIMALS 12
#define LARGEST_FIXED 1e12
#define CELL_MARKUP 32 // the most that a format puts around one cell

const char *column_heading(const struct column *column) {
    return column->heading ? column->heading : column->name;
}

void layout_fit_length(struct layout *layout, double length) {
    layout->decimals = (int)fmax(0, 6 - floor(log10(length)));
}

// What rounds to zero loses its sign.
static int print_fixed(char *out, double number, int decimals, bool with_sign, const char *unit) {
    if (decimals > MAX_DECIMALS || fabs(number) >= LARGEST_FIXED)
        return snprintf(out, MAX_DIGITS, with_sign ? "%+.7g%s" : "%.7g%s", number, unit);
    if (fabs(number) * pow(10, decimals) <= 0.5)
        number = 0, with_sign = false;
    return snprintf(out, MAX_DIGITS, with_sign ? "%+.*f%s" : "%.*f%s", decimals, number, unit);
}

static size_t print_number(char *out, double number, enum column_style column_style, int decimals) {
    switch (column_style) {
    case STYLE_NUMBER:
        return (size_t)snprintf(out, MAX_DIGITS, "%.7g", number);
    case STYLE_BRIEF:
        return (size_t)snprintf(
            out, MAX_DIGITS, fabs(number) >= 100 && fabs(number) < 1e6 ? "%.0f" : "%.3g", number);
    case STYLE_HUNDREDTHS:
        return (size_t)print_fixed(out, number, 2, false, "");
    case STYLE_LENGTH:
    case STYLE_ERROR:
        return (size_t)print_fixed(out, number, decimals, column_style == STYLE_ERROR, "");
    case STYLE_PERCENT:
        return (size_t)print_fixed(out, 100 * number, 2, true, "%");
    default:
        return (size_t)(digits_write_shortest(out, number) - out);
    }
}

static char *put_number(char *out, struct row_encoder *encoder, size_t column, double number) {
    const struct layout *layout = encoder->layout;
    struct known_number *last = &encoder->last[column];
    if (last->length == 0 || last->number != number) {
        enum column_style column_style =
            is_for_people(layout->format) ? layout->columns[column].column_style : STYLE_EXACT;
        last->number = number + 0.0; // turns -0 into 0
        last->length = print_number(last->text, last->number, column_style, layout->decimals);
    }
    memcpy(out, last->text, sizeof last->text); // a fixed size is faster than the true one
    return out + last->length;
}

static char *put_cell(char *out, struct row_encoder *encoder, size_t column,
                      const struct cell *cell) {
    static const enum language languages[] = {[FORMAT_TABLE] = AS_PLAIN,
                                              [FORMAT_CSV] = AS_CSV,
                                              [FORMAT_JSON] = AS_JSON,
                                              [FORMAT_HTML] = AS_HTML};
    enum format format = encoder->layout->format;
    if (cell->kind == CELL_NUMBER && isfinite(cell->number))
        return put_number(out, encoder, column, cell->number);
    if (cell->kind == CELL_COUNT)
        return digits_write_count(out, cell->count);
    if (cell->kind == CELL_TEXT)
        return escape_text(out, cell->text, languages[format]);
    if (format == FORMAT_CSV)
        return out;
    return stpcpy(out, format == FORMAT_JSON ? "null" : "-");
}

static char *open_cell(char *out, const struct column *column, enum format format, bool first) {
    if (format == FORMAT_JSON)
        return stpcpy(stpcpy(stpcpy(out, first ? "{\"" : ", \""), column->name), "\": ");
    if (format == FORMAT_HTML)
        return stpcpy(stpcpy(out, first ? "<tr>" : "</td>"),
                      column->column_style == STYLE_TEXT ? "<td>" : "<td class=\"n\">");
    if (!first)
        *out++ = format == FORMAT_CSV ? ',' : '\t';
    return out;
}

static size_t row_size(const struct layout *layout, const struct cell *cells) {
    size_t size = (layout->count + 1) * (CELL_MARKUP + MAX_DIGITS);
    for (size_t i = 0; i < layout->count; i++) {
        if (cells[i].kind == CELL_TEXT)
            size += escaped_size(strlen(cells[i].text));
        if (layout->format == FORMAT_JSON && layout->columns[i].name)
            size += strlen(layout->columns[i].name);
    }
    return size;
}

void row_encode(struct row_encoder *encoder, const struct cell *cells, struct buffer *out) {
    static const char *const endings[] = {[FORMAT_TABLE] = "\n",
                                          [FORMAT_CSV] = "\n",
                                          [FORMAT_JSON] = "}",
                                          [FORMAT_HTML] = "</td></tr>\n"};
    const struct layout *layout = encoder->layout;
    char *start = buffer_room(out, row_size(layout, cells));
    if (!start)
        return;
    char *end = start;
    bool first = true;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout_shows(layout, i)) {
            end = open_cell(end, &layout->columns[i], layout->format, first);
            end = put_cell(end, encoder, i, &cells[i]);
            first = false;
        }
    }
    out->length += (size_t)(stpcpy(end, endings[layout->format]) - start);
}
