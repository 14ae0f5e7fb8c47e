// Reads and writes of variables, and the steps that they leave for the rule.
#include "bench/game/eval/reader.h"

#include <math.h>

struct variable *variable_create(struct reader *reader, const char *name, const char *type) {
    return NEW(reader->project, struct variable, .name = name, .type = type, .birth = reader->guard,
               .is_temporary = !reader->is_resting);
}

void variable_keep_across_waits(struct reader *reader, const struct scope *scope,
                                struct variable *local, const struct ast *declaration,
                                struct value first) {
    bool is_number = first.kind == VECTOR || (first.kind == SCALAR && !is_unknown(first));
    if (!is_number || !scope->call || !(scope->call->function->flags & IS_WAITER))
        return;
    const char *holder = project_format(reader->project, "%p", (void *)scope->self);
    void **kept = project_slot(reader->project, declaration, holder, strlen(holder));
    if (!*kept) {
        struct pause pause = reader_pause(reader);
        struct variable *lasting = *kept = variable_create(reader, local->name, local->type);
        lasting->class = scope->class;
        variable_write(reader, lasting,
                       first.kind == VECTOR ? object_default(reader, NULL, "Vector3")
                                            : scalar(term_integer(reader->project, 0)));
        reader_resume(reader, pause);
        reader->must_repeat = true;
    }
    local->alias = *kept;
}

static struct step *emit(struct reader *reader, struct cell *target, struct term *term) {
    struct step *step = NEW(reader->project, struct step, .target = target, .term = term,
                            .site = reader->statement, .match = reader->match);
    *reader->guard->end = step;
    reader->guard->end = &step->next;
    return step;
}

// While the body rests, no step is written. All that the branch changes becomes unknown.
struct step *branch_open(struct reader *reader, struct term *condition) {
    const struct unknown *unknown = reader->is_resting ? term_unknown_in(condition) : NULL;
    if (condition->is_known || (reader->is_resting && !unknown))
        return NULL;
    struct step *branch = unknown ? NEW(reader->project, struct step, .term = condition)
                                  : emit(reader, NULL, condition);
    reader->guard =
        NEW(reader->project, struct guard, true, &branch->branches[0], .outer = reader->guard);
    if (unknown)
        reader->last_doubt = reader->guard->doubt = term_unknown(reader->project, *unknown);
    return branch;
}

void branch_otherwise(struct reader *reader, struct step *branch) {
    struct term *doubt = reader_doubt(reader);
    branch_close(reader, branch);
    if (branch)
        reader->guard =
            NEW(reader->project, struct guard, true, &branch->branches[1], reader->guard, doubt);
}

void branch_close(struct reader *reader, const struct step *branch) {
    if (branch) {
        reader->guard->is_open = false;
        reader->guard = reader->guard->outer;
    }
}

// The model's `place` and `velocity` are the rule's own body.
static const char *cell_name(struct reader *reader, const struct variable *variable, int axis,
                             bool is_vector) {
    static const char *const axes[] = {"x", "y", "z"}, *const velocities[] = {"vx", "v", "vz"};
    bool is_builtin = variable->class && variable->class->is_builtin;
    if (is_builtin && (same(variable->name, "place") || same(variable->name, "velocity")))
        return same(variable->name, "place") ? axes[axis] : velocities[axis];
    const char *name = variable->title ? variable->title : variable->name;
    return is_vector ? project_format(reader->project, "%s.%s", name, axes[axis]) : name;
}

static void add_cell(struct reader *reader, struct variable *variable, int axis, bool is_vector) {
    struct cell *cell = variable->cells[axis];
    if (!cell) {
        cell = variable->cells[axis] =
            NEW(reader->project, struct cell, .varies = variable->is_temporary, .is_integer = true,
                .is_builtin = variable->class && variable->class->is_builtin,
                .site = reader->statement);
        cell->value =
            axis > 0 ? variable->cells[0]->value : term_truth(reader->project, false); // or null
        cell->is_field = !variable->is_temporary;
        if (variable->class && cell->is_field) {
            cell->next = reader->cells;
            reader->cells = cell;
        }
    }
    // While it rests, a local needs no name.
    cell->name = variable->class || variable->is_temporary
                     ? cell_name(reader, variable, axis, is_vector)
                     : variable->name;
}

