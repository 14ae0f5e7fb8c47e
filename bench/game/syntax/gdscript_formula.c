// GDScript's operators. The grammar groups them wrongly: it reads `1 + a.b.c` as `(1 + a.b).c`,
// and `not a > b` as `(not a) > b`. So they are put in a row, and grouped again as Godot does.
#include "bench/game/syntax/lowering.h"

enum { MAX_LINKS = 200 };

// An operand, or else the node of an operator.
struct link {
    struct ast *operand;
    TSNode node;
};

struct row {
    struct lowering *lowering;
    struct link links[MAX_LINKS];
    int count, operators, next;
};

// From the loosest to the tightest.
static int binding_of(TSNode node) {
    static const char *const binary[] = {
        "as",  "|| or", "&& and", "",   "in", "== != < <= > >=", "|", "^", "&", "<< >>",
        "+ -", "* / %", "",       "**", "is"};
    static const char *const prefix[COUNT_OF(binary) + 1] = {
        [3] = "! not", [12] = "+ - ~", [COUNT_OF(binary)] = "await"};
    bool is_binary = node_is(node, "binary_operator");
    for (size_t i = 0; i < COUNT_OF(binary) + !is_binary; i++) {
        const char *signs = is_binary ? binary[i] : prefix[i];
        if (signs && NODE_HAS(node, signs))
            return (int)i;
    }
    return 0;
}

static struct ast *from_start_of(const struct ast *first, struct ast *ast) {
    ast->site.span.start = first->site.span.start;
    return ast;
}

// The grammar keeps a.b.c(d) flat.
static struct ast *with_suffixes(struct lowering *lowering, struct ast *whole, TSNode node) {
    if (node_is(node, "call subscript"))
        return from_start_of(whole,
                             MAKE(node, node_is(node, "call") ? AST_CALL : AST_INDEX, .a = whole,
                                  .b = lower_children(lowering, node_field(node, "arguments"))));
    for (TSNode part = node_child(node, 1); !ts_node_is_null(part); part = node_next(part)) {
        TSNode name = node_is(part, "identifier") ? part : node_child(part, 0);
        whole = from_start_of(
            whole, MAKE(name, AST_MEMBER, .a = whole, .name = lowering_text(lowering, name)));
        if (!node_is(part, "identifier"))
            whole = from_start_of(
                whole,
                MAKE(part, node_is(part, "attribute_call") ? AST_CALL : AST_INDEX, .a = whole,
                     .b = lower_children(lowering, node_field(part, "arguments"))));
    }
    return whole;
}

// False if the formula is too long to follow.
static bool line_up(struct row *row, TSNode node) {
    struct lowering *lowering = row->lowering;
    if (!node_is(node, GDSCRIPT_FORMULAS)) {
        struct ast *operand = lower(lowering, node);
        row->links[row->count++].operand = operand;
        return operand != NULL;
    }
    if (++row->operators >= MAX_LINKS / 2)
        return false;
    if (node_is(node, "attribute call subscript")) {
        if (!line_up(row, node_child(node, 0)))
            return false;
        struct link *last = &row->links[row->count - 1];
        last->operand = with_suffixes(lowering, last->operand, node);
        return true;
    }
    bool is_binary = node_is(node, "binary_operator");
    if (is_binary && !line_up(row, node_field(node, "left")))
        return false;
    row->links[row->count++].node = node;
    return line_up(row, is_binary ? node_field(node, "right") : node_child(node, 0));
}

static struct ast *make_prefix(struct lowering *lowering, TSNode node, struct ast *operand) {
    struct ast *ast = MAKE(node, AST_OPERATION, .a = operand, .operation = OP_COPY);
    if (NODE_HAS(node, "await"))
        ast->kind = AST_WAIT;
    else if (NODE_HAS(node, "~"))
        ast = make_complement(lowering, node, operand);
    else if (NODE_HAS(node, "-"))
        ast->operation = OP_NEGATE;
    else if (NODE_HAS(node, "! not"))
        ast->operation = OP_NOT;
    ast->site.span.end = operand->site.span.end;
    return ast;
}

static struct ast *make_binary(struct lowering *lowering, TSNode node, struct ast *left,
                               struct ast *right) {
    struct ast *ast = make_operation(lowering, node,
                                     lowering_text(lowering, node_field(node, "op")), left, right);
    ast->site.span = (struct span){left->site.span.start, right->site.span.end};
    if (NODE_HAS(node, "is as")) {
        ast->kind = NODE_HAS(node, "is") ? AST_IS : AST_CAST;
        ast->type = right->name;
    } else if (NODE_HAS(node, "in")) {
        ast->kind = AST_IN;
    }
    if (!NODE_HAS(node, "not"))
        return ast;
    struct ast *denial = MAKE(node, AST_OPERATION, .operation = OP_NOT, .a = ast);
    denial->site = ast->site;
    return denial;
}

// Precedence climbing. Every operator of two operands groups to the left.
static struct ast *group(struct row *row, int loosest) {
    struct link first = row->links[row->next++];
    struct ast *left =
        first.operand ? first.operand
                      : make_prefix(row->lowering, first.node, group(row, binding_of(first.node)));
    while (row->next < row->count && binding_of(row->links[row->next].node) >= loosest) {
        TSNode node = row->links[row->next++].node;
        left = make_binary(row->lowering, node, left, group(row, binding_of(node) + 1));
    }
    return left;
}

struct ast *gdscript_lower_formula(struct lowering *lowering, TSNode node) {
    struct row row = {.lowering = lowering};
    return line_up(&row, node) ? group(&row, 0) : MAKE(node, AST_UNKNOWN);
}
