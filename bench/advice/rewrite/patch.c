#include "bench/advice/rewrite/patch.h"

#include "bench/advice/rewrite/print.h"
#include "bench/base/memory.h"
#include "bench/core/rule/lines.h"
#include "bench/core/rule/scripts.h"

#include <math.h>

// Walks the two trees together. Where the edited one has another node, it prints that.
struct patcher {
    const struct rule *original, *edited;
    struct patch *patch;
    const char *line_end, *comment_mark;
};

// Where a statement stands among the lines.
struct standing {
    struct span span, line; // the second without its line end
    struct span indent;
    bool starts_line, ends_line, has_comment;
};

static struct standing standing_of(const struct patcher *patcher, struct span span) {
    const char *text = patcher->original->text, *line = text + span.start, *end = text + span.end;
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    const char *rest = end + strspn(end, " \t;");
    return (struct standing){
        .span = span,
        .line = {(uint32_t)(line - text), span.end + (uint32_t)line_length(end)},
        .indent = {(uint32_t)(line - text), (uint32_t)(past_blanks(line) - text)},
        .starts_line = past_blanks(line) == text + span.start,
        .ends_line = line_length(rest) == 0 || starts_comment(rest),
        .has_comment = starts_comment(rest)};
}

static struct span span_of(const struct patcher *patcher, uint32_t original) {
    return rule_node(patcher->original, original)->span;
}

// At one place, code comes first, then any comment, and then what replaces the text there.
static int rank_of(const struct text_edit *edit) {
    if (edit->span.end > edit->span.start)
        return 2;
    return edit->ends_line;
}

static bool goes_after(const struct text_edit *edit, const struct text_edit *other) {
    if (edit->span.start != other->span.start)
        return edit->span.start > other->span.start;
    return rank_of(edit) > rank_of(other);
}

static void add_edit(struct patch *patch, struct text_edit edit) {
    APPEND(patch, edit);
    size_t at = patch->count - 1;
    for (; at > 0 && goes_after(&patch->items[at - 1], &edit); at--)
        patch->items[at] = patch->items[at - 1];
    patch->items[at] = edit;
}

void patch_add(struct patch *patch, struct span span, char *text) {
    // Nothing may join a line once a comment or a new line has been put at its end.
    const char *start = past_blanks(text);
    bool ends_line = starts_comment(start) || *start == '\r' || *start == '\n';
    add_edit(patch, (struct text_edit){span, text, ends_line});
}

PRINTF_LIKE(3)
static void insert(const struct patcher *patcher, uint32_t at, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    patch_add(patcher->patch, (struct span){at, at}, text);
}

char *patch_apply(const struct patch *patch, const char *text, struct span span) {
    char *result;
    size_t length;
    FILE *out = open_memstream(&result, &length);
    FOR_EACH (edit, patch) {
        if (edit->span.start < span.start || edit->span.end > span.end)
            continue;
        fprintf(out, "%.*s%s", (int)(edit->span.start - span.start), text + span.start, edit->text);
        span.start = edit->span.end;
    }
    fprintf(out, "%.*s", (int)(span.end - span.start), text + span.start);
    fclose(out);
    return result;
}

void patch_free(struct patch *patch) {
    for (size_t i = 0; i < patch->count; i++)
        free(patch->items[i].text);
    free(patch->items);
    *patch = (struct patch){0};
}

static void compare_operands(const struct patcher *patcher, uint32_t edited);

// A node that the user wrote keeps its text, with the changes inside it.
static bool print_as_written(struct printer *printer, uint32_t index, enum binding needed) {
    struct patcher inner = *(const struct patcher *)printer->context;
    uint32_t origin = rule_node(inner.edited, index)->origin;
    if (!origin)
        return false;
    const struct node *node = rule_node(inner.original, origin);
    struct patch patch = {0};
    inner.patch = &patch;
    compare_operands(&inner, index);
    char *text = patch_apply(&patch, inner.original->text, node->span);
    bool needs_parentheses = !node->in_parentheses && print_binding_of(printer, index) < needed;
    fprintf(printer->out, needs_parentheses ? "(%s)" : "%s", text);
    free(text);
    patch_free(&patch);
    return true;
}

