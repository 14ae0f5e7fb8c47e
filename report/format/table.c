#include "report/format/table.h"

#include "report/format/latex.h"

#define HELD_ROWS 2000
#define COLUMN_GAP 2

static size_t characters_in(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += (text[i] & 0xC0) != 0x80;
    return count;
}

static bool is_text(const struct layout *layout, size_t place) {
    return layout->columns[layout->shown[place]].style == STYLE_TEXT;
}

// Widens the columns to fit one line of a table, and prints it unless `out` is NULL.
static const char *align_line(struct table *table, const char *line, FILE *out) {
    size_t gap = 0;
    for (size_t i = 0; i < table->layout.shown_count; i++) {
        size_t length = 0;
        while (line[length] != '\t' && line[length] != '\n')
            length++;
        size_t width = characters_in(line, length);
        if (width > table->widths[i])
            table->widths[i] = width;
        size_t padding = table->widths[i] - width;
        bool to_the_left = is_text(&table->layout, i);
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

static void release_held_rows(struct table *table) {
    if (table->aligned)
        return;
    const char *end = table->held.bytes + table->held.length;
    for (const char *line = table->held.bytes; line < end;)
        line = align_line(table, line, NULL);
    for (const char *line = table->held.bytes; line < end;)
        line = align_line(table, line, table->out);
    table->aligned = true;
}

static void write_html_header(const struct table *table) {
    const struct layout *layout = &table->layout;
    fputs("<div class=\"table\"><table>\n<tr>", table->out);
    for (size_t i = 0; i < layout->shown_count; i++) {
        fputs(is_text(layout, i) ? "<th>" : "<th class=\"n\">", table->out);
        escape_print(table->out, layout_heading(layout, layout->shown[i]), AS_HTML);
        fputs("</th>", table->out);
    }
    fputs("</tr>\n", table->out);
}

static void write_markdown_alignments(const struct table *table) {
    fputc('|', table->out);
    for (size_t i = 0; i < table->layout.shown_count; i++)
        fputs(is_text(&table->layout, i) ? ":---|" : "---:|", table->out);
    fputc('\n', table->out);
}

static void write_header_row(struct table *table) {
    enum format format = table->layout.format;
    struct cell names[MAX_COLUMNS];
    for (size_t i = 0; i < table->layout.count; i++)
        names[i] = text_cell(layout_heading(&table->layout, i));
    table_add(table, names);
    table->rows = 0;
    if (format == FORMAT_MARKDOWN)
        write_markdown_alignments(table);
}

void table_begin(struct table *table, FILE *out, const struct layout *layout) {
    *table = (struct table){.out = out, .layout = *layout, .encoder.layout = &table->layout};
    if (layout->format == FORMAT_JSON)
        fputc('[', out);
    else if (layout->format == FORMAT_HTML)
        write_html_header(table);
    else
        write_header_row(table);
}

void table_add(struct table *table, const struct cell *cells) {
    table->row.length = 0;
    row_encode(&table->encoder, cells, &table->row);
    table_add_encoded(table, table->row.bytes, table->row.length);
}

void table_add_encoded(struct table *table, const char *row, size_t length) {
    if (table->layout.format == FORMAT_JSON)
        fputs(table->rows ? ",\n" : "\n", table->out);
    table->rows++;
    if (table->layout.format == FORMAT_LATEX) { // whose widths depend on every row
        buffer_append(&table->held, row, length);
    } else if (table->layout.format != FORMAT_TABLE) {
        fwrite_unlocked(row, 1, length, table->out);
    } else if (table->aligned) {
        align_line(table, row, table->out);
    } else {
        buffer_append(&table->held, row, length);
        if (table->rows == HELD_ROWS)
            release_held_rows(table);
    }
}

void table_end(struct table *table) {
    if (table->layout.format == FORMAT_TABLE)
        release_held_rows(table);
    else if (table->layout.format == FORMAT_JSON)
        fputs("\n]\n", table->out);
    else if (table->layout.format == FORMAT_HTML)
        fputs("</table></div>\n", table->out);
    else if (table->layout.format == FORMAT_LATEX) {
        buffer_append(&table->held, "", 1);
        latex_write_table(table->out, &table->layout, table->held.bytes);
    }
    buffer_free(&table->row);
    buffer_free(&table->held);
}
