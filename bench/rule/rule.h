// A rule: its text, its syntax tree and its program. docs/rules.md has the language.
#ifndef BENCH_RULE_RULE_H
#define BENCH_RULE_RULE_H

#include "bench/base/error.h"
#include "bench/rule/program.h"

#include <stdio.h>

#define MAX_RULE_BYTES 65536
#define MAX_NESTING 64
#define MAX_NAMES 256

// Bytes of the text.
struct span {
    uint32_t start, end;
};

enum node_kind {
    NODE_NONE,
    NODE_NUMBER,
    NODE_NAME,
    NODE_OPERATION, // on its operands
    NODE_ASSIGN,    // operands: the name, the value. With OP_COPY for `=`, OP_ADD for `+=`...
    NODE_IF,        // operands: the condition, the body, any else
    NODE_REPEAT,    // operands: the count, the body
    NODE_BLOCK,     // operands: its first statement
};

// Nodes refer to each other by index, and 0 is none. They are stored children first, so a subtree
// is the nodes from `first` to its root, in an order in which they can be worked out.
struct node {
    enum node_kind kind;
    enum operation operation;
    struct span span;
    uint32_t first, operands[3];
    uint32_t next;   // statement
    uint32_t symbol; // of a name; also its register
    double number;
    unsigned depth;
    bool is_call, in_parentheses;
};

struct symbol {
    char *name;
    bool is_constant, is_assigned;
};

// The first and last of a list of nodes that `next` links.
struct chain {
    uint32_t first, last;
};

// What its header lines say. Where there is no line, the lag is NaN and the rest are 0 or NULL.
struct rule_header {
    char *summary, *evidence;
    double order, lag, lag_tolerance, default_drag, native_gravity;
    unsigned precision_bits; // 32, 64 or 0
    bool y_down, lag_needs_even_steps;
};

struct rule {
    char *text;
    struct rule_header header;
    struct {
        struct span *items;
        size_t count, capacity;
    } descriptions; // the header lines that do not change how it runs
    struct {
        struct node *items;
        size_t count, capacity;
    } nodes;
    struct {
        struct symbol *items;
        size_t count, capacity;
    } symbols;
    struct chain constants, launch, frame; // assignments; blocks; statements

    bool reads[NAMED_REGISTERS]; // a() reads g, k and q
    bool reads_gravity_each_frame, launch_sets_velocity;
    struct program program;
};

// NULL on failure. The error then starts "SOURCE:LINE:COLUMN: ", or "SOURCE: " if it has no place.
struct rule *rule_parse(const char *source, const char *text, struct error *error);
struct rule *rule_read(const char *source, FILE *in, struct error *error);
void rule_free(struct rule *rule);

// From 1.
unsigned rule_line_at(const struct rule *rule, uint32_t offset);

// Whether the node is part of one of the chain's statements.
bool rule_is_within(const struct rule *rule, struct chain chain, uint32_t node);

// NULL if it has none of that name.
const struct constant *rule_find_constant(const struct rule *rule, const char *name);

static inline const struct node *rule_node(const struct rule *rule, uint32_t index) {
    return &rule->nodes.items[index];
}

#endif
