#include "bench/advice/rewrite/print.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *form_of(const struct printer *printer, enum operation operation) {
    const char *own = printer->dialect->operations[operation].form;
    return own ? own : rule_operations[operation].form;
}

static bool is_call(const char *form) {
    return isalpha((unsigned char)form[0]) && form[strlen(form) - 1] == ')';
}

enum binding print_binding_of(const struct printer *printer, uint32_t index) {
    const struct node *node = rule_node(printer->rule, index);
    if (node->kind != NODE_OPERATION)
        return node->kind == NODE_NUMBER && signbit(node->number) ? UNARY : ATOM;
    if (node->operation == OP_COPY)
        return print_binding_of(printer, node->operands[0]);
    return is_call(form_of(printer, node->operation)) ? ATOM
                                                      : rule_operations[node->operation].binding;
}

// A right operand must bind tighter than its operator, since the order of roundings matters. So
// must both sides of a comparison, and an && beside an ||, where languages or their readers differ.
enum binding print_binding_needed(const struct printer *printer, uint32_t parent, int place) {
    const struct node *node = rule_node(printer->rule, parent);
    if (node->kind != NODE_OPERATION || node->operation == OP_COPY ||
        is_call(form_of(printer, node->operation)))
        return CHOICE;
    enum binding own = rule_operations[node->operation].binding;
    const struct node *operand = rule_node(printer->rule, node->operands[place]);
    bool chains = place == 0 && (own == SUM || own == PRODUCT ||
                                 (own == LOGIC && node_does(operand, node->operation)));
    return chains || (own == CHOICE && place == 2) ? own : own + 1;
}

struct numeral print_number(const struct dialect *dialect, double number) {
    struct numeral numeral = text_exact(number);
    char *exponent = strstr(numeral.text, "e-0");
    if (exponent)
        memmove(exponent + 2, exponent + 3, strlen(exponent + 3) + 1);
    size_t length = strlen(numeral.text);
    if (dialect->has_integers && !strpbrk(numeral.text, ".e"))
        snprintf(numeral.text + length, sizeof numeral.text - length, ".0");
    return numeral;
}

static const char *name_of(const struct printer *printer, uint32_t symbol) {
    return printer->names[symbol] ? printer->names[symbol]
                                  : printer->rule->symbols.items[symbol].name;
}

static bool is_truth(const struct rule *rule, uint32_t index) {
    const struct node *node = rule_node(rule, index);
    return node_compares(node) || node_does(node, OP_NOT) || node_does(node, OP_AND) ||
           node_does(node, OP_OR) || node_is_name(node, REGISTER_HELD) ||
           node_is_name(node, REGISTER_RELEASED) ||
           (node_does(node, OP_COPY) && is_truth(rule, node->operands[0]));
}

static void print_typed(struct printer *printer, uint32_t index, enum binding needed,
                        bool wants_truth);

static void print_operation(struct printer *printer, uint32_t index) {
    const struct node *node = rule_node(printer->rule, index);
    // A rule's 1/60 is a fraction, but its reader may take it to a language where that is 0.
    const struct node *left = rule_node(printer->rule, node->operands[0]);
    if (node->operation == OP_DIVIDE && printer->dialect == &dialects[DIALECT_RULE] &&
        !left->origin && left->kind == NODE_NUMBER &&
        rule_node(printer->rule, node->operands[1])->kind == NODE_NUMBER) {
        fprintf(printer->out, "%s/", print_number(&dialects[DIALECT_C], left->number).text);
        print_expression(printer, node->operands[1], ATOM);
        return;
    }
    for (const char *at = form_of(printer, node->operation); *at; at++) {
        if (*at != '$') {
            fputc(*at, printer->out);
            continue;
        }
        int place = *++at - '1';
        bool wants_truth = is_truth(printer->rule, index) && !node_compares(node);
        if (node->operation == OP_COPY)
            wants_truth = is_truth(printer->rule, index);
        else if (node->operation == OP_SELECT)
            wants_truth = place == 0;
        print_typed(printer, node->operands[place], print_binding_needed(printer, index, place),
                    wants_truth);
    }
}

static void print_bare(struct printer *printer, uint32_t index, enum binding needed) {
    if (printer->print_own && printer->print_own(printer, index, needed))
        return;
    const struct node *node = rule_node(printer->rule, index);
    bool needs_parentheses = print_binding_of(printer, index) < needed;
    fputs(needs_parentheses ? "(" : "", printer->out);
    if (node->kind == NODE_NUMBER)
        fputs(print_number(printer->dialect, node->number).text, printer->out);
    else if (node->kind == NODE_NAME)
        fputs(name_of(printer, node->symbol), printer->out);
    else
        print_operation(printer, index);
    fputs(needs_parentheses ? ")" : "", printer->out);
}

