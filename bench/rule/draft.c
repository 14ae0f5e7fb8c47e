#include "bench/rule/draft.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/rule/lines.h"
#include "bench/rule/rule.h"

#include <stdlib.h>

// A new byte has this bit, and the origin of the byte that it was put before.
#define IS_NEW 0x80000000U

struct draft draft_of(const struct rule *original) {
    struct error parsed_before;
    size_t size = strlen(original->text) + 1;
    struct draft draft = {rule_parse("", original->text, &parsed_before),
                          memory_allocate(size, sizeof(uint32_t))};
    for (uint32_t i = 0; i < size; i++)
        draft.origins[i] = i;
    return draft;
}

static int by_place(const void *first, const void *second) {
    const struct splice *a = first, *b = second;
    long gap = a->span.start != b->span.start ? (long)a->span.start - (long)b->span.start
                                              : a->order - b->order;
    return (gap > 0) - (gap < 0);
}

struct writing {
    char *text;
    uint32_t *origins;
    size_t length;
};

static void write_old(struct writing *out, const struct draft *draft, struct span span) {
    for (uint32_t at = span.start; at < span.end; at++, out->length++) {
        out->text[out->length] = draft->rule->text[at];
        out->origins[out->length] = draft->origins[at];
    }
}

struct draft draft_edit(const struct draft *draft, struct splices *splices) {
    uint32_t end = (uint32_t)strlen(draft->rule->text) + 1, done = 0;
    size_t room = end;
    for (size_t i = 0; i < splices->count; i++)
        room += splices->items[i].text
                    ? strlen(splices->items[i].text)
                    : splices->items[i].moved.end - splices->items[i].moved.start;
    struct writing out = {memory_allocate(room, 1), memory_allocate(room, sizeof(uint32_t)), 0};
    if (splices->count > 0)
        qsort(splices->items, splices->count, sizeof *splices->items, by_place);
    for (size_t i = 0; i < splices->count; i++) {
        const struct splice *splice = &splices->items[i];
        if (splice->span.start < done)
            continue; // its place has been replaced
        write_old(&out, draft, (struct span){done, splice->span.start});
        write_old(&out, draft, splice->moved);
        for (const char *byte = splice->text; byte && *byte; byte++, out.length++) {
            out.text[out.length] = *byte;
            out.origins[out.length] = draft->origins[splice->span.start] | IS_NEW;
        }
        done = splice->span.end;
    }
    write_old(&out, draft, (struct span){done, end});
    splice_free(splices);
    struct error past_a_limit;
    struct draft edited = {rule_parse("", out.text, &past_a_limit), out.origins};
    free(out.text);
    return edited;
}

struct draft draft_copy(const struct draft *draft) {
    return draft->rule ? draft_edit(draft, &(struct splices){0}) : (struct draft){0};
}

void draft_replace(struct draft *draft, struct draft next) {
    draft_free(draft);
    *draft = next;
}

void draft_free(struct draft *draft) {
    rule_free(draft->rule);
    free(draft->origins);
    *draft = (struct draft){0};
}

uint32_t draft_origin(const struct draft *draft, uint32_t node) {
    return draft->origins[rule_node(draft->rule, node)->span.start] & ~IS_NEW;
}

// The user's own statement comes before one that took its place, and that before one put ahead of
// it.
char *draft_statement_from(const struct draft *draft, uint32_t origin) {
    const struct rule *rule = draft->rule;
    const struct node *found = NULL;
    for (const struct node *node = rule->nodes.items; node < rule->nodes.items + rule->nodes.count;
         node++) {
        uint32_t its = draft->origins[node->span.start];
        if (node->kind >= NODE_ASSIGN && node->kind != NODE_BLOCK && (its & ~IS_NEW) == origin &&
            (!found || draft->origins[found->span.start] & IS_NEW))
            found = node;
    }
    if (found && found->kind != NODE_ASSIGN)
        found = rule_node(rule, found->operands[0]);
    return found ? text_create("%.*s", SPAN_TEXT(rule, found->span)) : NULL;
}

static bool read_alike(const char *a, const char *b) {
    a = past_blanks(a), b = past_blanks(b);
    return line_length(a) == line_length(b) && strncmp(a, b, line_length(a)) == 0;
}

// The line of the original, from `old` on, that this one is but for its indent. NULL if there is
// none.
static const char *line_kept_as(const struct draft *draft, const char *line,
                                const struct rule *original, const char *old) {
    uint32_t origin = draft->origins[past_blanks(line) - draft->rule->text];
    if (origin & IS_NEW || original->text + origin < old)
        return NULL;
    while (*old && next_line(old) <= original->text + origin)
        old = next_line(old);
    return *old && read_alike(old, line) ? old : NULL;
}

static void append_lines(char **diff, char mark, const char *line, const char *end) {
    for (; line < end; line = next_line(line))
        text_append(diff, "\n%c%.*s", mark, (int)line_length(line), line);
}

char *draft_diff(const struct draft *draft, const struct rule *original) {
    char *diff = NULL;
    const char *old = original->text, *added = draft->rule->text;
    bool in_hunk = false;
    for (const char *line = added;; line = next_line(line)) {
        const char *kept = *line ? line_kept_as(draft, line, original, old) : old + strlen(old);
        if (!kept)
            continue;
        bool differs = kept > old || line > added,
             is_indented = line_length(kept) != line_length(line);
        if ((differs || is_indented) && !in_hunk)
            text_append(&diff, "%s@@ line %u", diff ? "\n" : "",
                        rule_line_at(original, (uint32_t)(old - original->text)));
        append_lines(&diff, '-', old, kept);
        append_lines(&diff, '+', added, line);
        if (!*line)
            return diff;
        append_lines(&diff, ' ', line, line + is_indented);
        in_hunk = is_indented;
        old = next_line(kept);
        added = next_line(line);
    }
}
