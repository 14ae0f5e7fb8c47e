// Turns an edit of a game's rule into changes to its scripts. The rule is one jump from flat
// ground, and shows nothing of standing, ledges or ceilings. So a patch must be safe by its form:
// it changes an expression in place or adds a statement, and never deletes a statement or moves
// one.
#include "bench/game/patch/writer.h"

#include "bench/advice/rewrite/print.h"
#include "bench/core/rule/rule.h"

#include <ctype.h>

static void replace(struct writer *writer, struct span span, char *text) {
    FOR_EACH (edit, &writer->patch) {
        if (edit->span.start == span.start && edit->span.end == span.end) {
            free(text); // the same text serves x and y
            return;
        }
    }
    patch_add(&writer->patch, span, text);
}

static const char *statement_end(const struct writer *writer) {
    return dialects[writer->language->dialect].statement_end;
}

// ---- Expressions that change in place ----

// The vector that a product scales, or 0.
static uint32_t scaled_vector(const struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    if (words_are_unchanged(writer, index) &&
        match_of(writer, was(writer, node->origin)) == MATCH_COMPONENT)
        return index;
    if (node_does(node, OP_DIVIDE))
        return scaled_vector(writer, node->operands[0]);
    if (!node_does(node, OP_MULTIPLY))
        return 0;
    uint32_t left = scaled_vector(writer, node->operands[0]);
    return left ? left : scaled_vector(writer, node->operands[1]);
}

// The vector is kept in a variable, whose y is then set.
static void replace_component(struct writer *writer, uint32_t index, struct span vector) {
    char *name = words_fresh_name(writer, writer->language->move_name);
    char *value = words_as_float(writer, index, CHOICE);
    const char *end = statement_end(writer);
    lines_add(
        writer, writer->place, false,
        (struct new_statement){.text = text_create("var %s = %.*s%s", name,
                                                   SPAN_TEXT(writer->original, vector), end)});
    lines_add(writer, writer->place, false,
              (struct new_statement){.text = text_create("%s.y = %s%s", name, value, end)});
    replace(writer, vector, name);
    free(value);
}

// Where one node stands in both trees.
struct spot {
    uint32_t edited, original;
    enum binding needed;
};

static struct spot operand_spot(const struct writer *writer, struct spot spot, int place) {
    const struct printer printer = {.rule = writer->edited, .dialect = &dialects[DIALECT_RULE]};
    return (struct spot){now(writer, spot.edited)->operands[place],
                         was(writer, spot.original)->operands[place],
                         print_binding_needed(&printer, spot.edited, place)};
}

static bool can_rewrite(const struct writer *writer, struct spot spot);

static bool changes_fit_in_operands(const struct writer *writer, struct spot spot) {
    const struct node *node = now(writer, spot.edited);
    bool fit = node->origin == spot.original;
    for (int place = 0; place < 3 && fit && node->operands[place]; place++)
        fit = can_rewrite(writer, operand_spot(writer, spot, place));
    return fit;
}

// Whether each change lies in a text of this statement that is the very same expression.
static bool can_rewrite(const struct writer *writer, struct spot spot) {
    const struct node *source = was(writer, spot.original);
    if (changes_fit_in_operands(writer, spot))
        return true;
    if (match_of(writer, source) != MATCH_COMPONENT)
        return match_of(writer, source) == MATCH_EXACT;
    bool is_outermost = match_of(writer, was(writer, source->parent)) != MATCH_COMPONENT;
    return scaled_vector(writer, spot.edited) ||
           (is_outermost && span_holds(writer->place, source->span));
}

// The script may have more around a number than the rule has, as in `Vector2.up * speed`.
static enum binding binding_in_script(const struct writer *writer, struct span span,
                                      enum binding needed) {
    const char *text = writer->original->text, *before = text + span.start;
    const char *after = text + span.end + strspn(text + span.end, " \t");
    while (before > text && isblank((unsigned char)before[-1]))
        before--;
    if (before > text && strchr("*/%)", before[-1]) && needed < UNARY)
        return before[-1] == '*' ? PRODUCT : UNARY;
    if (((*after && strchr("*%", *after)) || (*after == '/' && after[1] != '/') ||
         (before > text && before[-1] == '-')) &&
        needed < PRODUCT)
        return PRODUCT;
    return needed;
}

