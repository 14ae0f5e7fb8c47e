#include "report/sheet.h"

#include "report/escape.h"

#define HELD_ROWS 2000
#define COLUMN_GAP 2

static size_t characters_in(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += (text[i] & 0xC0) != 0x80;
    return count;
}

// Widens the columns to fit one line of a table, and prints it unless `out` is NULL.
static const char *align_line(struct sheet *sheet, const char *line, FILE *out) {
    size_t gap = 0;
    for (size_t i = 0; i < sheet->layout.count; i++) {
        if (!layout_shows(&sheet->layout, i))
            continue;
        size_t length = 0;
        while (line[length] != '\t' && line[length] != '\n')
            length++;
        size_t width = characters_in(line, length);
        if (width > sheet->widths[i])
            sheet->widths[i] = width;
        size_t padding = sheet->widths[i] - width;
        bool to_the_left = sheet->layout.columns[i].look == LOOK_TEXT;
        if (out)
            fprintf(out, "%*s%.*s", (int)(gap + (to_the_left ? 0 : padding)), "", (int)length,
                    line);
        gap = COLUMN_GAP + (to_the_left ? padding : 0);
        line += length + 1;
    }
    if (out)
        fputc('\n', out);
    return line;
}

static void release_held_rows(struct sheet *sheet) {
    if (sheet->aligned || sheet->held.failed)
        return;
    const char *end = sheet->held.bytes + sheet->held.length;
    for (const char *line = sheet->held.bytes; line < end;)
        line = align_line(sheet, line, NULL);
    for (const char *line = sheet->held.bytes; line < end;)
        line = align_line(sheet, line, sheet->out);
    sheet->aligned = true;
}

static void write_html_header(const struct sheet *sheet) {
    fputs("<div class=\"sheet\"><table>\n<tr>", sheet->out);
    for (size_t i = 0; i < sheet->layout.count; i++) {
        const struct column *column = &sheet->layout.columns[i];
        if (layout_shows(&sheet->layout, i)) {
            fputs(column->look == LOOK_TEXT ? "<th>" : "<th class=\"n\">", sheet->out);
            print_escaped(sheet->out, column_heading(column), AS_HTML);
            fputs("</th>", sheet->out);
        }
    }
    fputs("</tr>\n", sheet->out);
}

void sheet_begin(struct sheet *sheet, FILE *out, struct layout layout) {
    *sheet = (struct sheet){.out = out, .layout = layout, .encoder.layout = &sheet->layout};
    if (layout.format == FORMAT_JSON) {
        fputc('[', out);
    } else if (layout.format == FORMAT_HTML) {
        write_html_header(sheet);
    } else {
        struct cell names[MOST_COLUMNS];
        for (size_t i = 0; i < layout.count; i++)
            names[i] = text_cell(layout.format == FORMAT_CSV ? layout.columns[i].name
                                                             : column_heading(&layout.columns[i]));
        sheet_add(sheet, names);
        sheet->rows = 0;
    }
}

void sheet_add(struct sheet *sheet, const struct cell *cells) {
    sheet->row.length = 0;
    row_encode(&sheet->encoder, cells, &sheet->row);
    if (!sheet->row.failed)
        sheet_add_encoded(sheet, sheet->row.bytes, sheet->row.length);
}

void sheet_add_encoded(struct sheet *sheet, const char *row, size_t length) {
    if (sheet->layout.format == FORMAT_JSON)
        fputs(sheet->rows ? ",\n" : "\n", sheet->out);
    sheet->rows++;
    if (sheet->layout.format != FORMAT_TABLE) {
        fwrite_unlocked(row, 1, length, sheet->out);
    } else if (sheet->aligned) {
        align_line(sheet, row, sheet->out);
    } else {
        buffer_append(&sheet->held, row, length);
        if (sheet->rows == HELD_ROWS)
            release_held_rows(sheet);
    }
}

bool sheet_end(struct sheet *sheet) {
    if (sheet->layout.format == FORMAT_TABLE)
        release_held_rows(sheet);
    else if (sheet->layout.format == FORMAT_JSON)
        fputs("\n]\n", sheet->out);
    else if (sheet->layout.format == FORMAT_HTML)
        fputs("</table></div>\n", sheet->out);
    bool whole = !sheet->row.failed && !sheet->held.failed;
    buffer_free(&sheet->row);
    buffer_free(&sheet->held);
    return whole;
}
