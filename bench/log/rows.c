#include "bench/log/rows.h"

#include "bench/base/memory.h"

#include <string.h>
#include <strings.h>

#define MAX_OPENING_LINES 400
#define MAX_OPENING_BYTES (2 * MAX_LINE_BYTES)
#define RATE_SAMPLES 100
#define SMALLEST_TIME 1e-30
#define LARGEST_TIME 1e30

struct reader {
    struct lines lines;
    struct opening opening;
    size_t replayed; // lines of the opening
    const struct shape *shape;
    const char *process;
    struct tracks *tracks;
    struct error *error;

    struct cells cells;
    struct buffer shortened;
    bool *is_needed;
    size_t columns_needed;
    size_t line_number, rows;
    char decimal_mark;
    size_t overlong_rows;
};

static bool hold_opening(struct reader *reader) {
    struct opening *opening = &reader->opening;
    opening->lines = memory_allocate(MAX_OPENING_LINES, sizeof *opening->lines);
    struct line line;
    for (size_t bytes = 0; opening->count < MAX_OPENING_LINES && bytes < MAX_OPENING_BYTES &&
                           lines_next(&reader->lines, &line, reader->error);) {
        if (cells_line_is_blank(line.text) && !strchr(line.text, '"'))
            continue;
        line.text = text_create("%s", line.text);
        opening->lines[opening->count++] = line;
        bytes += line.length;
    }
    return !reader->lines.failed;
}

static bool next_line(struct reader *reader, struct line *line) {
    if (reader->replayed == reader->opening.count)
        return lines_next(&reader->lines, line, reader->error);
    *line = reader->opening.lines[reader->replayed++];
    return true;
}

// PresentMon writes over a hundred columns, and the parser need not see those that we ignore.
// Without quotes in the line, emptying them moves no cell.
static struct line without_unneeded_cells(struct reader *reader, struct line line) {
    char delimiter = reader->shape->delimiter;
    if (delimiter == NO_DELIMITER || delimiter == ' ' || memchr(line.text, '"', line.length))
        return line;
    char *start = buffer_room(&reader->shortened, line.length + 1), *end = start;
    if (!start)
        memory_exhausted();
    const char *from = line.text;
    for (size_t column = 0; column < reader->columns_needed; column++, from++) {
        bool needed = reader->is_needed[column];
        for (; *from && *from != delimiter; from++, end += needed)
            *end = *from;
        if (!*from)
            break;
        *end++ = delimiter;
    }
    return (struct line){.text = start, .length = (size_t)(end - start)};
}

static bool split_row(struct reader *reader, const struct line *line) {
    struct cells *cells = &reader->cells;
    char delimiter = reader->shape->delimiter;
    struct line needed = without_unneeded_cells(reader, *line);
    if (delimiter == NO_DELIMITER)
        delimiter = cells_apparent_delimiter(line->text);
    cells_split(cells, needed.text, needed.length, delimiter);
    for (size_t bytes = line->length; !cells->complete;) {
        struct line more;
        if (bytes > MAX_LINE_BYTES || !next_line(reader, &more))
            return !reader->lines.failed &&
                   FAIL(reader->error,
                        "line %zu opens a quote that is never closed; mend that line",
                        reader->line_number);
        cells_continue(cells, more.text, more.length);
        bytes += more.length + 1;
    }
    return true;
}

// In a plain list, a note may follow the time, but not a second number or a broken-off part of one.
static bool is_one_time(const struct cells *cells) {
    return cells_count_filled(cells) <= 1
               ? *cell_at(cells, 0) != '\0'
               : cells_count_numbers(cells) <= 1 && cells->delimiter != ' ' &&
                     (cells->delimiter != ',' || strchr(cell_at(cells, 0), '.'));
}

static bool read_time(struct reader *reader, const char *cell, double *time) {
    const char *mark = strpbrk(cell, ".,"), *fault = NULL;
    if (!cells_read_number(cell, time))
        fault = "is not a number";
    else if (*time < 0)
        fault = "is negative";
    else if (*time != 0 && (*time < SMALLEST_TIME || *time > LARGEST_TIME))
        fault = "is too large or small to be a time";
    else if (mark && reader->decimal_mark && *mark != reader->decimal_mark)
        fault = "has another decimal mark than the times above it";
    if (fault)
        return FAIL(reader->error, "line %zu: the time '%.40s' %s; mend or remove that line",
                    reader->line_number, cell, fault);
    if (mark)
        reader->decimal_mark = *mark;
    return true;
}

static const char *cell_of(const struct reader *reader, enum role role) {
    return cell_at(&reader->cells, reader->shape->column_of[role]);
}

static bool is_generated(const char *frame_type) {
    static const char *const simulated[] = {"application", "notset", "unspecified", "unknown"};
    for (size_t i = 0; *frame_type && i < COUNT_OF(simulated); i++)
        if (names_are_same(frame_type, simulated[i]))
            return false;
    return !cells_is_missing(frame_type);
}

