#include "bench/input/rows.h"

#include "bench/base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define LABEL_COLUMNS 2 // where a summary row has its label
#define MAX_SUMMARY_ROWS 20
#define RATE_SAMPLES 100

// Whose frame a row is: the game's, one made between two of its own with a present of its own, or
// a second showing of one present, which repeats that present's whole time.
enum frame_type { SIMULATED, GENERATED, REPEATED };

struct known_word {
    char *text;
    int meaning;
};

// The same few words fill a column, and folding each anew would take most of the time.
struct word_cache {
    struct known_word words[8];
    size_t added;
};

struct reader {
    struct records records;
    const struct shape *shape;
    const char *process;
    struct tracks *tracks;
    struct error *error;

    struct cells cells;
    char *shortened;
    size_t shortened_capacity;
    bool *is_needed;
    size_t columns_needed;
    size_t line_number, rows;
    char decimal_mark;
    size_t overlong_rows;
    struct word_cache frame_types, labels;
    bool counts_frames; // the first column holds numbers
    bool after_header;
};

static int meaning_of(struct word_cache *cache, const char *text, int (*work_out)(const char *)) {
    for (size_t i = 0; i < COUNT_OF(cache->words) && i < cache->added; i++)
        if (strcmp(cache->words[i].text, text) == 0)
            return cache->words[i].meaning;
    struct known_word *word = &cache->words[cache->added++ % COUNT_OF(cache->words)];
    free(word->text);
    *word = (struct known_word){text_create("%s", text), work_out(text)};
    return word->meaning;
}

static void forget_words(struct word_cache *cache) {
    for (size_t i = 0; i < COUNT_OF(cache->words); i++)
        free(cache->words[i].text);
}

// PresentMon writes over a hundred columns, and the parser need not see those that we ignore.
// Without quotes in the line, emptying them moves no cell.
static struct line without_unneeded_cells(struct reader *reader, struct line line) {
    char delimiter = reader->shape->delimiter;
    if (delimiter == NO_DELIMITER || delimiter == ' ' || memchr(line.text, '"', line.length))
        return line;
    reader->shortened =
        memory_reserve(reader->shortened, &reader->shortened_capacity, line.length + 1, 1);
    char *start = reader->shortened, *end = start;
    const char *from = line.text;
    for (size_t column = 0; column < reader->columns_needed; column++, from++) {
        bool needed = reader->is_needed[column];
        for (; *from && *from != delimiter; from++, end += needed)
            *end = *from;
        if (!*from)
            break;
        *end++ = delimiter;
    }
    return (struct line){.text = start, .length = (size_t)(end - start), .number = line.number};
}

static bool split_row(struct reader *reader, const struct line *line) {
    char delimiter = reader->shape->delimiter;
    if (delimiter == NO_DELIMITER)
        delimiter = cells_apparent_delimiter(line->text);
    return records_split(&reader->records, without_unneeded_cells(reader, *line), delimiter,
                         &reader->cells);
}

// In a plain list, a note may follow the time, but not a second number or a broken-off part of one.
static bool is_one_time(const struct cells *cells) {
    return cells_count_filled(cells) <= 1
               ? *cells_at(cells, 0) != '\0'
               : cells_count_numbers(cells) <= 1 && cells->delimiter != ' ' &&
                     (cells->delimiter != ',' || strchr(cells_at(cells, 0), '.'));
}

static bool read_time(struct reader *reader, const char *cell, double *time) {
    const char *mark = strpbrk(cell, ".,"), *fault = NULL;
    if (!cells_read_number(cell, time))
        fault = "is not a number";
    else if (*time < 0)
        fault = "is negative";
    else if (*time != 0 && (*time < MIN_LOGGED_TIME || *time > MAX_LOGGED_TIME))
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
    return cells_at(&reader->cells, reader->shape->column_of[role]);
}

