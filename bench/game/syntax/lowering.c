#include "bench/game/syntax/lowering.h"

#define MAX_SYNTAX_DEPTH 400
#define MAX_CHILDREN 5000

const TSLanguage *tree_sitter_gdscript(void), *tree_sitter_c_sharp(void);

// `types` has a space between each two.
bool node_is(TSNode node, const char *types) {
    const char *type = ts_node_is_null(node) ? "" : ts_node_type(node);
    for (const char *at = types; *type && (at = strstr(at, type)); at++)
        if ((at == types || at[-1] == ' ') && (!at[strlen(type)] || at[strlen(type)] == ' '))
            return true;
    return false;
}

TSNode node_field(TSNode node, const char *field) {
    return ts_node_is_null(node)
               ? node
               : ts_node_child_by_field_name(node, field, (uint32_t)strlen(field));
}

// The C# grammar gives `this` no name, though it is an expression like any other.
static TSNode past_tokens(TSNode node) {
    while (!ts_node_is_null(node) &&
           (ts_node_is_named(node) ? node_is(node, "comment line_continuation")
                                   : !node_is(node, "this")))
        node = ts_node_next_sibling(node);
    return node;
}

TSNode node_next(TSNode node) {
    return ts_node_is_null(node) ? node : past_tokens(ts_node_next_sibling(node));
}

TSNode node_child(TSNode node, unsigned index) {
    if (!ts_node_is_null(node))
        node = past_tokens(ts_node_child(node, 0));
    while (index-- > 0)
        node = node_next(node);
    return node;
}

TSNode node_find(TSNode node, const char *types) {
    for (uint32_t i = 0; !ts_node_is_null(node) && i < ts_node_child_count(node); i++)
        if (node_is(ts_node_child(node, i), types))
            return ts_node_child(node, i);
    return (TSNode){0};
}

static struct site site_of(const struct lowering *lowering, TSNode node) {
    return (struct site){lowering->file, {ts_node_start_byte(node), ts_node_end_byte(node)}};
}

struct ast *lowering_make(struct lowering *lowering, TSNode node, struct ast ast) {
    ast.site = site_of(lowering, node);
    return memcpy(project_allocate(lowering->project, sizeof ast), &ast, sizeof ast);
}

const char *lowering_text(struct lowering *lowering, TSNode node) {
    if (ts_node_is_null(node))
        return NULL;
    size_t length = ts_node_end_byte(node) - ts_node_start_byte(node);
    return memcpy(project_allocate(lowering->project, length + 1),
                  lowering->file->text + ts_node_start_byte(node), length);
}

struct ast *ast_append(struct ast *list, struct ast *addition) {
    struct ast **end = &list;
    while (*end)
        end = &(*end)->next;
    *end = addition;
    return list;
}

struct ast *lower(struct lowering *lowering, TSNode node) {
    if (ts_node_is_null(node))
        return NULL;
    if (lowering->depth >= MAX_SYNTAX_DEPTH)
        project_fail(lowering->project, site_of(lowering, node),
                     "this is over the limit of %d levels of nesting", MAX_SYNTAX_DEPTH);
    // Such a list is a table of data, and tree-sitter walks one slowly.
    if (lowering->project->failed || ts_node_named_child_count(node) > MAX_CHILDREN)
        return MAKE(node, AST_UNKNOWN);
    lowering->depth++;
    unsigned waits = lowering->waits;
    struct ast *ast = lowering->lower(lowering, node);
    lowering->waits += node_is(node, "await_expression yield_statement");
    if (ast && ast->kind == AST_FUNCTION && lowering->waits > waits)
        ast->flags |= IS_WAITER;
    lowering->depth--;
    return ast;
}

struct ast *lower_field(struct lowering *lowering, TSNode node, const char *field) {
    return lower(lowering, node_field(node, field));
}

struct ast *lower_children(struct lowering *lowering, TSNode node) {
    struct ast *list = NULL, **end = &list;
    if (!ts_node_is_null(node) && ts_node_named_child_count(node) > MAX_CHILDREN)
        return MAKE(node, AST_UNKNOWN);
    EACH_CHILD (child, node) {
        for (*end = lower(lowering, child); *end;)
            end = &(*end)->next;
    }
    return list;
}

struct ast *lower_unknown(struct lowering *lowering, TSNode node) {
    return MAKE(node, AST_UNKNOWN, .a = lower_children(lowering, node));
}

struct ast *make_complement(struct lowering *lowering, TSNode node, struct ast *bits) {
    return make_operation(lowering, node, "-",
                          MAKE(node, AST_NUMBER, .number = -1, .flags = IS_INTEGER), bits);
}

struct ast *lower_number(struct lowering *lowering, TSNode node) {
    char digits[64] = "";
    size_t length = 0;
    for (const char *at = lowering_text(lowering, node); *at && length + 1 < sizeof digits; at++)
        if (*at != '_')
            digits[length++] = *at;
    double number =
        starts_with(digits, "0b") ? (double)strtoull(digits + 2, NULL, 2) : strtod(digits, NULL);
    return MAKE(node, AST_NUMBER, .number = number,
                .flags = node_is(node, "integer integer_literal") ? IS_INTEGER : 0);
}

