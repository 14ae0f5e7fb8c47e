// Values, and the operators on them.
#include "bench/game/eval/reader.h"

#include <assert.h>
#include <math.h>

#define MAX_ITEMS 256

struct remark *remark_add(struct reader *reader, struct remark **list, const char *text,
                          struct site site) {
    while (*list && !same((*list)->text, text))
        list = &(*list)->next;
    if (!*list)
        *list = NEW(reader->project, struct remark, .text = text, .site = site);
    return *list;
}

struct value value_number(struct reader *reader, double number) {
    return scalar(term_number(reader->project, number));
}

struct value value_truth(struct reader *reader, bool truth) {
    return scalar(term_truth(reader->project, truth));
}

// Each text has a number of its own. That of the empty text is 0, as it is false.
struct value value_text(struct reader *reader, const char *text) {
    void **term = project_slot(reader->project, &reader->text_count, text, strlen(text));
    if (!*term) {
        struct term *made = *term = term_number(reader->project, *text ? ++reader->text_count : 0);
        made->text = text;
    }
    return scalar(*term);
}

bool value_is_same(struct value a, struct value b) {
    for (int axis = 0; a.kind == b.kind && axis < 3 && a.parts[axis] && b.parts[axis]; axis++) {
        const struct term *x = a.parts[axis], *y = b.parts[axis];
        if (x->is_known && y->is_known ? x->low != y->low : x != y)
            return false;
    }
    return a.kind == b.kind && a.object == b.object && a.list == b.list && a.class == b.class &&
           a.function == b.function;
}

bool value_is_scripted(struct value value) {
    return value.kind == FUNCTION || value.kind == ONE_OF ||
           (value.kind == OBJECT && !value.object->class->is_builtin) ||
           (is_unknown(value) && value.parts[0]->unknown->is_scripted);
}

struct term *value_given(struct reader *reader, const char *name) {
    for (size_t i = 0; i < reader->request->given_count; i++) {
        const struct given_value *given = &reader->request->given[i];
        if (!same(given->name, name))
            continue;
        if (!reader->given[i])
            reader->given[i] =
                term_name(reader->project,
                          (struct named){name, "given on the command line",
                                         .definition = term_number(reader->project, given->value)});
        return reader->given[i];
    }
    return NULL;
}

// What the model does not know is put down to the user's line that asked.
static struct site users_site(const struct reader *reader, struct site site) {
    return (!site.file || site.file->is_builtin) && reader->expression.file ? reader->expression
                                                                            : site;
}

struct value value_unknown(struct reader *reader, struct site site, const char *label) {
    struct term *given = value_given(reader, label);
    return scalar(given
                      ? given
                      : term_unknown(reader->project, (struct unknown){users_site(reader, site),
                                                                       label, .may_assume = true}));
}

struct value value_unknown_object(struct reader *reader, struct site site, const char *label) {
    return scalar(
        term_unknown(reader->project, (struct unknown){users_site(reader, site), label,
                                                       .may_assume = true, .rests_true = true}));
}

struct value value_unfollowed(struct reader *reader, const char *reason) {
    return scalar(
        term_unknown(reader->project,
                     (struct unknown){users_site(reader, reader->statement), .reason = reason}));
}

struct value value_list(struct reader *reader) {
    return (struct value){
        LIST, .list = NEW(reader->project, struct list, .is_temporary = !reader->is_resting)};
}

static struct value *grow(struct reader *reader, struct value *items, size_t count,
                          struct value item) {
    if ((count & (count - 1)) == 0) {
        struct value *larger = project_allocate(reader->project, (2 * count + 1) * sizeof *items);
        items = count ? memcpy(larger, items, count * sizeof *items) : larger;
    }
    items[count] = item;
    return items;
}

