#include "bench/rule/splice.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/rule/lines.h"

#include <stdlib.h>

// At one place, expressions close from the inside out, then come statements in the order given, and
// then expressions open from the outside in. Children have lower numbers than their parents.
enum { STATEMENTS = 1 << 20, OPENINGS = 3 << 20, REPLACEMENTS = 4 << 20 };

const char *splice_text(struct splices *splices, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    APPEND(&splices->texts, text);
    return text;
}

static enum binding binding_of(const struct node *node) {
    if (node->kind != NODE_OPERATION || node->is_call || node->in_parentheses)
        return TIGHTLY;
    if (node->operation == OP_ADD || node->operation == OP_SUBTRACT)
        return AS_SUM;
    return node->operation <= OP_REMAINDER ? AS_PRODUCT : LOOSELY;
}

const char *splice_source(struct splices *splices, uint32_t node, enum binding binding) {
    const struct node *source = rule_node(splices->rule, node);
    return splice_text(splices, binding_of(source) < binding ? "(%.*s)" : "%.*s",
                       SPAN_TEXT(splices->rule, source->span));
}

static bool is_taken(const struct splices *splices, const char *name) {
    bool taken = rule_find_symbol(splices->rule, name) != 0;
    for (size_t i = 0; i + 1 < splices->texts.count; i++)
        taken |= strcmp(splices->texts.items[i], name) == 0;
    return taken;
}

const char *splice_new_name(struct splices *splices, const char *prefix, const char *name) {
    const char *fresh = splice_text(splices, "%s%s", prefix, name);
    for (int number = 2; is_taken(splices, fresh); number++)
        fresh = splice_text(splices, "%s%s%d", prefix, name, number);
    return fresh;
}

static void insert(struct splices *splices, uint32_t at, const char *text) {
    struct splice splice = {
        .span = {at, at}, .order = STATEMENTS + (long)splices->count, .text = text};
    APPEND(splices, splice);
}

void splice_replace(struct splices *splices, struct span span, const char *text) {
    APPEND(splices, (struct splice){.span = span, .order = REPLACEMENTS, .text = text});
}

void splice_wrap(struct splices *splices, uint32_t node, const char *before, enum binding binding,
                 const char *after) {
    struct span span = rule_node(splices->rule, node)->span;
    if (binding_of(rule_node(splices->rule, node)) < binding) {
        before = splice_text(splices, "%s(", before);
        after = splice_text(splices, ")%s", after);
    }
    APPEND(splices, (struct splice){.span = {span.start, span.start},
                                    .order = OPENINGS - (long)node,
                                    .text = before});
    APPEND(splices, (struct splice){.span = {span.end, span.end}, .order = node, .text = after});
}

// Where a statement stands among the lines.
struct place {
    struct span span, line; // the second without its line end
    const char *new_line;   // with the indent
    bool starts_line, ends_line, has_comment;
    bool needs_braces; // as the body of an `if` or a `repeat`
};