static char *text_of(const struct patcher *patcher, uint32_t index, uint32_t parent, int place) {
    char *text;
    size_t length;
    struct printer printer = {open_memstream(&text, &length), patcher->edited,
                              &dialects[DIALECT_RULE],        .on_one_line = true,
                              .print_own = print_as_written,  .context = (void *)patcher};
    const struct node *node = rule_node(patcher->edited, index);
    fputs(node->kind == NODE_BLOCK && !node->parent && !node->origin ? "launch " : "", printer.out);
    if (node->kind >= NODE_ASSIGN)
        print_statement(&printer, index);
    else
        print_expression(&printer, index,
                         parent ? print_binding_needed(&printer, parent, place) : CHOICE);
    fclose(printer.out);
    return text;
}

// At the end of its line; or above it, if the line has a comment already.
static void add_comment(const struct patcher *patcher, struct span span, const char *comment) {
    const char *text = patcher->original->text;
    struct standing standing = standing_of(patcher, span);
    bool is_taken = false;
    for (uint32_t at = span.end; at < standing.line.end; at++)
        is_taken |= starts_comment(text + at);
    if (is_taken)
        insert(patcher, standing.line.start, "%.*s%s %s%s",
               SPAN_TEXT(patcher->original, standing.indent), patcher->comment_mark, comment,
               patcher->line_end);
    else
        insert(patcher, standing.line.end, "  %s %s", patcher->comment_mark, comment);
}

static void compare(const struct patcher *patcher, uint32_t edited, uint32_t original, int place) {
    const struct node *node = rule_node(patcher->edited, edited);
    if (node->origin == original)
        compare_operands(patcher, edited);
    else
        patch_add(patcher->patch, span_of(patcher, original),
                  text_of(patcher, edited, node->parent, place));
    if (node->comment)
        add_comment(patcher, span_of(patcher, original), node->comment);
}

// Whether the byte goes along with a statement that has moved: it is in it, or in its comment.
static bool has_moved(const struct patcher *patcher, uint32_t at) {
    for (uint32_t i = 1; i < patcher->edited->nodes.count; i++) {
        const struct node *node = rule_node(patcher->edited, i);
        if (node->kind < NODE_ASSIGN || !node->origin || node->slot)
            continue;
        struct standing standing = standing_of(patcher, span_of(patcher, node->origin));
        if (at >= standing.span.start &&
            at < (standing.ends_line ? standing.line.end : standing.span.end))
            return true;
    }
    return false;
}

// Its comments stay, each on a line of its own.
static void remove_text(const struct patcher *patcher, struct span span) {
    const char *text = patcher->original->text;
    struct standing standing = standing_of(patcher, span);
    bool is_whole_lines = standing.starts_line && standing.ends_line;
    span.end = standing.ends_line ? standing.line.end
                                  : span.end + (uint32_t)strspn(text + span.end, " \t;");
    char *kept = text_create("%s", "");
    for (uint32_t at = span.start; at < span.end; at++) {
        if (!starts_comment(text + at))
            continue;
        if (!has_moved(patcher, at))
            text_append(&kept, "%s%.*s%.*s%s", is_whole_lines ? "" : patcher->line_end,
                        SPAN_TEXT(patcher->original, standing.indent), (int)line_length(text + at),
                        text + at, is_whole_lines ? patcher->line_end : "");
        at += (uint32_t)line_length(text + at);
    }
    if (*kept && !standing.ends_line)
        text_append(&kept, "%s", patcher->line_end);
    patch_add(patcher->patch,
              is_whole_lines ? (struct span){standing.line.start,
                                             (uint32_t)(next_line(text + span.end) - text)}
                             : span,
              kept);
}

// With its comment, and with its later lines at that indent.
static char *lines_of(const struct patcher *patcher, uint32_t statement, const char *indent) {
    const struct node *node = rule_node(patcher->edited, statement);
    struct standing was = standing_of(patcher, span_of(patcher, node->origin));
    char *flat = text_of(patcher, statement, 0, 0), *text = NULL;
    for (const char *line = flat; *line; line = next_line(line)) {
        size_t old_indent = line == flat ? 0
                                         : (size_t)fmin((double)(past_blanks(line) - line),
                                                        was.indent.end - was.indent.start);
        text_append(&text, "%s%.*s", line == flat ? "" : indent,
                    (int)(next_line(line) - line - (long)old_indent), line + old_indent);
    }
    free(flat);
    const char *comment = node->kind == NODE_BLOCK && !node->origin
                              ? rule_node(patcher->edited, node->operands[0])->comment
                              : node->comment;
    if (node->origin && was.has_comment)
        text_append(&text, "%.*s",
                    SPAN_TEXT(patcher->original, ((struct span){was.span.end, was.line.end})));
    else if (comment)
        text_append(&text, "  %s %s", patcher->comment_mark, comment);
    return text;
}

