#include "bench/study/diagnose/locate.h"

#include "bench/base/text.h"
#include "bench/study/diagnose/lag_mend.h"
#include "bench/study/diagnose/trend.h"

#include <stdlib.h>
#include <string.h>

// An experiment shows a cause if it leaves no more than this share of the error.
#define REMOVES 0.5
// A jump that loses more than this share of its height has collapsed.
#define COLLAPSE 0.5

struct search {
    struct diagnosis *diagnosis;
    struct check *check;
    const struct rule *original;
    const struct draft *scaled, *best;
    struct survey left; // on the best draft
    struct harm harm;
};

// What an edited loop still misses its own jump by, once its lag is mended as far as it can be.
struct experiment {
    double score, apex, apex_error;
};

// Frees the draft.
static struct experiment try_draft(const struct search *search, struct draft draft) {
    struct experiment experiment = {HUGE_VAL, (double)NAN, (double)NAN};
    struct check own;
    if (check_open_like(&own, search->check, draft.rule)) {
        struct lag_mend lag = lag_mend_find(&own, &draft, NULL);
        experiment = (struct experiment){lag.survey.on[EVEN].score,
                                         check_hop(&own, own.holds.items[0])->measures[APEX],
                                         lag.survey.on[EVEN].worst[APEX].error};
        lag_mend_free(&lag);
    }
    check_close(&own);
    draft_free(&draft);
    return experiment;
}

static struct experiment run_experiment(const struct search *search, struct splices *splices) {
    return try_draft(search, draft_edit(search->scaled, splices));
}

static bool removes(const struct search *search, struct experiment experiment) {
    return experiment.score < REMOVES * search->left.on[EVEN].score;
}

static unsigned line_of(const struct search *search, const struct draft *draft, uint32_t node) {
    return rule_line_at(search->original, draft_origin(draft, node));
}

