// The numbers and units in a sheet, as a spreadsheet in any language saves them.
#pragma once

#include "bench/input/sheet.h"

// What one column holds.
struct column_kind {
    bool is_numeric, is_rate;
    bool may_be_numeric; // it has words or numbers, so it shows nothing of the decimal mark
    const char *unit;    // that its heading gives to cells that have none; or ""
};

// The decimal marks that a sheet's cells show beyond doubt.
struct decimal_marks {
    bool has_points, has_commas;
};

// Each takes a kind for each column. The first also gives every number a plain minus sign.
struct decimal_marks sheet_settle_numbers(struct sheet *sheet, const struct column_kind *kinds);
// Lengths are never converted, since an engine's caps and a rule's constants are in units of their
// own. So all the headings must have one unit of length.
bool sheet_check_units(const struct sheet *sheet, const struct column_kind *kinds,
                       struct error *error);
// A cell as it would be typed, for the caller to free. NULL if it could be read in two ways.
char *sheet_value(const struct sheet *sheet, struct decimal_marks marks, struct column_kind kind,
                  const char *cell, struct error *error);