static int frame_type_of(const char *name) {
    static const struct {
        const char *name;
        enum frame_type type;
    } known[] = {{"application", SIMULATED}, {"notset", SIMULATED}, {"unspecified", SIMULATED},
                 {"unknown", SIMULATED},     {"amdafmf", REPEATED}, {"afmf", REPEATED},
                 {"repeated", REPEATED}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (names_are_same(name, known[i].name))
            return (int)known[i].type;
    return cells_is_missing(name) ? SIMULATED : GENERATED;
}

static int is_summary_word(const char *text) {
    return names_label_summary(text);
}

static bool is_numeral(const char *cell) {
    return !cell[strspn(cell, "0123456789.,:-")];
}

// "Total", say, or any words where the other rows have their number. NULL for a frame.
static const char *summary_label(struct reader *reader) {
    const struct shape *shape = reader->shape;
    const char *first = cells_at(&reader->cells, 0);
    if (reader->rows == 0)
        reader->counts_frames = shape->time_column > 0 && cells_is_number(first);
    if (reader->counts_frames && !cells_is_missing(first) && !isdigit((unsigned char)*first) &&
        !cells_is_number(first))
        return first;
    // Beside a frame's number, a word is a note on that frame.
    for (size_t i = 0; i < LABEL_COLUMNS && !(reader->counts_frames && *first); i++) {
        const char *cell = cells_at(&reader->cells, i);
        bool is_program = i == shape->column_of[APPLICATION] && strchr(cell, '.');
        if (!is_program && !is_numeral(cell) && meaning_of(&reader->labels, cell, is_summary_word))
            return cell;
    }
    return NULL;
}

static void gather_evidence(const struct reader *reader, struct track *track, double time) {
    const struct values *times = &track->times;
    double rate, elapsed, simulated;
    if (*cell_of(reader, SIMULATION_INTERVAL) &&
        cells_read_number(cell_of(reader, SIMULATION_INTERVAL), &simulated) && simulated > 0)
        track->simulated_ms += simulated, track->simulated_frames++;
    if (track->rate_products.count < RATE_SAMPLES && *cell_of(reader, FRAME_RATE) &&
        cells_read_number(cell_of(reader, FRAME_RATE), &rate))
        values_add(&track->rate_products, rate * time);
    if (*cell_of(reader, ELAPSED) && cells_read_number(cell_of(reader, ELAPSED), &elapsed)) {
        if (times->count == 0)
            track->first_elapsed = elapsed;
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
    reader->overlong_rows += cells_is_number(cells_at(&reader->cells, shape->named_columns));
}

static bool take_row(struct reader *reader, const struct line *line) {
    const struct shape *shape = reader->shape;
    const char *cell = cells_at(&reader->cells, shape->time_column);
    reader->after_header =
        shape->time_name && !is_numeral(cell) && text_compare_folded(cell, shape->time_name) == 0;
    if (reader->after_header)
        return true; // joined captures repeat their header
    const char *label = summary_label(reader);
    if (label) {
        if (reader->tracks->summary_rows++ == 0)
            snprintf(reader->tracks->first_summary, sizeof reader->tracks->first_summary, "%s",
                     label);
        return true;
    }
    if (shape->delimiter == NO_DELIMITER && !is_one_time(&reader->cells))
        return FAIL(reader->error, "line %zu: '%.40s' is not one time; mend or remove that line",
                    reader->line_number, line->text);
    struct track *track = tracks_find(reader->tracks, cell_of(reader, APPLICATION),
                                      cell_of(reader, PROCESS_ID), cell_of(reader, SWAP_CHAIN));
    double time = 0;
    if (!cells_is_missing(cell) && !read_time(reader, cell, &time))
        return reader->process && !track_is_process(track, reader->process);
    int type = meaning_of(&reader->frame_types, cell_of(reader, FRAME_TYPE), frame_type_of);
    if (type == REPEATED) {
        track->repeated++;
    } else if (type == GENERATED) {
        // The game did not step for this frame, so its time belongs to the next real one.
        track->generated++;
        track->generated_time += shape->time_meaning.role == CLOCK ? 0 : time;
    } else if (cells_is_missing(cell)) {
        track->missing++;
    } else {
        gather_evidence(reader, track, time);
        track_add(track, time + track->generated_time, reader->line_number);
        track->generated_time = 0;
        watch_for_cut_numbers(reader, line, cell);
    }
    return true;
}

static void mark_needed_columns(struct reader *reader) {
    const struct shape *shape = reader->shape;
    reader->columns_needed =
        shape->time_column < LABEL_COLUMNS ? LABEL_COLUMNS : shape->time_column + 1;
    for (int role = 0; role < NO_ROLE; role++)
        if (shape->column_of[role] != NO_COLUMN && shape->column_of[role] >= reader->columns_needed)
            reader->columns_needed = shape->column_of[role] + 1;
    reader->is_needed = memory_allocate(reader->columns_needed, sizeof(bool));
    memset(reader->is_needed, true, LABEL_COLUMNS);
    reader->is_needed[shape->time_column] = true;
    for (int role = 0; role < NO_ROLE; role++)
        if (shape->column_of[role] != NO_COLUMN)
            reader->is_needed[shape->column_of[role]] = true;
}

// Unreal repeats its header, and ends with a row of "[key],value" whose quotes need not pair.
static bool is_metadata(const struct reader *reader, const char *text) {
    text += strspn(text, " \"\u00A0");
    return *text == '[' &&
           (reader->after_header || strncasecmp(text, "[HasHeaderRowAtEnd]", 19) == 0 ||
            strncasecmp(text, "[platform]", 10) == 0);
}

static bool take_rows(struct reader *reader) {
    mark_needed_columns(reader);
    reader->records.replayed = reader->shape->first_row;
    for (struct line line; records_next(&reader->records, &line);) {
        reader->line_number = line.number;
        if (cells_line_is_comment(line.text) || is_metadata(reader, line.text))
            continue;
        if (!split_row(reader, &line) || !take_row(reader, &line))
            return false;
    }
    if (2 * reader->overlong_rows > reader->rows)
        return FAIL(reader->error,
                    "its rows have more cells than its header, as if decimal commas had cut the "
                    "numbers in two; save it with semicolons or decimal points");
    if (reader->tracks->summary_rows > MAX_SUMMARY_ROWS + reader->rows / 20)
        return FAIL(reader->error,
                    "%zu rows are labelled like '%s', as if they summed up others, which is too "
                    "many to skip; remove those rows or their labels",
                    reader->tracks->summary_rows, reader->tracks->first_summary);
    return !reader->records.lines->failed;
}

bool rows_read(struct lines *lines, const struct log_options *options, struct shape *shape,
               struct tracks *tracks) {
    struct reader reader = {
        .shape = shape, .process = options->process, .tracks = tracks, .error = lines->error};
    cells_init(&reader.cells);
    bool read = records_open(&reader.records, lines) &&
                shape_find(shape, &reader.records.opening, options, lines->error) &&
                take_rows(&reader);
    records_free(&reader.records);
    forget_words(&reader.frame_types);
    forget_words(&reader.labels);
    free(reader.is_needed);
    free(reader.shortened);
    cells_free(&reader.cells);
    return read;
}