static struct finding *blame(const struct search *search, enum cause cause,
                             const struct draft *draft, uint32_t node) {
    return diagnose_add(search->diagnosis, cause, node ? line_of(search, draft, node) : 0,
                        search->harm);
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

// Of the user's rates, on the loop as it is. The caller frees it.
static char *describe_collapse(const struct search *search) {
    struct check *check = search->check;
    struct values failing = {0};
    double measures[MEASURE_COUNT], design = check_hop(check, search->harm.hold)->measures[APEX];
    enum status status = OK;
    for (size_t i = 0; i < check->hz.count; i++) {
        enum status its =
            check_run(check, &check->design, check->hz.items[i], search->harm.hold, measures);
        if (!(measures[APEX] > (1 - COLLAPSE) * design)) {
            status = failing.count ? status : its;
            values_add(&failing, check->hz.items[i]);
        }
    }
    if (failing.count == 0)
        return NULL;
    double low = values_min(&failing), high = values_max(&failing);
    size_t between = 0;
    for (size_t i = 0; i < check->hz.count; i++)
        between += check->hz.items[i] >= low && check->hz.items[i] <= high;
    const char *fate = status == DIVERGED ? "never lands" : "is cut short";
    char *text =
        between == failing.count && high == values_max(&check->hz)
            ? text_create("From %.6g Hz the jump %s.", low, fate)
        : between == failing.count && low == values_min(&check->hz)
            ? text_create("Up to %.6g Hz the jump %s.", high, fate)
            : text_create("The jump %s at %zu of the rates, the lowest of which is %.6g Hz.", fate,
                          failing.count, low);
    values_free(&failing);
    return text;
}

// A test that ends or stops the jump at some rates: with its answer fixed, the jump is the same,
// and holds.
static bool find_collapse(const struct search *search) {
    const struct rule *rule = search->scaled->rule;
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
            struct splices splices = {.rule = rule};
            if (found && !reads_height)
                break;
            splice_replace(&splices, rule_node(rule, node)->span, truth ? "true" : "false");
            struct experiment experiment = run_experiment(search, &splices);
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
    finding->fault = is_ground ? NULL : "tests for a value that only some rates step on";
    finding->evidence = describe_collapse(search);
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
    const struct rule *rule = search->scaled->rule;
    struct splices splices = {.rule = rule};
    for (uint32_t node = 1; node < rule->nodes.count; node++) {
        if (node != kept && node_rounds(rule_node(rule, node)) && may_lose(rule, node)) {
            splice_wrap(&splices, rule_node(rule, node)->operands[0], "", AS_PRODUCT, "*1e6");
            splice_wrap(&splices, node, "(", LOOSELY, "/1e6)");
        }
    }
    if (splices.count == 0 && !kept)
        return (struct experiment){.score = HUGE_VAL};
    return run_experiment(search, &splices);
}

static bool find_roundings(const struct search *search) {
    const struct rule *rule = search->scaled->rule;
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
        bool is_told = search->diagnosis->count > first &&
                       search->diagnosis->items[search->diagnosis->count - 1].line ==
                           line_of(search, search->scaled, node);
        if (!removes(search, alone) && !is_told)
            blame(search, CAUSE_ROUNDING, search->scaled, node);
        if (alone.score > worst_score)
            worst = node, worst_score = alone.score;
    }
    if (worst && search->diagnosis->count == first)
        blame(search, CAUSE_ROUNDING, search->scaled, worst);
    if (worst)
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
    const struct rule *rule = search->best->rule;
    const struct drift *left = &search->left.on[survey_fails_on(&search->left) % VERY_SLOW];
    enum measure measure = left->is_off[APEX] ? APEX : left->is_off[AIRTIME] ? AIRTIME : DISTANCE;
    double hold = left->worst[measure].hold, largest = 0, heaviest = 0, measures[MEASURE_COUNT];
    struct replay replay;
    replay_rule(&replay, check, rule, &hold, 1);
    uint32_t found = 0;
    for (uint32_t node = 1; node < rule->nodes.count && !budget_is_spent(check->budget); node++) {
        const struct behaviour *test = &replay.nodes[node];
        if (!is_tested(rule, node) || test->switch_frame == 0)
            continue;
        struct splices splices = {.rule = rule};
        splice_wrap(&splices, node,
                    splice_text(&splices, "(frame == %llu ? %d : ",
                                (unsigned long long)test->switch_frame, test->first_truth),
                    LOOSELY, ")");
        struct draft delayed = draft_edit(search->best, &splices);
        if (delayed.rule) {
            struct integrator loop = check_loop_of(check, delayed.rule);
            check_run(check, &loop, check->settings.design_hz, hold, measures);
            double shift = fabs(measures[measure] / check_hop(check, hold)->measures[measure] - 1);
            // A flag only passes on the switch of the comparison that set it, and a late start
            // delays every timer.
            double weight = shift * (!node_compares(rule_node(rule, node)) ? 0.1
                                     : test->switch_frame == 1             ? 0.7
                                                                           : 1);
            if (weight > heaviest * (1 + SAME_JUMP) && shift < COLLAPSE * 2)
                found = node, largest = shift, heaviest = weight;
        }
        draft_free(&delayed);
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
                         ? "treats the first frame apart, and that frame's length follows the rate"
                         : "can switch only between frames, so it comes early or late";
    finding->evidence = text_create("One frame more of it moves the %s by %s.",
                                    measure_names[measure], text_percent(largest).text);
    return true;
}

// With no condition to blame, the first frame can still be special: its line is one that acts on it
// alone.
static bool find_first_frame(const struct search *search) {
    const struct rule *rule = search->scaled->rule;
    struct splices splices = {.rule = rule};
    struct replay replay;
    replay_rule(&replay, search->check, rule, &search->harm.hold, 1);
    uint32_t found = 0;
    for (uint32_t node = 1; node < rule->nodes.count; node++) {
        const struct history *jumps = &replay.nodes[node].jumps;
        if (node_is_name(rule_node(rule, node), REGISTER_DT))
            splice_wrap(
                &splices, node,
                splice_text(&splices, "(frame == 0 ? 1/%s : ", text_exact(replay.step_rate).text),
                LOOSELY, ")");
        if (!found && jumps->frames == 1 && jumps->first_frame == 0 &&
            replay.nodes[node].ran.recurs && replay.is_state[rule_target(rule, node)])
            found = node;
    }
    free(replay.nodes);
    if (!found) {
        splice_free(&splices);
        return false;
    }
    struct experiment experiment = run_experiment(search, &splices);
    if (!removes(search, experiment))
        return false;
    struct finding *finding = blame(search, CAUSE_FRAME_TIMING, search->scaled, found);
    finding->fault = "makes the first frame special, and that frame's length follows the rate";
    finding->evidence =
        text_create("With a first frame of one length, the height would hold to %s.",
                    text_percent(experiment.apex_error).text);
    return true;
}

// Where substeps vary in number, no offset keeps the jump. The lag is still the cause if an exact
// move holds.
static bool find_lag(const struct search *search) {
    struct check *check = search->check;
    struct replay replay;
    struct lag_form exact = {.has_no_offset = true};
    replay_rule(&replay, check, search->scaled->rule, check->holds.items, check->holds.count);
    struct moves moves = moves_find(&replay, REGISTER_Y);
    struct lag_edit edit = lag_edit_suits(exact, &moves)
                               ? lag_edit_apply(check, search->scaled, &replay, REGISTER_Y, exact)
                               : (struct lag_edit){0};
    struct experiment experiment = try_draft(search, edit.draft);
    free(edit.added);
    free(replay.nodes);
    if (removes(search, experiment))
        blame(search, CAUSE_LAG, search->scaled, moves.items[0].term)->evidence =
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

void locate_causes(struct diagnosis *diagnosis, const struct rule *original,
                   const struct draft *scaled, const struct draft *best) {
    struct check *check = &diagnosis->check;
    struct search search = {diagnosis,     check, original,
                            scaled,        best,  check_rule(check, best->rule, BRIEFLY),
                            .harm.size = 0};
    // An error at only a few of the rates can slip through a brief check.
    struct drift even = check_rule(check, best->rule, ON_EVEN_FRAMES).on[EVEN];
    even.score = drift_holds(&search.left.on[EVEN]) ? even.score : search.left.on[EVEN].score;
    search.left.on[EVEN] = even;
    search.harm = check_harm_of(check, &search.left.on[survey_fails_on(&search.left) % VERY_SLOW]);
    if (find_collapse(&search) || find_roundings(&search) || find_switch(&search) ||
        find_first_frame(&search) || (best == scaled && find_lag(&search)))
        return;
    struct integrator loop = check_loop_of(check, best->rule);
    trend_find_cause(diagnosis, &loop, &even, line_of(&search, scaled, move_of(scaled->rule)),
                     best != scaled || diagnosis->count > 0);
}