static void rewrite(struct writer *writer, struct spot spot) {
    const struct node *node = now(writer, spot.edited), *source = was(writer, spot.original);
    if (changes_fit_in_operands(writer, spot)) {
        for (int place = 0; place < 3 && node->operands[place]; place++)
            rewrite(writer, operand_spot(writer, spot, place));
        return;
    }

    enum binding needed = binding_in_script(writer, source->span, spot.needed);
    if (match_of(writer, source) == MATCH_EXACT) {
        bool is_condition = was(writer, source->parent)->kind == NODE_IF;
        replace(writer, source->span,
                (is_condition ? words_of : words_as_float)(writer, spot.edited, needed));
    } else if (scaled_vector(writer, spot.edited)) {
        writer->vector = scaled_vector(writer, spot.edited);
        replace(writer, source->span, words_of(writer, spot.edited, needed));
        writer->vector = 0;
    } else {
        replace_component(writer, spot.edited, source->span);
    }
}

static bool is_place_rewritten(const struct writer *writer) {
    FOR_EACH (edit, &writer->patch)
        if (span_holds(writer->place, edit->span))
            return true;
    return false;
}

// One statement of a script may be several of the rule, as for x and y. One change then serves all.
static void rewrite_operand(struct writer *writer, uint32_t statement, int place) {
    const struct node *node = now(writer, statement);
    struct spot spot = {node->operands[place], was(writer, node->slot)->operands[place], CHOICE};
    if (can_rewrite(writer, spot))
        rewrite(writer, spot);
    else if (!is_place_rewritten(writer))
        writer->is_stuck = true;
}

static void patch_assignment(struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index), *source = was(writer, node->slot);
    if (node->origin)
        rewrite_operand(writer, index, 1);
    else if (match_of(writer, source) == MATCH_EXACT)
        replace(writer, source->span, words_of(writer, index, CHOICE));
    else
        writer->is_stuck = true;
}

// ---- New statements ----

