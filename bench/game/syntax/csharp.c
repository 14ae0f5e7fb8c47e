// C#, from tree-sitter's nodes to ours.
#include "bench/game/syntax/lowering.h"

#include <stdio.h>

#define MAX_CONDITIONALS 32

#define MAX_DEFINED 4096 // bytes

// As in a game that is built for a desktop, with both kinds of input.
#define USUAL_SYMBOLS                                                                              \
    " true ENABLE_INPUT_SYSTEM ENABLE_LEGACY_INPUT_MANAGER STARTER_ASSETS_PACKAGES_CHECKED "       \
    "UNITY_STANDALONE UNITY_STANDALONE_WIN "

// The condition of an #if.
static bool read_condition(const char **at, const char *defined, int depth) {
    bool any = false, all = true, negates = false;
    while (**at && !strchr("\n/)", **at) && depth < MAX_CONDITIONALS) {
        const char *word = (*at)++;
        size_t length = strcspn(word, " \t\r\n/()!&|=");
        if (*word == '!') {
            negates = !negates;
        } else if (*word == '|' && word[1] == '|') {
            any |= all;
            all = true;
        } else if (*word == '(' || length > 0) {
            if (length > 0)
                *at = word + length;
            bool value = length == 0
                             ? read_condition(at, defined, depth + 1)
                             : text_is_listed(defined, word, length) ||
                                   (length > 9 && starts_with(word + length - 9, "_OR_NEWER"));
            *at += length == 0 && **at == ')';
            all &= value != negates;
            negates = false;
        }
    }
    return any || all;
}

// Follows #define or #undef.
static void set_symbol(char *defined, const char *directive) {
    const char *name = directive + name_length(directive);
    name += strspn(name, " \t");
    int length = (int)name_length(name);
    char *spaced = text_create(" %.*s ", length, name), *found = strstr(defined, spaced);
    if (*directive == 'u' && found)
        memset(found, ' ', strlen(spaced));
    else if (*directive == 'd' && !found)
        snprintf(defined + strlen(defined), MAX_DEFINED - strlen(defined), "%s", spaced);
    free(spaced);
}

// Past the next line end that is outside comments and strings, where a # would be only text.
static char *past_code_line(char *at) {
    while (*at && *at != '\n') {
        char *end = at + 1;
        if (starts_with(at, "//")) {
            end = at + strcspn(at, "\n");
        } else if (starts_with(at, "/*")) {
            end = strstr(at + 2, "*/");
            end = end ? end + 2 : at + strlen(at);
        } else if (starts_with(at, "@\"") || starts_with(at, "@$\"")) {
            for (end = strchr(at, '"'); *end == '"'; end += *end == '"') // "" stands for one quote
                end += 1 + strcspn(end + 1, "\"");
        } else if (*at == '"' || *at == '\'') {
            while (*end && *end != *at && *end != '\n')
                end += *end == '\\' && end[1] ? 2 : 1;
            end += *end == *at;
        }
        at = end;
    }
    return at + (*at == '\n');
}

// Blanks each directive, and the lines that it turns off.
void csharp_prepare(char *text) {
    struct {
        bool is_on, was_taken;
    } stack[MAX_CONDITIONALS] = {{true, true}}, *top = stack;
    char defined[MAX_DEFINED] = USUAL_SYMBOLS;
    for (char *line = text; *line; line = past_code_line(line)) {
        const char *at = line + strspn(line, " \t");
        bool is_directive = *at == '#';
        at = is_directive ? at + 1 + strspn(at + 1, " \t") : "";
        if (starts_with(at, "if") && top + 1 < stack + MAX_CONDITIONALS)
            (++top)->was_taken = false;
        if (top > stack && (starts_with(at, "if") || starts_with(at, "el"))) {
            at += name_length(at);
            top->is_on = top[-1].is_on && !top->was_taken && read_condition(&at, defined, 0);
            top->was_taken |= top->is_on;
        } else if (top > stack && starts_with(at, "endif")) {
            top--;
        } else if (top->is_on && (starts_with(at, "define") || starts_with(at, "undef"))) {
            set_symbol(defined, at);
        }
        if (is_directive || !top->is_on)
            memset(line, ' ', strcspn(line, "\n"));
    }
}