// It gets a line of its own if its neighbour has one.
static void insert_beside(const struct patcher *patcher, uint32_t statement, struct span neighbour,
                          bool is_after) {
    struct standing standing = standing_of(patcher, neighbour);
    const struct node *node = rule_node(patcher->edited, statement);
    bool brings_comment =
        node->origin && standing_of(patcher, span_of(patcher, node->origin)).has_comment;
    bool has_own_line = standing.starts_line && standing.ends_line;
    char *indent = text_create("%.*s", SPAN_TEXT(patcher->original, standing.indent));
    char *text = has_own_line || brings_comment ? lines_of(patcher, statement, indent)
                                                : text_of(patcher, statement, 0, 0);
    if (has_own_line && is_after)
        insert(patcher, standing.line.end, "%s%s%s", patcher->line_end, indent, text);
    else if (has_own_line)
        insert(patcher, standing.line.start, "%s%s%s", indent, text, patcher->line_end);
    else if (is_after)
        insert(patcher, neighbour.end, "; %s%s", text, brings_comment ? patcher->line_end : "");
    else
        insert(patcher, neighbour.start, "%s%s", text, brings_comment ? patcher->line_end : "; ");
    if (node->comment && !has_own_line && !brings_comment)
        add_comment(patcher, neighbour, node->comment);
    free(text);
    free(indent);
}

static bool list_has(const struct rule *rule, uint32_t first, uint32_t statement) {
    while (first && first != statement)
        first = rule_node(rule, first)->next;
    return first != 0;
}

// Statements that are new to a list that was empty go before the brace at `closing`.
static void compare_lists(const struct patcher *patcher, uint32_t edited, uint32_t original,
                          uint32_t closing) {
    uint32_t previous = 0;
    for (; edited; edited = rule_node(patcher->edited, edited)->next) {
        const struct node *node = rule_node(patcher->edited, edited);
        if (list_has(patcher->original, original, node->slot)) {
            for (; original != node->slot; original = rule_node(patcher->original, original)->next)
                remove_text(patcher, span_of(patcher, original));
            compare(patcher, edited, previous = original, 0);
            original = rule_node(patcher->original, original)->next;
        } else if (original &&
                   (!previous || node->span.start == span_of(patcher, original).start)) {
            insert_beside(patcher, edited, span_of(patcher, original), false);
        } else if (previous) {
            insert_beside(patcher, edited, span_of(patcher, previous), true);
        } else {
            char *text = lines_of(patcher, edited, "    ");
            bool has_own_line = standing_of(patcher, (struct span){closing, closing}).starts_line;
            insert(patcher, closing, "%s    %s%s", has_own_line ? "" : patcher->line_end, text,
                   node->next && !has_own_line ? "" : patcher->line_end);
            free(text);
        }
    }
    for (; original; original = rule_node(patcher->original, original)->next)
        remove_text(patcher, span_of(patcher, original));
}

static void compare_operands(const struct patcher *patcher, uint32_t edited) {
    const struct node *node = rule_node(patcher->edited, edited),
                      *was = rule_node(patcher->original, node->origin);
    if (node->kind == NODE_BLOCK) {
        compare_lists(patcher, node->operands[0], was->operands[0], was->span.end - 1);
        return;
    }
    for (int place = 0; place < 3 && was->operands[place]; place++) {
        if (node->operands[place])
            compare(patcher, node->operands[place], was->operands[place], place);
        else // an `else` that has gone
            remove_text(patcher,
                        (struct span){span_of(patcher, was->operands[1]).end, was->span.end});
    }
}

