#include "bench/cli/jump_sheet.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"
#include "bench/cli/notes.h"
#include "bench/input/names.h"
#include "bench/input/sheet.h"

#include <ctype.h>
#include <string.h>

enum { NAME_COLUMN = FLAG_COUNT, UNKNOWN_COLUMN };

struct heading {
    int flag;
    const char *unit;     // of a time, for its cells that have none
    const char *constant; // of a set_NAME column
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

static int flag_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (names_are_same(name, aliases[i].name))
            return aliases[i].flag;
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        bool is_of_a_jump = is_numeric(flag) || flag == FLAG_INTEGRATOR ||
                            flag == FLAG_CORRECTION || flag == FLAG_PRECISION;
        if (is_of_a_jump && flag != FLAG_SET &&
            names_are_same(name, flags_get((enum flag_id)flag).name))
            return flag;
    }
    return names_are_same(name, "name") ? NAME_COLUMN : UNKNOWN_COLUMN;
}

// "Min apex", "Height (m)", "Time [ms]", "time_ms" or "set_jump".
static struct heading heading_of(const char *name) {
    static const char *const units[] = {
        [SECONDS] = "s", [MILLISECONDS] = "ms", [MICROSECONDS] = "us"};
    if (strncasecmp(name, "set", 3) == 0 && name[3] && strchr("_ -", name[3]))
        return (struct heading){FLAG_SET, "", .constant = name + 4};
    struct heading heading = {flag_named(name), .unit = ""};
    enum log_unit unit = names_meaning(name).unit;
    size_t length = strcspn(name, "([");
    bool is_bracketed = name[length] != '\0';
    while (!is_bracketed && length > 0 && name[length] != '_' && name[length] != ' ')
        length--;
    if (heading.flag != UNKNOWN_COLUMN)
        return heading;
    char *stem = text_create("%.*s", (int)length, name);
    int flag = flag_named(stem);
    free(stem);
    if (is_duration(flag))
        return unit <= MICROSECONDS ? (struct heading){flag, .unit = units[unit]} : heading;
    return is_bracketed ? (struct heading){flag, .unit = strchr(name, '%') ? "%" : ""} : heading;
}

static bool is_known(const char *name) {
    return heading_of(name).flag != UNKNOWN_COLUMN;
}

struct reader {
    struct sheet sheet;
    struct heading *headings;
    bool has_points, has_decimal_commas;
};

// As in 2,5 or -0,125ms: one number, or a list of two whole ones.
static bool has_one_comma(const char *cell) {
    const char *comma = cell + (*cell == '-') + strspn(cell + (*cell == '-'), DIGITS);
    return comma > cell && *comma == ',' && isdigit((unsigned char)comma[1]) &&
           !strpbrk(comma + 1, ",.:/");
}

static bool is_rate(int flag) {
    return flag < FLAG_COUNT && flags_quantity((enum flag_id)flag) == RATE;
}

// 1,200 could have a thousands mark; 0,125 and 2,5 could not.
static bool may_be_thousands(const char *cell, char mark) {
    const char *digits = cell + (*cell == '-');
    size_t whole = strspn(digits, DIGITS);
    return whole >= 1 && whole <= 3 && digits[0] != '0' && digits[whole] == mark &&
           strspn(digits + whole + 1, DIGITS) == 3 && !digits[whole + 4];
}

// Word processors and some locales write U+2212.
static void use_plain_minus(const struct reader *reader) {
    for (size_t i = 0; i < reader->sheet.rows.count * reader->sheet.columns; i++) {
        int flag = reader->headings[i % reader->sheet.columns].flag;
        char *at =
            reader->sheet.rows.items[i / reader->sheet.columns].cells[i % reader->sheet.columns];
        while ((is_numeric(flag) || flag == FLAG_CORRECTION) && (at = strstr(at, "\u2212"))) {
            *at = '-';
            memmove(at + 1, at + strlen("\u2212"), strlen(at + strlen("\u2212")) + 1);
        }
    }
}

static void find_decimal_mark(struct reader *reader) {
    for (size_t i = 0; i < reader->sheet.rows.count * reader->sheet.columns; i++) {
        int flag = reader->headings[i % reader->sheet.columns].flag;
        const char *cell =
            reader->sheet.rows.items[i / reader->sheet.columns].cells[i % reader->sheet.columns];
        reader->has_points |= is_numeric(flag) && strchr(cell, '.') && !may_be_thousands(cell, '.');
        reader->has_decimal_commas |= is_numeric(flag) && !is_rate(flag) && has_one_comma(cell) &&
                                      !may_be_thousands(cell, ',');
    }
}