// Without its namespace or its type arguments. That of an array ends in [].
static const char *name_of(struct lowering *lowering, TSNode node) {
    while (node_is(node, "qualified_name nullable_type generic_name"))
        node = node_is(node, "qualified_name") ? node_field(node, "name") : node_child(node, 0);
    return node_is(node, "implicit_type") ? NULL : lowering_text(lowering, node);
}

static const char *field_name(struct lowering *lowering, TSNode node, const char *field) {
    return name_of(lowering, node_field(node, field));
}

static TSNode last_child(TSNode node) {
    TSNode last = {0};
    EACH_CHILD (child, node) {
        last = child;
    }
    return last;
}

static struct ast *lower_initial_value(struct lowering *lowering, TSNode node) {
    return NODE_HAS(node, "=") ? lower(lowering, last_child(node)) : NULL;
}

static void add_modifiers(struct lowering *lowering, TSNode node, struct ast *declared) {
    bool is_public = false, is_serialized = false, is_left_out = false;
    EACH_CHILD (child, node) {
        const char *text =
            node_is(child, "modifier attribute_list") ? lowering_text(lowering, child) : "";
        declared->flags |= same(text, "static") || same(text, "const") ? IS_STATIC : 0;
        is_public |= same(text, "public") && node_is(node, "field_declaration");
        is_serialized |= strstr(text, "SerializeField") != NULL;
        is_left_out |= same(text, "readonly") || strstr(text, "NonSerialized");
        for (const char *former = text; (former = strstr(former, "FormerlySerializedAs(\""));) {
            former = strchr(former, '"') + 1;
            declared->label =
                project_format(lowering->project, "%s%.*s ", declared->label ? declared->label : "",
                               (int)strcspn(former, "\""), former);
        }
    }
    if ((is_public || is_serialized) && !is_left_out && !(declared->flags & IS_STATIC))
        declared->flags |= IS_SAVED;
}

static struct ast *lower_variables(struct lowering *lowering, TSNode node) {
    TSNode declaration =
        node_is(node, "variable_declaration") ? node : node_find(node, "variable_declaration");
    struct ast *list = NULL;
    EACH_CHILD (child, declaration) {
        if (!node_is(child, "variable_declarator"))
            continue;
        struct ast *variable =
            MAKE(node, AST_VARIABLE, .name = field_name(lowering, child, "name"),
                 .type = field_name(lowering, declaration, "type"),
                 .a = lower_initial_value(lowering, child), .flags = IS_INFERRED);
        add_modifiers(lowering, node, variable);
        if (node_is(node, "event_field_declaration") ||
            (node_is(node, "field_declaration") &&
             is_one_of(variable->type, " Action UnityAction UnityEvent ")))
            variable->flags = (variable->flags & IS_STATIC) | IS_SIGNAL;
        list = ast_append(list, variable->name ? variable : MAKE(node, AST_UNKNOWN));
    }
    return list;
}

// A block, or an expression after =>.
static struct ast *lower_body(struct lowering *lowering, TSNode body) {
    if (ts_node_is_null(body) || node_is(body, "block"))
        return lower(lowering, body);
    return MAKE(body, AST_RETURN,
                .a = lower(lowering,
                           node_is(body, "arrow_expression_clause") ? node_child(body, 0) : body));
}

// The grammar gives `params float[] name` no node of its own: its parts are those of the list.
static struct ast *lower_parameters(struct lowering *lowering, TSNode list) {
    struct ast *parameters = NULL;
    EACH_CHILD (parameter, list) {
        if (!node_is(parameter, "parameter"))
            continue;
        parameters = ast_append(parameters, MAKE(parameter, AST_VARIABLE,
                                                 .name = field_name(lowering, parameter, "name"),
                                                 .type = field_name(lowering, parameter, "type"),
                                                 .a = lower_initial_value(lowering, parameter)));
    }
    if (!NODE_HAS(list, "params"))
        return parameters;
    TSNode array = node_field(list, "type");
    return ast_append(parameters, MAKE(array, AST_VARIABLE, .flags = IS_REST,
                                       .name = field_name(lowering, list, "name"),
                                       .type = field_name(lowering, list, "type"),
                                       .label = field_name(lowering, array, "type")));
}