// In a rule a truth is 1 or 0, and any number but 0 is true. Other languages need that written out.
static void print_typed(struct printer *printer, uint32_t index, enum binding needed,
                        bool wants_truth) {
    if (!printer->dialect->has_truth_values || is_truth(printer->rule, index) == wants_truth) {
        print_bare(printer, index, needed);
        return;
    }
    bool needs_parentheses = needed > (wants_truth ? COMPARISON : CHOICE);
    fputs(needs_parentheses ? "(" : "", printer->out);
    for (const char *at = form_of(printer, wants_truth ? OP_UNEQUAL : OP_SELECT); *at; at++) {
        if (*at != '$')
            fputc(*at, printer->out);
        else if (*++at == '1')
            print_bare(printer, index, wants_truth ? SUM : LOGIC);
        else
            fputs(print_number(printer->dialect, !wants_truth && *at == '2').text, printer->out);
    }
    fputs(needs_parentheses ? ")" : "", printer->out);
}

void print_expression(struct printer *printer, uint32_t node, enum binding needed) {
    print_typed(printer, node, needed, false);
}

void print_form(FILE *out, const char *form, const char *first, const char *second) {
    for (; *form; form++) {
        if (*form == '$')
            fputs(*++form == '1' ? first : second, out);
        else
            fputc(*form, out);
    }
}

void print_indent(const struct printer *printer) {
    for (int i = 0; i < printer->depth && !printer->on_one_line; i++)
        fputs(printer->dialect->indent, printer->out);
}

void print_open_block(struct printer *printer) {
    fprintf(printer->out, "%s%c", printer->dialect->opening, printer->on_one_line ? ' ' : '\n');
    printer->depth++;
}

void print_close_block(struct printer *printer) {
    printer->depth--;
    if (printer->dialect->closing) {
        print_indent(printer);
        fputs(printer->dialect->closing, printer->out);
    }
}

static void print_head(struct printer *printer, const char *form, uint32_t statement) {
    const struct node *node = rule_node(printer->rule, statement);
    for (; *form; form++) {
        if (*form != '$')
            fputc(*form, printer->out);
        else if (*++form == '1')
            print_typed(printer, node->operands[0], CHOICE, node->kind == NODE_IF);
        else
            fprintf(printer->out, "pass%d", printer->depth);
    }
}

static void print_comment(const struct printer *printer, uint32_t statement) {
    const char *comment = rule_node(printer->rule, statement)->comment;
    if (comment && !printer->on_one_line)
        fprintf(printer->out, "  %s %s", printer->dialect->comment, comment);
}

// A rule leaves the braces off one assignment, and a patch leaves a body as it was written.
static bool is_bare_body(const struct printer *printer, uint32_t parent) {
    const struct node *node = rule_node(printer->rule, parent),
                      *body = rule_node(printer->rule, node->operands[1]);
    return printer->dialect == &dialects[DIALECT_RULE] && !node->operands[2] &&
           (body->kind == NODE_ASSIGN || (printer->print_own && body->origin));
}

static void print_body(struct printer *printer, uint32_t body) {
    const struct node *node = rule_node(printer->rule, body);
    uint32_t first = node->kind == NODE_BLOCK ? node->operands[0] : body;
    print_open_block(printer);
    print_statements(printer, first);
    if (!first && printer->dialect->empty_block) {
        print_indent(printer);
        fprintf(printer->out, "%s\n", printer->dialect->empty_block);
    }
    print_close_block(printer);
}

static void print_branches(struct printer *printer, uint32_t statement) {
    for (const char *form = printer->dialect->if_form;; form = printer->dialect->else_if) {
        const struct node *node = rule_node(printer->rule, statement);
        print_head(printer, form, statement);
        print_body(printer, node->operands[1]);
        if (!(statement = node->operands[2]))
            return;
        if (printer->dialect->closing)
            fputc(' ', printer->out);
        else
            print_indent(printer);
        if (rule_node(printer->rule, statement)->kind != NODE_IF)
            break;
    }
    fputs("else", printer->out);
    print_body(printer, statement);
}