// The cell as a flag would have it.
static char *value_of(const struct reader *reader, size_t column, const char *cell) {
    const struct heading *heading = &reader->headings[column];
    const char *name = reader->sheet.header.cells[column];
    char *value = text_create("%s%s%s", heading->constant ? heading->constant : "",
                              heading->constant ? "=" : "", cell);
    if (!is_numeric(heading->flag) && heading->flag != FLAG_CORRECTION)
        return value;
    bool is_decimal =
        has_one_comma(cell) && (!is_rate(heading->flag) || values_may_be_decimal(cell, RATE));
    if (is_decimal && may_be_thousands(cell, ',') && !is_rate(heading->flag) &&
        (reader->has_points || !reader->has_decimal_commas))
        console_refuse("%s: '%s' could have a decimal comma or a thousands mark; write it with a "
                       "point or with no mark",
                       name, cell);
    if (is_decimal && reader->has_points)
        console_refuse("%s: '%s' has a comma where other cells have a decimal point; write one "
                       "number with a point, or a list with a space after each comma",
                       name, cell);
    if (may_be_thousands(cell, '.') && reader->has_decimal_commas)
        console_refuse("%s: '%s' has a point where other cells have a decimal comma; write it with "
                       "a comma or with no mark",
                       name, cell);
    if (may_be_thousands(cell, '.') && reader->sheet.delimiter == ';' && !reader->has_points)
        console_refuse("%s: in a sheet with semicolons, '%s' could have a decimal point or a "
                       "thousands mark; write it with a comma or with no mark",
                       name, cell);
    if (!is_decimal && reader->has_decimal_commas && strpbrk(cell, ":") && strchr(cell, ','))
        console_refuse("%s: the commas in '%s' could be decimal or part a list; write its decimals "
                       "with points",
                       name, cell);
    if (is_decimal)
        *strchr(value, ',') = '.';
    if (*heading->unit && strpbrk(value, ",:"))
        console_refuse("%s: the unit in this heading is for one number, not '%s'; put the unit on "
                       "each value instead",
                       name, cell);
    text_append(&value, "%s", values_has_unit(value) ? "" : heading->unit);
    return value;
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
        char *doubt = heading->flag == NAME_COLUMN ? doubt_name(jumps->names[jumps->count])
                      : values[i] && !heading->is_doubted
                          ? notes_doubt_seconds((enum flag_id)heading->flag, values[i])
                          : NULL;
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
    if (suggestion_is_close(&suggestion) && !has_column(reader, flag_named(suggestion.nearest)))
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

// The unit of length in a heading's brackets, as its row of this table; or 0. `rest` is set to what
// follows it.
static size_t length_unit_of(const char *name, char *rest, size_t room) {
    static const char *const units[] = {"",
                                        " m meter meters metre metres ",
                                        " cm centimeter centimeters centimetre centimetres ",
                                        " mm millimeter millimeters millimetre millimetres ",
                                        " km ",
                                        " px pixel pixels ",
                                        " ft foot feet ",
                                        " in inch inches ",
                                        " tile tiles ",
                                        " block blocks ",
                                        " u uu unit units ",
                                        " stud studs "};
    const char *bracket = name + strcspn(name, "([");
    char *folded = text_fold(bracket + (*bracket != '\0')), *text = text_trim(folded);
    size_t length = strcspn(text, "/ )]"), unit = COUNT_OF(units) - 1;
    while (unit > 0 && !text_is_listed(units[unit], text, length))
        unit--;
    const char *per = text + length + strspn(text + length, " ");
    snprintf(rest, room, "%.*s", *per == '/' ? (int)strcspn(per + 1, ")]") : 0,
             per + (*per == '/'));
    free(folded);
    return unit;
}

// Lengths are never converted, since an engine's caps and a rule's constants are in units of their
// own.
static void check_units(const struct reader *reader, const struct arguments *arguments) {
    const char *first = NULL;
    size_t first_unit = 0;
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        const char *name = reader->sheet.header.cells[i];
        char per[16];
        size_t unit =
            is_numeric(reader->headings[i].flag) ? length_unit_of(name, per, sizeof per) : 0;
        if (unit && *per && *text_trim(per) != 's')
            arguments_refuse(arguments, FLAG_JUMPS,
                             "line %zu: the column '%.60s' is not by the second; convert it",
                             reader->sheet.header.line, name);
        if (unit && first && unit != first_unit)
            arguments_refuse(arguments, FLAG_JUMPS,
                             "line %zu: the columns '%.60s' and '%.60s' have different units of "
                             "length; give them all in one",
                             reader->sheet.header.line, first, name);
        if (unit && !first)
            first = name, first_unit = unit;
    }
}

// A sheet from before the aliases may have both Gap and Min distance. The second is the bound.
static bool is_shadowed_alias(const struct reader *reader, size_t column) {
    char *const *names = reader->sheet.header.cells;
    bool is_shadowed = false;
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (heading_of(names[column]).flag != aliases[i].flag ||
            !strcasestr(names[column], aliases[i].name))
            continue;
        for (size_t other = 0; other < reader->sheet.columns; other++)
            is_shadowed |= heading_of(names[other]).flag == aliases[i].flag &&
                           !strcasestr(names[other], aliases[i].name);
    }
    return is_shadowed;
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

static void read_headings(struct reader *reader, const struct arguments *arguments) {
    char *const *names = reader->sheet.header.cells;
    reader->headings = memory_allocate(reader->sheet.columns, sizeof *reader->headings);
    for (size_t i = 0; i < reader->sheet.columns; i++) {
        struct heading heading = reader->headings[i] =
            is_shadowed_alias(reader, i) ? (struct heading){UNKNOWN_COLUMN, .unit = ""}
                                         : heading_of(names[i]);
        for (size_t j = 0; j < i && heading.flag != UNKNOWN_COLUMN; j++)
            if (reader->headings[j].flag == heading.flag &&
                (!heading.constant || !reader->headings[j].constant ||
                 strcmp(heading.constant, reader->headings[j].constant) == 0))
                arguments_refuse(
                    arguments, FLAG_JUMPS,
                    "line %zu: the columns '%.60s' and '%.60s' mean the same; keep one",
                    reader->sheet.header.line, names[j], names[i]);
    }
    if (!has_column(reader, NAME_COLUMN))
        arguments_refuse(
            arguments, FLAG_JUMPS,
            "line %zu: the header has no column called name; add one, to tell the jumps apart",
            reader->sheet.header.line);
    if (reader->sheet.rows.count == 0)
        arguments_refuse(arguments, FLAG_JUMPS, "it has no jumps below its header");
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
    check_units(&reader, arguments);
    if (options->picks_loop)
        refuse_loop_columns(&reader, arguments);
    note_unknown_columns(jumps, &reader, arguments, options->gives_verdict);
    use_plain_minus(&reader);
    find_decimal_mark(&reader);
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