static struct ast *lower_function(struct lowering *lowering, TSNode node) {
    TSNode parameters = node_field(node, "parameters"), body = node_field(node, "body");
    struct ast *function =
        MAKE(node, AST_FUNCTION,
             .name = node_is(node, "constructor_declaration") ? "_init"
                                                              : field_name(lowering, node, "name"),
             .type = field_name(lowering, node, "returns"),
             .b = lower_body(lowering, ts_node_is_null(body) ? node_find(node, "block") : body));
    if (same(function->type, "IEnumerator") &&
        contains_any(lowering_text(lowering, body), "yield "))
        function->flags |= IS_ROUTINE;
    if (node_is(parameters, "implicit_parameter"))
        function->a = MAKE(parameters, AST_VARIABLE, .name = lowering_text(lowering, parameters));
    else
        function->a = lower_parameters(lowering, parameters);
    EACH_CHILD (child, node) {
        const char *modifier = node_is(child, "modifier") ? lowering_text(lowering, child) : NULL;
        if (is_one_of(modifier, " virtual abstract override "))
            function->flags |= IS_VIRTUAL;
        if (same(modifier, "static") && node_is(node, "constructor_declaration"))
            function->name = "_static_init";
    }
    if (same(lowering_text(lowering, node_find(node_child(parameters, 0), "modifier")), "this"))
        function->flags |= IS_EXTENSION;
    TSNode initializer = node_find(node, "constructor_initializer");
    if (!ts_node_is_null(initializer)) {
        struct ast *base =
            MAKE(initializer, AST_MEMBER, .name = "_init",
                 .a = MAKE(initializer, AST_NAME,
                           .name = NODE_HAS(initializer, "base") ? "super" : "self"));
        function->b = MAKE(node, AST_BLOCK,
                           .a = MAKE(initializer, AST_CALL, .a = base,
                                     .b = lower_children(lowering, last_child(initializer)),
                                     .next = function->b));
    }
    return function;
}

static struct ast *lower_property(struct lowering *lowering, TSNode node) {
    TSNode value = node_field(node, "value");
    struct ast *property = MAKE(node, AST_VARIABLE, .name = field_name(lowering, node, "name"),
                                .type = field_name(lowering, node, "type"));
    add_modifiers(lowering, node, property);
    property->label = project_format(lowering->project, "<%s>k__BackingField ", property->name);
    if (node_is(value, "arrow_expression_clause"))
        property->b = MAKE(value, AST_FUNCTION, .b = lower_body(lowering, value));
    else
        property->a = lower(lowering, value);
    EACH_CHILD (accessor, node_field(node, "accessors")) {
        struct ast *body = lower_body(lowering, node_field(accessor, "body"));
        if (body && NODE_HAS(accessor, "get"))
            property->b = MAKE(accessor, AST_FUNCTION, .b = body);
        else if (body)
            property->c =
                MAKE(accessor, AST_FUNCTION, .b = body,
                     .a = MAKE(accessor, AST_VARIABLE, .name = "value", .type = property->type));
    }
    return property;
}

