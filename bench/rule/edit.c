// Edits go into the text as it stands, so its comments, names and spacing stay.
#include "bench/rule/edit.h"

#include "bench/base/text.h"
#include "bench/rule/syntax.h"

#include <math.h>
#include <string.h>

struct splice {
    struct span span; // that it replaces; mostly empty
    long order;       // among those at one place: what closes first, inside out; then what opens
    char *text;
};

struct splices {
    struct splice *items;
    size_t count, capacity;
};

// Frees `after`.
static void wrap(struct splices *splices, struct span span, long node, const char *before,
                 char *after) {
    APPEND(splices, (struct splice){{span.start, span.start},
                                    2L * MAX_RULE_BYTES * 2 - node,
                                    text_create("%s", before)});
    APPEND(splices, (struct splice){{span.end, span.end}, node, after});
}

static void replace(struct splices *splices, struct span span, char *text) {
    APPEND(splices, (struct splice){span, 8L * MAX_RULE_BYTES, text});
}

// Whether it has an operator outside parentheses that binds less tightly than `operation` does.
static bool is_looser(const struct node *node, enum operation operation) {
    if (node->kind != NODE_OPERATION || node->is_call || node->in_parentheses)
        return false;
    return node->operation >= OP_LESS ||
           (operation == OP_MULTIPLY &&
            (node->operation == OP_ADD || node->operation == OP_SUBTRACT));
}

// 1.0/60, since 1/60 is 0 in most of the languages that it will be copied into.
static char *launch_term(const struct rule *rule, const struct edit *edit, const char *rate) {
    return text_create("%.7g*%s(dt - 1.0/%s)", fabs(edit->amount),
                       edit_scales_with_gravity(rule) ? "g*" : "", rate);
}

