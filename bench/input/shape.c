#include "bench/input/shape.h"

#include "bench/input/columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// A title can hold a number, but this many lines in a row that do are data.
#define CONVINCING_ROWS 3

struct search {
    const struct opening *opening;
    const char *name; // that the user gave the column
    struct cells header, row;
};

static const char *text_of(const struct search *search, size_t line) {
    return search->opening->lines[line].text;
}

static void split(struct search *search, struct cells *cells, size_t line, char delimiter) {
    cells_split(cells, text_of(search, line), search->opening->lines[line].length, delimiter);
}

static bool names_times(const struct search *search, const char *cell) {
    return search->name ? names_are_same(cell, search->name) : names_meaning(cell).role <= CLOCK;
}

// Blanks divide words too, so they count only if the next line has as many cells. A line with a
// number in it is a header only if there is a time below the name.
static bool is_header(struct search *search, size_t line, char delimiter) {
    struct cells *cells = &search->header;
    split(search, cells, line, delimiter);
    size_t times = 0;
    while (times < cells->count && !names_times(search, cells_at(cells, times)))
        times++;
    if (times == cells->count || cells_count_filled(cells) < 2)
        return false;
    if (delimiter != ' ' && cells_count_numbers(cells) == 0)
        return true;
    if (line + 1 == search->opening->count)
        return false;
    split(search, &search->row, line + 1, delimiter);
    const char *below = cells_at(&search->row, times);
    if (cells_count_numbers(cells) > 0)
        return delimiter != ' ' && (cells_is_number(below) || (*below && cells_is_missing(below)));
    return search->row.count == cells->count && cells_count_numbers(&search->row) > 0;
}

// A title can look like a header, so it is the last one before a row with a number under its times.
static bool find_known_header(struct search *search, struct shape *shape) {
    for (size_t line = 0; line < search->opening->count; line++) {
        if (shape->first_row > 0) {
            split(search, &search->header, shape->first_row - 1, shape->delimiter);
            split(search, &search->row, line, shape->delimiter);
            for (size_t i = 0; i < search->header.count; i++)
                if (cells_is_number(cells_at(&search->row, i)) &&
                    names_times(search, cells_at(&search->header, i)))
                    return true;
        }
        const char *delimiter = DELIMITERS " ";
        while (*delimiter && !is_header(search, line, *delimiter))
            delimiter++;
        if (*delimiter)
            *shape = (struct shape){.first_row = line + 1, .delimiter = *delimiter};
    }
    if (shape->first_row > 0)
        split(search, &search->header, shape->first_row - 1, shape->delimiter);
    return shape->first_row > 0;
}

// A garbled first time, such as 16.6x, NaN or #DIV/0!, must not pass for a title; a date may.
static bool looks_like_time(const char *cell) {
    char *end;
    strtod(cell, &end);
    bool spreadsheet_error = cell[0] == '#' && strchr("!?", cell[strlen(cell) - 1]);
    return cells_is_number(cell) || (*cell && (!*end || cells_is_missing(cell))) ||
           spreadsheet_error || (isdigit((unsigned char)*cell) && !strpbrk(cell, " -:/_"));
}

static bool starts_data(struct search *search, size_t line) {
    char delimiter = cells_apparent_delimiter(text_of(search, line));
    split(search, &search->row, line, delimiter);
    if (delimiter != ' ' && looks_like_time(cells_at(&search->row, 0)))
        return true;
    for (size_t i = line; i < line + CONVINCING_ROWS && i < search->opening->count; i++) {
        split(search, &search->row, i, delimiter);
        if (cells_line_is_comment(text_of(search, i)) || cells_count_numbers(&search->row) == 0 ||
            cells_apparent_delimiter(text_of(search, i)) != delimiter)
            return false;
    }
    return true;
}

// "1,16", "2,17", "3,16" is a frame counter and a time, not three decimal commas.
static bool counts_frames(const struct search *search, size_t first) {
    size_t rows = search->opening->count - first;
    double start = strtod(text_of(search, first), NULL);
    for (size_t i = 0; i < rows; i++)
        if (start > 1 || strtod(text_of(search, first + i), NULL) != start + (double)i)
            return false;
    return rows >= CONVINCING_ROWS;
}

static bool comma_divides(struct search *search, size_t first, const char *column) {
    const char *above = first > 0 ? text_of(search, first - 1) : "";
    bool two_names = cells_apparent_delimiter(above) == ',' && !strstr(above, ", ") &&
                     !cells_line_is_comment(above);
    if (two_names) {
        split(search, &search->header, first - 1, ',');
        two_names = cells_count_filled(&search->header) == 2;
    }
    return strchr(text_of(search, first), ',') &&
           (two_names || columns_number(column) > 1 || counts_frames(search, first));
}

// Splits a line as a header over one column. Its blanks divide words.
static bool is_lone_name(struct search *search, size_t line) {
    char delimiter = cells_apparent_delimiter(text_of(search, line));
    if (delimiter == ' ')
        delimiter = NO_DELIMITER;
    split(search, &search->header, line, delimiter);
    return cells_count_filled(&search->header) == 1;
}

// The rows start at the first line that looks like data, and the line above may name them.
static bool find_rows(struct search *search, struct shape *shape, const char *column) {
    size_t first = 0, below_name = 0;
    for (; first < search->opening->count && !starts_data(search, first); first++)
        if (is_lone_name(search, first) && names_times(search, cells_at(&search->header, 0)))
            below_name = first + 1;
    if (first == search->opening->count)
        return false;
    char delimiter = cells_apparent_delimiter(text_of(search, first));
    if (delimiter == NO_DELIMITER && comma_divides(search, first, column))
        delimiter = ',';
    *shape = (struct shape){.first_row = below_name ? below_name : first, .delimiter = delimiter};

    split(search, &search->row, first, delimiter);
    bool one_number = cells_count_numbers(&search->row) <= 1;
    if (shape->first_row > 0 && one_number && is_lone_name(search, shape->first_row - 1))
        return true;
    if (first > 0)
        split(search, &search->header, first - 1, delimiter);
    if (first == 0 || cells_count_filled(&search->header) < 2)
        search->header.count = 0;
    return true;
}

// Its rows start with a code: 00 for the title, 02 for the names and 80 for a sample.
static bool is_from_afterburner(const struct opening *opening) {
    bool has_names = false;
    for (size_t i = 0; i < opening->count; i++) {
        const char *text = opening->lines[i].text + (opening->lines[i].text[0] == '"');
        has_names |= strncmp(text, "02", 2) == 0 && strcasestr(text, "frame");
        if (strcasestr(text, "Hardware monitoring log") ||
            (has_names && strncmp(text, "80", 2) == 0))
            return true;
    }
    return false;
}

bool shape_find(struct shape *shape, const struct opening *opening,
                const struct log_options *options, struct error *error) {
    if (is_from_afterburner(opening))
        return FAIL(error, "the rows of an Afterburner log are samples, about one a second, not "
                           "frames; record every frame, as PresentMon and CapFrameX do");
    const char *column = options->column;
    struct search search = {.opening = opening, .name = columns_number(column) ? NULL : column};
    cells_init(&search.header);
    cells_init(&search.row);
    *shape = (struct shape){0};
    bool found = find_known_header(&search, shape) || find_rows(&search, shape, column) ||
                 FAIL(error, "no frame times found; give one time a line, or a CSV file with a "
                             "column of them");
    found = found && columns_assign(shape, &search.header, &search.row, options, error);
    cells_free(&search.header);
    cells_free(&search.row);
    return found;
}