static struct ast *lower_pattern(struct lowering *lowering, TSNode pattern, TSNode subject) {
    TSNode first = node_child(pattern, 0);
    while (node_is(pattern, "parenthesized_pattern")) {
        pattern = first;
        first = node_child(pattern, 0);
    }
    if (node_is(pattern, "discard"))
        return MAKE(pattern, AST_NUMBER, .number = 1);
    if (node_is(pattern, "negated_pattern") && !node_is(first, "negated_pattern"))
        return MAKE(pattern, AST_OPERATION, .operation = OP_NOT,
                    .a = lower_pattern(lowering, first, subject));
    if (node_is(pattern, "and_pattern or_pattern") && lowering->depth++ < MAX_CONDITIONALS) {
        struct ast *left = lower_pattern(lowering, first, subject),
                   *right = lower_pattern(lowering, last_child(pattern), subject);
        lowering->depth--;
        return make_operation(lowering, pattern, node_is(pattern, "or_pattern") ? "||" : "&&", left,
                              right);
    }
    if (node_is(pattern, "declaration_pattern"))
        return MAKE(pattern, AST_IS, .type = field_name(lowering, pattern, "type"),
                    .a = MAKE(pattern, AST_VARIABLE, .name = field_name(lowering, pattern, "name"),
                              .a = lower(lowering, subject)));
    if (!node_is(pattern, "constant_pattern relational_pattern"))
        return MAKE(pattern, AST_UNKNOWN);
    struct ast *test = make_operation(
        lowering, pattern,
        node_is(pattern, "constant_pattern") ? "==" : ts_node_type(ts_node_child(pattern, 0)),
        lower(lowering, subject), lower(lowering, first));
    test->flags |= IS_PATTERN;
    return test;
}

static struct ast *join(struct lowering *lowering, TSNode node, enum operation operation,
                        struct ast *a, struct ast *b) {
    return a ? MAKE(node, AST_OPERATION, .operation = operation, .a = a, .b = b) : b;
}

// A switch is a chain of ifs. Each label is a section of its own, and most of those are empty.
static struct ast *lower_switch(struct lowering *lowering, TSNode node) {
    struct ast *whole = MAKE(node, AST_SWITCH), **end = &whole->a, *test = NULL, *otherwise = NULL;
    bool is_default = false;
    EACH_CHILD (section, node_field(node, "body")) {
        struct ast *body = NULL, *own = NULL;
        EACH_CHILD (child, section) {
            if (node_is(child, "when_clause"))
                own = join(lowering, child, OP_AND, own, lower(lowering, node_child(child, 0)));
            else if (node_is(child, "block") || strstr(ts_node_type(child), "_statement"))
                body = ast_append(body, lower(lowering, child));
            else if (strstr(ts_node_type(child), "_pattern"))
                own = lower_pattern(lowering, child, node_field(node, "value"));
            else
                own = join(lowering, child, OP_EQUAL, lower_field(lowering, node, "value"),
                           lower(lowering, child));
        }
        is_default |= NODE_HAS(section, "default");
        if (own)
            test = join(lowering, section, OP_OR, test, own);
        if (!body)
            continue;
        if (is_default) {
            otherwise = MAKE(section, AST_BLOCK, .a = body);
        } else {
            *end = MAKE(section, AST_IF, .a = test, .b = MAKE(section, AST_BLOCK, .a = body));
            end = &(*end)->c;
        }
        test = NULL;
        is_default = false;
    }
    *end = otherwise;
    return whole;
}

static struct ast *lower_switch_expression(struct lowering *lowering, TSNode node) {
    struct ast *first = NULL, **end = &first;
    for (TSNode arm = node_child(node, 1); !ts_node_is_null(arm); arm = node_next(arm)) {
        *end = MAKE(arm, AST_OPERATION, .operation = OP_SELECT,
                    .a = NODE_HAS(arm, "when_clause")
                             ? MAKE(arm, AST_UNKNOWN)
                             : lower_pattern(lowering, node_child(arm, 0), node_child(node, 0)),
                    .b = lower(lowering, last_child(arm)));
        end = &(*end)->c;
    }
    *end = MAKE(node, AST_UNKNOWN);
    return first;
}

static struct ast *lower_call(struct lowering *lowering, TSNode node) {
    TSNode function = node_field(node, "function"),
           name = node_is(function, "member_access_expression") ? node_field(function, "name")
                                                                : function;
    struct ast *call =
        MAKE(node, AST_CALL, .a = lower(lowering, function),
             .b = lower_children(lowering, node_field(node, "arguments")),
             .type = name_of(lowering, node_child(node_find(name, "type_argument_list"), 0)));
    if (call->a && call->b && same(call->a->name, "nameof"))
        return MAKE(node, AST_TEXT, .name = call->b->name ? call->b->name : "");
    return call;
}

