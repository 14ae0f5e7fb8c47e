#include "bench/input/records.h"

#include "bench/base/text.h"

#include <string.h>

#define MAX_OPENING_LINES 400
#define MAX_OPENING_BYTES (2 * MAX_LINE_BYTES)

bool records_open(struct records *records, struct lines *lines) {
    *records = (struct records){.lines = lines};
    struct opening *opening = &records->opening;
    opening->lines = memory_allocate(MAX_OPENING_LINES, sizeof *opening->lines);
    struct line line;
    for (size_t bytes = 0; opening->count < MAX_OPENING_LINES && bytes < MAX_OPENING_BYTES &&
                           lines_next(lines, &line);) {
        if (cells_line_is_blank(line.text) && !strchr(line.text, '"'))
            continue;
        line.text = text_create("%s", line.text);
        opening->lines[opening->count++] = line;
        bytes += line.length;
    }
    return !lines->failed;
}

void records_free(struct records *records) {
    for (size_t i = 0; i < records->opening.count; i++)
        free(records->opening.lines[i].text);
    free(records->opening.lines);
    free(records->copy);
}

static bool next_line(struct records *records, struct line *line) {
    if (records->replayed == records->opening.count)
        return lines_next(records->lines, line);
    *line = records->opening.lines[records->replayed++];
    return true;
}

bool records_next(struct records *records, struct line *line) {
    do {
        if (!next_line(records, line))
            return false;
    } while (cells_line_is_blank(line->text));
    // Reading on for a quoted cell would move the line's text.
    if (memchr(line->text, '"', line->length)) {
        free(records->copy);
        line->text = records->copy = text_create("%s", line->text);
    }
    return true;
}

// The cells that a line would have, if its quotes meant nothing.
static size_t plain_width(const char *text, char delimiter) {
    size_t width = 1;
    for (; *text; text++)
        width += *text == delimiter;
    return width;
}

bool records_split(struct records *records, struct line line, char delimiter, struct cells *cells) {
    cells_split(cells, line.text, line.length, delimiter);
    size_t first_width = cells->complete ? 0 : plain_width(line.text, delimiter), widest = 0,
           last = 0;
    for (size_t bytes = line.length; !cells->complete;) {
        struct line more;
        if (bytes > MAX_LINE_BYTES || !next_line(records, &more))
            return !records->lines->failed &&
                   FAIL(records->lines->error,
                        "line %zu opens a quote that is never closed; mend that line", line.number);
        if (strpbrk(more.text, DIGITS) && plain_width(more.text, delimiter) > widest)
            widest = plain_width(more.text, delimiter);
        last = more.number;
        cells_continue(cells, more.text, more.length);
        bytes += more.length + 1;
    }
    // A note may run over several lines, but then they are not each as wide as a row.
    return first_width < cells->count || widest < cells->count ||
           FAIL(records->lines->error,
                "line %zu opens a quote that would take in the rows up to line %zu; close or "
                "remove it",
                line.number, last);
}