// WRITTEN_OPERATIONS if there is none.
static enum operation operation_of(const char *sign, size_t length) {
    static const struct {
        const char *signs;
        enum operation operation;
    } rows[] = {{" + ", OP_ADD},        {" - ", OP_SUBTRACT},
                {" * ", OP_MULTIPLY},   {" / ", OP_DIVIDE},
                {" % ", OP_REMAINDER},  {" ** ", OP_POW},
                {" < ", OP_LESS},       {" <= ", OP_LESS_OR_EQUAL},
                {" > ", OP_GREATER},    {" >= ", OP_GREATER_OR_EQUAL},
                {" == ", OP_EQUAL},     {" != ", OP_UNEQUAL},
                {" && and & ", OP_AND}, {" || or | ", OP_OR}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_is_listed(rows[i].signs, sign, length))
            return rows[i].operation;
    return WRITTEN_OPERATIONS;
}

struct ast *make_operation(struct lowering *lowering, TSNode node, const char *sign,
                           struct ast *left, struct ast *right) {
    if (same(sign, "<<")) {
        struct ast *power =
            make_operation(lowering, node, "**", MAKE(node, AST_NUMBER, .number = 2), right);
        return MAKE(node, AST_CAST, .type = "int",
                    .a = make_operation(lowering, node, "*", left, power));
    }
    enum operation operation = sign ? operation_of(sign, strlen(sign)) : WRITTEN_OPERATIONS;
    return MAKE(node, operation == WRITTEN_OPERATIONS ? AST_UNKNOWN : AST_OPERATION,
                .operation = operation, .name = sign, .a = left, .b = right);
}

struct ast *lower_assignment(struct lowering *lowering, TSNode node, const char *sign) {
    struct ast *assignment = MAKE(node, AST_ASSIGN, .a = lower_field(lowering, node, "left"),
                                  .b = lower_field(lowering, node, "right"));
    if (sign && strlen(sign) > 1)
        assignment->operation = operation_of(sign, strlen(sign) - 1);
    if (assignment->operation == WRITTEN_OPERATIONS)
        return MAKE(node, AST_ASSIGN, .a = assignment->a,
                    .b = MAKE(node, AST_UNKNOWN, .a = assignment->b));
    return assignment;
}

struct ast *lower_enumerators(struct lowering *lowering, TSNode list, const char *name_field,
                              const char *value_field) {
    struct ast *members = NULL;
    const char *previous = NULL;
    EACH_CHILD (member, list) {
        struct ast *value = lower_field(lowering, member, value_field);
        struct ast *step =
            MAKE(member, AST_NUMBER, .number = previous != NULL, .flags = IS_INTEGER);
        if (!value)
            value = previous ? MAKE(member, AST_OPERATION, .operation = OP_ADD,
                                    .a = MAKE(member, AST_NAME, .name = previous), .b = step)
                             : step;
        previous = lowering_text(lowering, node_field(member, name_field));
        members = ast_append(members, MAKE(member, AST_VARIABLE, .name = previous, .a = value,
                                           .flags = IS_STATIC | IS_ENUM));
    }
    return members;
}

static TSNode first_error(TSNode node) {
    uint32_t i = 0;
    while (i < ts_node_child_count(node)) {
        if (ts_node_has_error(ts_node_child(node, i++))) {
            node = ts_node_child(node, i - 1);
            i = 0;
        }
    }
    return node;
}

// The grammar takes a line whose indentation fits no block as a member of the class, which would
// drop it from its function without a word.
static TSNode first_stray_line(TSNode root, const char *text) {
    EACH_CHILD (member, root) {
        size_t column = ts_node_start_point(member).column;
        if (column > 0 && strspn(text + ts_node_start_byte(member) - column, " \t") == column)
            return member;
    }
    return (TSNode){0};
}

struct ast *ast_of(struct project *project, struct file *file) {
    if (file->script)
        return file->script;
    bool is_csharp = file_is(file, ".cs");
    char *text = text_create("%s\n", project_skim(project, file));
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' && at[2] ? '\r' : '\n';
    (is_csharp ? csharp_prepare : gdscript_prepare)(text);
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, is_csharp ? tree_sitter_c_sharp() : tree_sitter_gdscript());
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)strlen(file->text));
    TSNode root = ts_tree_root_node(tree);
    struct lowering *lowering =
        &(struct lowering){project, file, .lower = is_csharp ? csharp_lower : gdscript_lower};
    TSNode mistake = {0};
    if (ts_node_has_error(root))
        mistake = first_error(root);
    else if (file->fault)
        mistake = root;
    else if (!is_csharp)
        mistake = first_stray_line(root, text);
    file->script = ts_node_is_null(mistake)
                       ? lower(lowering, root)
                       : MAKE(root, AST_CLASS, .flags = IS_BROKEN, .c = MAKE(mistake, AST_UNKNOWN));
    ts_tree_delete(tree);
    ts_parser_delete(parser);
    free(text);
    return file->script;
}