static struct ast *lower_argument(struct lowering *lowering, TSNode node) {
    struct ast *argument = lower(lowering, last_child(node));
    if (argument) {
        argument->flags |= NODE_HAS(node, "out") ? IS_OUT : 0;
        argument->flags |= NODE_HAS(node, "out ref") ? IS_REFERENCE : 0;
        argument->label = field_name(lowering, node, "name");
    }
    return argument;
}

static struct ast *lower_unary(struct lowering *lowering, TSNode node) {
    struct ast *operand = lower(lowering, node_child(node, 0));
    if (NODE_HAS(node, "++ --"))
        return MAKE(node, AST_ASSIGN, .operation = NODE_HAS(node, "++") ? OP_ADD : OP_SUBTRACT,
                    .a = operand, .b = MAKE(node, AST_NUMBER, .number = 1, .flags = IS_INTEGER),
                    .flags = node_is(node, "postfix_unary_expression") ? IS_POSTFIX : 0);
    if (node_is(node, "postfix_unary_expression") || NODE_HAS(node, "+"))
        return operand;
    if (NODE_HAS(node, "~"))
        return make_complement(lowering, node, operand);
    return MAKE(node, NODE_HAS(node, "- !") ? AST_OPERATION : AST_UNKNOWN, .a = operand,
                .operation = NODE_HAS(node, "-") ? OP_NEGATE : OP_NOT);
}

// $"a{b}" is "a" + b.
static struct ast *lower_interpolation(struct lowering *lowering, TSNode node) {
    struct ast *whole = MAKE(node, AST_TEXT, .name = "");
    EACH_CHILD (part, node) {
        if (node_is(part, "string_content"))
            whole = join(lowering, node, OP_ADD, whole,
                         MAKE(part, AST_TEXT, .name = lowering_text(lowering, part)));
        else if (node_is(part, "interpolation"))
            whole = join(lowering, node, OP_ADD, whole, lower(lowering, node_child(part, 1)));
    }
    return whole;
}

