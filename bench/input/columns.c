#include "bench/input/columns.h"

#include "bench/base/text.h"

#include <string.h>

#define MAX_NAMES_SHOWN 24

size_t columns_number(const char *column) {
    if (!column || strlen(column) > 9 || column[strspn(column, DIGITS)] != '\0')
        return 0;
    return strtoul(column, NULL, 10);
}

static bool refuse_columns(const struct cells *header, size_t count, const char *fault,
                           struct error *error) {
    char *names = NULL;
    for (size_t i = 0; i < header->count && i < MAX_NAMES_SHOWN; i++)
        text_append(&names, "%s%.24s", i ? ", " : " (", cells_at(header, i));
    if (header->count > MAX_NAMES_SHOWN)
        text_append(&names, ", ...");
    text_append(&names, "%s", names ? ")" : "");
    error_set(error, "%s; pick the column of frame times with %s, by %snumber from 1 to %zu%s",
              fault, COLUMN_OPTION, header->count ? "name or " : "", count, names);
    free(names);
    return false;
}

// How good a claim a column has to be the times: 0 for none.
static int claim_of(size_t index, const struct cells *header, const struct cells *first_row,
                    const char *column) {
    const char *name = cells_at(header, index);
    if (column)
        return columns_number(column) ? index + 1 == columns_number(column)
                                      : names_are_same(name, column);
    if (cells_count_filled(header) < 2)
        return cells_is_number(cells_at(first_row, index)) ? 2 : index == 0;
    enum role role = names_meaning(name).role;
    return role <= CLOCK ? 1 + CLOCK - (int)role : 0;
}

static bool pick_times(struct shape *shape, const struct cells *header,
                       const struct cells *first_row, const struct log_options *options,
                       struct error *error) {
    const char *column = options->column;
    size_t count =
        header->count > 1 || header->count > first_row->count ? header->count : first_row->count;
    int best = 0;
    bool tied = false;
    for (size_t i = 0; i < count; i++) {
        int claim = claim_of(i, header, first_row, column);
        tied = claim == best || (tied && claim < best);
        if (claim > best)
            best = claim, shape->time_column = i;
    }
    char fault[200];
    snprintf(fault, sizeof fault, "it has no column '%.80s'", column ? column : "");
    if (best == 0)
        return refuse_columns(
            header, count, column ? fault : "no column has a name that means frame times", error);
    if (tied)
        return refuse_columns(header, count, "more than one column could be the times", error);
    return true;
}

bool columns_assign(struct shape *shape, const struct cells *header, const struct cells *first_row,
                    const struct log_options *options, struct error *error) {
    if (!pick_times(shape, header, first_row, options, error))
        return false;
    for (int role = 0; role < NO_ROLE; role++)
        shape->column_of[role] = NO_COLUMN;
    for (size_t i = 0; i < header->count; i++) {
        enum role role = names_meaning(cells_at(header, i)).role;
        // Godot calls one of its timings "process".
        if (role == APPLICATION && !options->process && cells_is_number(cells_at(first_row, i)))
            shape->has_numeric_process = true;
        else if (role > CLOCK && role < NO_ROLE && i != shape->time_column)
            shape->column_of[role] = i;
        if (*cells_at(header, i))
            shape->named_columns = i + 1;
    }
    const char *name = cells_at(header, shape->time_column);
    shape->time_name = *name ? text_create("%.80s", name) : NULL;
    shape->time_meaning = names_meaning(name);

    bool may_be_rate = options->unit == UNKNOWN_UNIT;
    bool is_rate =
        shape->time_meaning.role == FRAME_RATE || (may_be_rate && names_suggest_rate(name));
    for (size_t i = 0; i < first_row->count && cells_count_filled(header) < 2; i++)
        is_rate |= names_meaning(cells_at(first_row, i)).role == FRAME_RATE ||
                   (may_be_rate && names_suggest_rate(cells_at(first_row, i)));
    if (is_rate)
        return FAIL(error, "that column holds frame rates; give each frame's time instead");
    // PresentMon 2's FrameTime is in ms, though a game's own can be in anything.
    if (shape->time_meaning.unit == UNKNOWN_UNIT && shape->column_of[SWAP_CHAIN] != NO_COLUMN)
        shape->time_meaning.unit = MILLISECONDS;
    // In a plain list each line is split on its own, since only some may be ragged.
    if (cells_count_filled(header) < 2 && cells_count_numbers(first_row) <= 1 &&
        shape->time_column == 0 && shape->delimiter != ' ')
        shape->delimiter = NO_DELIMITER;
    return true;
}
