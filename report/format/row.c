#include "report/format/row.h"

#include <math.h>
#include <string.h>

#define MAX_DECIMALS 12
#define LARGEST_FIXED 1e12
#define CELL_MARKUP 32 // the most that a format puts around one cell

static const struct syntax {
    enum language language;
    const char *opening, *between, *ending, *empty;
} syntaxes[] = {
    [FORMAT_TABLE] = {AS_PLAIN, "", "\t", "\n", "-"},
    [FORMAT_CSV] = {AS_CSV, "", ",", "\n", ""},
    [FORMAT_JSON] = {AS_JSON, "{\"", ", \"", "}", "null"},
    [FORMAT_MARKDOWN] = {AS_MARKDOWN, "| ", " | ", " |\n", "-"},
    [FORMAT_LATEX] = {AS_LATEX, "", " & ", " \\\\\n", "--"},
    [FORMAT_HTML] = {AS_HTML, "<tr>", "</td>", "</td></tr>\n", "-"},
};

// What rounds to zero loses its sign.
static int print_fixed(char *out, double number, int decimals, bool with_sign, const char *unit) {
    if (decimals > MAX_DECIMALS || fabs(number) >= LARGEST_FIXED)
        return snprintf(out, MAX_DIGITS, with_sign ? "%+.7g%s" : "%.7g%s", number, unit);
    if (fabs(number) * pow(10, decimals) <= 0.5)
        number = 0, with_sign = false;
    return snprintf(out, MAX_DIGITS, with_sign ? "%+.*f%s" : "%.*f%s", decimals, number, unit);
}

// A whole number, such as a rate, keeps all its digits.
static size_t print_digits(char *out, double number, enum column_style style, int digits) {
    bool has_sign = (style == STYLE_ERROR || style == STYLE_PERCENT) && number != 0;
    if (style == STYLE_NUMBER && number == floor(number) && digits < 7)
        digits = 7;
    return (size_t)snprintf(out, MAX_DIGITS, has_sign ? "%+.*g%s" : "%.*g%s", digits,
                            style == STYLE_PERCENT ? 100 * number : number,
                            style == STYLE_PERCENT ? "%" : "");
}

static size_t print_number(char *out, const struct known_number *known, enum column_style style,
                           const struct layout *layout) {
    double number = known->number;
    int decimals = layout->decimals;
    bool is_hidden = fabs(number) * pow(10, style == STYLE_PERCENT ? 4 : decimals) <= 0.5;
    if (layout->digits)
        return print_digits(out, number, style, layout->digits);
    if (known->is_never_zero && is_hidden && style >= STYLE_LENGTH)
        return print_digits(out, number, style, 3);
    switch (style) {
    case STYLE_TEXT: // a number among words, as a correction may be
    case STYLE_NUMBER:
        return (size_t)snprintf(out, MAX_DIGITS, "%.7g", number);
    case STYLE_BRIEF:
        return (size_t)snprintf(
            out, MAX_DIGITS, fabs(number) >= 100 && fabs(number) < 1e6 ? "%.0f" : "%.3g", number);
    case STYLE_HUNDREDTHS:
        return (size_t)print_fixed(out, number, 2, false, "");
    case STYLE_LENGTH:
    case STYLE_ERROR:
        return (size_t)print_fixed(out, number, decimals, style == STYLE_ERROR, "");
    default:
        return (size_t)print_fixed(out, 100 * number, 2, true, "%");
    }
}

static char *put_number(char *out, struct row_encoder *encoder, size_t column,
                        const struct cell *cell) {
    double number = cell->number;
    const struct layout *layout = encoder->layout;
    struct known_number *last = &encoder->last[column];
    if (last->length == 0 || last->number != number || last->is_never_zero != cell->is_never_zero) {
        enum column_style style =
            format_is_for_people(layout->format) ? layout->columns[column].style : STYLE_EXACT;
        last->number = number + 0.0; // turns -0 into 0
        last->is_never_zero = cell->is_never_zero;
        last->length = style == STYLE_EXACT
                           ? (size_t)(digits_write_shortest(last->text, last->number) - last->text)
                           : print_number(last->text, last, style, layout);
    }
    if (layout->format == FORMAT_LATEX)
        return escape_text(out, last->text, AS_LATEX);
    memcpy(out, last->text, sizeof last->text); // a fixed size is faster than the true one
    return out + last->length;
}

static char *put_cell(char *out, struct row_encoder *encoder, size_t column,
                      const struct cell *cell) {
    const struct syntax *syntax = &syntaxes[encoder->layout->format];
    if (cell->kind == CELL_NUMBER && isfinite(cell->number))
        return put_number(out, encoder, column, cell);
    if (cell->kind == CELL_COUNT)
        return digits_write_count(out, cell->count);
    if (cell->kind == CELL_TEXT)
        return escape_text(out, cell->text, syntax->language);
    return *syntax->empty ? stpcpy(out, syntax->empty) : out;
}

static char *open_cell(char *out, const struct layout *layout, size_t place) {
    const struct syntax *syntax = &syntaxes[layout->format];
    size_t column = layout->shown[place];
    for (const char *mark = place ? syntax->between : syntax->opening; *mark; mark++)
        *out++ = *mark;
    if (layout->format == FORMAT_JSON)
        return stpcpy(stpcpy(out, layout_heading(layout, column)), "\": ");
    if (layout->format == FORMAT_HTML)
        return stpcpy(out,
                      layout->columns[column].style == STYLE_TEXT ? "<td>" : "<td class=\"n\">");
    return out;
}

// With no text in its cells.
static size_t bare_row_size(const struct layout *layout) {
    size_t size = (layout->shown_count + 1) * (CELL_MARKUP + MAX_DIGITS);
    for (size_t i = 0; i < layout->shown_count; i++)
        size += strlen(layout_heading(layout, layout->shown[i]));
    return size;
}

void row_encode(struct row_encoder *encoder, const struct cell *cells, struct buffer *out) {
    const struct layout *layout = encoder->layout;
    if (encoder->bare_size == 0)
        encoder->bare_size = bare_row_size(layout);
    char *end = buffer_room(out, encoder->bare_size);
    for (size_t i = 0, count = layout->shown_count; i < count; i++) {
        size_t column = layout->shown[i];
        if (cells[column].kind == CELL_TEXT) {
            out->length = (size_t)(end - out->bytes);
            end = buffer_room(out, encoder->bare_size + escape_size(strlen(cells[column].text)));
        }
        end = put_cell(open_cell(end, layout, i), encoder, column, &cells[column]);
    }
    out->length = (size_t)(stpcpy(end, syntaxes[layout->format].ending) - out->bytes);
}
