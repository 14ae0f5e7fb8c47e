#include "bench/input/sheet.h"

#include "bench/base/text.h"
#include "bench/input/records.h"

#include <string.h>

static size_t count_known(const struct cells *cells, bool (*is_known)(const char *name)) {
    size_t known = 0;
    for (size_t i = 0; i < cells->count; i++)
        known += is_known(cells_at(cells, i));
    return known;
}

static bool find_header(struct sheet *sheet, struct records *records, struct cells *cells,
                        bool (*is_known)(const char *name)) {
    size_t most_known = 0;
    for (size_t i = 0; i < records->opening.count; i++) {
        const struct line *line = &records->opening.lines[i];
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            cells_split(cells, line->text, line->length, *delimiter);
            size_t known = count_known(cells, is_known);
            if (known > most_known)
                most_known = known, records->replayed = i, sheet->delimiter = *delimiter;
        }
    }
    return most_known > 0 || FAIL(records->lines->error, "no line names a known column");
}

static struct sheet_row copy_row(const struct cells *cells, size_t columns, size_t line) {
    struct sheet_row row = {line, memory_allocate(columns, sizeof(char *))};
    for (size_t i = 0; i < columns; i++)
        row.cells[i] = text_create("%s", cells_at(cells, i));
    return row;
}

static size_t filled_width(const struct cells *cells) {
    size_t width = cells->count;
    while (width > 0 && !*cells_at(cells, width - 1))
        width--;
    return width;
}

// Joined files have it more than once.
static bool repeats_header(const struct sheet *sheet, const struct cells *cells) {
    for (size_t i = 0; i < sheet->columns; i++)
        if (strcmp(cells_at(cells, i), sheet->header.cells[i]) != 0)
            return false;
    return true;
}

static bool take_rows(struct sheet *sheet, struct records *records, struct cells *cells) {
    struct error *error = records->lines->error;
    for (struct line line; records_next(records, &line);) {
        if (!records_split(records, line, sheet->delimiter, cells))
            return false;
        if (!sheet->header.cells) {
            sheet->columns = filled_width(cells);
            sheet->header = copy_row(cells, sheet->columns, line.number);
        } else if (repeats_header(sheet, cells) ||
                   (cells_line_is_comment(line.text) && cells_count_numbers(cells) == 0)) {
            continue;
        } else if (filled_width(cells) > sheet->columns) {
            return FAIL(
                error,
                "line %zu has more cells than the header has names; quote any cell that holds '%c'",
                line.number, sheet->delimiter);
        } else if (sheet->rows.count == MAX_SHEET_ROWS) {
            return FAIL(error, "it is over the limit of %d rows; split it", MAX_SHEET_ROWS);
        } else {
            APPEND(&sheet->rows, copy_row(cells, sheet->columns, line.number));
        }
    }
    return !records->lines->failed;
}

bool sheet_read(struct sheet *sheet, FILE *in, bool (*is_known)(const char *name),
                struct error *error) {
    *sheet = (struct sheet){0};
    struct lines lines;
    struct records records;
    struct cells cells;
    lines_open(&lines, in, BY_DETECTOR, (struct progress){0}, error);
    cells_init(&cells);
    bool read = records_open(&records, &lines) && find_header(sheet, &records, &cells, is_known) &&
                take_rows(sheet, &records, &cells);
    if (!read)
        decoder_explain(lines.decoder, error);
    cells_free(&cells);
    records_free(&records);
    lines_free(&lines);
    return read;
}

static void free_row(struct sheet_row *row, size_t columns) {
    for (size_t i = 0; i < columns; i++)
        free(row->cells[i]);
    free(row->cells);
}

void sheet_free(struct sheet *sheet) {
    free_row(&sheet->header, sheet->columns);
    for (size_t i = 0; i < sheet->rows.count; i++)
        free_row(&sheet->rows.items[i], sheet->columns);
    free(sheet->rows.items);
}
