#include "bench/rule/listing.h"

#include "bench/base/text.h"
#include "bench/rule/lines.h"

#include <string.h>

char *listing_code(const struct rule *rule) {
    char *bare = text_create("%s", rule->text), *code = NULL;
    for (size_t i = 0; i < rule->descriptions.count; i++) {
        struct span span = rule->descriptions.items[i];
        memset(bare + span.start, ' ', span.end - span.start);
    }
    for (const char *line = bare; *line; line = next_line(line)) {
        const char *first = line + strspn(line, " \t");
        if (line_length(first) > 0 && !starts_comment(first))
            text_append(&code, "%s%.*s", code ? "\n" : "", (int)line_length(line), line);
    }
    free(bare);
    return code;
}

// Line ends become spaces, so each assignment needs a semicolon of its own.
static void append_statement(char **text, const struct rule *rule, const char *keyword,
                             uint32_t root) {
    struct span span = rule_node(rule, root)->span;
    char *flat = memory_allocate(2 * (size_t)(span.end - span.start) + 1, 1), *end = flat;
    uint32_t node = rule_node(rule, root)->first;
    for (uint32_t at = span.start; at < span.end; at++) {
        if (starts_comment(rule->text + at))
            at += (uint32_t)line_length(rule->text + at);
        bool is_blank = strchr(" \t\r\n", rule->text[at]) != NULL;
        if (!is_blank || end[-1] != ' ')
            *end++ = (char)(is_blank ? ' ' : rule->text[at]);
        while (node < root && (rule_node(rule, node)->kind != NODE_ASSIGN ||
                               rule_node(rule, node)->span.end <= at))
            node++;
        const char *rest = rule->text + at + 1;
        if (at + 1 < span.end && node < root && rule_node(rule, node)->span.end == at + 1 &&
            !strchr(";}", rest[strspn(rest, " ")]))
            *end++ = ';';
    }
    const char *separator = !*text ? "" : (*text)[strlen(*text) - 1] == '{' ? " " : "; ";
    text_append(text, "%s%s%s", separator, keyword, flat);
    free(flat);
}

char *listing_one_line(const struct rule *rule) {
    char *text = rule->header.y_down ? text_create("y down") : NULL;
    if (rule->header.precision_bits)
        text_append(&text, "%sprecision f%u", text ? "; " : "", rule->header.precision_bits);
    static const char *const keywords[PART_COUNT] = {"const ",  "launch ", "", "tick (",
                                                     "launch ", "",        ""};
    for (enum part part = 0; part < PART_COUNT; part++) {
        for (uint32_t at = rule->parts[part].first; at; at = rule_node(rule, at)->next)
            append_statement(&text, rule, keywords[part], at);
        if (rule_has_tick(rule) && (part == PART_TICK_RATE || part == PART_TICK))
            text_append(&text, part == PART_TICK ? " }" : ") {");
    }
    return text;
}
