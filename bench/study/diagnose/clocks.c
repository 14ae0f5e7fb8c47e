#include "bench/study/diagnose/clocks.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <stdlib.h>

// A statement outside the tick that changes the jump, or a launch there that reads dt.
struct outsider {
    uint32_t statement, assignment; // the second is its first that matters
    bool is_mended, is_scaled;
};

struct outsiders {
    struct outsider *items;
    size_t count, capacity;
};

static struct outsiders find_outsiders(const struct rule *rule) {
    static const enum part parts[] = {PART_LAUNCH, PART_FRAME, PART_AFTER_TICK};
    bool matters[MAX_SYMBOLS] = {[REGISTER_Y] = true};
    matters[rule->program.sideways] = true;
    rule_add_influences(rule, matters);
    struct outsiders outsiders = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (uint32_t at = rule->parts[parts[i]].first; at; at = rule_node(rule, at)->next) {
            uint32_t node = rule_node(rule, at)->first;
            while (node <= at &&
                   !(rule_node(rule, node)->kind == NODE_ASSIGN &&
                     matters[rule_target(rule, node)] &&
                     (parts[i] != PART_LAUNCH || rule_mentions(rule, node, REGISTER_DT))))
                node++;
            if (node <= at)
                APPEND(&outsiders, (struct outsider){at, node, true, false});
        }
    }
    return outsiders;
}

// A tick stands for dt*R drawn frames. What builds on itself without dt has to do so that many
// times.
static void scale(struct splices *splices, uint32_t index, const char *rate) {
    const struct rule *rule = splices->rule;
    const struct node *node = rule_node(rule, index), *value = rule_node(rule, node->operands[1]);
    if (node_is_name(node, REGISTER_FRAME))
        splice_replace(splices, node->span, splice_text(splices, "(t*%s + 1e-9)", rate));
    if (node->kind != NODE_ASSIGN || rule_mentions(rule, index, REGISTER_DT))
        return;
    if (node->operation == OP_ADD || node->operation == OP_SUBTRACT)
        splice_wrap(splices, node->operands[1], "", AS_PRODUCT,
                    splice_text(splices, "*(dt*%s)", rate));
    else if (node->operation != OP_COPY)
        splice_wrap(splices, node->operands[1], "pow(", LOOSELY,
                    splice_text(splices, ", dt*%s)", rate));
    else if (node_does(value, OP_LERP))
        splice_wrap(splices, value->operands[2], "1 - pow(1 - ", AS_PRODUCT,
                    splice_text(splices, ", dt*%s)", rate));
    else if (rule_mentions(rule, node->operands[1], rule_target(rule, index)))
        splice_wrap(
            splices, node->operands[1],
            splice_text(splices, "lerp(%s, ", splice_source(splices, node->operands[0], LOOSELY)),
            LOOSELY, splice_text(splices, ", dt*%s)", rate));
}

static struct draft put_on_one_clock(const struct draft *start, const struct outsiders *outsiders,
                                     double design_hz) {
    struct numeral rate = text_exact(design_hz);
    struct splices splices = {.rule = start->rule};
    for (const struct outsider *item = outsiders->items; item < outsiders->items + outsiders->count;
         item++) {
        for (uint32_t i = rule_node(start->rule, item->statement)->first;
             item->is_mended && i <= item->statement; i++) {
            const struct node *node = rule_node(start->rule, i);
            if (node->part == PART_LAUNCH && node_is_name(node, REGISTER_DT))
                splice_replace(&splices, node->span, splice_text(&splices, "(1.0/%s)", rate.text));
            else if (item->is_scaled)
                scale(&splices, i, rate.text);
        }
    }
    struct draft scaled = draft_edit(start, &splices);
    const struct rule *rule = scaled.rule;
    if (!rule || !rule->parts[PART_TICK].first)
        return scaled;
    splices = (struct splices){.rule = rule};
    for (enum part part = PART_FRAME; part <= PART_AFTER_TICK; part += PART_AFTER_TICK - PART_FRAME)
        for (uint32_t at = rule->parts[part].first, was = start->rule->parts[part].first; at;
             at = rule_node(rule, at)->next, was = rule_node(start->rule, was)->next)
            for (size_t i = 0; i < outsiders->count; i++)
                if (outsiders->items[i].statement == was && outsiders->items[i].is_mended)
                    splice_move(&splices, at, at,
                                part == PART_FRAME ? rule->parts[PART_TICK].first
                                                   : rule->parts[PART_TICK].last,
                                part != PART_FRAME);
    draft_replace(&scaled, draft_edit(&scaled, &splices));
    return scaled;
}

