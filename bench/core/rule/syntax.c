#include "bench/core/rule/syntax.h"

#include "bench/base/text.h"
#include "bench/core/rule/hint.h"

#include <stdio.h>
#include <string.h>

bool syntax_fail(struct parse *parse, struct span at, const char *format, ...) {
    if (parse->failed)
        return false;
    parse->failed = true;
    const char *text = parse->rule->text, *place = text + at.start;
    // The end of a file is best shown at the end of its last line.
    while (!text[at.start] && place > text && strchr(" \t\r\n", place[-1]))
        place--;
    FORMATTED_TEXT(reason, format);
    rule_fail_at(parse->rule, (uint32_t)(place - text), parse->error, reason);
    free(reason);
    return false;
}

bool syntax_span_is(const struct rule *rule, struct span span, const char *word) {
    return strlen(word) == span.end - span.start &&
           strncmp(rule->text + span.start, word, span.end - span.start) == 0;
}

// The latest of a name hides the earlier.
uint32_t syntax_symbol(struct parse *parse, struct span name) {
    struct rule *rule = parse->rule;
    for (size_t i = rule->symbols.count; i-- > 0;)
        if (syntax_span_is(rule, name, rule->symbols.items[i].name))
            return (uint32_t)i;
    if (rule->symbols.count >= FIXED_REGISTERS + MAX_NAMES)
        return syntax_fail(parse, name, "this is over the limit of %d names", MAX_NAMES);
    APPEND(&rule->symbols, (struct symbol){.name = text_create("%.*s", SPAN_TEXT(rule, name))});
    return (uint32_t)rule->symbols.count - 1;
}

static uint32_t add_node(struct parse *parse, struct node node) {
    uint32_t index = (uint32_t)parse->rule->nodes.count;
    node.first = node.operands[0] ? rule_node(parse->rule, node.operands[0])->first : index;
    node.origin = node.slot = index;
    APPEND(&parse->rule->nodes, node);
    return index;
}

static uint32_t within_nesting(struct parse *parse, uint32_t index) {
    const struct node *node = rule_node(parse->rule, index);
    return node->depth <= MAX_NESTING
               ? index
               : syntax_fail(parse, node->span, "this is over the limit of %d levels of nesting",
                             MAX_NESTING);
}

uint32_t syntax_number(struct parse *parse, struct span span, double value) {
    return add_node(parse, (struct node){.kind = NODE_NUMBER, .span = span, .number = value});
}

uint32_t syntax_name(struct parse *parse, struct span span) {
    return add_node(
        parse,
        (struct node){.kind = NODE_NAME, .span = span, .symbol = syntax_symbol(parse, span)});
}

// As a reader counts them: a long sum is flat, and so is a run of `else if`.
static bool is_nested(const struct node *parent, int place, const struct node *child) {
    if (parent->kind == NODE_IF || parent->kind == NODE_REPEAT)
        return place > 0 && child->kind != NODE_BLOCK && !(place == 2 && child->kind == NODE_IF);
    if (parent->kind == NODE_OPERATION && !parent->is_call)
        return !child->in_parentheses &&
               (!parent->operands[1] || (parent->operands[2] && place > 0));
    return parent->kind != NODE_ASSIGN;
}

static uint32_t add_parent(struct parse *parse, struct node node) {
    for (int place = 0; place < 3; place++) {
        for (uint32_t at = node.operands[place]; at;) {
            struct node *child = &parse->rule->nodes.items[at];
            child->parent = (uint32_t)parse->rule->nodes.count;
            unsigned depth = child->depth + is_nested(&node, place, child);
            if (depth > node.depth)
                node.depth = depth;
            at = node.kind == NODE_BLOCK ? child->next : 0;
        }
    }
    return within_nesting(parse, add_node(parse, node));
}

uint32_t syntax_node(struct parse *parse, struct span span, enum node_kind kind,
                     enum operation operation, uint32_t a, uint32_t b, uint32_t c) {
    return add_parent(parse, (struct node){.kind = kind,
                                           .operation = operation,
                                           .span = span,
                                           .operands = {a, b, c},
                                           .depth = kind == NODE_BLOCK});
}

uint32_t syntax_parenthesise(struct parse *parse, struct span span, uint32_t index) {
    struct node *node = &parse->rule->nodes.items[index];
    if (node->kind != NODE_NAME)
        node->span = span; // a name is looked up by its span
    node->in_parentheses = true;
    node->depth++;
    return within_nesting(parse, index);
}

static bool names_function(const struct rule *rule, struct span name, enum operation operation) {
    size_t length = name.end - name.start;
    return length == (size_t)rule_function_name_length(operation) &&
           strncmp(rule->text + name.start, rule_operations[operation].form, length) == 0;
}

uint32_t syntax_call(struct parse *parse, struct span span, struct span name,
                     struct chain arguments) {
    enum operation operation = OP_ABS;
    while (operation < WRITTEN_OPERATIONS && !names_function(parse->rule, name, operation))
        operation++;
    if (operation == WRITTEN_OPERATIONS) {
        char *typed = text_create("%.*s", SPAN_TEXT(parse->rule, name));
        char *hint = hint_for_name(parse->rule, typed, true);
        syntax_fail(parse, name, "there is no function '%.60s'%s", typed, hint);
        free(hint);
        free(typed);
        return 0;
    }
    struct node call = {
        .kind = NODE_OPERATION, .operation = operation, .span = span, .is_call = true};
    unsigned count = 0;
    for (uint32_t at = arguments.first; at; at = rule_node(parse->rule, at)->next, count++)
        if (count < COUNT_OF(call.operands))
            call.operands[count] = at;
    unsigned wanted = rule_operations[operation].operands;
    if (count != wanted)
        return syntax_fail(parse, name, "%.*s takes %u argument%s, not %u",
                           SPAN_TEXT(parse->rule, name), wanted, wanted > 1 ? "s" : "", count);
    return add_parent(parse, call);
}

struct chain syntax_link(struct parse *parse, struct chain chain, uint32_t node) {
    if (chain.last)
        parse->rule->nodes.items[chain.last].next = node;
    return (struct chain){chain.first ? chain.first : node, node};
}

void syntax_add_to(struct parse *parse, enum part part, uint32_t root) {
    struct rule *rule = parse->rule;
    if (part == PART_LAUNCH && parse->in_tick)
        part = PART_TICK_LAUNCH;
    else if (part == PART_FRAME && rule_has_tick(rule))
        part = parse->in_tick ? PART_TICK : PART_AFTER_TICK;
    rule->parts[part] = syntax_link(parse, rule->parts[part], root);
    for (uint32_t i = rule_node(rule, root)->first; i <= root; i++)
        rule->nodes.items[i].part = part;
}

bool syntax_check_tick(struct parse *parse, struct span name, bool is_at_top) {
    if (!syntax_span_is(parse->rule, name, "tick"))
        return syntax_fail(parse, (struct span){parse->offset - 1, parse->offset},
                           "expected '=', '+=', '-=', '*=' or '/=', not '('");
    if (!is_at_top)
        return syntax_fail(
            parse, name,
            "a tick cannot be inside a block or a statement; move it to the top level");
    return !rule_has_tick(parse->rule) ||
           syntax_fail(parse, name, "the rule has a tick already; put these lines into that one");
}