void value_append(struct reader *reader, struct list *list, struct value item,
                  const struct value *key) {
    list->is_opaque |= list->count >= MAX_ITEMS || (list->count > 0 && !key != !list->keys);
    if (list->is_opaque)
        return;
    if (key)
        list->keys = grow(reader, list->keys, list->count, *key);
    list->items = grow(reader, list->items, list->count++, held_copy(reader, item));
}

bool value_is_assumed(struct reader *reader, const struct unknown *unknown) {
    EACH (condition, unknown->may_assume ? reader->conditions : NULL) {
        if (is_same_site(condition->site, unknown->site))
            return condition->is_used = true;
    }
    return false;
}

// In the jump it stays unknown, until it is found to matter.
static struct term *unknown_truth(struct reader *reader, struct term *term) {
    const struct unknown *unknown = term->unknown;
    bool is_assumed = (reader->is_resting && !unknown->reason) || value_is_assumed(reader, unknown);
    bool is_own = is_assumed && reader->is_starting && reader->statement.file == unknown->site.file;
    if (is_own && !unknown->rests_true &&
        unknown->site.file == reader->player->class->ast->site.file)
        remark_add(reader, &reader->assumptions,
                   project_format(reader->project, "`%s` is false at the start",
                                  project_quote(reader->project, unknown->site)),
                   unknown->site);
    if (is_assumed)
        return term_truth(reader->project, unknown->rests_true);
    term = term_copy(reader->project, term);
    term->is_truth = true;
    return term;
}

struct term *value_which(struct reader *reader, struct value value) {
    if (value.kind == ONE_OF)
        return value.parts[0];
    return term_integer(reader->project, value.object ? value.object->number : 0);
}

static bool is_signal(struct value value) {
    return value.kind == OBJECT && same(value.object->class->name, "Signal");
}

struct term *value_as_truth(struct reader *reader, struct value value) {
    if (value.kind == ONE_OF)
        return APPLY(OP_UNEQUAL, value.parts[0], term_number(reader->project, 0));
    if (value.kind == VECTOR) {
        struct term *any = term_truth(reader->project, false);
        for (int i = 0; i < 3; i++)
            any = APPLY(OP_OR, any, value_as_truth(reader, scalar(value.parts[i])));
        return any;
    }
    if (value.kind == LIST && value.list->is_opaque)
        return unknown_truth(reader,
                             value_unfollowed(reader, "uses a list that is not followed").parts[0]);
    // A delegate of C# is null without listeners.
    if (is_signal(value) && !is_in_model(reader) && reader->project->engine->language == CSHARP)
        return value_as_truth(reader, call_method(reader, value.object, "_has_listeners", NULL));
    if (value.kind != SCALAR)
        return term_truth(reader->project,
                          value.kind == LIST ? value.list->count > 0 : value.kind != NOTHING);
    struct term *term = value.parts[0];
    if (term->kind == TERM_UNKNOWN)
        return unknown_truth(reader, term);
    return term->is_known && !term->is_truth
               ? APPLY(OP_UNEQUAL, term, term_number(reader->project, 0))
               : term;
}

static struct term *with_integer(struct reader *reader, struct term *term, bool is_integer) {
    if (term->is_integer == is_integer)
        return term;
    bool is_whole = !is_integer || (term->is_known && term->low == trunc(term->low));
    term = term_copy(reader->project, is_whole ? term : APPLY(OP_TRUNC, term));
    term->is_integer = is_integer;
    return term;
}

// A small integer wraps around.
static struct term *wrapped(struct reader *reader, struct term *term, const char *type) {
    double count = strstr(type, "byte") ? 0x1p8 : 0x1p16, least = *type == 's' ? -count / 2 : 0;
    if (term->low >= least && term->high < least + count)
        return term;
    struct term *span = term_integer(reader->project, count),
                *turns = APPLY(OP_FLOOR,
                               APPLY(OP_DIVIDE,
                                     APPLY(OP_SUBTRACT, term, term_integer(reader->project, least)),
                                     span));
    return with_integer(reader, APPLY(OP_SUBTRACT, term, APPLY(OP_MULTIPLY, turns, span)), true);
}

