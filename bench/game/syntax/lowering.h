// What gdscript.c and csharp.c share, as they turn tree-sitter's nodes into our own.
#pragma once

#include "bench/game/syntax/ast.h"

#include <tree_sitter/api.h>

struct lowering {
    struct project *project;
    struct file *file;
    struct ast *(*lower)(struct lowering *lowering, TSNode node);
    int depth;
    unsigned waits; // so far
};

struct ast *gdscript_lower(struct lowering *lowering, TSNode node);
#define GDSCRIPT_FORMULAS "attribute call subscript binary_operator unary_operator await_expression"
struct ast *gdscript_lower_formula(struct lowering *lowering, TSNode node);
struct ast *csharp_lower(struct lowering *lowering, TSNode node);
// Each changes a copy of the text for its grammar, and moves no byte.
void gdscript_prepare(char *text);
void csharp_prepare(char *text);

// NULL for no node, and for one that means nothing. It may be a list.
struct ast *lower(struct lowering *lowering, TSNode node);
struct ast *lower_field(struct lowering *lowering, TSNode node, const char *field);
struct ast *lower_children(struct lowering *lowering, TSNode node);
struct ast *lower_unknown(struct lowering *lowering, TSNode node);
struct ast *make_complement(struct lowering *lowering, TSNode node, struct ast *bits);
struct ast *lower_number(struct lowering *lowering, TSNode node);
struct ast *make_operation(struct lowering *lowering, TSNode node, const char *sign,
                           struct ast *left, struct ast *right);
struct ast *lower_assignment(struct lowering *lowering, TSNode node, const char *sign);
// Gives each member of an enum that has no value the one after the member before it.
struct ast *lower_enumerators(struct lowering *lowering, TSNode list, const char *name_field,
                              const char *value_field);

// In a function with a `lowering`.
#define MAKE(node, ...) lowering_make(lowering, node, (struct ast){.kind = __VA_ARGS__})
struct ast *lowering_make(struct lowering *lowering, TSNode node, struct ast ast);
// NULL for no node.
const char *lowering_text(struct lowering *lowering, TSNode node);
// Returns the list, with the addition at its end.
struct ast *ast_append(struct ast *list, struct ast *addition);

// These accept a null node, and may return one. Comments do not count as children.
bool node_is(TSNode node, const char *types);
TSNode node_field(TSNode node, const char *field);
TSNode node_child(TSNode node, unsigned index);
TSNode node_next(TSNode node);
// Its first child of one of those types, which may be a keyword.
TSNode node_find(TSNode node, const char *types);
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is the name that it declares
#define EACH_CHILD(child, node)                                                                    \
    for (TSNode child = node_child(node, 0); !ts_node_is_null(child); child = node_next(child))
// NOLINTEND(bugprone-macro-parentheses)
#define NODE_HAS(node, types) (!ts_node_is_null(node_find(node, types)))
