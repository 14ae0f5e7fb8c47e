// Where a script's statements stand, and how new ones are set among them.
#include "bench/game/patch/writer.h"

#include "bench/core/rule/lines.h"

const struct script_body *lines_body_of(const struct writer *writer, struct span span) {
    const struct script_body *innermost = NULL;
    FOR_EACH (body, &writer->scripts->bodies)
        if (span_holds(body->span, span))
            innermost = body;
    return innermost;
}

const struct script_body *lines_outer_body(const struct writer *writer,
                                           const struct script_body *body) {
    const struct script_body *outer = NULL;
    for (const struct script_body *at = writer->scripts->bodies.items; at < body; at++)
        if (span_holds(at->span, body->span))
            outer = at;
    return body->kind == FUNCTION_BODY ? NULL : outer;
}

const struct script_body *lines_function_of(const struct writer *writer, struct span span) {
    const struct script_body *body = lines_body_of(writer, span);
    while (body && body->kind != FUNCTION_BODY)
        body = lines_outer_body(writer, body);
    return body;
}

static const char *line_start(const struct writer *writer, uint32_t at) {
    const char *text = writer->original->text, *line = text + at;
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    return line;
}

static struct span empty_span_at(const struct writer *writer, const char *at) {
    uint32_t offset = (uint32_t)(at - writer->original->text);
    return (struct span){offset, offset};
}

static const char *line_end_at(const struct writer *writer, uint32_t at) {
    const char *text = writer->original->text + rule_place(writer->original, at).file->start;
    text += line_length(text);
    if (*text != '\r')
        return "\n";
    return text[1] == '\n' ? "\r\n" : "\r";
}

static bool has_own_lines(const struct writer *writer, struct span statement) {
    const char *text = writer->original->text, *rest = past_blanks(text + statement.end);
    return past_blanks(line_start(writer, statement.start)) == text + statement.start &&
           (line_length(rest) == 0 || starts_comment(rest));
}

// As the body of an `if` without braces, which has room for one statement.
static bool needs_braces(const struct writer *writer, struct span statement) {
    const struct script_body *body = lines_body_of(writer, statement);
    return writer->language->has_braces && body && writer->original->text[body->span.start] != '{';
}

// One more level than that of the line.
static char *deeper_indent(const struct writer *writer, const char *line) {
    int indent = (int)(past_blanks(line) - line);
    if (*line == '\t')
        return text_create("%.*s\t", indent, line);
    const char *text = writer->original->text;
    int level = indent;
    for (const char *other = text; *other; other = next_line(other)) {
        int own = (int)strspn(other, " ");
        if (own > 0 && own < level && line_length(other + own) > 0)
            level = own;
    }
    return text_create("%.*s%*s", indent, line, level, "");
}

static void add_own_line(struct writer *writer, struct span beside, bool is_after,
                         const struct new_statement *statement) {
    const char *line = line_start(writer, beside.start), *end = writer->original->text + beside.end;
    const char *line_end = line_end_at(writer, beside.start);
    char *text =
        text_create("%s%.*s", is_after ? line_end : "", (int)(past_blanks(line) - line), line);
    if (statement->condition) {
        text_append_owned(&text,
                          words_in_form(writer->language->if_form, statement->condition, NULL));
        text_append(&text, "%s", line_end);
        text_append_owned(&text, deeper_indent(writer, line));
    }
    text_append(&text, "%s", statement->text);
    if (statement->comment)
        text_append(&text, "%s%s", writer->language->comment, statement->comment);
    text_append(&text, "%s", is_after ? "" : line_end);
    patch_add(&writer->patch, empty_span_at(writer, is_after ? end + line_length(end) : line),
              text);
}

static void add_within_line(struct writer *writer, struct span beside, bool is_after,
                            const struct new_statement *statement) {
    const struct script_language *language = writer->language;
    const char *separator = language->has_braces ? " " : "; ";
    struct span start = {beside.start, beside.start}, end = {beside.end, beside.end};
    char *text = NULL;
    if (statement->condition) {
        // In GDScript an `if` would take the rest of the line.
        writer->is_stuck |= !language->has_braces;
        text = words_in_form(language->if_form, statement->condition, NULL);
        text_append(&text, " ");
    }
    text_append(&text, "%s", statement->text);

    bool adds_braces = needs_braces(writer, beside);
    if (adds_braces)
        patch_add(&writer->patch, start, text_create("{ "));
    if (is_after)
        patch_add(&writer->patch, end, text_create("%s%s", separator, text));
    else
        patch_add(&writer->patch, start, text_create("%s%s", text, separator));
    if (adds_braces)
        patch_add(&writer->patch, end, text_create(" }"));
    free(text);
}

void lines_add(struct writer *writer, struct span beside, bool is_after,
               struct new_statement statement) {
    const struct script_body *body = lines_body_of(writer, beside);
    // A C# function that is one expression, after =>, has no room for a statement.
    bool is_expression = body && body->kind == FUNCTION_BODY && needs_braces(writer, beside);
    if (!body || is_expression)
        writer->is_stuck = true;
    else if (has_own_lines(writer, beside) && !needs_braces(writer, beside))
        add_own_line(writer, beside, is_after, &statement);
    else
        add_within_line(writer, beside, is_after, &statement);
    free(statement.text);
    free(statement.condition);
}

// Just before the function that is being written to, and any comments and attributes above that.
void lines_add_field(struct writer *writer, const char *name) {
    const struct script_body *function = lines_function_of(writer, writer->place);
    if (!function) {
        writer->is_stuck = true;
        return;
    }

    const char *text = writer->original->text, *line = line_start(writer, function->owner.start);
    const char *field = writer->language->has_braces ? "private float $1;" : "var $1 := 0.0";
    char *declaration = words_in_form(field, name, NULL);
    if (past_blanks(line) != text + function->owner.start) {
        text_append(&declaration, " ");
        patch_add(&writer->patch, empty_span_at(writer, text + function->owner.start), declaration);
        return;
    }
    int indent = (int)(past_blanks(line) - line);
    const char *top = line, *line_end = line_end_at(writer, writer->place.start);
    while (top > text + strlen(line_end)) {
        const char *above = line_start(writer, (uint32_t)(top - text - (long)strlen(line_end)));
        if (strncmp(past_blanks(above), "//", 2) != 0)
            break;
        top = above;
    }
    patch_add(&writer->patch, empty_span_at(writer, top),
              text_create("%.*s%s%s%s", indent, line, declaration, line_end, line_end));
    free(declaration);
}