struct value value_convert(struct reader *reader, struct value value, const char *type) {
    if (!type)
        return value;
    if (same(type, "bool") && is_unknown(value) && reader->is_resting) {
        value.parts[0] = term_copy(reader->project, value.parts[0]); // to be assumed if it matters
        value.parts[0]->is_truth = true;
        return value;
    }
    if (same(type, "bool"))
        return scalar(value_as_truth(reader, value));
    if (value.kind == LIST && (same(type, "float[]") || same(type, "Array[float]")))
        for (size_t i = 0; i < value.list->count; i++)
            value.list->items[i] = value_convert(reader, value.list->items[i], "float");
    if (value.kind == SCALAR && !text_of(value) && is_one_of(type, " byte sbyte short ushort "))
        return scalar(wrapped(reader, with_integer(reader, value.parts[0], true), type));
    if (value.kind == SCALAR && is_one_of(type, " int long uint float double ")) {
        if (!text_of(value))
            return scalar(with_integer(reader, value.parts[0], !is_one_of(type, " float double ")));
        bool is_layer = reader->project->engine->language == CSHARP; // which is held by its name
        return is_layer ? value : value_unfollowed(reader, "turns a text into a number");
    }
    if (is_unknown(value) && starts_with(type, "Vector"))
        value = (struct value){VECTOR, .parts = {value.parts[0], value.parts[0], value.parts[0]}};
    if (value.kind == VECTOR && starts_with(type, "Vector2"))
        value.parts[2] = term_number(reader->project, 0);
    return value;
}

static bool is_same_thing(const struct reader *reader, struct value a, struct value b) {
    if (a.kind == OBJECT && b.kind == OBJECT && reader->project->engine->has_components &&
        a.object->is_player)
        return b.object->is_player;
    if (a.kind == FUNCTION && b.kind == FUNCTION)
        return a.function->ast == b.function->ast && a.function->self == b.function->self;
    return a.kind == b.kind && a.object == b.object && a.list == b.list && a.class == b.class;
}

// With a tag, a name, or the number of one of Unity's layers.
static struct term *compare_with_floor(struct reader *reader, const struct term *other,
                                       struct site site) {
    struct project *project = reader->project;
    const char *tag =
        other->text
            ? other->text
            : scene_text(project, reader->settings,
                         project_format(project, "TagManager/layers.Array.data[%.0f]", other->low));
    if (!tag)
        return value_as_truth(reader, value_unknown(reader, site, NULL));
    return term_truth(project, floor_has_name(reader, tag, users_site(reader, site)));
}

