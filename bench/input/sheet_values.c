#include "bench/input/sheet_values.h"

#include "bench/base/text.h"
#include "bench/base/values.h"

#include <ctype.h>
#include <string.h>

// As in 2,5 or -0,125ms: one number, or a list of two whole ones.
static bool has_one_comma(const char *cell) {
    const char *comma = cell + (*cell == '-') + strspn(cell + (*cell == '-'), DIGITS);
    return comma > cell && *comma == ',' && isdigit((unsigned char)comma[1]) &&
           !strpbrk(comma + 1, ",.:/");
}

// 1,200 could have a thousands mark; 0,125 and 2,5 could not.
static bool may_be_thousands(const char *cell, char mark) {
    const char *digits = cell + (*cell == '-');
    size_t whole = strspn(digits, DIGITS);
    return whole >= 1 && whole <= 3 && digits[0] != '0' && digits[whole] == mark &&
           strspn(digits + whole + 1, DIGITS) == 3 && !digits[whole + 4];
}

// Word processors and some locales write U+2212.
static void use_plain_minus(char *cell) {
    while ((cell = strstr(cell, "\u2212"))) {
        const char *rest = cell + strlen("\u2212");
        *cell = '-';
        memmove(cell + 1, rest, strlen(rest) + 1);
    }
}

struct decimal_marks sheet_settle_numbers(struct sheet *sheet, const struct column_kind *kinds) {
    struct decimal_marks marks = {0};
    FOR_EACH (row, &sheet->rows) {
        for (size_t i = 0; i < sheet->columns; i++) {
            char *cell = row->cells[i];
            if (kinds[i].is_numeric || kinds[i].may_be_numeric)
                use_plain_minus(cell);
            if (!kinds[i].is_numeric)
                continue;
            marks.has_points |= strchr(cell, '.') && !may_be_thousands(cell, '.');
            marks.has_commas |=
                !kinds[i].is_rate && has_one_comma(cell) && !may_be_thousands(cell, ',');
        }
    }
    return marks;
}

static bool has_decimal_comma(const char *cell, struct column_kind kind) {
    return has_one_comma(cell) && (!kind.is_rate || values_may_be_decimal(cell, RATE));
}

static bool has_one_reading(const struct sheet *sheet, struct decimal_marks marks,
                            struct column_kind kind, const char *cell, struct error *error) {
    bool is_decimal = has_decimal_comma(cell, kind);
    if (is_decimal && may_be_thousands(cell, ',') && !kind.is_rate &&
        (marks.has_points || !marks.has_commas))
        return FAIL(error,
                    "'%s' could have a decimal comma or a thousands mark; write it with a "
                    "point or with no mark",
                    cell);
    if (is_decimal && marks.has_points)
        return FAIL(error,
                    "'%s' has a comma where other cells have a decimal point; write one "
                    "number with a point, or a list with a space after each comma",
                    cell);
    if (may_be_thousands(cell, '.') && marks.has_commas)
        return FAIL(error,
                    "'%s' has a point where other cells have a decimal comma; write it with "
                    "a comma or with no mark",
                    cell);
    if (may_be_thousands(cell, '.') && sheet->delimiter == ';' && !marks.has_points)
        return FAIL(error,
                    "in a sheet with semicolons, '%s' could have a decimal point or a "
                    "thousands mark; write it with a comma or with no mark",
                    cell);
    if (!is_decimal && marks.has_commas && strchr(cell, ':') && strchr(cell, ','))
        return FAIL(error,
                    "the commas in '%s' could be decimal or part a list; write its decimals "
                    "with points",
                    cell);
    if (!is_decimal && *kind.unit && strpbrk(cell, ",:"))
        return FAIL(error,
                    "the unit in this heading is for one number, not '%s'; put the unit on "
                    "each value instead",
                    cell);
    return true;
}

char *sheet_value(const struct sheet *sheet, struct decimal_marks marks, struct column_kind kind,
                  const char *cell, struct error *error) {
    if (!kind.is_numeric && !kind.may_be_numeric)
        return text_create("%s", cell);
    if (!has_one_reading(sheet, marks, kind, cell, error))
        return NULL;
    char *value = text_create("%s%s", cell, values_has_unit(cell) ? "" : kind.unit);
    if (has_decimal_comma(cell, kind))
        *strchr(value, ',') = '.';
    return value;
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

bool sheet_check_units(const struct sheet *sheet, const struct column_kind *kinds,
                       struct error *error) {
    const char *first = NULL;
    size_t first_unit = 0;
    for (size_t i = 0; i < sheet->columns; i++) {
        const char *name = sheet->header.cells[i];
        char per[16];
        size_t unit = kinds[i].is_numeric ? length_unit_of(name, per, sizeof per) : 0;
        if (!unit)
            continue;
        if (*per && *text_trim(per) != 's')
            return FAIL(error, "line %zu: the column '%.60s' is not by the second; convert it",
                        sheet->header.line, name);
        if (first && unit != first_unit)
            return FAIL(error,
                        "line %zu: the columns '%.60s' and '%.60s' have different units of "
                        "length; give them all in one",
                        sheet->header.line, first, name);
        if (!first) {
            first = name;
            first_unit = unit;
        }
    }
    return true;
}