static struct ast *lower_expression(struct lowering *lowering, TSNode node) {
    TSNode first = node_child(node, 0);
    if (node_is(node, "qualified_name"))
        return MAKE(node, AST_MEMBER, .a = lower(lowering, first), .name = name_of(lowering, node));
    if (node_is(node, "identifier generic_name predefined_type"))
        return MAKE(node, AST_NAME, .name = name_of(lowering, node));
    if (node_is(node, "this base"))
        return MAKE(node, AST_NAME, .name = node_is(node, "this") ? "self" : "super");
    if (node_is(node, "integer_literal real_literal"))
        return lower_number(lowering, node);
    if (node_is(node, "boolean_literal"))
        return MAKE(node, AST_NUMBER, .number = NODE_HAS(node, "true"), .flags = IS_TRUTH);
    if (node_is(node, "null_literal"))
        return MAKE(node, AST_NULL);
    if (node_is(node, "string_literal typeof_expression"))
        return MAKE(node, AST_TEXT, .name = ts_node_is_null(first) ? "" : name_of(lowering, first));
    if (node_is(node, "interpolated_string_expression"))
        return lower_interpolation(lowering, node);
    if (node_is(node, "member_access_expression"))
        return MAKE(node, AST_MEMBER, .a = lower_field(lowering, node, "expression"),
                    .name = field_name(lowering, node, "name"));
    if (node_is(node, "conditional_access_expression") &&
        NODE_HAS(node, "member_binding_expression"))
        return MAKE(node, AST_MEMBER, .a = lower(lowering, first),
                    .name = field_name(lowering, last_child(node), "name"));
    if (node_is(node, "element_access_expression"))
        return MAKE(node, AST_INDEX, .a = lower(lowering, first),
                    .b = lower_children(lowering, last_child(node)));
    if (node_is(node, "invocation_expression"))
        return lower_call(lowering, node);
    if (node_is(node, "argument"))
        return lower_argument(lowering, node);
    // The grammar reads f(a * b) as the declaration of a pointer, and (a) - b as a cast.
    if (node_is(node, "declaration_expression") && node_is(first, "pointer_type"))
        return MAKE(node, AST_OPERATION, .operation = OP_MULTIPLY,
                    .a = lower(lowering, node_child(first, 0)),
                    .b = lower_field(lowering, node, "name"));
    if (node_is(node, "cast_expression") && !node_is(first, "predefined_type") &&
        NODE_HAS(node_field(node, "value"), "- + *") &&
        node_is(node_field(node, "value"), "prefix_unary_expression"))
        return MAKE(node, AST_UNKNOWN);
    if (node_is(node, "declaration_expression"))
        return MAKE(node, AST_VARIABLE, .name = field_name(lowering, node, "name"),
                    .type = field_name(lowering, node, "type"));
    if (node_is(node, "object_creation_expression implicit_object_creation_expression"))
        return MAKE(node, AST_NEW, .type = field_name(lowering, node, "type"),
                    .a = lower_children(lowering, node_find(node, "argument_list")),
                    .b = lower_children(lowering, node_find(node, "initializer_expression")));
    if (node_is(node, "array_creation_expression implicit_array_creation_expression") &&
        NODE_HAS(node, "initializer_expression"))
        return lower(lowering, last_child(node));
    if (node_is(node, "array_creation_expression"))
        return MAKE(node, AST_ARRAY, .type = field_name(lowering, first, "type"),
                    .a = lower_children(lowering, node_field(first, "rank")));
    if (node_is(node, "initializer_expression"))
        return MAKE(node, AST_LIST, .a = lower_children(lowering, node));
    if (node_is(node, "binary_expression") && NODE_HAS(node, "??"))
        return MAKE(
            node, AST_OPERATION, .operation = OP_SELECT,
            .a = make_operation(lowering, node, "!=", lower(lowering, first), MAKE(node, AST_NULL)),
            .b = lower(lowering, first), .c = lower_field(lowering, node, "right"));
    if (node_is(node, "binary_expression"))
        return make_operation(lowering, node, lowering_text(lowering, node_field(node, "operator")),
                              lower_field(lowering, node, "left"),
                              lower_field(lowering, node, "right"));
    if (node_is(node, "assignment_expression"))
        return lower_assignment(lowering, node,
                                lowering_text(lowering, node_field(node, "operator")));
    if (node_is(node, "prefix_unary_expression postfix_unary_expression"))
        return lower_unary(lowering, node);
    if (node_is(node, "conditional_expression"))
        return MAKE(node, AST_OPERATION, .operation = OP_SELECT, .a = lower(lowering, first),
                    .b = lower_field(lowering, node, "consequence"),
                    .c = lower_field(lowering, node, "alternative"));
    if (node_is(node, "parenthesized_expression"))
        return MAKE(node, AST_OPERATION, .a = lower(lowering, first), .flags = IS_PARENTHESISED);
    if (node_is(node, "cast_expression"))
        return MAKE(node, AST_CAST, .a = lower_field(lowering, node, "value"),
                    .type = name_of(lowering, first));
    if (node_is(node, "as_expression"))
        return MAKE(node, AST_CAST, .a = lower(lowering, first),
                    .type = field_name(lowering, node, "right"));
    if (node_is(node, "is_expression"))
        return MAKE(node, AST_OPERATION, .operation = OP_EQUAL, .a = lower(lowering, first),
                    .b = lower_field(lowering, node, "right"), .flags = IS_PATTERN);
    if (node_is(node, "is_pattern_expression"))
        return lower_pattern(lowering, node_field(node, "pattern"), first);
    if (node_is(node, "switch_expression"))
        return lower_switch_expression(lowering, node);
    if (node_is(node, "await_expression"))
        return MAKE(node, AST_WAIT, .a = MAKE(first, AST_UNKNOWN, .a = lower(lowering, first)));
    return lower_unknown(lowering, node);
}

