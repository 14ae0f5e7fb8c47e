// Finds what is left once every line has its dt, by experiments on one place at a time.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/text.h"

#include <stdlib.h>
// An experiment shows a cause if it leaves no more than this share of the error.
#define REMOVES 0.5
// A jump that loses more than this share of its height has collapsed.
#define COLLAPSE 0.5

struct search {
    struct diagnosis *diagnosis;
    struct check *check;
    struct rule *scaled, *best;
    struct survey left; // on the best rule
    struct harm harm;
};

// What an edited loop still misses its own jump by, once its lag is mended as far as it can be.
struct experiment {
    double score, apex, apex_error;
};

// Frees the rule.
static struct experiment try_rule(const struct search *search, struct rule *rule) {
    struct experiment experiment = {HUGE_VAL, (double)NAN, (double)NAN};
    struct check own;
    budget_charge(search->check->budget, 400.0 * (double)search->scaled->nodes.count);
    if (check_open_like(&own, search->check, rule, BRIEFLY)) {
        struct lag_mend lag = mend_lag(&own, rule, BRIEFLY);
        experiment =
            (struct experiment){lag.survey.on[EVEN].score, own.hops.items[0]->measures[APEX],
                                lag.survey.on[EVEN].worst[APEX].error};
        mend_lag_free(&lag);
    }
    check_close(&own);
    rule_free(rule);
    return experiment;
}

static bool removes(const struct search *search, struct experiment experiment) {
    return experiment.score < REMOVES * search->left.on[EVEN].score;
}

static struct finding *blame(const struct search *search, enum cause cause, const struct rule *rule,
                             uint32_t node) {
    return diagnosis_add(search->diagnosis, cause, rule_node(rule, node)->span, search->harm);
}

static bool is_tested(const struct rule *rule, uint32_t node) {
    const struct node *test = rule_node(rule, node), *above = rule_node(rule, test->parent);
    bool is_bare_condition = test->kind == NODE_NAME &&
                             (above->kind == NODE_IF || node_does(above, OP_SELECT)) &&
                             above->operands[0] == node;
    return test->part == PART_FRAME &&
           (node_compares(test) || (is_bare_condition && test->symbol != REGISTER_HELD &&
                                    test->symbol != REGISTER_RELEASED));
}

// A test that ends or stops the jump at some rates: with its answer fixed, the jump is the same,
// and holds.
static bool find_collapse(const struct search *search) {
    const struct rule *rule = search->scaled;
    struct replay replay;
    if (search->left.on[EVEN].worst[APEX].error > -COLLAPSE)
        return false;
    replay_rule(&replay, search->check, rule, &search->harm.hold, 1);
    uint32_t found = 0;
    bool is_ground = false;
    for (uint32_t node = 1;
         node < rule->nodes.count && !is_ground && !budget_is_spent(search->check->budget);
         node++) {
        for (int truth = 0; truth < 2 && is_tested(rule, node) && found != node; truth++) {
            bool reads_height = replay_reads(&replay, node, REGISTER_Y);
            if (found && !reads_height)
                break;
            struct edit edit = edit_begin(rule);
            edit_replace(&edit, node, edit_number(&edit, truth));
            struct experiment experiment = try_rule(search, edit_finish(&edit));
            if (fabs(experiment.apex / search->diagnosis->apex - 1) < 0.1 &&
                fabs(experiment.apex_error) < COLLAPSE)
                found = node, is_ground = reads_height;
        }
    }
    free(replay.nodes);
    if (!found)
        return false;
    struct finding *finding =
        blame(search, is_ground ? CAUSE_GROUND_TEST : CAUSE_FRAME_TIMING, search->scaled, found);
    finding->fault = is_ground ? NULL : "this tests for a value that only some rates step on";
    return true;
}

// A count of passes has to be whole, so its rounding is no fault.
static bool may_lose(const struct rule *rule, uint32_t node) {
    uint32_t statement = rule_statement_of(rule, node);
    bool is_count = rule_node(rule, statement)->kind == NODE_REPEAT;
    for (uint32_t i = statement;
         i < rule->nodes.count && rule_node(rule, statement)->kind == NODE_ASSIGN; i++)
        is_count |= rule_node(rule, i)->kind == NODE_REPEAT &&
                    node_is_name(rule_node(rule, rule_node(rule, i)->operands[0]),
                                 rule_target(rule, statement));
    return !is_count && rule_node(rule, node)->part != PART_CONSTANTS;
}