static void gather_evidence(const struct reader *reader, struct track *track, double time) {
    const struct values *times = &track->times;
    if (times->count > 0 && time < times->items[times->count - 1] && track->falls++ == 0)
        track->first_fall_line = reader->line_number;
    double rate, elapsed;
    if (track->rate_products.count < RATE_SAMPLES && *cell_of(reader, FRAME_RATE) &&
        cells_read_number(cell_of(reader, FRAME_RATE), &rate))
        values_add(&track->rate_products, rate * time);
    if (*cell_of(reader, ELAPSED) && cells_read_number(cell_of(reader, ELAPSED), &elapsed)) {
        track->first_elapsed = times->count == 0 ? elapsed : track->first_elapsed;
        track->last_elapsed = elapsed;
    }
}

// Unquoted decimal commas in a comma-separated file cut each number in two and lengthen the row.
static void watch_for_cut_numbers(struct reader *reader, const struct line *line,
                                  const char *cell) {
    const struct shape *shape = reader->shape;
    reader->rows++;
    if (shape->delimiter != ',' || shape->named_columns < 2 || strpbrk(cell, ".,"))
        return;
    cells_split(&reader->cells, line->text, line->length, ',');
    reader->overlong_rows += cells_is_number(cell_at(&reader->cells, shape->named_columns));
}

static bool take_row(struct reader *reader, const struct line *line) {
    const struct shape *shape = reader->shape;
    const char *cell = cell_at(&reader->cells, shape->time_column);
    if (shape->time_name && strcasecmp(cell, shape->time_name) == 0)
        return true; // joined captures repeat their header
    if (shape->delimiter == NO_DELIMITER && !is_one_time(&reader->cells))
        return FAIL(reader->error, "line %zu: '%.40s' is not one time; mend or remove that line",
                    reader->line_number, line->text);
    struct track *track = tracks_find(reader->tracks, cell_of(reader, APPLICATION),
                                      cell_of(reader, PROCESS_ID), cell_of(reader, SWAP_CHAIN));
    double time = 0;
    if (!cells_is_missing(cell) && !read_time(reader, cell, &time))
        return reader->process && !track_is_process(track, reader->process);
    if (is_generated(cell_of(reader, FRAME_TYPE))) {
        // The game did not step for this frame, so its time belongs to the next real one.
        track->generated++;
        track->generated_time += shape->time_meaning.role == CLOCK ? 0 : time;
    } else if (cells_is_missing(cell)) {
        track->missing++;
    } else {
        gather_evidence(reader, track, time);
        values_add(&track->times, time + track->generated_time);
        track->generated_time = 0;
        watch_for_cut_numbers(reader, line, cell);
    }
    return true;
}

static void mark_needed_columns(struct reader *reader) {
    const struct shape *shape = reader->shape;
    reader->columns_needed = shape->time_column + 1;
    for (int role = 0; role < NO_ROLE; role++)
        if (shape->column_of[role] != NO_COLUMN && shape->column_of[role] >= reader->columns_needed)
            reader->columns_needed = shape->column_of[role] + 1;
    reader->is_needed = memory_allocate(reader->columns_needed, sizeof(bool));
    reader->is_needed[shape->time_column] = true;
    for (int role = 0; role < NO_ROLE; role++)
        if (shape->column_of[role] != NO_COLUMN)
            reader->is_needed[shape->column_of[role]] = true;
}

static bool take_rows(struct reader *reader) {
    mark_needed_columns(reader);
    reader->replayed = reader->shape->first_row;
    for (struct line line; next_line(reader, &line);) {
        if (cells_line_is_blank(line.text) || cells_line_is_comment(line.text))
            continue;
        reader->line_number = line.number;
        // Reading on for a quoted cell would move the line's text.
        char *copy = memchr(line.text, '"', line.length) ? text_create("%s", line.text) : NULL;
        line.text = copy ? copy : line.text;
        bool taken = split_row(reader, &line) && take_row(reader, &line);
        free(copy);
        if (!taken)
            return false;
    }
    if (2 * reader->overlong_rows > reader->rows)
        return FAIL(reader->error,
                    "its rows have more cells than its header, as if decimal commas had cut the "
                    "numbers in two; save it with semicolons or decimal points");
    return !reader->lines.failed;
}

bool rows_read(FILE *in, const struct log_options *options, struct shape *shape,
               struct tracks *tracks, struct error *error) {
    struct reader reader = {.lines.in = in,
                            .shape = shape,
                            .process = options->process,
                            .tracks = tracks,
                            .error = error};
    cells_init(&reader.cells);
    bool read = hold_opening(&reader) &&
                shape_find(shape, &reader.opening, options->column, error) && take_rows(&reader);
    for (size_t i = 0; i < reader.opening.count; i++)
        free(reader.opening.lines[i].text);
    free(reader.opening.lines);
    free(reader.is_needed);
    buffer_free(&reader.shortened);
    cells_free(&reader.cells);
    lines_free(&reader.lines);
    return read;
}
