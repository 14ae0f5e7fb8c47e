// GDScript, from tree-sitter's nodes to ours.
#include "bench/game/syntax/lowering.h"

static char *past_string(char *at) {
    size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    char *end = at + quotes;
    while (*end && strncmp(end, at, quotes) != 0)
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end ? end + quotes : end;
}

// The grammar ends a block at a comment that is less indented, where Godot does not. It rejects
// $%Name, which means the same as %Name, any letter beyond ASCII, and names that were keywords in
// Godot 3. A node's text is taken from the file itself, so other letters can stand in.
void gdscript_prepare(char *text) {
    for (char *at = text; *at;) {
        size_t length = name_length(at);
        if (*at == '"' || *at == '\'') {
            at = past_string(at);
        } else if (*at == '#') {
            memset(at, ' ', strcspn(at, "\r\n"));
        } else if (length > 0) {
            if (text_is_listed(
                    " remote master puppet remotesync mastersync puppetsync onready export setget ",
                    at, length) &&
                (at == text || at[-1] != '@'))
                *at = 'x';
            for (; length > 0; length--, at++)
                if (*at & 0x80)
                    *at = 'x';
        } else {
            if (starts_with(at, "$%"))
                *at = ' ';
            at++;
        }
    }
}

static const char *field_text(struct lowering *lowering, TSNode node, const char *field) {
    return lowering_text(lowering, node_field(node, field));
}

// Without its sigil and its quotes.
static struct ast *lower_text(struct lowering *lowering, TSNode node) {
    const char *text = lowering_text(lowering, node);
    text += strspn(text, "$&^ ");
    bool is_unique = *text == '%' && node_is(node, "get_node");
    text += is_unique;
    const char *quote = *text == '\'' ? "'" : "\"";
    text += strspn(text, quote);
    return MAKE(node, AST_TEXT,
                .name = project_format(lowering->project, "%s%.*s", is_unique ? "%" : "",
                                       (int)strcspn(text, quote), text));
}

static struct ast *call_of(struct lowering *lowering, TSNode node, const char *name,
                           struct ast *arguments) {
    return MAKE(node, AST_CALL, .a = MAKE(node, AST_NAME, .name = name), .b = arguments);
}

// `get: body` or `get = function`.
static struct ast *lower_accessor(struct lowering *lowering, TSNode node) {
    if (node_is(node, "getter setter"))
        return MAKE(node, AST_NAME, .name = lowering_text(lowering, node));
    return lower(lowering, node);
}

static struct ast *lower_variable(struct lowering *lowering, TSNode node) {
    TSNode type = node_field(node, "type"), accessors = node_field(node, "setget");
    struct ast *variable =
        MAKE(node, AST_VARIABLE,
             .name = lowering_text(
                 lowering, node_is(node, "identifier") ? node : node_find(node, "name identifier")),
             .a = lower_field(lowering, node, "value"),
             .b = lower_accessor(lowering, node_field(accessors, "get")),
             .c = lower_accessor(lowering, node_field(accessors, "set")));
    if (node_is(type, "inferred_type"))
        variable->flags |= IS_INFERRED;
    else
        variable->type = lowering_text(lowering, type);
    if (node_is(node, "const_statement") || NODE_HAS(node, "static_keyword"))
        variable->flags |= IS_STATIC;
    // An annotation on a line of its own comes before the statement.
    const char *marks = lowering_text(lowering, node_find(node, "annotations"));
    for (TSNode mark = node;
         !marks && node_is(mark = ts_node_prev_named_sibling(mark), "annotation");)
        marks = lowering_text(lowering, mark);
    variable->flags |= (contains_any(marks, "export") ? IS_SAVED : 0) |
                       (contains_any(marks, "onready") ? IS_ON_READY : 0);
    return variable;
}