static const char *line_end_of(const struct rule *rule) {
    const char *first = strpbrk(rule->text, "\r\n");
    return !first ? " " : first[0] == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static char *launch_statement(const struct rule *rule, const struct edit *edit, const char *rate) {
    char *statement = text_create("%.*s %c= ", SPAN_TEXT(rule, rule_node(rule, edit->node)->span),
                                  edit->amount < 0 ? '-' : '+');
    text_append_owned(&statement, launch_term(rule, edit, rate));
    return statement;
}

// At the end of the last launch block, or else in a new one before the first statement.
static uint32_t new_launch_place(const struct rule *rule) {
    if (!rule->parts[PART_LAUNCH].last)
        return rule_node(rule, rule->parts[PART_FRAME].first)->span.start;
    const struct node *block = rule_node(rule, rule->parts[PART_LAUNCH].last);
    return block->operands[0] ? rule_node(rule, rule->parts[PART_LAUNCH].last - 1)->span.end
                              : block->span.start + 1;
}

static void add_launch(struct splices *splices, const struct rule *rule, const struct edit *edit,
                       const char *rate) {
    char *statement = launch_statement(rule, edit, rate);
    uint32_t place = new_launch_place(rule);
    APPEND(splices, (struct splice){{place, place},
                                    2L * MAX_RULE_BYTES,
                                    rule->parts[PART_LAUNCH].last ? text_create("; %s", statement)
                                                      : text_create("launch { %s }%s", statement,
                                                                    line_end_of(rule))});
    free(statement);
}

static void add_splices(struct splices *splices, const struct rule *rule, const struct edit *edit,
                        const char *rate) {
    const struct node *node = rule_node(rule, edit->node);
    bool extends = edit->kind == EDIT_EXTEND_LAUNCH;
    bool loose = is_looser(extends ? rule_node(rule, node->operands[1]) : node,
                           extends ? OP_ADD : OP_MULTIPLY);
    const char *opening = loose ? "(" : "", *closing = loose ? ")" : "";
    switch (edit->kind) {
    case EDIT_SCALE_TERM:
        wrap(splices, node->span, edit->node, opening, text_create("%s*(dt*%s)", closing, rate));
        break;
    case EDIT_DROP_TERM:
        wrap(splices, node->span, edit->node, opening, text_create("%s*0", closing));
        break;
    case EDIT_SCALE_FACTOR:
        wrap(splices, node->span, edit->node, "pow(", text_create(", dt*%s)", rate));
        break;
    case EDIT_FIX_DT:
        replace(splices, node->span, text_create("(1.0/%s)", rate));
        break;
    case EDIT_TIME_FRAME:
        replace(splices, node->span, text_create("(t*%s)", rate));
        break;
    case EDIT_FIX_FIRST_FRAME:
        replace(splices, node->span, text_create("(frame == 0 ? 1.0/%s : dt)", rate));
        break;
    case EDIT_DROP_ROUNDING: {
        uint32_t name = node->span.start + (uint32_t)strspn(rule->text + node->span.start, "( \t");
        replace(splices, (struct span){name, name + (uint32_t)strcspn(rule->text + name, "(")},
                text_create("%s", ""));
        break;
    }
    case EDIT_EXTEND_LAUNCH: {
        char *after = text_create("%s %c ", closing, edit->amount < 0 ? '-' : '+');
        text_append_owned(&after, launch_term(rule, edit, rate));
        wrap(splices, (struct span){rule_node(rule, node->operands[1])->span.start, node->span.end},
             edit->node, opening, after);
        break;
    }
    case EDIT_ADD_LAUNCH:
        add_launch(splices, rule, edit, rate);
    }
}

static int by_place(const void *first, const void *second) {
    const struct splice *a = first, *b = second;
    long gap = a->span.start != b->span.start ? (long)a->span.start - (long)b->span.start
                                              : a->order - b->order;
    return (gap > 0) - (gap < 0);
}

static char *apply_within(const struct rule *rule, struct span span, const struct edit *edits,
                          size_t count, double design_hz) {
    struct splices splices = {0};
    for (size_t i = 0; i < count; i++)
        add_splices(&splices, rule, &edits[i], text_exact(design_hz).text);
    if (splices.count > 0)
        qsort(splices.items, splices.count, sizeof *splices.items, by_place);
    char *text = NULL;
    for (size_t i = 0; i < splices.count; i++) {
        const struct splice *splice = &splices.items[i];
        text_append(&text, "%.*s%s",
                    SPAN_TEXT(rule, ((struct span){span.start, splice->span.start})), splice->text);
        span.start = splice->span.end;
        free(splice->text);
    }
    free(splices.items);
    text_append(&text, "%.*s", SPAN_TEXT(rule, span));
    return text;
}

char *edit_apply(const struct rule *rule, const struct edit *edits, size_t count,
                 double design_hz) {
    return apply_within(rule, (struct span){0, (uint32_t)strlen(rule->text)}, edits, count,
                        design_hz);
}

char *edit_describe(const struct rule *rule, const struct edit *edit, double design_hz,
                    unsigned *line) {
    if (edit->kind == EDIT_ADD_LAUNCH) {
        *line = rule_line_at(rule, new_launch_place(rule));
        char *text = text_create("launch { ");
        text_append_owned(&text, launch_statement(rule, edit, text_exact(design_hz).text));
        text_append(&text, " }");
        return text;
    }
    // Parents come after their children, so this is the nearest statement; of an `if`, its
    // condition.
    uint32_t holder = edit->node;
    while (rule_node(rule, holder)->kind < NODE_ASSIGN ||
           rule_node(rule, holder)->first > edit->node)
        holder++;
    if (rule_node(rule, holder)->kind != NODE_ASSIGN)
        holder = rule_node(rule, holder)->operands[0];
    *line = rule_line_at(rule, rule_node(rule, edit->node)->span.start);
    struct span span = rule_node(rule, holder)->span;
    return apply_within(rule, span, edit, 1, design_hz);
}
