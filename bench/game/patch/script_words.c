// Names and expressions for a patch, in the script's own words where it has them.
#include "bench/game/patch/writer.h"

#include "bench/advice/rewrite/print.h"

#include <ctype.h>

static bool is_taken(const struct writer *writer, const char *name) {
    bool taken = has_word(writer->original->text, name);
    FOR_EACH (edit, &writer->patch)
        taken = taken || has_word(edit->text, name);
    for (size_t symbol = 0; symbol < writer->edited->symbols.count; symbol++)
        taken = taken || (writer->names[symbol] && strcmp(writer->names[symbol], name) == 0);
    return taken;
}

char *words_fresh_name(const struct writer *writer, const char *wanted) {
    char *name = text_create("%s", wanted);
    for (int number = 2; is_taken(writer, name); number++) {
        free(name);
        name = text_create("%s%d", wanted, number);
    }
    return name;
}

// old_velocity.y becomes old_velocity_y, or in C# oldVelocityY.
static char *in_language(const struct script_language *language, const char *name) {
    char *text = text_create("%s", "");
    bool starts_word = false;
    for (; *name; name++) {
        if (*name == '_' || *name == '.') {
            starts_word = true;
            continue;
        }
        if (starts_word && language->joins_words_by_case)
            text_append(&text, "%c", toupper((unsigned char)*name));
        else
            text_append(&text, "%s%c", starts_word ? "_" : "", *name);
        starts_word = false;
    }
    return text;
}

char *words_in_form(const char *form, const char *first, const char *second) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    print_form(out, form, first, second);
    fclose(out);
    return text;
}

const char *words_rigid_body(const struct writer *writer) {
    const struct rigid_body_names *body = &writer->scripts->rigid_body;
    return body->field && !writer->asks_engine ? body->field : body->lookup;
}

static char *name_new_symbol(const struct writer *writer, const char *name) {
    const char *gravity = writer->scripts->rigid_body.gravity;
    if (strcmp(name, FIXED_STEP) == 0)
        return text_create("%s", writer->language->tick_step);
    if (strcmp(name, ENGINE_GRAVITY) == 0 && gravity)
        return words_in_form(gravity, words_rigid_body(writer), NULL);

    char *wanted = in_language(writer->language, name), *fresh = words_fresh_name(writer, wanted);
    free(wanted);
    return fresh;
}

void words_name_symbols(struct writer *writer) {
    const char *body = words_rigid_body(writer);
    writer->names[REGISTER_V] = text_create("%s%svelocity.y", body ? body : "", body ? "." : "");
    for (size_t i = writer->original->symbols.count; i < writer->edited->symbols.count; i++)
        writer->names[i] = name_new_symbol(writer, writer->edited->symbols.items[i].name);
}

bool words_are_unchanged(const struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    bool same = node->origin != 0;
    for (int i = 0; i < 3 && same && node->kind != NODE_BLOCK && node->operands[i]; i++)
        same = now(writer, node->operands[i])->origin == was(writer, node->origin)->operands[i] &&
               words_are_unchanged(writer, node->operands[i]);
    return same;
}

// As `move`, `body.velocity` or `get_gravity()`, which need no parentheses.
static bool is_primary(const char *text, int length) {
    int depth = 0;
    for (int i = 0; i < length; i++) {
        if (depth == 0 && !is_in_name(text[i]) && text[i] != '.' && !(text[i] == '(' && i > 0))
            return false;
        depth += (text[i] == '(') - (text[i] == ')');
    }
    return true;
}

// What the function that is being written to calls dt. Empty if it has no word for that.
static struct span own_step(const struct writer *writer) {
    const struct script_body *function = lines_function_of(writer, writer->place);
    if (!function || function->step.end)
        return function ? function->step : (struct span){0};
    FOR_EACH (node, &writer->original->nodes)
        if (node_is_name(node, REGISTER_DT) && match_of(writer, node) == MATCH_EXACT &&
            span_holds(function->span, node->span))
            return node->span;
    return (struct span){0};
}

static bool is_place_on_tick(const struct writer *writer) {
    FOR_EACH (node, &writer->original->nodes)
        if (node->kind >= NODE_ASSIGN && node->span.start == writer->place.start)
            return node->part == PART_TICK;
    return false;
}

// Unity's two steps have names of their own, which say more than any other.
static void print_step(const struct writer *writer, FILE *out) {
    const struct script_language *language = writer->language;
    struct span own = own_step(writer);
    if (own.end && !language->has_braces && !writer->asks_engine)
        fprintf(out, "%.*s", SPAN_TEXT(writer->original, own));
    else
        fputs(is_place_on_tick(writer) ? language->tick_step : language->frame_step, out);
}

