// Changes to a rule's tree. Nothing here makes text: patch.h prints a finished edit.
#pragma once

#include "bench/core/rule/rule.h"

// Nodes are numbered as in `rule`, and new ones come after those.
struct edit {
    const struct rule *rule; // which stays as it is
    struct rule *draft;      // its nodes, symbols and parts, as they are being changed
    struct {
        struct insertion {
            uint32_t anchor, statement;
            bool is_after;
        } * items;
        size_t count, capacity;
    } insertions;
};

struct edit edit_begin(const struct rule *rule);
// The edited rule, compiled; or NULL if it has too many names. Either frees the edit.
struct rule *edit_finish(struct edit *edit);
void edit_abandon(struct edit *edit);
// NULL for NULL.
struct rule *edit_copy_rule(const struct rule *rule);

// A copy with all its lines on the frames, as if each frame had one tick; and the way back.
struct rule *edit_without_tick(const struct rule *rule);
struct rule *edit_with_tick_of(const struct rule *rule, const struct rule *ticking);

// A copy of a rule that has no tick, wholly on one.
struct rule *edit_on_tick(const struct rule *rule, double hz, const char *comment);

// The pointer lasts until a node is added.
static inline struct node *edit_node(const struct edit *edit, uint32_t index) {
    return &edit->draft->nodes.items[index];
}

// ---- New nodes ----

uint32_t edit_number(struct edit *edit, double number);
uint32_t edit_name(struct edit *edit, uint32_t symbol);
uint32_t edit_operation(struct edit *edit, enum operation operation, uint32_t a, uint32_t b,
                        uint32_t c);
// `operation` is OP_COPY for `=`, OP_ADD for `+=`, and so on.
uint32_t edit_assignment(struct edit *edit, uint32_t symbol, enum operation operation,
                         uint32_t value);
uint32_t edit_if(struct edit *edit, uint32_t condition, uint32_t body, uint32_t otherwise);
uint32_t edit_block(struct edit *edit, struct chain statements);
struct chain edit_link(struct edit *edit, struct chain chain, uint32_t statement);
// A variable called that, with a number after it if the name is taken.
uint32_t edit_new_symbol(struct edit *edit, const char *prefix, const char *name);

// An expression in the rule language, where $1, $2 and so on stand for the nodes that follow it,
// and v, dt and the like for the built-in names. A node of the rule is copied as it was before any
// change.
#define QUOTE(edit, form, ...) edit_quote(edit, form, (const uint32_t[]){0, __VA_ARGS__})
uint32_t edit_quote(struct edit *edit, const char *form, const uint32_t *nodes);
// A copy of an expression or an assignment as it was, with a new node in place of one part of it.
uint32_t edit_copy_with(struct edit *edit, uint32_t node, uint32_t part, uint32_t replacement);
// The node as it stands now, to go into what replaces it. Changes to its operands still apply.
uint32_t edit_take(struct edit *edit, uint32_t node);

// ---- Changes ----

void edit_replace(struct edit *edit, uint32_t node, uint32_t replacement);
// Replaces a node by a quotation in which it is $1. Any further nodes are $2 and so on.
#define WRAP(edit, node, form, ...)                                                                \
    edit_replace(edit, node, QUOTE(edit, form, edit_take(edit, node), __VA_ARGS__))
// Several at one place stay in the order given. A comment may be NULL.
void edit_insert_before(struct edit *edit, uint32_t anchor, uint32_t statement,
                        const char *comment);
void edit_insert_after(struct edit *edit, uint32_t anchor, uint32_t statement, const char *comment);
void edit_comment(struct edit *edit, uint32_t statement, const char *comment);
// Takes a statement out. What it returns can be inserted elsewhere.
uint32_t edit_remove(struct edit *edit, uint32_t statement);
void edit_append(struct edit *edit, enum part part, uint32_t statement);
// At the end of a launch, which is added if there is none.
void edit_append_to_launch(struct edit *edit, enum part launch, uint32_t statement,
                           const char *comment);
// Nothing, if it has no constant of that name.
void edit_set_constant(struct edit *edit, const char *name, double value);