static void print_assignment(struct printer *printer, uint32_t statement) {
    static const char *const signs[] = {[OP_COPY] = "=",
                                        [OP_ADD] = "+=",
                                        [OP_SUBTRACT] = "-=",
                                        [OP_MULTIPLY] = "*=",
                                        [OP_DIVIDE] = "/="};
    const struct node *node = rule_node(printer->rule, statement);
    const char **declaration = &printer->declarations[rule_target(printer->rule, statement)];
    fputs(*declaration ? *declaration : "", printer->out);
    *declaration = NULL;
    print_bare(printer, node->operands[0], CHOICE);
    fprintf(printer->out, " %s ", signs[node->operation]);
    print_expression(printer, node->operands[1], CHOICE);
    fputs(printer->dialect->statement_end, printer->out);
}

void print_statement(struct printer *printer, uint32_t statement) {
    const struct node *node = rule_node(printer->rule, statement);
    if (printer->print_own && printer->print_own(printer, statement, CHOICE))
        return;
    if (node->kind == NODE_ASSIGN) {
        print_assignment(printer, statement);
    } else if (node->kind == NODE_BLOCK) {
        fputs("{ ", printer->out);
        for (uint32_t at = node->operands[0]; at; at = rule_node(printer->rule, at)->next) {
            print_statement(printer, at);
            fputs(rule_node(printer->rule, at)->next && !*printer->dialect->statement_end ? "; "
                                                                                          : " ",
                  printer->out);
        }
        fputc('}', printer->out);
    } else if (is_bare_body(printer, statement)) {
        print_head(printer,
                   node->kind == NODE_IF ? printer->dialect->if_form
                                         : printer->dialect->repeat_form,
                   statement);
        fputc(' ', printer->out);
        print_statement(printer, node->operands[1]);
    } else if (node->kind == NODE_IF) {
        print_branches(printer, statement);
    } else {
        print_head(printer, printer->dialect->repeat_form, statement);
        print_body(printer, node->operands[1]);
    }
}

void print_statements(struct printer *printer, uint32_t first) {
    for (uint32_t at = first; at; at = rule_node(printer->rule, at)->next) {
        const struct node *node = rule_node(printer->rule, at);
        if (node->kind == NODE_BLOCK) {
            print_statements(printer, node->operands[0]);
            continue;
        }
        print_indent(printer);
        fputs(node->part == PART_CONSTANTS ? "const " : "", printer->out);
        print_statement(printer, at);
        print_comment(printer, node->kind != NODE_ASSIGN && is_bare_body(printer, at)
                                   ? node->operands[1]
                                   : at);
        if (node->kind == NODE_ASSIGN || printer->dialect->closing)
            fputs(printer->on_one_line ? "; " : "\n", printer->out);
    }
}

static void print_launch(struct printer *printer, enum part part) {
    uint32_t first = printer->rule->parts[part].first;
    const struct node *block = rule_node(printer->rule, first),
                      *only = rule_node(printer->rule, block->operands[0]);
    if (!first)
        return;
    print_indent(printer);
    fputs("launch", printer->out);
    if (!block->next && !only->next && only->kind == NODE_ASSIGN) {
        fputc(' ', printer->out);
        print_statement(printer, first);
        print_comment(printer, block->operands[0]);
    } else {
        print_open_block(printer);
        print_statements(printer, first);
        print_close_block(printer);
    }
    fputs(printer->on_one_line ? "; " : "\n", printer->out);
}

char *print_rule(const struct rule *rule, bool on_one_line) {
    char *text;
    size_t length;
    struct printer printer = {open_memstream(&text, &length), rule, &dialects[DIALECT_RULE],
                              .on_one_line = on_one_line};
    const char *line_end = on_one_line ? "; " : "\n";
    if (rule->header.y_down)
        fprintf(printer.out, "y down%s", line_end);
    if (rule->header.precision_bits)
        fprintf(printer.out, "precision f%u%s", rule->header.precision_bits, line_end);
    if (rule->header.wait > 0)
        fprintf(printer.out, "wait %s%s", text_exact(rule->header.wait).text, line_end);
    print_statements(&printer, rule->parts[PART_CONSTANTS].first);
    print_launch(&printer, PART_LAUNCH);
    print_statements(&printer, rule->parts[PART_FRAME].first);
    if (rule_has_tick(rule)) {
        fputs("tick (", printer.out);
        print_expression(&printer, rule->parts[PART_TICK_RATE].first, CHOICE);
        fputc(')', printer.out);
        print_open_block(&printer);
        print_launch(&printer, PART_TICK_LAUNCH);
        print_statements(&printer, rule->parts[PART_TICK].first);
        print_close_block(&printer);
        fputs(line_end, printer.out);
    }
    print_statements(&printer, rule->parts[PART_AFTER_TICK].first);
    fclose(printer.out);
    text[length - (length ? strlen(line_end) : 0)] = '\0';
    return text;
}
