#include "bench/cli/jump_sheet.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"
#include "bench/cli/notes.h"
#include "bench/input/names.h"
#include "bench/input/sheet_values.h"

#include <string.h>

enum { NAME_COLUMN = FLAG_COUNT, UNKNOWN_COLUMN };

struct heading {
    int flag;
    const char *unit;     // of a time, for its cells that have none
    const char *constant; // of a set_NAME column
    bool is_alias;        // so it gives way to a column with the flag's own name
    bool is_doubted;      // a note on one of its cells stands for the rest
};

static bool is_numeric(int flag) {
    return flag < SETTING_COUNT || flag == FLAG_HZ || flag == FLAG_DT ||
           (flag >= FLAG_MIN_APEX && flag <= FLAG_MAX_DISTANCE) || flag == FLAG_SET;
}

static bool is_duration(int flag) {
    return flag < FLAG_COUNT && flags_quantity((enum flag_id)flag) == DURATION;
}

// What level designers call them.
static const struct {
    const char *name;
    int flag;
} aliases[] = {{"gap", FLAG_MIN_DISTANCE}, {"ledge", FLAG_LAND_AT}};

static struct heading heading_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (names_are_same(name, aliases[i].name))
            return (struct heading){aliases[i].flag, "", .is_alias = true};
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        bool is_of_a_jump = is_numeric(flag) || flag == FLAG_INTEGRATOR ||
                            flag == FLAG_CORRECTION || flag == FLAG_PRECISION;
        if (is_of_a_jump && flag != FLAG_SET &&
            names_are_same(name, flags_get((enum flag_id)flag).name))
            return (struct heading){flag, .unit = ""};
    }
    return (struct heading){names_are_same(name, "name") ? NAME_COLUMN : UNKNOWN_COLUMN,
                            .unit = ""};
}

// "Min apex", "Height (m)", "Time [ms]", "time_ms" or "set_jump".
static struct heading heading_of(const char *name) {
    static const char *const units[] = {
        [SECONDS] = "s", [MILLISECONDS] = "ms", [MICROSECONDS] = "us"};
    if (strncasecmp(name, "set", 3) == 0 && name[3] && strchr("_ -", name[3]))
        return (struct heading){FLAG_SET, "", .constant = name + 4};
    struct heading whole = heading_named(name);
    if (whole.flag != UNKNOWN_COLUMN)
        return whole;

    // Without its unit, which is in brackets or else is its last word.
    size_t length = strcspn(name, "([");
    bool is_bracketed = name[length] != '\0';
    while (!is_bracketed && length > 0 && name[length] != '_' && name[length] != ' ')
        length--;
    char *stem = text_create("%.*s", (int)length, name);
    struct heading heading = heading_named(stem);
    free(stem);

    enum log_unit unit = names_meaning(name).unit;
    if (is_duration(heading.flag) ? unit > MICROSECONDS : !is_bracketed)
        return whole;
    if (is_duration(heading.flag))
        heading.unit = units[unit];
    else if (strchr(name, '%'))
        heading.unit = "%";
    return heading;
}

static bool is_known(const char *name) {
    return heading_of(name).flag != UNKNOWN_COLUMN;
}

struct reader {
    struct sheet sheet;
    struct heading *headings;
    struct decimal_marks marks;
};

static struct column_kind kind_of(const struct heading *heading) {
    int flag = heading->flag;
    return (struct column_kind){.is_numeric = is_numeric(flag),
                                .is_rate =
                                    flag < FLAG_COUNT && flags_quantity((enum flag_id)flag) == RATE,
                                .may_be_numeric = flag == FLAG_CORRECTION,
                                .unit = heading->unit};
}

// The cell as a flag would have it.
static char *value_of(const struct reader *reader, size_t column, const char *cell) {
    const struct heading *heading = &reader->headings[column];
    struct error error;
    char *value = sheet_value(&reader->sheet, reader->marks, kind_of(heading), cell, &error);
    if (!value)
        console_refuse("%s: %s", reader->sheet.header.cells[column], error.text);
    if (!heading->constant)
        return value;
    char *setting = text_create("%s=%s", heading->constant, value);
    free(value);
    return setting;
}

