// A term names its variables, so it would follow any later write to them. A value that is held
// across such a write gets a variable of its own.
#include "bench/game/eval/reader.h"

static bool reads_a_variable(const struct term *term) {
    if (!term)
        return false;
    return term->kind == TERM_CELL || reads_a_variable(term->operands[0]) ||
           reads_a_variable(term->operands[1]) || reads_a_variable(term->operands[2]);
}

bool held_is_overwritten(const struct term *term) {
    if (!term)
        return false;
    if (term->kind == TERM_CELL)
        return term->version != term->cell->version;
    return held_is_overwritten(term->operands[0]) || held_is_overwritten(term->operands[1]) ||
           held_is_overwritten(term->operands[2]);
}

static bool has_part(struct value value, bool (*is_such)(const struct term *)) {
    bool has_numbers = value.kind == SCALAR || value.kind == VECTOR;
    return has_numbers &&
           (is_such(value.parts[0]) || is_such(value.parts[1]) || is_such(value.parts[2]));
}

// The copy is read by its own name, as what it was copied from may yet change.
struct value held_copy(struct reader *reader, struct value value) {
    if (reader->is_resting || !has_part(value, reads_a_variable))
        return value;
    struct variable *copy = variable_create(reader, "held", NULL);
    variable_write(reader, copy, value);
    for (int axis = 0; axis < 3 && copy->cells[axis]; axis++) {
        struct cell *cell = copy->cells[axis];
        const struct term *term = value.parts[axis];
        if (!reads_a_variable(term))
            continue;
        struct term name = {.kind = TERM_CELL,
                            .cell = cell,
                            .version = cell->version,
                            .is_integer = term->is_integer};
        value.parts[axis] = term_varying(reader->project, name);
        value.parts[axis]->is_truth = term->is_truth;
    }
    return value;
}

static struct value lost_value(struct reader *reader) {
    return value_unfollowed(reader, "uses a value whose variable has changed since it was read");
}

struct held held_take(struct reader *reader, struct value value) {
    if (has_part(value, held_is_overwritten))
        value = lost_value(reader);
    return (struct held){value, reader->is_resting ? NULL : reader->guard->end};
}

// Few values need a copy, so it is made afterwards, and put back among the steps where it belongs.
struct value held_value(struct reader *reader, struct held held) {
    if (!held.since || !has_part(held.value, held_is_overwritten))
        return held.value;
    struct guard *guard = reader->guard;
    struct step *later = *held.since, **end = guard->end;
    guard->end = held.since;
    struct value copy = held_copy(reader, held.value);
    *guard->end = later;
    if (later)
        guard->end = end;
    return copy;
}

// GDScript reads some operands before the later ones run, and some after.
struct value held_operand(struct reader *reader, struct held held) {
    if (reader->project->engine->language != CSHARP && has_part(held.value, held_is_overwritten))
        return lost_value(reader);
    return held_value(reader, held);
}