static struct ast *lower_function(struct lowering *lowering, TSNode node) {
    struct ast *function =
        MAKE(node, AST_FUNCTION, .type = field_text(lowering, node, "return_type"),
             .b = lower_field(lowering, node, "body"));
    function->name =
        node_is(node, "constructor_definition") ? "_init" : field_text(lowering, node, "name");
    EACH_CHILD (parameter, node_find(node, "parameters")) {
        bool is_rest = node_is(parameter, "variadic_parameter");
        struct ast *variable =
            lower_variable(lowering, is_rest ? node_child(parameter, 0) : parameter);
        if (is_rest)
            variable->flags |= IS_REST;
        function->a = ast_append(function->a, variable);
    }
    return function;
}

static struct ast *lower_class(struct lowering *lowering, TSNode node) {
    struct ast *class = MAKE(node, AST_CLASS);
    TSNode body = node_is(node, "source") ? node : node_field(node, "body");
    TSNode head = node_is(node, "source") ? node_find(node, "class_name_statement") : node;
    TSNode extends =
        node_find(NODE_HAS(head, "extends_statement") ? head : body, "extends_statement");
    TSNode base = node_child(extends, 0);
    class->name = field_text(lowering, head, "name");
    class->type =
        node_is(base, "string") ? lower_text(lowering, base)->name : lowering_text(lowering, base);
    class->a = lower_children(lowering, body);
    return class;
}

static struct ast *lower_branches(struct lowering *lowering, TSNode node) {
    struct ast *first = MAKE(node, AST_IF, .a = lower_field(lowering, node, "condition"),
                             .b = lower_field(lowering, node, "body")),
               *last = first;
    EACH_CHILD (clause, node) {
        if (node_is(clause, "elif_clause"))
            last = last->c = lower_branches(lowering, clause);
        else if (node_is(clause, "else_clause"))
            last->c = lower_field(lowering, clause, "body");
    }
    return first;
}

// A match is a chain of ifs.
static struct ast *lower_match(struct lowering *lowering, TSNode node) {
    struct ast *first = NULL, **end = &first;
    EACH_CHILD (section, node_field(node, "body")) {
        struct ast *test = NULL;
        EACH_CHILD (pattern, section) {
            if (node_is(pattern, "body"))
                break;
            bool is_guard = node_is(pattern, "pattern_guard");
            struct ast *own;
            if (is_guard)
                own = lower(lowering, node_child(pattern, 0));
            else if (same(lowering_text(lowering, pattern), "_"))
                own = MAKE(pattern, AST_NUMBER, .number = 1);
            else if (node_is(pattern, "array dictionary pattern_binding"))
                own = MAKE(pattern, AST_UNKNOWN);
            else
                own = make_operation(lowering, pattern, "==", lower_field(lowering, node, "value"),
                                     lower(lowering, pattern));
            const char *sign = is_guard ? "&&" : "||";
            test = test ? make_operation(lowering, pattern, sign, test, own) : own;
        }
        *end = MAKE(section, AST_IF, .a = test, .b = lower_field(lowering, section, "body"));
        end = &(*end)->c;
    }
    return first;
}

static struct ast *lower_table(struct lowering *lowering, TSNode node) {
    struct ast *table = MAKE(node, AST_TABLE), **end = &table->a;
    EACH_CHILD (pair, node) {
        struct ast *key = NODE_HAS(pair, "=") ? lower_text(lowering, node_child(pair, 0))
                                              : lower(lowering, node_child(pair, 0)),
                   *value = lower(lowering, node_child(pair, 1));
        if (!key || !value)
            return MAKE(node, AST_UNKNOWN);
        *end = key;
        key->next = value;
        end = &value->next;
    }
    return table;
}