// Whether a later read may use this in place of the cell's name.
static bool may_stand_in(const struct term *term) {
    return term->is_known || term->kind == TERM_CLOCK || term->kind == TERM_UNKNOWN ||
           (term->kind == TERM_CELL && term->version == term->cell->version);
}

static struct term *read_cell(struct reader *reader, struct cell *cell) {
    if (reader->is_resting || !cell->varies)
        return cell->value;
    bool is_sure = cell->guard && cell->guard->is_open;
    if (is_sure && may_stand_in(cell->latest) &&
        (cell->latest->kind == TERM_NUMBER || !cell->is_field))
        return cell->latest;
    struct term *name =
        term_varying(reader->project, (struct term){.kind = TERM_CELL,
                                                    .cell = cell,
                                                    .version = cell->version,
                                                    .is_integer = cell->is_integer});
    name->possible = cell->possible;
    bool has_one_value = !cell->is_field && cell->possible && !cell->possible->next;
    if (!is_sure && has_one_value && cell->latest && cell->latest->kind == TERM_NUMBER)
        return cell->latest;
    if (cell->is_field) {
        if (!(cell->was_negative || cell->value->low < 0))
            name->low = 0;
        if (!(cell->was_positive || cell->value->high > 0))
            name->high = 0;
    }
    if (is_sure) {
        name->low = cell->latest->low;
        name->high = cell->latest->high;
        name->is_truth = cell->latest->is_truth;
    }
    return is_sure && cell->latest->kind == TERM_UNKNOWN ? cell->latest : name;
}

struct value variable_read(struct reader *reader, struct variable *variable) {
    variable = variable_behind(variable);
    if (variable->is_opaque) {
        struct value value =
            value_unfollowed(reader, "holds something that is made during the jump");
        value.parts[0]->unknown->label = variable->name;
        value.parts[0]->unknown->is_scripted =
            variable->choices || variable->was_scripted || value_is_scripted(variable->value);
        return value;
    }
    if (variable->choices && !reader->is_resting) {
        struct term *which = read_cell(reader, variable->which);
        FOR_EACH (choice, variable->choices)
            if (term_is(which, choice->object->number))
                return *choice;
        return which->is_known
                   ? (struct value){0}
                   : (struct value){ONE_OF, .parts = {which}, .list = variable->choices};
    }
    struct value value = variable->value;
    for (int axis = 0;
         variable->cells[0] && axis < (value.kind == VECTOR ? 3 : value.kind == SCALAR); axis++)
        value.parts[axis] = read_cell(reader, variable->cells[axis]);
    return value;
}

static bool changes_nothing(const struct cell *cell, const struct term *term) {
    const struct term *old = cell->value;
    if (term_equals(old, term) || (old->named && term_equals(old->named->definition, term)))
        return true;
    if (!old->is_known || !term->is_known || old->low != term->low)
        return old->kind == TERM_UNKNOWN && term->kind == TERM_UNKNOWN && !term->is_truth &&
               term->unknown->may_assume == old->unknown->may_assume &&
               old->unknown->site.span.start == term->unknown->site.span.start;
    term_mark_choice(old);
    term_mark_choice(term);
    return true;
}

static void note_possible(struct reader *reader, struct cell *cell, const struct term *term) {
    const struct possible *before = cell->possible;
    if (!cell->varies)
        before = term_add_possible(reader->project, cell->value, NULL);
    bool is_first = !cell->is_field && cell->version == 0;
    cell->possible = before || is_first ? term_add_possible(reader->project, term, before) : NULL;
    reader->must_repeat |= cell->is_field && cell->possible != before;
}

static void write_cell(struct reader *reader, struct cell *cell, struct term *term) {
    if (reader->taint)
        term = reader->taint;
    if (reader->is_resting) {
        if (cell->is_given || term == cell->value)
            return;
        cell->value = term;
        cell->site = reader->statement;
        cell->is_integer = term->is_integer;
        return;
    }
    if (cell->varies ? term_equals(read_cell(reader, cell), term) : changes_nothing(cell, term))
        return;
    note_possible(reader, cell, term);
    bool is_integer = cell->is_integer && term->is_integer;
    bool has_new_sign =
        (term->low < 0 && !cell->was_negative) || (term->high > 0 && !cell->was_positive);
    reader->must_repeat |=
        !cell->varies || (cell->is_field && (has_new_sign || is_integer != cell->is_integer));
    cell->was_negative |= term->low < 0;
    cell->was_positive |= term->high > 0;
    cell->is_integer = is_integer;
    cell->varies = true;
    cell->version++;
    cell->latest = term;
    cell->guard = reader->guard;
    emit(reader, cell, term);
}