// Makes every rounding but `kept` a million times as fine.
static struct experiment without_roundings(const struct search *search, uint32_t kept) {
    const struct rule *rule = search->scaled;
    struct edit edit = edit_begin(rule);
    bool has_any = kept != 0;
    for (uint32_t node = 1; node < rule->nodes.count; node++) {
        if (node != kept && node_rounds(rule_node(rule, node)) && may_lose(rule, node)) {
            WRAP(&edit, rule_node(rule, node)->operands[0], "$1*1e6", 0);
            WRAP(&edit, node, "$1/1e6", 0);
            has_any = true;
        }
    }
    if (has_any)
        return try_rule(search, edit_finish(&edit));
    edit_abandon(&edit);
    return (struct experiment){.score = HUGE_VAL};
}

static bool find_roundings(const struct search *search) {
    const struct rule *rule = search->scaled;
    struct experiment smooth = without_roundings(search, 0);
    size_t first = search->diagnosis->count;
    uint32_t worst = 0;
    double worst_score = 0;
    for (uint32_t node = 1; node < rule->nodes.count && removes(search, smooth) &&
                            !budget_is_spent(search->check->budget);
         node++) {
        if (!node_rounds(rule_node(rule, node)) || !may_lose(rule, node))
            continue;
        struct experiment alone = without_roundings(search, node);
        bool is_told =
            search->diagnosis->count > first &&
            rule_place(rule, search->diagnosis->items[search->diagnosis->count - 1].span.start)
                    .line == rule_place(rule, rule_node(rule, node)->span.start).line;
        if (!removes(search, alone) && !is_told)
            blame(search, CAUSE_ROUNDING, search->scaled, node);
        if (alone.score > worst_score)
            worst = node, worst_score = alone.score;
    }
    if (worst && search->diagnosis->count == first)
        blame(search, CAUSE_ROUNDING, search->scaled, worst);
    if (worst && search->harm.harms[APEX])
        search->diagnosis->items[first].evidence = text_create(
            "Without rounding, the height would hold to %s.", text_percent(smooth.apex_error).text);
    return worst != 0;
}

static bool is_explained_by_count(const struct search *search) {
    for (size_t i = 0; i < search->diagnosis->count; i++)
        if (search->diagnosis->items[i].cause == CAUSE_FRAME_TIMING)
            return true;
    return false;
}

// A switch falls on a whole frame, so at other rates it comes up to a frame early or late. This
// delays each by one frame at the design rate, and blames the one that moves the jump most, if that
// is near the error.
static bool find_switch(const struct search *search) {
    struct check *check = search->check;
    const struct rule *rule = search->best;
    const struct drift *left = &search->left.on[survey_fails_on(&search->left) % VERY_SLOW];
    enum measure measure = drift_main_measure(left);
    double hold = left->worst[measure].hold, largest = 0, heaviest = 0, measures[MEASURE_COUNT];
    struct replay replay;
    replay_rule(&replay, check, rule, &hold, 1);
    uint32_t found = 0;
    for (uint32_t node = 1; node < rule->nodes.count && !budget_is_spent(check->budget); node++) {
        const struct behaviour *test = &replay.nodes[node];
        if (!is_tested(rule, node) || test->switch_frame == 0)
            continue;
        struct edit edit = edit_begin(rule);
        WRAP(&edit, node, "frame == $2 ? $3 : $1", edit_number(&edit, (double)test->switch_frame),
             edit_number(&edit, test->first_truth));
        struct rule *delayed = edit_finish(&edit);
        budget_charge(check->budget, 400.0 * (double)rule->nodes.count);
        if (delayed) {
            struct integrator loop = check_loop_of(check, delayed);
            check_run(check, &loop, check->settings.design_hz, hold, measures);
            double shift = fabs(measures[measure] / check_hop(check, hold)->measures[measure] - 1);
            // A flag only passes on the switch of the comparison that set it, and a late start
            // delays every timer.
            double weight = shift;
            if (!node_compares(rule_node(rule, node)))
                weight *= 0.1;
            else if (test->switch_frame == 1)
                weight *= 0.7;
            if (weight > heaviest * (1 + SAME_JUMP) && shift < COLLAPSE * 2)
                found = node, largest = shift, heaviest = weight;
        }
        rule_free(delayed);
    }
    bool is_first_frame = replay.nodes[found].switch_frame == 1;
    free(replay.nodes);
    double frames = fmax(1, check->settings.design_hz / values_min(&check->hz));
    if (!found || !(3 * frames * largest >= fabs(left->worst[measure].error)))
        return false;
    if (is_explained_by_count(search))
        return true;
    struct finding *finding = blame(search, CAUSE_FRAME_TIMING, search->best, found);
    finding->fault = is_first_frame
                         ? "the first frame is treated apart, and its length follows the rate"
                         : "this can switch only between frames, so it comes early or late";
    finding->evidence = text_create("One frame more of it moves the %s by %s.",
                                    measure_names[measure], text_percent(largest).text);
    return true;
}