static struct ast *lower_expression(struct lowering *lowering, TSNode node) {
    TSNode first = node_child(node, 0);
    if (node_is(node, "identifier"))
        return MAKE(node, AST_NAME, .name = lowering_text(lowering, node));
    if (node_is(node, "integer float"))
        return lower_number(lowering, node);
    if (node_is(node, "true false"))
        return MAKE(node, AST_NUMBER, .number = node_is(node, "true"), .flags = IS_TRUTH);
    if (node_is(node, "null"))
        return MAKE(node, AST_NULL);
    if (node_is(node, "string string_name node_path"))
        return lower_text(lowering, node);
    if (node_is(node, "get_node"))
        return call_of(lowering, node, "get_node", lower_text(lowering, node));
    if (node_is(node, GDSCRIPT_FORMULAS))
        return gdscript_lower_formula(lowering, node);
    if (node_is(node, "conditional_expression"))
        return MAKE(node, AST_OPERATION, .operation = OP_SELECT,
                    .a = lower_field(lowering, node, "condition"),
                    .b = lower_field(lowering, node, "left"),
                    .c = lower_field(lowering, node, "right"));
    if (node_is(node, "parenthesized_expression")) {
        struct ast *inner = lower(lowering, first);
        return inner ? MAKE(node, AST_OPERATION, .a = inner, .flags = IS_PARENTHESISED) : NULL;
    }
    if (node_is(node, "array"))
        return MAKE(node, AST_LIST, .a = lower_children(lowering, node));
    if (node_is(node, "dictionary"))
        return lower_table(lowering, node);

    if (node_is(node, "assignment augmented_assignment"))
        return lower_assignment(lowering, node, field_text(lowering, node, "op"));
    return lower_unknown(lowering, node);
}

struct ast *gdscript_lower(struct lowering *lowering, TSNode node) {
    if (node_is(node, "annotation annotations pass_statement breakpoint_statement "
                      "extends_statement class_name_statement region_start region_end"))
        return NULL;
    if (node_is(node, "source class_definition"))
        return lower_class(lowering, node);
    if (node_is(node, "function_definition constructor_definition lambda get_body set_body"))
        return lower_function(lowering, node);
    if (node_is(node, "variable_statement const_statement"))
        return lower_variable(lowering, node);
    if (node_is(node, "signal_statement"))
        return MAKE(node, AST_VARIABLE, .name = field_text(lowering, node, "name"),
                    .flags = IS_SIGNAL);
    if (node_is(node, "enum_definition")) {
        const char *name = field_text(lowering, node, "name");
        struct ast *members =
            lower_enumerators(lowering, node_field(node, "body"), "left", "right");
        return name ? MAKE(node, AST_CLASS, .name = name, .a = members, .flags = IS_ENUM) : members;
    }
    if (node_is(node, "body"))
        return MAKE(node, AST_BLOCK, .a = lower_children(lowering, node));
    if (node_is(node, "expression_statement"))
        return lower(lowering, node_child(node, 0));
    if (node_is(node, "if_statement"))
        return lower_branches(lowering, node);
    if (node_is(node, "match_statement"))
        return lower_match(lowering, node);
    if (node_is(node, "while_statement"))
        return MAKE(node, AST_LOOP, .a = lower_field(lowering, node, "condition"),
                    .b = lower_field(lowering, node, "body"));
    if (node_is(node, "for_statement"))
        return MAKE(node, AST_EACH, .name = field_text(lowering, node, "left"),
                    .a = lower_field(lowering, node, "right"),
                    .b = lower_field(lowering, node, "body"));
    if (node_is(node, "return_statement") && node_is(node_child(node, 0), "await_expression"))
        return MAKE(node, AST_BLOCK,
                    .a = ast_append(lower_children(lowering, node),
                                    MAKE(node, AST_RETURN, .a = MAKE(node, AST_UNKNOWN))));
    if (node_is(node, "return_statement"))
        return MAKE(node, AST_RETURN, .a = lower(lowering, node_child(node, 0)));
    if (node_is(node, "break_statement continue_statement"))
        return MAKE(node, node_is(node, "break_statement") ? AST_BREAK : AST_CONTINUE);
    return lower_expression(lowering, node);
}