// An unknown compares as unequal, and as neither less nor greater. One that is compared with the
// motion is not assumed.
static struct term *compare(struct reader *reader, enum operation operation, struct value a,
                            struct value b, struct site site) {
    bool is_equality = operation >= OP_EQUAL;
    if (is_unknown(b) &&
        (!is_unknown(a) || (b.parts[0]->unknown->reason && !a.parts[0]->unknown->reason)))
        return compare(reader, is_equality ? operation : OP_LESS, b, a, site);
    bool is_test =
        b.kind == NOTHING || (b.kind == SCALAR && b.parts[0]->is_truth && b.parts[0]->is_known);
    struct term *equal;
    if (is_unknown(a) && !(is_test && is_equality)) {
        struct unknown unknown = *a.parts[0]->unknown;
        for (int i = 0; i < 3 && b.parts[i]; i++)
            unknown.may_assume &= b.parts[i]->is_known || b.parts[i]->kind == TERM_UNKNOWN;
        // Where another object of the scene is, and so whether it meets the player, is game state.
        unknown.may_assume |= reader->is_outside && !unknown.reason;
        if (unknown.may_assume)
            unknown.site = users_site(reader, site);
        unknown.rests_true = operation == OP_UNEQUAL;
        return unknown_truth(reader, term_unknown(reader->project, unknown));
    }
    if (is_signal(a) && b.kind == NOTHING && is_equality) {
        equal = APPLY(OP_NOT, value_as_truth(reader, a));
    } else if (a.kind == SCALAR && is_test && is_equality && (is_unknown(a) || b.kind == NOTHING)) {
        equal = a.parts[0]->is_known && !a.parts[0]->is_truth ? term_truth(reader->project, true)
                                                              : value_as_truth(reader, a);
        if (b.kind == NOTHING || term_is_false(b.parts[0]))
            equal = APPLY(OP_NOT, equal);
    } else if (a.kind == SCALAR && b.kind == SCALAR && a.parts[0]->is_known &&
               b.parts[0]->is_known && same(text_of(a), FLOOR_TAG) != same(text_of(b), FLOOR_TAG)) {
        equal = compare_with_floor(reader, (same(text_of(a), FLOOR_TAG) ? b : a).parts[0], site);
    } else if (a.kind == SCALAR && b.kind == SCALAR) {
        return APPLY(operation, a.parts[0], b.parts[0]);
    } else if (a.kind == VECTOR && b.kind == VECTOR && is_equality) {
        equal = term_truth(reader->project, true);
        for (int i = 0; i < 3; i++)
            equal = APPLY(OP_AND, equal,
                          compare(reader, OP_EQUAL, scalar(a.parts[i]), scalar(b.parts[i]), site));
    } else if (is_equality && is_object(a) && is_object(b) &&
               (a.kind == ONE_OF || b.kind == ONE_OF)) {
        equal = APPLY(OP_EQUAL, value_which(reader, a), value_which(reader, b));
    } else if (is_equality) {
        equal = term_truth(reader->project, is_same_thing(reader, a, b));
    } else {
        return value_unfollowed(reader, "compares things that are not numbers").parts[0];
    }
    return operation == OP_UNEQUAL ? APPLY(OP_NOT, equal) : equal;
}

static bool is_rotation(struct value value) {
    return value.kind == OBJECT && class_is(value.object->class, "_Rotation");
}

// As in "Jump" + playerNumber.
static struct value join_texts(struct reader *reader, const struct value *operands) {
    const char *whole = "";
    for (int i = 0; i < 2; i++) {
        const struct term *term = operands[i].kind == SCALAR ? operands[i].parts[0] : NULL;
        if (!term || !term->is_known || !(term->text || term->is_integer) ||
            strlen(whole) > MAX_ITEMS)
            return is_unknown(operands[i])
                       ? operands[i]
                       : value_unfollowed(reader, "makes a text that is not followed");
        whole = term->text ? project_format(reader->project, "%s%s", whole, term->text)
                           : project_format(reader->project, "%s%.0f", whole, term->low);
    }
    return value_text(reader, whole);
}

static bool is_bit_mask(const struct term *term) {
    return term->is_known && term->is_integer && !term->is_truth;
}

bool value_are_flags(struct value a, struct value b) {
    return a.kind == SCALAR && b.kind == SCALAR && !is_unknown(a) && !is_unknown(b) &&
           (is_bit_mask(a.parts[0]) || is_bit_mask(b.parts[0]));
}

static struct value join_flags(struct reader *reader, enum operation operation,
                               const struct term *a, const struct term *b) {
    if (term_does(a, OP_SELECT))
        return scalar(APPLY(OP_SELECT, a->operands[0],
                            join_flags(reader, operation, a->operands[1], b).parts[0],
                            join_flags(reader, operation, a->operands[2], b).parts[0]));
    if (!a->is_known || !b->is_known || !(fabs(a->low) < 0x1p53 && fabs(b->low) < 0x1p53))
        return value_unfollowed(reader, "works on bits that change during the jump");
    term_mark_choice(a);
    term_mark_choice(b);
    int64_t left = (int64_t)a->low, right = (int64_t)b->low;
    return scalar(
        term_integer(reader->project, (double)(operation == OP_AND ? left & right : left | right)));
}

