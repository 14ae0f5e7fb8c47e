#include "bench/core/rule/tree.h"

#include <stdio.h>
#include <string.h>

#define EXCERPT_LEAD 60 // characters of a long line that are shown before a mistake

const struct operation_syntax rule_operations[WRITTEN_OPERATIONS] = {
#define OPERATION(id, ...) {__VA_ARGS__},
#include "bench/core/rule/ops.def"
#undef OPERATION
};

int rule_function_name_length(enum operation operation) {
    const struct operation_syntax *syntax = &rule_operations[operation];
    return syntax->binding == ATOM ? (int)strcspn(syntax->form, "(") : 0;
}

struct span rule_file_span(const struct rule *rule, const struct rule_file *file) {
    bool is_last = file + 1 == rule->files.items + rule->files.count;
    return (struct span){file->start, is_last ? (uint32_t)strlen(rule->text) : file[1].start - 1};
}

struct place rule_place(const struct rule *rule, uint32_t offset) {
    struct place place = {rule->files.items, 1, 1};
    while (place.file + 1 < rule->files.items + rule->files.count && place.file[1].start <= offset)
        place.file++;
    for (const char *at = rule->text + place.file->start; at < rule->text + offset; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + ((*at & 0xC0) != 0x80);
    }
    return place;
}

void rule_fail_at(const struct rule *rule, uint32_t offset, struct error *error,
                  const char *reason) {
    struct place place = rule_place(rule, offset);
    error_set(error, "%s:%u:%u: %s", place.file->path, place.line, place.column, reason);
    snprintf(error->file, sizeof error->file, "%s", place.file->path);
    error->line = place.line;
    error->column = place.column;
    const char *at = rule->text + offset, *line = at;
    while (line > rule->text + place.file->start && !strchr("\r\n", line[-1]) &&
           error->caret < EXCERPT_LEAD)
        error->caret += (*--line & 0xC0) != 0x80;
    snprintf(error->excerpt, sizeof error->excerpt, "%.*s", (int)strcspn(line, "\r\n"), line);
}

bool rule_same(const struct rule *rule, uint32_t first, uint32_t second) {
    const struct node *a = rule_node(rule, first), *b = rule_node(rule, second);
    bool same = a->kind == b->kind && a->operation == b->operation && a->symbol == b->symbol &&
                a->number == b->number;
    for (int i = 0; i < 3 && same && a->operands[i]; i++)
        same = rule_same(rule, a->operands[i], b->operands[i]);
    return same;
}

uint32_t rule_find_symbol(const struct rule *rule, const char *name) {
    uint32_t symbol = (uint32_t)rule->symbols.count - 1;
    while (symbol > 0 && strcmp(rule->symbols.items[symbol].name, name) != 0)
        symbol--;
    return symbol;
}

// True if any was new.
static bool add_names(const struct rule *rule, uint32_t root, bool *symbols) {
    bool grew = false;
    for (uint32_t i = rule_node(rule, root)->first; i <= root; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_NAME && !symbols[node->symbol])
            grew = symbols[node->symbol] = true;
    }
    return grew;
}

void rule_add_influences(const struct rule *rule, bool *symbols) {
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 1; i < rule->nodes.count; i++) {
            if (rule_node(rule, i)->kind != NODE_ASSIGN || !symbols[rule_target(rule, i)])
                continue;
            grew |= add_names(rule, i, symbols);
            for (uint32_t at = i; (at = rule_node(rule, at)->parent);)
                if (rule_node(rule, at)->kind != NODE_BLOCK)
                    grew |= add_names(rule, rule_node(rule, at)->operands[0], symbols);
        }
    }
}

bool rule_mentions(const struct rule *rule, uint32_t root, uint32_t symbol) {
    for (uint32_t i = rule_node(rule, root)->first; i <= root; i++)
        if (node_is_name(rule_node(rule, i), symbol))
            return true;
    return false;
}

uint32_t rule_statement_of(const struct rule *rule, uint32_t index) {
    while (index && rule_node(rule, index)->kind < NODE_ASSIGN)
        index = rule_node(rule, index)->parent;
    return index;
}

const struct constant *rule_find_constant(const struct rule *rule, const char *name) {
    for (size_t i = 0; i < rule->program.constants.count; i++)
        if (strcmp(rule->program.constants.items[i].name, name) == 0)
            return &rule->program.constants.items[i];
    return NULL;
}

bool rule_launch_sets(const struct rule *rule, uint32_t symbol) {
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i), *statement = rule_node(rule, node->parent);
        if (!node_is_name(node, symbol) || node->part == PART_CONSTANTS)
            continue;
        return node_is_in_launch(node) && statement->kind == NODE_ASSIGN &&
               statement->operation == OP_COPY && statement->operands[0] == i &&
               !rule_node(rule, statement->parent)->parent &&
               !rule_mentions(rule, statement->operands[1], symbol);
    }
    return false;
}
