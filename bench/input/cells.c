#include "bench/input/cells.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/base/values.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\u00A0"
#define LONGEST_NUMBER 100

void cells_init(struct cells *cells) {
    *cells = (struct cells){.complete = true};
    csv_init(&cells->parser, 0);
}

void cells_free(struct cells *cells) {
    csv_free(&cells->parser);
    free(cells->text);
    free(cells->starts);
}

// The bytes of padding at the start, or the end, of a text.
static size_t padding_at(const char *text, size_t length, bool at_end) {
    if (length >= 1 && isspace((unsigned char)text[at_end ? length - 1 : 0]))
        return 1;
    return length >= 2 && memcmp(at_end ? text + length - 2 : text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

static void add_cell(void *field, size_t length, void *context) {
    struct cells *cells = context;
    const char *text = length ? field : "";
    for (size_t padding; (padding = padding_at(text, length, false)); length -= padding)
        text += padding;
    for (size_t padding; (padding = padding_at(text, length, true));)
        length -= padding;
    if (length == 0 && cells->delimiter == ' ')
        return;
    cells->starts =
        memory_reserve(cells->starts, &cells->capacity, cells->count + 1, sizeof(size_t));
    cells->starts[cells->count++] = cells->length;
    cells->text = memory_reserve(cells->text, &cells->text_capacity, cells->length + length + 1, 1);
    *(char *)mempcpy(cells->text + cells->length, text, length) = '\0';
    cells->length += length + 1;
}

static void end_row(int ending, void *context) {
    (void)ending;
    ((struct cells *)context)->complete = true;
}

void cells_continue(struct cells *cells, const char *line, size_t length) {
    if (csv_parse(&cells->parser, line, length, add_cell, end_row, cells) != length ||
        csv_parse(&cells->parser, "\n", 1, add_cell, end_row, cells) != 1)
        memory_exhausted();
}

// Where the quote that opens at `quote` closes, or NULL.
static const char *closing_quote(const char *quote) {
    while ((quote = strchr(quote + 1, '"')) && quote[1] == '"')
        quote++;
    return quote;
}

// What may pad a cell, which the delimiter itself cannot.
static const char *blanks_beside(char delimiter) {
    if (delimiter == ' ')
        return "";
    return delimiter == '\t' ? " " : " \t";
}

// libcsv takes `"big" boss` for a quote that is still open, and would swallow the rows below it. So
// such a cell is quoted as a whole.
static char *with_whole_quotes(const char *line, char delimiter) {
    char *whole = NULL;
    const char ends[] = {delimiter, '\0'}, *blanks = blanks_beside(delimiter), *done = line;
    for (const char *cell = line, *end; *cell; cell = end + (*end != '\0')) {
        cell += strspn(cell, blanks);
        const char *closing = *cell == '"' ? closing_quote(cell) : cell;
        if (!closing)
            break;
        const char *last = end = closing + strcspn(closing, ends);
        while (last > closing && last[-1] && strchr(blanks, last[-1]))
            last--;
        if (*cell == '"' && last[-1] != '"') {
            text_append(&whole, "%.*s\"\"%.*s\"", (int)(cell - done), done, (int)(last - cell),
                        cell);
            done = last;
        }
    }
    if (whole)
        text_append(&whole, "%s", done);
    return whole;
}

void cells_split(struct cells *cells, const char *line, size_t length, char delimiter) {
    if (!cells->complete)
        csv_fini(&cells->parser, NULL, NULL, NULL);
    cells->count = cells->length = 0;
    cells->complete = false;
    cells->delimiter = delimiter;
    csv_set_opts(&cells->parser, CSV_REPALL_NL); // so that even an empty line ends a row
    csv_set_delim(&cells->parser, (unsigned char)delimiter);
    char *text = memchr(line, '"', length) ? text_create("%.*s", (int)length, line) : NULL,
         *whole = text ? with_whole_quotes(text, delimiter) : NULL;
    cells_continue(cells, whole ? whole : line, whole ? strlen(whole) : length);
    free(whole);
    free(text);
}

size_t cells_count_filled(const struct cells *cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        count += *cells_at(cells, i) != '\0';
    return count;
}

size_t cells_count_numbers(const struct cells *cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        count += cells_is_number(cells_at(cells, i));
    return count;
}

bool cells_read_number(const char *cell, double *value) {
    char pointed[LONGEST_NUMBER + 1];
    const char *comma = strchr(cell, ',');
    if (comma) {
        size_t length = strlen(cell);
        if (length > LONGEST_NUMBER)
            return false;
        memcpy(pointed, cell, length + 1);
        pointed[comma - cell] = '.';
        cell = pointed;
    }
    const char *end = values_scan_decimal(cell, value);
    return end && *end == '\0';
}

bool cells_is_number(const char *cell) {
    double value;
    return cells_read_number(cell, &value);
}

bool cells_is_missing(const char *cell) {
    if (isdigit((unsigned char)*cell))
        return false;
    return !*cell || strcasecmp(cell, "NA") == 0 || strcasecmp(cell, "N/A") == 0 ||
           strcasecmp(cell, "#N/A") == 0;
}

// \x1A ends a file that went through the DOS copy command.
bool cells_line_is_blank(const char *line) {
    return line[strspn(line, " \t\f\v,;|\"\x1A" NO_BREAK_SPACE)] == '\0';
}

// A spreadsheet's #VALUE! is a garbled cell, not a comment.
bool cells_line_is_comment(const char *line) {
    line += strspn(line, " \"");
    return strncmp(line, "//", 2) == 0 ||
           (line[0] == '#' && (!line[1] || line[1] == ' ' || islower((unsigned char)line[1])));
}

char cells_apparent_delimiter(const char *line) {
    char bare[LONGEST_NUMBER + 1]; // the start of the line, without what is in quotes
    size_t length = 0;
    bool quoted = false;
    for (line += strspn(line, " \t"); *line && length < LONGEST_NUMBER; line++) {
        quoted ^= *line == '"';
        if (!quoted && *line != NO_BREAK_SPACE[0] && *line != NO_BREAK_SPACE[1])
            bare[length++] = *line;
    }
    while (length > 0 && isspace((unsigned char)bare[length - 1]))
        length--;
    bare[length] = '\0';
    for (const char *delimiter = "\t;|, "; *delimiter; delimiter++)
        if (strchr(bare, *delimiter) && !cells_is_number(bare))
            return *delimiter;
    return NO_DELIMITER;
}