static void print_source(const struct printer *printer, uint32_t index, enum binding needed) {
    const struct writer *writer = printer->context;
    const struct node *source = was(writer, now(writer, index)->origin);
    const char *text = writer->original->text + source->span.start;
    int length = (int)(source->span.end - source->span.start);
    bool is_whole = match_of(writer, source) == MATCH_EXACT || index == writer->vector;

    // The reader folds what it knows, so a number of the rule may be any expression of the script.
    enum binding own = print_binding_of(printer, index);
    size_t sign = own == UNARY;
    if (own >= UNARY && sign + strcspn(text + sign, "+-*/%?<>=") < (size_t)length)
        own = CHOICE;
    bool needs_parentheses = !is_primary(text, length) && (!is_whole || own < needed);
    fprintf(printer->out, needs_parentheses ? "(%.*s)%s" : "%.*s%s", length, text,
            is_whole ? "" : ".y");
}

static bool print_as_written(struct printer *printer, uint32_t index, enum binding needed) {
    const struct writer *writer = printer->context;
    const struct node *node = now(writer, index);
    if (node->kind < NODE_ASSIGN && words_are_unchanged(writer, index) &&
        match_of(writer, was(writer, node->origin)) != MATCH_NONE)
        print_source(printer, index, needed);
    else if (node_is_name(node, REGISTER_DT))
        print_step(writer, printer->out);
    else if (node->kind == NODE_NUMBER && writer->language->has_float_suffix)
        fprintf(printer->out, "%sf", text_exact(node->number).text);
    else
        return false;
    return true;
}

// Unity's scripts work in floats, which the functions of System.Math do not give.
static void use_floats(struct dialect *dialect) {
    static const char *const forms[WRITTEN_OPERATIONS] = {
        [OP_ABS] = "Mathf.Abs($1)",
        [OP_MIN] = "Mathf.Min($1, $2)",
        [OP_MAX] = "Mathf.Max($1, $2)",
        [OP_CLAMP] = "Mathf.Clamp($1, $2, $3)",
        [OP_LERP] = "Mathf.LerpUnclamped($1, $2, $3)",
        [OP_MOVE_TOWARD] = "Mathf.MoveTowards($1, $2, $3)",
        [OP_FLOOR] = "Mathf.Floor($1)",
        [OP_SQRT] = "Mathf.Sqrt($1)",
        [OP_POW] = "Mathf.Pow($1, $2)",
        [OP_EXP] = "Mathf.Exp($1)"};
    for (int i = OP_ABS; i < WRITTEN_OPERATIONS; i++)
        dialect->operations[i].form = forms[i] ? forms[i] : "Unwritable($1)";
}

char *words_of(const struct writer *writer, uint32_t node, enum binding needed) {
    struct dialect dialect = dialects[writer->language->dialect];
    dialect.has_truth_values = false;
    if (writer->language->has_float_suffix)
        use_floats(&dialect);

    char *text;
    size_t length;
    struct printer printer = {.out = open_memstream(&text, &length),
                              .rule = writer->edited,
                              .dialect = &dialect,
                              .on_one_line = true,
                              .print_own = print_as_written,
                              .context = (void *)writer};
    memcpy(printer.names, writer->names, sizeof printer.names);
    if (now(writer, node)->kind >= NODE_ASSIGN)
        print_statement(&printer, node);
    else
        print_expression(&printer, node, needed);
    fclose(printer.out);
    return text;
}

// Whether a declaration that starts with `double` has the name.
static bool is_declared_double(const char *scripts, const char *name) {
    for (const char *at = scripts; (at = find_word(scripts, at, "double")); at++) {
        const char *use = find_word(scripts, at, name);
        if (use && use < at + strcspn(at, ";{)"))
            return true;
    }
    return false;
}

static bool has_bare_double(const struct writer *writer, const char *text) {
    static const char cast[] = "(float)";
    bool found = false;
    for (const char *at = text; *at && !found;) {
        size_t length = 0;
        while (is_in_name(at[length]) || (isdigit((unsigned char)*at) && at[length] == '.'))
            length++;
        bool is_cast =
            at >= text + strlen(cast) && strncmp(at - strlen(cast), cast, strlen(cast)) == 0;
        char *word = text_create("%.*s", (int)length, at);
        if (isdigit((unsigned char)*word))
            found = strchr(word, '.') && !strpbrk(word, "fF");
        else if (length > 0 && !is_cast)
            found = is_declared_double(writer->original->text, word) || strcmp(word, "Math") == 0;
        free(word);
        at += length > 0 ? length : 1;
    }
    return found;
}

char *words_as_float(const struct writer *writer, uint32_t node, enum binding needed) {
    char *text = words_of(writer, node, needed);
    if (!writer->language->has_float_suffix || !has_bare_double(writer, text))
        return text;
    char *cast = text_create("(float)(%s)", text);
    free(text);
    return cast;
}
