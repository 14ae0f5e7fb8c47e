// A rule's text and its syntax tree, and what can be read off them.
#pragma once

#include "bench/base/error.h"
#include "bench/core/rule/program.h"

#define MAX_RULE_BYTES 65536
#define MAX_NESTING 64
#define MAX_NAMES 256
// The fixed names, the user's, and those of theirs that hide a name of the jump.
#define MAX_SYMBOLS (FIXED_REGISTERS + MAX_NAMES + NAMED_REGISTERS - REGISTER_U)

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

// In the order in which they run. Without a tick block, the last four are empty.
enum part {
    PART_CONSTANTS, // assignments
    PART_LAUNCH,    // blocks
    PART_FRAME,     // statements, up to any tick block
    PART_TICK_RATE, // one expression
    PART_TICK_LAUNCH,
    PART_TICK,
    PART_AFTER_TICK,
    PART_COUNT
};

// Nodes refer to each other by index, and 0 is none. They are stored children first, so a subtree
// is the nodes from `first` to its root, in an order in which they can be worked out.
struct node {
    enum node_kind kind;
    enum operation operation;
    struct span span; // a launch's block starts at its keyword
    uint32_t first, operands[3];
    uint32_t next; // statement
    uint32_t parent;
    enum part part;
    uint32_t symbol; // of a name; also its register
    double number;
    unsigned depth;
    bool is_call, in_parentheses;

    // An edited rule keeps these, which are nodes of the rule that was first read. A new node has
    // no origin, and has the span of the place that it was put in.
    uint32_t origin;     // whose text it has
    uint32_t slot;       // of a statement: whose place it has; 0 if it was inserted or moved
    const char *comment; // that an edit gave a statement, or NULL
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
    double order, lag, lag_tolerance, default_drag, native_gravity, native_tick;
    double wait; // seconds after the release, for which the body may still be on the ground
    unsigned precision_bits; // 32, 64 or 0
    bool y_down, lag_needs_even_steps;
};

// One of the files that a rule was read from.
struct rule_file {
    char *path;
    uint32_t start;       // of its text, in the rule's; a line end parts it from the file before
    const char *encoding; // or NULL
    bool had_mark;        // of the byte order
};

// Lines and columns count from 1, and columns in characters.
struct place {
    const struct rule_file *file;
    unsigned line, column;
};

struct rule {
    char *text;              // of each file in turn
    struct scripts *scripts; // if it was read from a game's, which are then its text; or NULL
    struct {
        struct rule_file *items;
        size_t count, capacity;
    } files;

    struct rule_header header;

    struct {
        struct node *items;
        size_t count, capacity;
    } nodes;
    struct {
        struct symbol *items;
        size_t count, capacity;
    } symbols;
    struct {
        char **items;
        size_t count, capacity;
    } comments; // of its nodes
    struct chain parts[PART_COUNT];
    struct span tick_span; // from its keyword to its closing brace

    bool reads[NAMED_REGISTERS]; // a() reads g, k and q
    bool follows_fall_gravity;
    struct program program;
};

// How tightly an expression holds together without parentheses, from the loosest.
enum binding { CHOICE, LOGIC, COMPARISON, SUM, PRODUCT, UNARY, ATOM };

struct operation_syntax {
    const char *form; // with $1, $2 and $3 for its operands
    enum binding binding;
    unsigned operands;
};
extern const struct operation_syntax rule_operations[WRITTEN_OPERATIONS];

// The comparison that says the same with its operands swapped.
static inline enum operation operation_mirrored(enum operation comparison) {
    switch (comparison) {
    case OP_LESS:
        return OP_GREATER;
    case OP_LESS_OR_EQUAL:
        return OP_GREATER_OR_EQUAL;
    case OP_GREATER:
        return OP_LESS;
    case OP_GREATER_OR_EQUAL:
        return OP_LESS_OR_EQUAL;
    default:
        return comparison;
    }
}

// The length of a function's name, with which its form starts; or 0 for an operator.
int rule_function_name_length(enum operation operation);

// For "%.*s".
#define SPAN_TEXT(rule, span) (int)((span).end - (span).start), (rule)->text + (span).start

struct span rule_file_span(const struct rule *rule, const struct rule_file *file);
struct place rule_place(const struct rule *rule, uint32_t offset);
// Makes the error "FILE:LINE:COLUMN: reason", with that line.
void rule_fail_at(const struct rule *rule, uint32_t offset, struct error *error,
                  const char *reason);
// Whether two expressions are written alike.
bool rule_same(const struct rule *rule, uint32_t first, uint32_t second);

// The number of the latest symbol with that name, or 0, which is y, if there is none.
uint32_t rule_find_symbol(const struct rule *rule, const char *name);
// Adds to `symbols` each one that they are worked out from, or that decides whether they are set.
void rule_add_influences(const struct rule *rule, bool *symbols);

// Whether any node of the subtree is that name.
bool rule_mentions(const struct rule *rule, uint32_t root, uint32_t symbol);
// Whether the launch is sure to set the symbol, before it reads it.
bool rule_launch_sets(const struct rule *rule, uint32_t symbol);
// The nearest statement that holds a node, which may be the node.
uint32_t rule_statement_of(const struct rule *rule, uint32_t index);
// NULL if it has none of that name.
const struct constant *rule_find_constant(const struct rule *rule, const char *name);

static inline const struct node *rule_node(const struct rule *rule, uint32_t index) {
    return &rule->nodes.items[index];
}

static inline bool rule_subtree_contains(const struct rule *rule, uint32_t root, uint32_t index) {
    return rule_node(rule, root)->first <= index && index <= root;
}

static inline uint32_t rule_outermost(const struct rule *rule, uint32_t index) {
    while (rule_node(rule, index)->parent)
        index = rule_node(rule, index)->parent;
    return index;
}

// The symbol that an assignment sets.
static inline uint32_t rule_target(const struct rule *rule, uint32_t assignment) {
    return rule_node(rule, rule_node(rule, assignment)->operands[0])->symbol;
}

static inline bool rule_has_tick(const struct rule *rule) {
    return rule->parts[PART_TICK_RATE].first != 0;
}

// The statements of one step: those of its tick, or else of its frame.
static inline enum part rule_stepped_part(const struct rule *rule) {
    return rule_has_tick(rule) ? PART_TICK : PART_FRAME;
}

static inline bool node_is_in_launch(const struct node *node) {
    return node->part == PART_LAUNCH || node->part == PART_TICK_LAUNCH;
}

static inline bool node_compares(const struct node *node) {
    return node->kind == NODE_OPERATION && node->operation >= OP_LESS &&
           node->operation <= OP_UNEQUAL;
}

static inline bool node_rounds(const struct node *node) {
    return node->kind == NODE_OPERATION && node->operation >= OP_FLOOR &&
           node->operation <= OP_RINT;
}

static inline bool node_is_number(const struct node *node, double number) {
    return node->kind == NODE_NUMBER && node->number == number;
}

static inline bool node_is_name(const struct node *node, uint32_t symbol) {
    return node->kind == NODE_NAME && node->symbol == symbol;
}

static inline bool node_does(const struct node *node, enum operation operation) {
    return node->kind == NODE_OPERATION && node->operation == operation;
}