static const char *line_end_of(const struct rule *rule) {
    const char *first = strpbrk(rule->text, "\r\n");
    return !first || first[0] == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static struct place place_of(struct splices *splices, uint32_t statement) {
    const struct rule *rule = splices->rule;
    const struct node *node = rule_node(rule, statement);
    const char *text = rule->text, *line = text + node->span.start, *end = text + node->span.end;
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    const char *rest = end + strspn(end, " \t;");
    return (struct place){
        .span = node->span,
        .line = {(uint32_t)(line - text), node->span.end + (uint32_t)line_length(end)},
        .new_line = splice_text(splices, "%s%.*s", line_end_of(rule),
                                (int)(past_blanks(line) - line), line),
        .starts_line = past_blanks(line) == text + node->span.start,
        .ends_line = line_length(rest) == 0 || starts_comment(rest),
        .has_comment = starts_comment(rest),
        .needs_braces = node->parent && rule_node(rule, node->parent)->kind != NODE_BLOCK};
}

static bool has_own_line(const struct place *place) {
    return place->starts_line && place->ends_line && !place->needs_braces;
}

const char *splice_line_break(struct splices *splices, uint32_t statement) {
    struct place place = place_of(splices, statement);
    return has_own_line(&place) ? place.new_line : "; ";
}

// In the rule's own style.
static const char *remark(struct splices *splices, const char *comment) {
    const char *first = splices->rule->text;
    while (*first && !starts_comment(first))
        first++;
    return comment ? splice_text(splices, "  %s %s", *first == '/' ? "//" : "#", comment) : "";
}

static void insert_beside(struct splices *splices, const struct place *place, const char *before,
                          const char *after) {
    insert(splices, place->span.start,
           splice_text(splices, place->needs_braces ? "{ %s" : "%s", before));
    insert(splices, place->span.end,
           splice_text(splices, place->needs_braces ? "%s }" : "%s", after));
}

void splice_before(struct splices *splices, uint32_t statement, const char *text,
                   const char *comment) {
    struct place place = place_of(splices, statement);
    if (has_own_line(&place))
        insert(splices, place.span.start,
               splice_text(splices, "%s%s%s", text, remark(splices, comment), place.new_line));
    else
        insert_beside(splices, &place, splice_text(splices, "%s; ", text), "");
}

void splice_after(struct splices *splices, uint32_t statement, const char *text,
                  const char *comment) {
    struct place place = place_of(splices, statement);
    if (has_own_line(&place))
        insert(splices, place.line.end,
               splice_text(splices, "%s%s%s", place.new_line, text, remark(splices, comment)));
    else
        insert_beside(splices, &place, "", splice_text(splices, "; %s", text));
}

void splice_comment(struct splices *splices, uint32_t statement, const char *comment) {
    struct place place = place_of(splices, statement);
    while (!place.ends_line && rule_node(splices->rule, statement)->parent)
        place = place_of(splices, statement = rule_node(splices->rule, statement)->parent);
    if (place.ends_line && !place.has_comment)
        insert(splices, place.line.end, remark(splices, comment));
    else if (place.ends_line)
        insert(
            splices,
            (uint32_t)(past_blanks(splices->rule->text + place.line.start) - splices->rule->text),
            splice_text(splices, "%s%s", past_blanks(remark(splices, comment)), place.new_line));
}

void splice_into_launch(struct splices *splices, const char *text, const char *comment) {
    const struct rule *rule = splices->rule;
    uint32_t block = rule->parts[PART_LAUNCH].last, last = rule_node(rule, block)->operands[0];
    while (rule_node(rule, last)->next)
        last = rule_node(rule, last)->next;
    if (!block) {
        splice_before(splices, rule->parts[PART_FRAME].first,
                      splice_text(splices, "launch { %s }", text), comment);
    } else if (!last) {
        insert(splices, rule_node(rule, block)->span.end - 1, splice_text(splices, " %s", text));
    } else {
        struct place place = place_of(splices, last);
        splice_after(splices, last, text, comment);
        if (comment && !has_own_line(&place))
            splice_comment(splices, block, comment);
    }
}

static void insert_moved(struct splices *splices, uint32_t at, struct span moved) {
    insert(splices, at, NULL);
    splices->items[splices->count - 1].moved = moved;
}

void splice_move(struct splices *splices, uint32_t first, uint32_t last, uint32_t statement,
                 bool goes_after) {
    struct place from = place_of(splices, first), to = place_of(splices, last),
                 target = place_of(splices, statement);
    const char *text = splices->rule->text;
    bool by_lines = from.starts_line && to.ends_line, has_line = by_lines && target.ends_line;
    uint32_t at = !goes_after ? target.span.start : has_line ? target.line.end : target.span.end;
    if (goes_after)
        insert(splices, at, has_line ? target.new_line : "; ");
    insert_moved(splices, at, (struct span){from.span.start, has_line ? to.line.end : to.span.end});
    if (!goes_after)
        insert(splices, at, has_line ? target.new_line : "; ");
    splice_replace(
        splices,
        has_line ? (struct span){from.line.start, (uint32_t)(next_line(text + to.line.end) - text)}
                 : (struct span){from.span.start,
                                 to.span.end + (uint32_t)strspn(text + to.span.end, " \t;")},
        "");
}

// A launch's node starts at its brace, so this goes back over its keyword.
static uint32_t start_of_code(const struct rule *rule) {
    uint32_t launch = rule->parts[PART_LAUNCH].first, frame = rule->parts[PART_FRAME].first;
    if (!launch || (frame && frame < launch))
        return rule_node(rule, frame)->span.start;
    return rule_node(rule, launch)->span.start;
}

void splice_enclose(struct splices *splices, const char *opening, const char *comment) {
    const char *text = splices->rule->text, *line_end = line_end_of(splices->rule);
    uint32_t start = start_of_code(splices->rule), end = (uint32_t)strlen(text);
    while (strchr(" \t\r\n", text[end - 1]))
        end--;
    insert(splices, start,
           splice_text(splices, "%s {%s%s", opening, remark(splices, comment), line_end));
    for (const char *line = text + start; line < text + end; line = next_line(line))
        if (line_length(line) > 0)
            insert(splices, (uint32_t)(line - text), "    ");
    insert(splices, end, splice_text(splices, "%s}", line_end));
}

void splice_free(struct splices *splices) {
    for (size_t i = 0; i < splices->texts.count; i++)
        free(splices->texts.items[i]);
    free(splices->texts.items);
    free(splices->items);
}