static void forget_override(struct arguments *row, const char *constant) {
    size_t kept = 0, length = strlen(constant);
    for (size_t i = 0; i < row->repeated_count; i++)
        if (row->repeated[i].flag != FLAG_SET ||
            strncmp(row->repeated[i].text, constant, length) != 0 ||
            row->repeated[i].text[length] != '=')
            row->repeated[kept++] = row->repeated[i];
    row->repeated_count = kept;
}

// A cell replaces the same flag on the command line, and any that it cannot go with.
static void use_cell(struct arguments *row, const struct arguments *arguments,
                     const struct heading *heading, const char *value) {
    static const enum flag_id rivals[][2] = {{FLAG_HZ, FLAG_DT}, {FLAG_LAUNCH, FLAG_CORRECTION}};
    if (heading->constant) {
        forget_override(row, heading->constant);
        arguments_repeat(row, FLAG_SET, value);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(rivals); i++) {
        enum flag_id rival = rivals[i / 2][1 - i % 2];
        if (heading->flag == (int)rivals[i / 2][i % 2] &&
            row->text[rival] == arguments->text[rival])
            row->text[rival] = NULL;
    }
    row->text[heading->flag] = value;
}

// Such a row is still checked: a jump could have that name, and skipping it could pass a check.
static char *doubt_name(const char *name) {
    static const char *const labels[] = {"total",   "totals", "subtotal", "grand total", "sum",
                                         "average", "avg",    "mean",     "median"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (names_are_same(name, labels[i]))
            return text_create(
                "'%.60s' is checked as a jump; if that row sums up others, remove it", name);
    return NULL;
}

static void add_doubts(struct jump_sheet *jumps, const struct reader *reader, char *const *values,
                       const char *place) {
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        struct heading *heading = &reader->headings[i];
        char *doubt = NULL;
        if (heading->flag == NAME_COLUMN)
            doubt = doubt_name(jumps->names[jumps->count]);
        else if (values[i] && !heading->is_doubted)
            doubt = notes_doubt_seconds((enum flag_id)heading->flag, values[i]);
        if (doubt)
            APPEND(&jumps->notes,
                   text_create("%s: %.60s: %s", place, reader->sheet.header.cells[i], doubt));
        heading->is_doubted |= doubt != NULL;
        free(doubt);
    }
}

static void read_row(struct jump_sheet *jumps, const struct reader *reader,
                     const struct arguments *arguments, struct inputs *inputs,
                     const struct request_options *options) {
    const struct sheet_row *cells = &reader->sheet.rows.items[jumps->count];
    struct arguments row = *arguments;
    char **values = memory_allocate(reader->sheet.columns, sizeof *values),
         *place = text_create("--jumps %s: line %zu", arguments->text[FLAG_JUMPS], cells->line);
    console_set_place(place);
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        if (reader->headings[i].flag == NAME_COLUMN)
            jumps->names[jumps->count] = text_create("%s", cells->cells[i]);
        if (reader->headings[i].flag < FLAG_COUNT && *cells->cells[i]) {
            values[i] = value_of(reader, i, cells->cells[i]);
            use_cell(&row, arguments, &reader->headings[i], values[i]);
        }
    }
    if (!*jumps->names[jumps->count])
        console_refuse("this jump has no name");
    add_doubts(jumps, reader, values, place);
    request_read(&jumps->requests[jumps->count++], &row, inputs, options);
    console_set_place(NULL);
    for (size_t i = 0; i < reader->sheet.columns; i++)
        free(values[i]);
    free(values);
    free(place);
}

static bool has_column(const struct reader *reader, int flag) {
    for (size_t i = 0; i < reader->sheet.columns; i++)
        if (reader->headings[i].flag == flag)
            return true;
    return false;
}