struct value value_operate(struct reader *reader, enum operation operation,
                           const struct value *operands, struct site site) {
    unsigned count = rule_operations[operation].operands;
    if (operation >= OP_LESS && operation <= OP_UNEQUAL)
        return scalar(compare(reader, operation, operands[0], operands[1], site));
    if (operation == OP_MULTIPLY && (is_rotation(operands[0]) || is_rotation(operands[1])))
        return operands[is_rotation(operands[0])];
    if (operation == OP_ADD && (text_of(operands[0]) || text_of(operands[1])))
        return join_texts(reader, operands);
    if ((operation == OP_AND || operation == OP_OR) && value_are_flags(operands[0], operands[1]))
        return join_flags(reader, operation, operands[0].parts[0], operands[1].parts[0]);
    // 1 << layer is lowered to a power.
    if (operation == OP_POW && same(text_of(operands[1]), FLOOR_TAG)) {
        double layers = floor_layers(reader, -1);
        return layers < 0 ? value_unknown_object(reader, site, NULL) : value_number(reader, layers);
    }
    assert(count > 0);
    struct value result = {SCALAR, .list = NULL};
    for (unsigned i = 0; i < count; i++) {
        if ((operands[i].kind != SCALAR && operands[i].kind != VECTOR) ||
            (text_of(operands[i]) && operation != OP_SELECT))
            return value_unfollowed(reader, "works on something that is no number");
        if (operands[i].kind == VECTOR)
            result.kind = VECTOR;
    }
    for (int axis = 0; axis < (result.kind == VECTOR ? 3 : 1); axis++) {
        struct term *terms[3] = {0};
        for (unsigned i = 0; i < count; i++)
            terms[i] = operands[i].parts[operands[i].kind == VECTOR ? axis : 0];
        result.parts[axis] = reader_apply(reader, operation, terms);
        bool may_cut = operation == OP_DIVIDE || operation == OP_POW;
        if (may_cut && count == 2 && result.kind == SCALAR && terms[0]->is_integer &&
            terms[1]->is_integer) {
            term_mark_choice(result.parts[0]->is_known ? result.parts[0] : NULL);
            result.parts[0] = with_integer(reader, result.parts[0], true);
        }
    }
    return result;
}

struct value value_index(struct reader *reader, struct value container, struct value key,
                         struct site site) {
    const struct term *index = key.kind == SCALAR && key.parts[0]->is_known ? key.parts[0] : NULL;
    if (text_of(key) && container.kind != LIST)
        return is_unknown(container) ? value_unknown_object(reader, site, text_of(key))
                                     : lookup_member(reader, container, text_of(key), -1, site);
    term_mark_choice(index);
    if (index && container.kind == VECTOR && index->low >= 0 && index->low < 3)
        return scalar(container.parts[(int)index->low]);
    const struct list *list =
        container.kind == LIST && !container.list->is_opaque ? container.list : NULL;
    bool has_objects = false;
    for (size_t i = 0; list && i < list->count; i++) {
        double own = (double)i;
        if (list->keys)
            own = list->keys[i].kind == SCALAR ? list->keys[i].parts[0]->low : (double)NAN;
        bool is_last = index && !list->keys && index->low == own - (double)list->count; // list[-1]
        if (index && (own == index->low || is_last))
            return list->items[i];
        has_objects |= value_is_scripted(list->items[i]);
    }
    if (is_unknown(container))
        return container.parts[0]->unknown->may_assume ? value_unknown(reader, site, NULL)
                                                       : container;
    struct value item =
        is_unknown(key) && !key.parts[0]->unknown->reason
            ? value_unknown(reader, site, NULL)
            : value_unfollowed(reader, "picks an item in a way that is not followed");
    item.parts[0]->unknown->is_scripted =
        has_objects || (container.kind == LIST && container.list->is_opaque &&
                        container.list->count > 0 && value_is_scripted(container.list->items[0]));
    return item;
}
