#include "bench/rule/tree.h"

#include <string.h>

const struct operation_syntax rule_operations[WRITTEN_OPERATIONS] = {
#define OPERATION(id, ...) {__VA_ARGS__},
#include "bench/rule/ops.def"
#undef OPERATION
};

int rule_function_name_length(enum operation operation) {
    const struct operation_syntax *syntax = &rule_operations[operation];
    return syntax->binding == ATOM ? (int)strcspn(syntax->form, "(") : 0;
}

unsigned rule_line_at(const struct rule *rule, uint32_t offset) {
    unsigned line = 1;
    for (const char *at = rule->text; at < rule->text + offset; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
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