// A bound that was ignored for a slip in its name would let any jump pass.
static void refuse_misspelt_bound(const struct reader *reader, const char *name,
                                  const struct arguments *arguments) {
    char *typed = text_create("%s", name);
    text_replace(typed, ' ', '-');
    text_replace(typed, '_', '-');
    struct suggestion suggestion = {.typed = typed};
    for (enum flag_id bound = FLAG_MIN_APEX; bound <= FLAG_MAX_DISTANCE; bound++)
        suggestion_offer(&suggestion, flags_get(bound).name);
    if (suggestion_is_close(&suggestion) &&
        !has_column(reader, heading_named(suggestion.nearest).flag))
        arguments_refuse(
            arguments, FLAG_JUMPS,
            "line %zu: the column '%.60s' would be ignored%s If not, give it another name",
            reader->sheet.header.line, name, arguments_hint(&suggestion, "", ".").text);
    free(typed);
}

// "Gap width" or "Ledges" could be a bound, or a remark.
static void refuse_likely_alias(const struct reader *reader, const char *name,
                                const struct arguments *arguments) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcasestr(name, aliases[i].name) && !has_column(reader, aliases[i].flag))
            arguments_refuse(arguments, FLAG_JUMPS,
                             "line %zu: the column '%.60s' would be ignored. If it is the %s, call "
                             "it just that; if not, give it another name",
                             reader->sheet.header.line, name, aliases[i].name);
}

static void note_unknown_columns(struct jump_sheet *jumps, const struct reader *reader,
                                 const struct arguments *arguments, bool gives_verdict) {
    char *unknown = NULL;
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        const char *name = reader->sheet.header.cells[i];
        if (reader->headings[i].flag != UNKNOWN_COLUMN || !*name)
            continue;
        refuse_misspelt_bound(reader, name, arguments);
        if (gives_verdict)
            refuse_likely_alias(reader, name, arguments);
        text_append(&unknown, "%s'%.60s'", unknown ? ", " : "", name);
    }
    if (unknown)
        APPEND(&jumps->notes, text_create("--jumps %s: ignored the unknown columns %s",
                                          arguments->text[FLAG_JUMPS], unknown));
    free(unknown);
}

static void refuse_loop_columns(const struct reader *reader, const struct arguments *arguments) {
    static const enum flag_id flags[] = {FLAG_INTEGRATOR, FLAG_CORRECTION, FLAG_PRECISION,
                                         FLAG_LAUNCH};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (has_column(reader, (int)flags[i]))
            arguments_refuse(arguments, FLAG_JUMPS,
                             "line %zu: %s picks one loop for all the jumps, so remove the column "
                             "%s, or use check",
                             reader->sheet.header.line, arguments->command->name,
                             flags_get(flags[i]).name);
}

static bool mean_the_same(const struct heading *a, const struct heading *b) {
    return a->flag == b->flag && a->flag != UNKNOWN_COLUMN &&
           (!a->constant || strcmp(a->constant, b->constant) == 0);
}

static void read_headings(struct reader *reader, const struct arguments *arguments) {
    char *const *names = reader->sheet.header.cells;
    reader->headings = memory_allocate(reader->sheet.columns, sizeof *reader->headings);
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        struct heading *heading = &reader->headings[i];
        *heading = heading_of(names[i]);
        for (struct heading *earlier = reader->headings; earlier < heading; earlier++) {
            if (!mean_the_same(earlier, heading))
                continue;
            if (earlier->is_alias == heading->is_alias)
                arguments_refuse(
                    arguments, FLAG_JUMPS,
                    "line %zu: the columns '%.60s' and '%.60s' mean the same; keep one",
                    reader->sheet.header.line, names[earlier - reader->headings], names[i]);
            (heading->is_alias ? heading : earlier)->flag = UNKNOWN_COLUMN;
        }
    }
    if (!has_column(reader, NAME_COLUMN))
        arguments_refuse(
            arguments, FLAG_JUMPS,
            "line %zu: the header has no column called name; add one, to tell the jumps apart",
            reader->sheet.header.line);
    if (reader->sheet.rows.count == 0)
        arguments_refuse(arguments, FLAG_JUMPS, "it has no jumps below its header");
}