// With no condition to blame, the first frame can still be special: its line is one that acts on it
// alone.
static bool find_first_frame(const struct search *search) {
    const struct rule *rule = search->scaled;
    struct edit edit = edit_begin(rule);
    struct replay replay;
    replay_rule(&replay, search->check, rule, &search->harm.hold, 1);
    uint32_t found = 0;
    for (uint32_t node = 1; node < rule->nodes.count; node++) {
        const struct history *impulses = &replay.nodes[node].impulses;
        if (node_is_name(rule_node(rule, node), REGISTER_DT))
            WRAP(&edit, node, "frame == 0 ? 1/$2 : $1", edit_number(&edit, replay.step_rate));
        if (!found && impulses->frames == 1 && impulses->first_frame == 0 &&
            replay.nodes[node].ran.recurs && replay.is_state[rule_target(rule, node)])
            found = node;
    }
    free(replay.nodes);
    if (!found) {
        edit_abandon(&edit);
        return false;
    }
    struct experiment experiment = try_rule(search, edit_finish(&edit));
    if (!removes(search, experiment))
        return false;
    struct finding *finding = blame(search, CAUSE_FRAME_TIMING, search->scaled, found);
    finding->fault = "this acts on the first frame alone, whose length follows the rate";
    finding->evidence =
        text_create("With a first frame of one length, the height would hold to %s.",
                    text_percent(experiment.apex_error).text);
    return true;
}

// Where substeps vary in number, no offset keeps the jump. The lag is still the cause if an exact
// move holds.
static bool find_lag(const struct search *search) {
    struct lag_edit exact = mend_lag_exactly(search->check, search->scaled);
    struct experiment experiment = try_rule(search, exact.rule);
    if (removes(search, experiment))
        diagnosis_add(search->diagnosis, CAUSE_LAG, exact.span, search->harm)->evidence =
            text_create("With a move at the mean velocity, the height would hold to %s.",
                        text_percent(experiment.apex_error).text);
    return removes(search, experiment);
}

static uint32_t move_of(const struct rule *rule) {
    uint32_t node = rule_node(rule, rule->parts[PART_FRAME].first)->first;
    while (node + 1 < rule->nodes.count &&
           (rule_node(rule, node)->kind != NODE_ASSIGN || rule_target(rule, node) != REGISTER_Y ||
            node_is_in_launch(rule_node(rule, node))))
        node++;
    return node;
}

void locate_causes(struct diagnosis *diagnosis, struct rule *scaled, struct rule *best) {
    struct check *check = diagnosis->goal;
    struct search search = {diagnosis,     check, scaled, best, check_rule(check, best, BRIEFLY),
                            .harm.size = 0};
    // An error at only a few of the rates can slip through a brief check.
    struct drift even = check_rule(check, best, ON_EVEN_FRAMES).on[EVEN];
    if (!drift_passes(&search.left.on[EVEN]))
        even.score = search.left.on[EVEN].score;
    search.left.on[EVEN] = even;
    search.harm = check_harm_of(check, &search.left.on[survey_fails_on(&search.left) % VERY_SLOW]);
    if (find_collapse(&search) || find_roundings(&search) || find_switch(&search) ||
        find_first_frame(&search) || (best == scaled && find_lag(&search)))
        return;
    struct integrator loop = check_loop_of(check, best);
    if (best == scaled && diagnosis->count == 0)
        black_box_find_cause(diagnosis, &loop, &even, rule_node(scaled, move_of(scaled))->span);
}