// A later part may read an earlier one, so it is worked out before that is changed.
static void write_parts(struct reader *reader, struct variable *variable, struct value value) {
    int count = value.kind == VECTOR ? 3 : 1;
    for (int axis = 1; axis < count && !reader->is_resting; axis++) {
        bool is_stale = false;
        for (int earlier = 0; earlier < axis; earlier++)
            is_stale |= term_reads(value.parts[axis], variable->cells[earlier]);
        if (is_stale) {
            struct variable *next = variable_create(
                reader, project_format(reader->project, "next_%s", variable->cells[axis]->name),
                NULL);
            variable_write(reader, next, scalar(value.parts[axis]));
            value.parts[axis] =
                term_varying(reader->project, (struct term){.kind = TERM_CELL,
                                                            .cell = next->cells[0],
                                                            .version = next->cells[0]->version});
        }
    }
    for (int axis = 0; axis < count; axis++)
        write_cell(reader, variable->cells[axis], value.parts[axis]);
}

static bool is_struct(struct value value) {
    return value.kind == OBJECT && value.object->class->ast->flags & IS_STRUCT;
}

static bool is_lasting(struct value value) {
    return is_object(value) && (value.kind != OBJECT || value.object->number);
}

static void add_choices(struct reader *reader, struct variable *variable, struct value value) {
    for (size_t i = 0; i < (value.kind == ONE_OF ? value.list->count : value.kind == OBJECT); i++) {
        struct value object = value.kind == ONE_OF ? value.list->items[i] : value;
        bool is_new = true;
        FOR_EACH (choice, variable->choices)
            is_new &= choice->object != object.object;
        if (is_new)
            value_append(reader, variable->choices, object, NULL);
        reader->must_repeat |= is_new && !variable->is_temporary;
    }
}

// The rule keeps the object's number, in case the variable later holds another.
static void write_which(struct reader *reader, struct variable *variable, struct value value) {
    if (!variable->which)
        variable->which = NEW(reader->project, struct cell, variable->name,
                              .site = reader->statement, .is_field = !variable->is_temporary);
    if (!variable->choices)
        variable->which->value =
            value_which(reader, is_object(variable->value) ? variable->value : (struct value){0});
    variable->which->varies = variable->which->was_positive = true;
    write_cell(reader, variable->which, value_which(reader, value));
}

static void write_thing(struct reader *reader, struct variable *variable, struct value value) {
    struct value old = variable->value;
    variable->was_scripted |= value_is_scripted(value);
    bool is_free =
        reader->is_resting || (variable->is_temporary && variable->birth == reader->guard);
    if (is_struct(old) && is_struct(value) && old.object->class == value.object->class) {
        EACH (field, old.object->fields) {
            variable_write(reader, field,
                           variable_read(reader, object_field(reader, value.object, field->name)));
        }
        return;
    }
    if (is_struct(value))
        value.object = object_copy(reader, value.object);
    if (is_free) {
        variable->value = value.kind == ONE_OF ? (struct value){0} : value;
        variable->is_opaque = reader->taint && !reader->is_resting;
        variable->choices = value.kind == ONE_OF ? value_list(reader).list : NULL;
    } else if (variable->is_opaque ||
               (!variable->choices && old.kind == value.kind && old.object == value.object &&
                old.list == value.list && old.class == value.class && old.kind != FUNCTION)) {
        return;
    } else if (!variable->choices || !is_lasting(value)) {
        variable->is_opaque =
            !is_lasting(old) || !is_lasting(value) || (variable->is_temporary && !variable->which);
        reader->must_repeat |= !variable->is_temporary;
        reader->changing =
            NEW(reader->project, struct variable, .alias = variable, .next = reader->changing);
    }
    if (reader->is_resting || variable->is_opaque || !is_lasting(value))
        return;
    write_which(reader, variable, value);
    if (!is_free && !variable->choices) {
        variable->choices = value_list(reader).list;
        add_choices(reader, variable, old);
    }
    if (variable->choices)
        add_choices(reader, variable, value);
}

