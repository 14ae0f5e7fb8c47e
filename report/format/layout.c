#include "report/format/layout.h"

#include <math.h>
#include <string.h>

struct layout layout_create(const struct column *columns, size_t count, enum format format) {
    struct layout layout = {.format = format};
    for (size_t i = 0; i < count; i++)
        layout_add(&layout, columns[i]);
    return layout;
}

void layout_add(struct layout *layout, struct column column) {
    if (column.name || format_is_for_people(layout->format))
        layout->shown[layout->shown_count++] = (unsigned char)layout->count;
    layout->columns[layout->count++] = column;
}

static unsigned char *place_of(struct layout *layout, size_t column) {
    return memchr(layout->shown, (int)column, layout->shown_count);
}

bool layout_show(struct layout *layout, size_t column) {
    if (place_of(layout, column))
        return false;
    layout->shown[layout->shown_count++] = (unsigned char)column;
    return true;
}

void layout_hide_if(struct layout *layout, size_t column, bool condition) {
    unsigned char *place = place_of(layout, column);
    if (condition && place)
        memmove(place, place + 1, --layout->shown_count - (size_t)(place - layout->shown));
}

void layout_hide_from_people_if(struct layout *layout, size_t column, bool condition) {
    layout_hide_if(layout, column, condition && format_is_for_people(layout->format));
}

void layout_move_before(struct layout *layout, size_t column, size_t other) {
    if (!place_of(layout, column))
        return;
    layout_hide_if(layout, column, true);
    unsigned char *place = place_of(layout, other);
    if (!place)
        place = layout->shown + layout->shown_count;
    memmove(place + 1, place, layout->shown_count++ - (size_t)(place - layout->shown));
    *place = (unsigned char)column;
}

size_t layout_find(const struct layout *layout, const char *name) {
    size_t by_heading = layout->count;
    for (size_t i = 0; i < layout->count; i++) {
        const struct column *column = &layout->columns[i];
        if (column->name && strcmp(column->name, name) == 0)
            return i;
        if (column->heading && strcmp(column->heading, name) == 0)
            by_heading = i;
    }
    return by_heading;
}

const char *layout_heading(const struct layout *layout, size_t index) {
    const struct column *column = &layout->columns[index];
    return !column->name || (column->heading && format_is_for_people(layout->format))
               ? column->heading
               : column->name;
}

void layout_fit_length(struct layout *layout, double length) {
    layout->decimals = length > 0 && isfinite(length) ? (int)fmax(0, 6 - floor(log10(length))) : 6;
}