// A new launch goes before the lines that it launches.
static void compare_parts(const struct patcher *patcher, enum part edited, enum part original) {
    const struct rule *rule = patcher->original;
    uint32_t first = patcher->edited->parts[edited].first;
    if (first && !rule->parts[original].first &&
        (original == PART_LAUNCH || original == PART_TICK_LAUNCH))
        insert_beside(patcher, first, span_of(patcher, rule->parts[original + 1].first), false);
    else
        compare_lists(patcher, first, rule->parts[original].first, rule->tick_span.end - 1);
}

// The rule goes inside a block, with its changes and a deeper indent.
static void enclose_in_tick(const struct patcher *patcher) {
    const struct rule *rule = patcher->original;
    struct span code = {UINT32_MAX, (uint32_t)strlen(rule->text)};
    for (enum part part = PART_LAUNCH; part <= PART_FRAME; part++)
        if (rule->parts[part].first && span_of(patcher, rule->parts[part].first).start < code.start)
            code.start = span_of(patcher, rule->parts[part].first).start;
    while (strchr(" \t\r\n", rule->text[code.end - 1]))
        code.end--;
    compare_parts(patcher, PART_TICK_LAUNCH, PART_LAUNCH);
    compare_parts(patcher, PART_TICK, PART_FRAME);
    struct standing standing = standing_of(patcher, code);
    if (standing.starts_line)
        code.start = standing.line.start;
    code.end = standing.line.end;

    const struct node *rate =
        rule_node(patcher->edited, patcher->edited->parts[PART_TICK_RATE].first);
    char *inside = patch_apply(patcher->patch, rule->text, code),
         *text = text_create("tick (%s) {", text_exact(rate->number).text);
    if (rate->comment)
        text_append(&text, "  %s %s", patcher->comment_mark, rate->comment);
    for (const char *line = inside; *line; line = next_line(line))
        text_append(&text, "%s%s%.*s", patcher->line_end, line_length(line) ? "    " : "",
                    (int)line_length(line), line);
    text_append(&text, "%s}", patcher->line_end);
    free(inside);
    while (patcher->patch->count > 0 &&
           patcher->patch->items[patcher->patch->count - 1].span.start >= code.start)
        free(patcher->patch->items[--patcher->patch->count].text);
    patch_add(patcher->patch, code, text);
}

static struct patcher patcher_for(const struct rule *original, const struct rule *edited,
                                  struct patch *patch) {
    const char *line_end = original->text + line_length(original->text), *comment = original->text;
    while (*comment && !starts_comment(comment))
        comment++;
    return (struct patcher){original, edited, patch,
                            *line_end != '\r'     ? "\n"
                            : line_end[1] == '\n' ? "\r\n"
                                                  : "\r",
                            *comment == '/' ? "//" : "#"};
}

struct patch patch_between(const struct rule *original, const struct rule *edited) {
    struct patch patch = {0};
    struct patcher patcher = patcher_for(original, edited, &patch);
    compare_parts(&patcher, PART_CONSTANTS, PART_CONSTANTS);
    if (rule_has_tick(edited) && !rule_has_tick(original))
        enclose_in_tick(&patcher);
    else
        for (enum part part = PART_LAUNCH; part < PART_COUNT; part++)
            compare_parts(&patcher, part, part);
    return patch;
}

char *patch_text_of(const struct rule *original, const struct rule *edited, uint32_t node) {
    if (original->scripts)
        return original->scripts->spell(original->scripts, edited, node);
    struct patcher patcher = patcher_for(original, edited, NULL);
    return text_of(&patcher, node, 0, 0);
}

char *patch_statement_at(const struct rule *original, const struct rule *rule, uint32_t start,
                         bool is_added) {
    uint32_t found = 0, edited = 0;
    if (original->scripts && start == 0)
        return NULL; // a line of the engine, and of no script
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        bool is_own = node->slot || node->origin;
        if (node->kind >= NODE_ASSIGN && node->kind != NODE_BLOCK && node->span.start == start &&
            (is_added ? !is_own : is_own || !found))
            found = i;
        // One move of a game is several statements. The one to show is the last that was edited.
        for (uint32_t j = node->first; found == i && rule->scripts && j < i; j++)
            if (!(rule_node(rule, j)->origin))
                edited = i;
    }
    if (edited)
        found = edited;
    if (found && rule_node(rule, found)->kind != NODE_ASSIGN)
        found = rule_node(rule, found)->operands[0];
    return found ? patch_text_of(original, rule, found) : NULL;
}
