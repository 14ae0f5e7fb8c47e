#include "bench/study/diagnose/terms.h"

#include "bench/base/text.h"
#include "bench/study/diagnose/find.h"

#include <string.h>

#define MAX_FACTORS 64

static const char *real_number(struct writer *writer, double value) {
    struct numeral number = text_exact(value);
    return TEXT(writer, strpbrk(number.text, ".e") ? "%s" : "%s.0", number.text);
}

struct writer terms_writer(const struct replay *replay) {
    struct writer writer = {.splices.rule = replay->rule, .replay = replay};
    writer.rate = TEXT(&writer, "%s", text_exact(replay->step_rate).text);
    writer.real_rate = real_number(&writer, replay->step_rate);
    return writer;
}

struct product {
    struct writer *writer;
    struct rewrite rewrite;
    struct signed_text result;
    unsigned factors;
    bool lost_step, lost_rate;
};

static bool holds_target(const struct product *product, uint32_t node) {
    const struct replay *replay = product->writer->replay;
    uint32_t value = replay_temporary(replay, node);
    if (product->rewrite.symbol)
        return replay_reads(replay, node, product->rewrite.symbol);
    return product->rewrite.node &&
           rule_holds(replay->rule, value ? value : node, product->rewrite.node);
}

static void add_factor(struct product *product, const char *text, bool divides) {
    const char *so_far = product->result.text;
    product->result.text = TEXT(product->writer, "%s%s%s",
                                so_far    ? so_far
                                : divides ? "1.0"
                                          : "",
                                divides  ? "/"
                                : so_far ? "*"
                                         : "",
                                text);
}

static void multiply(struct product *product, uint32_t index, bool divides) {
    const struct replay *replay = product->writer->replay;
    const struct rewrite *rewrite = &product->rewrite;
    const struct node *node = rule_node(replay->rule, index);
    uint32_t value = replay_temporary(replay, index);
    bool wants_step = rewrite->design_steps && !product->lost_step && !divides,
         is_inside = holds_target(product, index);
    if (product->factors++ > MAX_FACTORS) {
        product->result.sign = 0;
    } else if (index == rewrite->node || (rewrite->symbol && node_is_name(node, rewrite->symbol))) {
        product->result.sign *= !divides;
        if (rewrite->replacement)
            add_factor(product, rewrite->replacement, false);
    } else if (node_does(node, OP_NEGATE) || node_does(node, OP_COPY)) {
        product->result.sign *= node->operation == OP_NEGATE ? -1 : 1;
        multiply(product, node->operands[0], divides);
    } else if (node_does(node, OP_MULTIPLY) || node_does(node, OP_DIVIDE)) {
        multiply(product, node->operands[0], divides);
        multiply(product, node->operands[1], divides != (node->operation == OP_DIVIDE));
    } else if (wants_step && find_is_step(replay, index)) {
        product->lost_step = true;
    } else if (value && (is_inside || rewrite->is_for_launch ||
                         (wants_step && replay->nodes[index].has_dt))) {
        multiply(product, value, divides);
    } else if (is_inside) {
        bool is_sum = node_does(node, OP_ADD) || node_does(node, OP_SUBTRACT),
             is_right = is_sum && holds_target(product, node->operands[1]);
        product->result.sign *= !is_sum || (is_right && holds_target(product, node->operands[0]))
                                    ? 0
                                : is_right && node->operation == OP_SUBTRACT ? -1
                                                                             : 1;
        if (is_sum)
            multiply(product, node->operands[is_right], divides);
    } else if (product->lost_step && !product->lost_rate && !divides && node->kind == NODE_NUMBER &&
               node->number == replay->step_rate) {
        product->lost_rate = true; // dt*R is 1
    } else {
        add_factor(product, SOURCE(product->writer, index, TIGHTLY), divides);
    }
}

struct signed_text terms_rewrite(struct writer *writer, uint32_t term, struct rewrite rewrite) {
    struct product product = {.writer = writer, .rewrite = rewrite, .result.sign = 1};
    multiply(&product, term, false);
    if (rewrite.design_steps && !product.lost_step)
        add_factor(&product, TEXT(writer, "(dt*%s)", writer->rate), true);
    double divisor = rewrite.design_steps *
                     (product.lost_step && !product.lost_rate ? writer->replay->step_rate : 1);
    if (rewrite.design_steps && divisor != 1)
        add_factor(&product, real_number(writer, divisor), true);
    if (!product.result.text)
        product.result.text = "1";
    return product.result;
}

void terms_fix_step(struct writer *writer, uint32_t name, bool is_dropped) {
    const struct rule *rule = writer->replay->rule;
    const struct node *step = rule_node(rule, name), *above = rule_node(rule, step->parent);
    bool is_factor = node_does(above, OP_MULTIPLY) && !step->in_parentheses;
    const struct node *left = rule_node(rule, above->operands[0]);
    if (is_factor && left != step && !(left->kind == NODE_NAME && left->in_parentheses))
        splice_replace(&writer->splices, (struct span){left->span.end, step->span.end},
                       is_dropped ? "" : TEXT(writer, "/%s", writer->real_rate));
    else
        splice_replace(&writer->splices, step->span,
                       is_dropped
                           ? "1"
                           : TEXT(writer, is_factor || step->in_parentheses ? "1.0/%s" : "(1.0/%s)",
                                  writer->rate));
}

uint32_t terms_step_in(const struct replay *replay, uint32_t term) {
    const struct node *node = rule_node(replay->rule, term);
    if (find_is_step(replay, term))
        return term;
    uint32_t right = node_does(node, OP_MULTIPLY) ? terms_step_in(replay, node->operands[1]) : 0;
    bool goes_on =
        node_does(node, OP_MULTIPLY) || node_does(node, OP_DIVIDE) || node_does(node, OP_NEGATE);
    return right || !goes_on ? right : terms_step_in(replay, node->operands[0]);
}