static double design_gap_of(struct check *check, const struct draft *start,
                            const struct outsiders *outsiders) {
    struct draft draft = put_on_one_clock(start, outsiders, check->settings.design_hz);
    double gap = check_rule(check, draft.rule, AT_DESIGN_RATE).design_gap;
    draft_free(&draft);
    return isnan(gap) ? HUGE_VAL : gap;
}

// Against its own jump, since a line that moves onto the tick can only come near the old one.
static struct survey judge(struct check *check, const struct draft *start,
                           const struct outsiders *outsiders) {
    struct draft draft = put_on_one_clock(start, outsiders, check->settings.design_hz);
    struct survey survey = {.design_gap = (double)NAN};
    struct check own;
    if (check_open_like(&own, check, draft.rule)) {
        values_free(&own.hz);
        own.hz = check->hz;
        own.given = check->given;
        own.given_trials = check->given_trials;
        survey = check_rule(&own, draft.rule, IN_FULL);
        own.hz = (struct values){0};
    }
    check_close(&own);
    draft_free(&draft);
    return survey;
}

void clocks_mend(struct diagnosis *diagnosis, const struct rule *original,
                 const struct draft *start, struct draft *mended) {
    struct check *check = &diagnosis->check;
    struct outsiders outsiders = find_outsiders(start->rule);
    struct outsider *end = outsiders.items + outsiders.count;
    for (struct outsider *item = outsiders.items; item < end && !budget_is_spent(check->budget);
         item++) {
        double unscaled = design_gap_of(check, start, &outsiders);
        item->is_scaled = !node_is_in_launch(rule_node(start->rule, item->statement));
        item->is_scaled = design_gap_of(check, start, &outsiders) < unscaled - SAME_JUMP;
    }
    // A line that can stay outside is innocent.
    for (struct outsider *item = outsiders.items; item < end && !budget_is_spent(check->budget);
         item++) {
        double gap = design_gap_of(check, start, &outsiders);
        item->is_mended = false;
        struct survey without = judge(check, start, &outsiders);
        item->is_mended = !survey_is_enough(&without, &diagnosis->before, DISTANCE) ||
                          design_gap_of(check, start, &outsiders) > gap + SAME_JUMP;
    }
    draft_replace(mended, put_on_one_clock(start, &outsiders, check->settings.design_hz));
    diagnosis->after = judge(check, start, &outsiders);
    diagnosis->remedy = survey_is_enough(&diagnosis->after, &diagnosis->before, DISTANCE)
                            ? BY_ONE_CLOCK
                            : NO_REMEDY;
    struct survey against_design = check_rule(check, mended->rule, ON_EVEN_FRAMES);
    diagnosis->after.design_gap = against_design.design_gap;

    const struct drift *before = &diagnosis->before.on[survey_fails_on(&diagnosis->before)];
    for (const struct outsider *item = outsiders.items;
         item < end && diagnosis->remedy == BY_ONE_CLOCK; item++) {
        uint32_t origin = draft_origin(start, item->assignment);
        if (!item->is_mended)
            continue;
        enum cause cause = node_is_in_launch(rule_node(start->rule, item->statement))
                               ? CAUSE_LAUNCH_WITH_DT
                               : CAUSE_TWO_CLOCKS;
        struct finding *finding = diagnose_add(diagnosis, cause, rule_line_at(original, origin),
                                               check_harm_of(check, before));
        finding->change = draft_statement_from(mended, origin);
        diagnose_set_errors(finding, &diagnosis->before.on[EVEN], &against_design.on[EVEN]);
    }
    free(outsiders.items);
}