// Only calls that are known to change nothing may run a second time.
static bool can_repeat(const struct writer *writer, struct span condition) {
    static const char harmless[] = " is_on_floor is_on_wall is_on_ceiling is_action_pressed abs "
                                   "GetButton GetKey Abs and or not ";
    const char *text = writer->original->text;
    for (uint32_t at = condition.start; at < condition.end; at++) {
        uint32_t start = at;
        while (text[at] == '(' && start > condition.start &&
               (isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_'))
            start--;
        if (start < at && !text_is_listed(harmless, text + start, at - start))
            return false;
    }
    return true;
}

// All the conditions that the statement is under and `beside` is not, or NULL. They come from the
// script, since the rule lacks those that never change in this one jump.
static char *conditions_between(struct writer *writer, struct span statement, struct span beside) {
    const struct script_body *shared = lines_body_of(writer, beside);
    const struct script_body *body = lines_body_of(writer, statement);
    char *all = NULL;
    for (size_t count = 0; body != shared; body = lines_outer_body(writer, body), count++) {
        if (!body || (body->kind != THEN_BODY && body->kind != ELSE_BODY) ||
            !can_repeat(writer, body->condition)) {
            writer->is_stuck = true;
            break;
        }
        char *written = text_create("%.*s", SPAN_TEXT(writer->original, body->condition));
        bool is_alone = count == 0 && lines_outer_body(writer, body) == shared;
        const char *form = is_alone ? "$1" : "($1)";
        char *own = words_in_form(body->kind == ELSE_BODY ? writer->language->not_form : form,
                                  written, NULL);
        if (all)
            text_append(&own, "%s%s", writer->language->and_word, all);
        free(written);
        free(all);
        all = own;
    }
    return all;
}

// A second copy of each of the script's statements in the subtree, as the patch leaves them.
static void add_copies(struct writer *writer, uint32_t root, struct span beside, bool is_after) {
    struct span last = {0};
    for (uint32_t i = now(writer, root)->first; i <= root; i++) {
        struct span source = was(writer, now(writer, i)->origin)->span;
        if (now(writer, i)->kind != NODE_ASSIGN || source.start == last.start)
            continue;
        last = source;
        char *condition = conditions_between(writer, source, beside);
        lines_add(
            writer, beside, is_after,
            (struct new_statement){patch_apply(&writer->patch, writer->original->text, source),
                                   condition, "the other half of gravity"});
    }
}

// The place before which a local can be declared, so that `user` sees it whatever runs in between.
// Empty if there is none, as when they are in different functions.
static struct span place_for_local(const struct writer *writer, struct span anchor,
                                   struct span user) {
    const struct script_body *body = lines_body_of(writer, anchor);
    while (body && !span_holds(body->span, user)) {
        anchor = body->owner;
        body = lines_outer_body(writer, body);
    }
    return body ? anchor : (struct span){0};
}

static struct span last_use_of(const struct writer *writer, uint32_t symbol) {
    struct span span = {0};
    for (uint32_t i = 1; i < writer->edited->nodes.count; i++)
        if (node_is_name(now(writer, i), symbol))
            span = now(writer, rule_statement_of(writer->edited, i))->span;
    return span;
}

// A field serves where a local cannot. It is set again after its use, so that it is never stale on
// a frame that skips its own line, as on a ladder.
static void add_variable(struct writer *writer, uint32_t index, struct span beside) {
    uint32_t symbol = rule_target(writer->edited, index), value = now(writer, index)->operands[1];
    const char *name = writer->names[symbol], *end = statement_end(writer);
    struct span user = last_use_of(writer, symbol), place = place_for_local(writer, beside, user);
    char *text = (place.end ? words_of : words_as_float)(writer, value, CHOICE);
    if (place.end) {
        lines_add(writer, place, false,
                  (struct new_statement){.text = text_create("var %s = %s%s", name, text, end)});
    } else {
        lines_add_field(writer, name);
        lines_add(writer, beside, false,
                  (struct new_statement){.text = text_create("%s = %s%s", name, text, end)});
        lines_add(writer, user, true,
                  (struct new_statement){.text = text_create("%s = %s%s", name, text, end)});
    }
    free(text);
}

// The engine's own body takes a change of velocity as a push.
static char *new_assignment(const struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    const char *push = writer->scripts->rigid_body.push;
    if (!push || rule_target(writer->edited, index) != REGISTER_V ||
        (node->operation != OP_ADD && node->operation != OP_SUBTRACT))
        return words_of(writer, index, CHOICE);
    char *size = words_of(writer, node->operands[1], PRODUCT);
    char *change = text_create("%s%s", node->operation == OP_SUBTRACT ? "-" : "", size);
    char *text = words_in_form(push, words_rigid_body(writer), change);
    free(size);
    free(change);
    return text;
}

static bool is_first_assignment(const struct writer *writer, uint32_t index) {
    uint32_t target = rule_target(writer->edited, index);
    for (uint32_t i = 1; i < index; i++)
        if (now(writer, i)->kind == NODE_ASSIGN && rule_target(writer->edited, i) == target)
            return false;
    return target >= writer->original->symbols.count;
}

static bool has_copies(const struct writer *writer, uint32_t root) {
    for (uint32_t i = now(writer, root)->first; i <= root; i++)
        if (now(writer, i)->kind == NODE_ASSIGN && now(writer, i)->origin)
            return true;
    return false;
}

// A new `if`, around one new assignment.
static void add_conditional(struct writer *writer, uint32_t index, struct span beside,
                            bool is_after) {
    const struct node *node = now(writer, index);
    if (node->kind != NODE_IF || node->operands[2] ||
        now(writer, node->operands[1])->kind != NODE_ASSIGN)
        writer->is_stuck = true;
    else
        lines_add(writer, beside, is_after,
                  (struct new_statement){new_assignment(writer, node->operands[1]),
                                         words_of(writer, node->operands[0], CHOICE),
                                         node->comment});
}

static void add_statement(struct writer *writer, uint32_t index, struct span beside,
                          bool is_after) {
    const struct node *node = now(writer, index);
    writer->place = beside;
    if (has_copies(writer, index))
        add_copies(writer, index, beside, is_after);
    else if (node->kind != NODE_ASSIGN)
        add_conditional(writer, index, beside, is_after);
    else if (is_first_assignment(writer, index) && !is_after)
        add_variable(writer, index, beside);
    else if (is_first_assignment(writer, index))
        writer->is_stuck = true;
    else
        lines_add(writer, beside, is_after,
                  (struct new_statement){new_assignment(writer, index), .comment = node->comment});
}

// ---- The whole edit ----

// Neighbours may come from different functions. A new statement has the span of the one that it was
// put beside.
static void add_to_list(struct writer *writer, uint32_t first) {
    struct span previous = {0};
    for (uint32_t at = first; at; at = now(writer, at)->next) {
        const struct node *node = now(writer, at);
        if (node->kind == NODE_BLOCK) {
            add_to_list(writer, node->operands[0]);
        } else if (node->slot) {
            previous = was(writer, node->slot)->span;
            for (int place = 1; place < 3 && node->kind == NODE_IF; place++)
                add_to_list(writer, node->operands[place]);
        } else {
            add_statement(writer, at, node->span, node->span.start == previous.start);
        }
    }
}

static bool is_in_script(const struct node *node) {
    return node->part == PART_FRAME || node->part == PART_TICK || node->part == PART_AFTER_TICK;
}

// Whether each statement is still there, on its own clock and under its own conditions.
static bool keeps_statements(const struct writer *writer) {
    size_t before = 0, kept = 0;
    FOR_EACH (node, &writer->original->nodes)
        before += is_in_script(node) && (node->kind == NODE_ASSIGN || node->kind == NODE_IF);
    FOR_EACH (node, &writer->edited->nodes)
        kept += is_in_script(node) && (node->kind == NODE_ASSIGN || node->kind == NODE_IF) &&
                node->slot && was(writer, node->slot)->part == node->part;
    return kept == before;
}

static void rewrite_statement(struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    writer->place = was(writer, node->slot)->span;
    if (node->kind == NODE_ASSIGN)
        patch_assignment(writer, index);
    else if (node->kind == NODE_IF)
        rewrite_operand(writer, index, 0);
}

static struct writer writer_open(const struct scripts *shared, const struct rule *edited,
                                 bool asks_engine) {
    const struct game_scripts *scripts = (const struct game_scripts *)shared;
    struct writer writer = {scripts, scripts->language, shared->rule, edited,
                            .asks_engine = asks_engine};
    words_name_symbols(&writer);
    return writer;
}

static void writer_close(struct writer *writer) {
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; symbol++)
        free(writer->names[symbol]);
    patch_free(&writer->patch);
}

static bool has_overlaps(const struct patch *patch) {
    for (size_t i = 1; i < patch->count; i++)
        if (patch->items[i - 1].span.end > patch->items[i].span.start)
            return true;
    return false;
}

// Expressions come first, since a copy of a statement has their changes too.
static bool write_edit(struct writer *writer) {
    const struct rule *edited = writer->edited;
    if (!keeps_statements(writer))
        return false;
    for (uint32_t i = (uint32_t)edited->nodes.count; --i > 0;) // so y comes before x
        if (now(writer, i)->slot && is_in_script(now(writer, i)))
            rewrite_statement(writer, i);
    add_to_list(writer, edited->parts[PART_FRAME].first);
    add_to_list(writer, edited->parts[PART_TICK].first);
    add_to_list(writer, edited->parts[PART_AFTER_TICK].first);
    return !writer->is_stuck && writer->patch.count > 0 && !has_overlaps(&writer->patch);
}

struct rule *script_patch(const struct scripts *scripts, const struct rule *edited,
                          read_back_test *test, void *context, struct patch *patch) {
    struct rule *read_back = NULL;
    for (int asks_engine = 0; asks_engine < 2 && !read_back; asks_engine++) {
        struct writer writer = writer_open(scripts, edited, asks_engine);
        if (write_edit(&writer))
            read_back = game_read_patched(writer.scripts, &writer.patch);
        if (read_back && test(context, read_back)) {
            *patch = writer.patch;
            writer.patch = (struct patch){0};
        } else {
            rule_replace(&read_back, NULL);
        }
        writer_close(&writer);
    }
    return read_back;
}

char *script_spell(const struct scripts *scripts, const struct rule *edited, uint32_t index) {
    struct writer writer = writer_open(scripts, edited, false);
    const struct node *node = now(&writer, index);
    writer.place = node->span;
    bool is_scripts_own = node->kind == NODE_ASSIGN && node->slot;
    if (is_scripts_own)
        rewrite_statement(&writer, index);

    // A patch with lines around the statement would not read as one statement.
    bool is_in_place = is_scripts_own && !writer.is_stuck;
    FOR_EACH (edit, &writer.patch)
        is_in_place &= edit->span.end > edit->span.start;
    char *text;
    if (is_in_place)
        text = patch_apply(&writer.patch, writer.original->text, writer.place);
    else if (node->kind == NODE_ASSIGN && !is_scripts_own)
        text = new_assignment(&writer, index);
    else
        text = words_of(&writer, index, CHOICE);
    writer_close(&writer);
    return text;
}