// At rest, what may or may not be assigned stays known only if that changes nothing.
static struct value with_doubt(struct reader *reader, struct variable *variable,
                               struct value value) {
    struct value old = variable_read(reader, variable);
    if (value_is_same(old, value))
        return old;
    struct unknown doubt = *reader_doubt(reader)->unknown;
    doubt.is_scripted = value_is_scripted(old) || value_is_scripted(value);
    struct term *unknown = term_unknown(reader->project, doubt);
    if (old.kind != VECTOR || value.kind != VECTOR)
        return scalar(unknown);
    for (int axis = 0; axis < 3; axis++)
        if (!value_is_same(scalar(old.parts[axis]), scalar(value.parts[axis])))
            old.parts[axis] = unknown;
    return old;
}

// A delegate of C# is held as a signal, so assigning it replaces its listeners.
static bool is_delegate(const struct variable *variable) {
    return variable->declaration && variable->declaration->flags & IS_SIGNAL &&
           variable->value.kind == OBJECT;
}

void variable_write(struct reader *reader, struct variable *variable, struct value value) {
    variable = variable_behind(variable);
    variable->link = NULL;
    if (is_delegate(variable) && (value.kind == FUNCTION || value.kind == NOTHING)) {
        call_method(reader, variable->value.object, "_replace", WITH(value));
        return;
    }
    value = value_convert(reader, value, variable->type);
    if (reader_doubt(reader) && variable->birth != reader->guard)
        value = with_doubt(reader, variable, value);
    enum value_kind kind = variable->value.kind;
    bool has_numbers = variable->cells[0] && (kind == SCALAR || kind == VECTOR);
    bool is_free =
        reader->is_resting || (variable->is_temporary && variable->birth == reader->guard);
    if (value.kind == NOTHING && has_numbers && kind == SCALAR && !is_free)
        value = value_truth(reader, false); // as for what a probe has hit
    if (value.kind == SCALAR && kind == VECTOR && (is_unknown(value) || !is_free))
        value = value_convert(reader,
                              is_unknown(value)
                                  ? value
                                  : value_unfollowed(reader, "puts a number where a vector was"),
                              "Vector3");
    if ((value.kind != SCALAR && value.kind != VECTOR) ||
        ((kind > VECTOR || variable->choices) && !is_free)) {
        write_thing(reader, variable, value);
        return;
    }
    variable->choices = NULL;
    if (kind != value.kind || !has_numbers) {
        for (int axis = 0; axis < (value.kind == VECTOR ? 3 : 1); axis++)
            add_cell(reader, variable, axis, value.kind == VECTOR);
        reader->must_repeat |= !reader->is_resting && !variable->is_temporary;
        variable->value = (struct value){.kind = value.kind};
    }
    write_parts(reader, variable, value);
}

// A zero stays a plain number, so that what it multiplies is folded away.
void variable_name_values(struct reader *reader, struct variable *variable, struct site site) {
    for (int axis = 0; axis < 3 && variable->cells[axis] && !variable->is_temporary; axis++) {
        struct cell *cell = variable->cells[axis];
        struct term *term = cell->value, *given = variable->value.kind <= VECTOR
                                                      ? value_given(reader, cell->name)
                                                      : NULL;
        bool is_number = term->is_known && !term->is_truth && !term->text && term->low != 0 &&
                         isfinite(term->low);
        if (given) {
            cell->value = term_copy(reader->project, given);
            cell->value->is_integer = same(variable->type, "int");
            cell->is_given = true;
        } else if (is_number && (!site.file->is_builtin || term->saved_at) &&
                   !(term->named && same(term->named->name, cell->name))) {
            cell->value = term_name(
                reader->project,
                (struct named){cell->name, term->saved_at ? "saved in" : "the default in",
                               term->saved_at ? *term->saved_at : site, .definition = term});
        }
    }
}

void reader_lose_track(struct reader *reader, const char *reason) {
    struct term *lost = value_unfollowed(reader, reason).parts[0];
    if (!reader->is_resting)
        write_cell(reader, object_field(reader, reader->api->statics, "place")->cells[1], lost);
    else if (!reader->lost_at_rest)
        reader->lost_at_rest = lost->unknown;
}