static void read_numbers(struct reader *reader, const struct arguments *arguments) {
    struct column_kind *kinds = memory_allocate(reader->sheet.columns, sizeof *kinds);
    for (size_t i = 0; i < reader->sheet.columns; i++)
        kinds[i] = kind_of(&reader->headings[i]);
    struct error error;
    if (!sheet_check_units(&reader->sheet, kinds, &error))
        arguments_refuse(arguments, FLAG_JUMPS, "%s", error.text);
    reader->marks = sheet_settle_numbers(&reader->sheet, kinds);
    free(kinds);
}

static void read_sheet(struct jump_sheet *jumps, const struct arguments *arguments,
                       struct inputs *inputs, const struct request_options *options) {
    struct reader reader = {0};
    struct error error;
    FILE *in = inputs_open(FLAG_JUMPS, arguments->text[FLAG_JUMPS], "a CSV file");
    if (!sheet_read(&reader.sheet, in, is_known, &error))
        arguments_refuse(arguments, FLAG_JUMPS, "%s", error.text);
    inputs_close(in);
    size_t count = reader.sheet.rows.count;
    *jumps = (struct jump_sheet){.requests = memory_allocate(count, sizeof *jumps->requests),
                                 .names = memory_allocate(count, sizeof *jumps->names)};
    read_headings(&reader, arguments);
    read_numbers(&reader, arguments);
    if (options->picks_loop)
        refuse_loop_columns(&reader, arguments);
    note_unknown_columns(jumps, &reader, arguments, options->gives_verdict);
    while (jumps->count < count)
        read_row(jumps, &reader, arguments, inputs, options);
    free(reader.headings);
    sheet_free(&reader.sheet);
}

void jump_sheet_read(struct jump_sheet *jumps, const struct arguments *arguments,
                     struct inputs *inputs, const struct request_options *options) {
    if (given(arguments, FLAG_JUMPS)) {
        struct request_options in_sheet = *options;
        in_sheet.needs_metrics = true;
        read_sheet(jumps, arguments, inputs, &in_sheet);
    } else {
        *jumps = (struct jump_sheet){.requests = memory_allocate(1, sizeof *jumps->requests),
                                     .count = 1};
        request_read(jumps->requests, arguments, inputs, options);
    }
}

bool jump_sheet_has_bounds(const struct jump_sheet *jumps) {
    for (size_t i = 0; i < jumps->count; i++)
        if (jumps->requests[i].bounds.given)
            return true;
    return false;
}

struct requirements jump_sheet_requirements(const struct jump_sheet *jumps,
                                            const struct arguments *arguments) {
    bool has_tolerance = given(arguments, FLAG_WITHIN) || !jump_sheet_has_bounds(jumps);
    struct requirements all = {memory_allocate(jumps->count, sizeof *all.items), jumps->count};
    for (size_t i = 0; i < jumps->count; i++) {
        const struct request *request = &jumps->requests[i];
        all.items[i] = (struct requirement){jumps->names ? jumps->names[i] : NULL, &request->plan,
                                            request->bounds};
        if (has_tolerance)
            bounds_set_tolerance(&all.items[i].bounds, request->tolerance);
        if (!all.items[i].bounds.given)
            arguments_refuse(arguments, FLAG_JUMPS,
                             "the jump '%.60s' has no bound, so it could not fail; give it one, or "
                             "remove its row",
                             all.items[i].name);
    }
    return all;
}

void jump_sheet_tell_notes(const struct jump_sheet *jumps, const struct arguments *arguments,
                           const struct inputs *inputs) {
    for (size_t i = 0; i < jumps->notes.count; i++)
        console_note("%s", jumps->notes.items[i]);
    notes_tell_all(jumps->requests, jumps->count, arguments, inputs);
}

void jump_sheet_free(struct jump_sheet *jumps) {
    for (size_t i = 0; i < jumps->count; i++) {
        request_free(&jumps->requests[i]);
        free(jumps->names ? jumps->names[i] : NULL);
    }
    free(jumps->requests);
    free(jumps->names);
    for (size_t i = 0; i < jumps->notes.count; i++)
        free(jumps->notes.items[i]);
    free(jumps->notes.items);
}