static struct ast *lower_statement(struct lowering *lowering, TSNode node) {
    TSNode first = node_child(node, 0);
    if (node_is(node, "block"))
        return MAKE(node, AST_BLOCK, .a = lower_children(lowering, node));
    if (node_is(node, "expression_statement")) {
        struct ast *expression = lower(lowering, first);
        return expression ? MAKE(node, AST_STATEMENT, .a = expression) : NULL;
    }
    if (node_is(node, "if_statement"))
        return MAKE(node, AST_IF, .a = lower(lowering, first),
                    .b = lower_field(lowering, node, "consequence"),
                    .c = lower_field(lowering, node, "alternative"));
    if (node_is(node, "switch_statement"))
        return lower_switch(lowering, node);
    if (node_is(node, "while_statement for_statement")) {
        struct ast *loop = MAKE(node, AST_LOOP, .a = lower_field(lowering, node, "condition"),
                                .b = lower_field(lowering, node, "body"),
                                .c = lower_field(lowering, node, "update"));
        if (!loop->a)
            loop->a = MAKE(node, AST_NUMBER, .number = 1);
        return NODE_HAS(node, ",")
                   ? lower_unknown(lowering, node)
                   : MAKE(node, AST_BLOCK,
                          .a = ast_append(lower_field(lowering, node, "initializer"), loop));
    }
    if (node_is(node, "foreach_statement"))
        return MAKE(node, AST_EACH, .name = field_name(lowering, node, "left"),
                    .a = lower_field(lowering, node, "right"),
                    .b = lower_field(lowering, node, "body"));
    if (node_is(node, "yield_statement") && NODE_HAS(node, "return"))
        return MAKE(node, AST_WAIT, .a = lower(lowering, first));
    if (node_is(node, "return_statement yield_statement"))
        return MAKE(node, AST_RETURN, .a = lower(lowering, first));
    if (node_is(node, "break_statement continue_statement"))
        return MAKE(node, node_is(node, "break_statement") ? AST_BREAK : AST_CONTINUE);
    if (node_is(node, "goto_statement throw_statement"))
        return MAKE(node, AST_UNKNOWN, .flags = IS_LEAP);
    if (node_is(node, "try_statement") && !NODE_HAS(node, "finally_clause"))
        return lower(lowering, first);
    return lower_expression(lowering, node);
}

struct ast *csharp_lower(struct lowering *lowering, TSNode node) {
    if (node_is(node, "using_directive empty_statement file_scoped_namespace_declaration "
                      "interface_declaration delegate_declaration"))
        return NULL;
    if (node_is(node, "compilation_unit"))
        return MAKE(node, AST_CLASS, .a = lower_children(lowering, node));
    if (node_is(node, "namespace_declaration"))
        return lower_children(lowering, node_field(node, "body"));
    if (node_is(node, "class_declaration struct_declaration"))
        return MAKE(node, AST_CLASS, .name = field_name(lowering, node, "name"),
                    .type = name_of(lowering, node_child(node_find(node, "base_list"), 0)),
                    .label = lowering_text(lowering, node_find(node, "base_list")),
                    .a = lower_children(lowering, node_field(node, "body")),
                    .flags = node_is(node, "struct_declaration") ? IS_STRUCT : 0);
    if (node_is(node, "enum_declaration"))
        return MAKE(node, AST_CLASS, .name = field_name(lowering, node, "name"),
                    .a = lower_enumerators(lowering, node_field(node, "body"), "name", "value"),
                    .flags = IS_ENUM);
    if (node_is(node, "method_declaration constructor_declaration local_function_statement "
                      "lambda_expression anonymous_method_expression"))
        return lower_function(lowering, node);
    if (node_is(node, "property_declaration"))
        return lower_property(lowering, node);
    if (node_is(node, "field_declaration event_field_declaration local_declaration_statement "
                      "variable_declaration"))
        return lower_variables(lowering, node);
    return lower_statement(lowering, node);
}
