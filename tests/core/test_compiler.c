// The rule compiler and its kernels, against an evaluator that walks the tree.
#include "bench/base/text.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/series.h"
#include "tests/support/check.h"

#include <math.h>
#include <stdlib.h>

#define FRAMES 12

static int one_of(int count) {
    return (int)random_between(0, count) % count;
}

static char *random_expression(int depth) {
    static const char *const leaves[] = {"p", "r",     "s", "w",   "dt",
                                         "t", "frame", "2", "0.5", "held"};
    static const char *const forms[][4] = {{"(", " + ", ")"},
                                           {"(", " - ", ")"},
                                           {"(", " * ", ")/9"},
                                           {"(", " < ", ")"},
                                           {"(", " >= ", ")"},
                                           {"(", " && ", ")"},
                                           {"(", " || !", ")"},
                                           {"min(", ", ", ")"},
                                           {"max(", ", -", ")"},
                                           {"(", " ? ", " : ", ")"},
                                           {"lerp(", ", ", ", sign(", "))"},
                                           {"move_toward(", ", ", ", abs(", "))"},
                                           {"clamp(", ", ", ", floor(", "))"}};
    if (depth == 0 || one_of(4) == 0)
        return text_create("%s", leaves[one_of(COUNT_OF(leaves))]);
    const char *const *form = forms[one_of(COUNT_OF(forms))];
    char *text = text_create("%s", form[0]);
    for (int i = 1; i < 4 && form[i]; i++) {
        text_append_owned(&text, random_expression(depth - 1));
        text_append(&text, "%s", form[i]);
    }
    return text;
}

static void add_random_statement(char **text, int depth) {
    int kind = depth ? one_of(5) : 0;
    if (kind < 2) {
        text_append(text, "%c %c= ", "prsw"[one_of(4)], " +-"[one_of(3)]);
        text_append_owned(text, random_expression(2));
        text_append(text, "\n");
        return;
    }
    text_append(text, kind == 2 ? "repeat (min(3, " : "if ((");
    text_append_owned(text, random_expression(2));
    for (int branch = 0; branch <= (kind == 4); branch++) {
        text_append(text, branch ? "else {\n" : ")) {\n");
        for (int i = one_of(2); i < 2; i++)
            add_random_statement(text, depth - 1);
        text_append(text, "}\n");
    }
}

static double evaluate(const struct rule *rule, uint32_t index, const double *values) {
    const struct node *node = rule_node(rule, index);
    if (node->kind != NODE_OPERATION)
        return node->kind == NODE_NAME ? values[node->symbol] : node->number;
    double a = evaluate(rule, node->operands[0], values),
           b = evaluate(rule, node->operands[1], values),
           c = evaluate(rule, node->operands[2], values);
    const double results[] = {[OP_NEGATE] = -a,
                              [OP_NOT] = a == 0,
                              [OP_ADD] = a + b,
                              [OP_SUBTRACT] = a - b,
                              [OP_MULTIPLY] = a * b,
                              [OP_DIVIDE] = a / b,
                              [OP_LESS] = a < b,
                              [OP_GREATER_OR_EQUAL] = a >= b,
                              [OP_AND] = a != 0 && b != 0,
                              [OP_OR] = a != 0 || b != 0,
                              [OP_SELECT] = a != 0 ? b : c,
                              [OP_ABS] = fabs(a),
                              [OP_MIN] = fmin(a, b),
                              [OP_MAX] = fmax(a, b),
                              [OP_CLAMP] = fmin(fmax(a, b), c),
                              [OP_LERP] = a + (b - a) * c,
                              [OP_MOVE_TOWARD] = fabs(b - a) <= c ? b : a + copysign(c, b - a),
                              [OP_SIGN] = (a > 0) - (a < 0),
                              [OP_FLOOR] = floor(a)};
    return results[node->operation];
}

static void execute(const struct rule *rule, uint32_t first, double *values) {
    for (uint32_t at = first; at; at = rule_node(rule, at)->next) {
        const struct node *node = rule_node(rule, at);
        if (node->kind == NODE_BLOCK) {
            execute(rule, node->operands[0], values);
        } else if (node->kind == NODE_IF) {
            execute(rule, node->operands[evaluate(rule, node->operands[0], values) != 0 ? 1 : 2],
                    values);
        } else if (node->kind == NODE_REPEAT) {
            for (int left = (int)fmax(0, evaluate(rule, node->operands[0], values)); left > 0;
                 left--)
                execute(rule, node->operands[1], values);
        } else {
            double value = evaluate(rule, node->operands[1], values),
                   *target = &values[rule_target(rule, at)];
            *target = node->operation == OP_COPY  ? value
                      : node->operation == OP_ADD ? *target + value
                                                  : *target - value;
        }
    }
}

static double evaluated_end(const struct rule *rule, double hz, double hold) {
    double values[MAX_SYMBOLS] = {[REGISTER_DT] = 1 / hz};
    execute(rule, rule->parts[PART_LAUNCH].first, values);
    for (int frame = 0; frame <= FRAMES; frame++) {
        values[REGISTER_FRAME] = frame;
        values[REGISTER_T] = frame * (1 / hz);
        values[REGISTER_HELD] = values[REGISTER_T] < hold - 1e-9;
        execute(rule, rule->parts[PART_FRAME].first, values);
    }
    return values[rule_find_symbol(rule, "x")];
}

// The rates share the lanes, and take different branches in them.
TEST(random_rules_give_what_their_trees_do) {
    struct values hz = {0};
    values_add_log_range(&hz, 1, 9, 11);
    struct settings settings = settings_default();
    settings.hold = 2;
    for (int i = 0; i < 400; i++) {
        char *text = text_create("launch { p = 1; r = -2; s = 0; w = 3 }\n");
        for (int statement = 0; statement < 4; statement++)
            add_random_statement(&text, 3);
        text_append(&text, "x = p + 3*r + 7*s + 17*w\ny = frame < %d ? 1 : -1", FRAMES);
        struct error error;
        struct rule *rule = rule_parse("", text, &error);
        assert_non_null(rule);
        struct integrator integrator = kernels_describe_rule("", rule);
        struct series series = series_plain(&settings, &integrator);
        series.lanes = i % 2 ? LANES_SCALAR : LANES_FASTEST;
        struct run *runs = series_run_at(&series, &hz);
        for (size_t rate = 0; rate < hz.count; rate++) {
            double expected = evaluated_end(rule, hz.items[rate], settings.hold);
            if (isfinite(expected))
                assert_near(runs[rate].flight.last_x, expected, 0);
        }
        free(runs);
        free(text);
        rule_free(rule);
    }
    values_free(&hz);
}

RUN_TESTS(CASE(random_rules_give_what_their_trees_do))
