// Faults in how a loop keeps time: lines on the wrong side of a tick, and time that is never
// stepped.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/rule/scripts.h"

// A statement outside the tick that changes the jump, or a launch there that reads dt.
struct outsider {
    uint32_t statement;
    bool is_mended;
};

struct two_clocks {
    struct check *check;
    struct replay replay;
    struct suspects suspects;
    bool matters[MAX_SYMBOLS];
    struct outsider *items;
    size_t count, capacity;
};

static bool changes_jump(const struct two_clocks *clocks, uint32_t index) {
    const struct rule *rule = clocks->replay.rule;
    return rule_node(rule, index)->kind == NODE_ASSIGN &&
           clocks->matters[rule_target(rule, index)] &&
           (rule_node(rule, index)->part != PART_LAUNCH || rule_mentions(rule, index, REGISTER_DT));
}

static void find_outsiders(struct two_clocks *clocks) {
    const struct rule *rule = clocks->replay.rule;
    clocks->matters[REGISTER_Y] = clocks->matters[rule->program.sideways] = true;
    rule_add_influences(rule, clocks->matters);
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        enum part part = rule_node(rule, i)->part;
        if ((part != PART_LAUNCH && part != PART_FRAME && part != PART_AFTER_TICK) ||
            !changes_jump(clocks, i))
            continue;
        i = rule_outermost(rule, i);
        APPEND(clocks, (struct outsider){i, true});
    }
}

// Whether the place lies in a statement that is to be mended.
static bool is_mended(const struct two_clocks *clocks, struct span place) {
    for (size_t i = 0; i < clocks->count; i++) {
        struct span span = rule_node(clocks->replay.rule, clocks->items[i].statement)->span;
        if (clocks->items[i].is_mended && span.start <= place.start && place.start < span.end)
            return true;
    }
    return false;
}

// Each line first gets the dt that it lacks, so that a tick does the work of so many drawn frames.
static struct rule *put_on_one_clock(const struct two_clocks *clocks) {
    struct suspects moved = {0};
    for (size_t i = 0; i < clocks->suspects.count; i++)
        if (is_mended(clocks, rule_node(clocks->replay.rule,
                                        rule_outermost(clocks->replay.rule,
                                                       clocks->suspects.items[i].statement))
                                  ->span))
            APPEND(&moved, clocks->suspects.items[i]);
    struct rule *scaled = mend_dt(clocks->check, &clocks->replay, &moved, NULL);
    free(moved.items);
    if (!scaled)
        return NULL;
    struct edit edit = edit_begin(scaled);
    uint32_t first = scaled->parts[PART_TICK].first;
    for (uint32_t i = 1; i < scaled->nodes.count; i++) {
        const struct node *node = rule_node(scaled, i);
        if (!is_mended(clocks, node->span))
            continue;
        if (node->part == PART_LAUNCH && node_is_name(node, REGISTER_DT))
            edit_replace(&edit, i,
                         QUOTE(&edit, "1/$1", edit_number(&edit, clocks->replay.step_rate)));
        else if (!node->parent && node->part == PART_FRAME && first)
            edit_insert_before(&edit, first, edit_remove(&edit, i), NULL);
        else if (!node->parent && (node->part == PART_FRAME || node->part == PART_AFTER_TICK))
            edit_append(&edit, PART_TICK, edit_remove(&edit, i));
    }
    struct rule *rule = edit_finish(&edit);
    rule_free(scaled);
    return rule;
}

struct survey clocks_survey(struct check *check, struct rule *rule, enum depth depth) {
    struct survey survey = {.on[EVEN] = {.is_off[APEX] = true, .score = HUGE_VAL}};
    struct check own;
    if (check_open_like(&own, check, rule, depth))
        survey = check_rule(&own, rule, depth);
    struct survey at_design = check_rule(check, rule, AT_DESIGN_RATE);
    survey.design_gap = at_design.design_gap;
    survey.keeps_design = at_design.keeps_design;
    check_close(&own);
    return survey;
}

// It frees the rule.
static struct survey survey_alone(struct check *check, struct rule *rule, enum depth depth) {
    struct survey survey = clocks_survey(check, rule, depth);
    rule_free(rule);
    return survey;
}

// Of a statement's assignments, the one without which the jump drifts least.
static uint32_t guiltiest_assignment(const struct two_clocks *clocks, uint32_t statement) {
    uint32_t found = 0;
    double least = HUGE_VAL;
    for (uint32_t i = rule_node(clocks->replay.rule, statement)->first;
         i <= statement && !(found && budget_is_spent(clocks->check->budget)); i++) {
        if (!changes_jump(clocks, i))
            continue;
        struct mender mender = mender_begin(&clocks->replay);
        edit_remove(&mender.edit, i);
        struct survey without = survey_alone(clocks->check, mender_finish(&mender), BRIEFLY);
        double drift = without.on[EVEN].runs
                           ? fabs(without.on[EVEN].worst[APEX].error) + without.on[EVEN].score / 1e3
                           : HUGE_VAL;
        if (!found || drift < least)
            found = i, least = drift;
    }
    return found;
}

static bool reads_edge(const struct rule *rule, uint32_t statement) {
    return rule_mentions(rule, statement, REGISTER_FRAME) ||
           rule_mentions(rule, statement, REGISTER_RELEASED);
}

// A flag that each drawn frame sets from the press alone is false again before a tick may see it.
static bool is_forgetful_latch(const struct rule *rule, uint32_t index) {
    const struct node *node = rule_node(rule, index);
    return node->kind == NODE_ASSIGN && node->operation == OP_COPY && !node->parent &&
           node_compares(rule_node(rule, node->operands[1])) &&
           rule_mentions(rule, node->operands[1], REGISTER_FRAME);
}

// A game's own press lasts for one drawn frame, so a line that reads it cannot simply move.
static char *advice_for(const struct rule *rule, uint32_t outsider, const char *change) {
    if (rule_node(rule, outsider)->part == PART_LAUNCH)
        return text_create("%s", change);
    if (!rule->scripts)
        return text_create("move it into the tick, as %s", change);
    if (reads_edge(rule, outsider))
        return text_create("only set a flag here. In %s, when that flag is set, clear it and do %s",
                           rule->scripts->tick_function, change);
    return text_create("move it into %s, as %s", rule->scripts->tick_function, change);
}

static void blame_outsider(struct diagnosis *diagnosis, struct two_clocks *clocks,
                           struct outsider *outsider, struct rule *mended) {
    const struct rule *rule = clocks->replay.rule;
    const struct drift *before = &diagnosis->before.on[survey_fails_on(&diagnosis->before)];
    const struct node *blamed = rule_node(rule, guiltiest_assignment(clocks, outsider->statement));
    struct finding *finding = diagnosis_add(
        diagnosis, blamed->part == PART_LAUNCH ? CAUSE_LAUNCH_WITH_DT : CAUSE_TWO_CLOCKS,
        blamed->span, check_harm_of(clocks->check, before));

    // Its own harm is what is left with only the others mended.
    outsider->is_mended = false;
    struct survey alone = survey_alone(clocks->check, put_on_one_clock(clocks), ON_EVEN_FRAMES);
    outsider->is_mended = true;
    finding->harm.size = check_harm_of(clocks->check, &alone.on[EVEN]).size;

    if (is_forgetful_latch(rule, outsider->statement)) {
        finding->cause = CAUSE_LOST_PRESS;
        finding->fault = "the next drawn frame clears this, though no tick may have seen it";
        finding->fix =
            text_create("set it only when the button goes down, and clear it in the tick");
        finding->change = text_create("%s", finding->fix);
        return;
    }
    finding->change = patch_statement_at(diagnosis->original, mended, blamed->span.start, false);
    finding->fix = advice_for(rule, outsider->statement, finding->change);
}

static int by_harm(const void *first, const void *second) {
    const struct finding *a = first, *b = second;
    if (a->harm.size != b->harm.size)
        return a->harm.size < b->harm.size ? 1 : -1;
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

// A line that can stay outside is innocent.
static void clear_the_innocent(struct diagnosis *diagnosis, struct two_clocks *clocks) {
    struct check *check = clocks->check;
    diagnosis->after = survey_alone(check, put_on_one_clock(clocks), IN_FULL);
    for (size_t i = 0; i < clocks->count && !budget_is_spent(check->budget); i++) {
        clocks->items[i].is_mended = false;
        struct survey without = survey_alone(check, put_on_one_clock(clocks), IN_FULL);
        if (survey_fails_on(&without) == VERY_SLOW &&
            without.design_gap <= diagnosis->after.design_gap + SAME_JUMP)
            diagnosis->after = without;
        else
            clocks->items[i].is_mended = true;
    }
}

static struct rule *move_into_tick(struct diagnosis *diagnosis, struct two_clocks *clocks) {
    find_outsiders(clocks);
    clear_the_innocent(diagnosis, clocks);
    if (survey_fails_on(&diagnosis->after) != VERY_SLOW)
        return NULL;

    struct rule *mended = put_on_one_clock(clocks);
    struct survey against_design = check_rule(clocks->check, mended, ON_EVEN_FRAMES);
    FOR_EACH (outsider, clocks)
        if (outsider->is_mended)
            blame_outsider(diagnosis, clocks, outsider, mended);
    FOR_EACH (finding, diagnosis)
        finding_set_errors(finding, &diagnosis->before.on[EVEN], &against_design.on[EVEN]);
    if (diagnosis->count > 0)
        qsort(diagnosis->items, diagnosis->count, sizeof *diagnosis->items, by_harm);
    diagnosis->mend = BY_ONE_CLOCK;
    return mended;
}

// A launch that a game scales by its drawn frame needs no other clock, and so can be a patch.
static struct rule *mend_in_place(struct diagnosis *diagnosis, struct two_clocks *clocks) {
    const struct rule *rule = clocks->replay.rule;
    bool are_launches = rule->scripts && clocks->suspects.count > 0;
    FOR_EACH (suspect, &clocks->suspects)
        are_launches &= suspect->cause == CAUSE_LAUNCH_WITH_DT;
    struct rule *mended =
        are_launches ? mend_dt(clocks->check, &clocks->replay, &clocks->suspects, NULL) : NULL;
    if (!mended || !hand_over_patch(diagnosis, mended)) {
        rule_free(mended);
        return NULL;
    }

    struct survey after = check_rule(clocks->check, mended, ON_EVEN_FRAMES);
    FOR_EACH (suspect, &clocks->suspects) {
        struct finding *finding =
            diagnosis_add(diagnosis, suspect->cause, rule_node(rule, suspect->statement)->span,
                          check_harm_of(clocks->check, &diagnosis->before.on[EVEN]));
        finding->fix = patch_statement_at(diagnosis->original, mended, finding->span.start, false);
        finding_set_errors(finding, &diagnosis->before.on[EVEN], &after.on[EVEN]);
    }
    diagnosis->mend = BY_EDITS;
    return mended;
}

struct rule *clocks_mend(struct diagnosis *diagnosis, struct rule *start) {
    struct check *check = &diagnosis->check;
    struct two_clocks clocks = {.check = check};
    replay_rule(&clocks.replay, check, start, check->hold_times.items, check->hold_times.count);
    clocks.suspects = find_suspects(&clocks.replay);
    struct rule *mended = mend_in_place(diagnosis, &clocks);
    if (!mended)
        mended = move_into_tick(diagnosis, &clocks);
    free(clocks.items);
    free(clocks.suspects.items);
    free(clocks.replay.nodes);
    return mended;
}

// An edit that may give back time that a loop loses.
struct leak {
    const struct replay *replay;
    const bool *is_time; // of each symbol: it holds dt, or a sum of them
    const char *fault;
    uint32_t limit; // the node whose value is the most time that a frame steps; or 0
};

static bool has_time(const struct leak *leak, uint32_t root) {
    const struct rule *rule = leak->replay->rule;
    for (uint32_t i = rule_node(rule, root)->first; i <= root; i++)
        if (rule_node(rule, i)->kind == NODE_NAME && leak->is_time[rule_node(rule, i)->symbol])
            return true;
    return false;
}

// As in `step = dt`, `bank += dt` or `step = min(dt, cap)`, but not `v -= g*dt`.
static void find_times(const struct rule *rule, bool *is_time) {
    is_time[REGISTER_DT] = true;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        uint32_t at = i;
        if (rule_node(rule, i)->kind != NODE_NAME || !is_time[rule_node(rule, i)->symbol])
            continue;
        while (rule_node(rule, at = rule_node(rule, at)->parent)->kind == NODE_OPERATION) {
            enum operation operation = rule_node(rule, at)->operation;
            if (operation != OP_ADD && operation != OP_SELECT &&
                (operation < OP_MIN || operation > OP_CLAMP))
                break;
        }
        if (rule_node(rule, at)->kind == NODE_ASSIGN && rule_node(rule, at)->operation <= OP_ADD)
            is_time[rule_target(rule, at)] = true;
    }
}

// The last statement in a body that sets the symbol, or 0.
static uint32_t assignment_in(const struct rule *rule, uint32_t body, uint32_t symbol) {
    for (uint32_t i = body; i >= rule_node(rule, body)->first; i--)
        if (rule_node(rule, i)->kind == NODE_ASSIGN && rule_target(rule, i) == symbol)
            return i;
    return 0;
}

static bool is_reset(const struct rule *rule, uint32_t assignment) {
    const struct node *node = rule_node(rule, assignment);
    return node->kind == NODE_ASSIGN && node->operation == OP_COPY &&
           node_is_number(rule_node(rule, node->operands[1]), 0);
}

// `if (time > limit) ...` or `time > limit ? ...`, either way round.
static bool mend_test(struct leak *leak, struct edit *edit, uint32_t index) {
    const struct rule *rule = edit->rule;
    const struct node *node = rule_node(rule, index), *test = rule_node(rule, node->operands[0]);
    int side = has_time(leak, test->operands[1]);
    const struct node *time = rule_node(rule, test->operands[side]);
    if (!node_compares(test) || test->operation >= OP_EQUAL || time->kind != NODE_NAME ||
        !leak->is_time[time->symbol])
        return false;
    bool is_over = (test->operation >= OP_GREATER) != side;
    leak->limit = test->operands[!side];
    if (node->kind != NODE_IF) {
        edit_replace(edit, index, edit_take(edit, node->operands[is_over ? 2 : 1]));
        return true;
    }
    uint32_t spend = is_over ? assignment_in(rule, node->operands[1], time->symbol) : 0;
    if (!spend || node->operands[2])
        return false;
    if (rule_same(rule, rule_node(rule, spend)->operands[1], leak->limit) &&
        rule_node(rule, spend)->operation == OP_COPY) {
        edit_remove(edit, index);
        return true;
    }
    leak->fault = is_reset(rule, spend)
                      ? "the accumulator drops the time that is left after a step"
                      : "the accumulator takes one step a frame at most, so the game slows down";
    if (is_reset(rule, spend))
        edit_replace(
            edit, spend,
            edit_assignment(edit, time->symbol, OP_SUBTRACT, QUOTE(edit, "$1", leak->limit)));
    uint32_t loop = edit_if(edit, QUOTE(edit, "$1/$2 + 1e-9", test->operands[side], leak->limit),
                            node->operands[1], 0);
    edit_node(edit, loop)->kind = NODE_REPEAT;
    edit_replace(edit, index, loop);
    if (is_reset(rule, spend))
        leak->limit = 0;
    return true;
}

// `repeat (time/step)`, where the rest of the time is dropped: it is dt itself, or is reset
// afterwards.
static bool mend_count(struct leak *leak, struct edit *edit, uint32_t index) {
    const struct rule *rule = edit->rule;
    const struct node *loop = rule_node(rule, index);
    uint32_t count = loop->operands[0];
    while (replay_temporary(leak->replay, count) || node_rounds(rule_node(rule, count)))
        count = node_rounds(rule_node(rule, count)) ? rule_node(rule, count)->operands[0]
                                                    : replay_temporary(leak->replay, count);
    const struct node *ratio = rule_node(rule, count), *time = rule_node(rule, ratio->operands[0]);
    if ((!node_does(ratio, OP_DIVIDE) && !node_does(ratio, OP_MULTIPLY)) ||
        time->kind != NODE_NAME || !leak->is_time[time->symbol] ||
        rule_mentions(rule, loop->operands[1], REGISTER_DT))
        return false;
    uint32_t step = QUOTE(edit, ratio->operation == OP_DIVIDE ? "$1" : "1/$1", ratio->operands[1]),
             reset = loop->next;
    leak->fault = "the time that is left after the last whole step is dropped";
    while (reset && !(is_reset(rule, reset) && rule_target(rule, reset) == time->symbol))
        reset = rule_node(rule, reset)->next;
    uint32_t bank =
                 time->symbol == REGISTER_DT ? edit_new_symbol(edit, "", "unspent") : time->symbol,
             name = edit_name(edit, bank);
    uint32_t keep = edit_assignment(edit, bank, OP_COPY, QUOTE(edit, "$1 % $2", name, step));
    if (reset) {
        edit_replace(edit, reset, keep);
    } else if (time->symbol == REGISTER_DT) {
        edit_insert_before(edit, rule_statement_of(rule, count),
                           edit_assignment(edit, bank, OP_ADD, edit_name(edit, REGISTER_DT)), NULL);
        edit_replace(edit, ratio->operands[0], name);
        edit_insert_after(edit, index, keep, "keeps the rest for the next frame");
    }
    return reset || time->symbol == REGISTER_DT;
}

static bool mend_leak(struct leak *leak, struct edit *edit, uint32_t index) {
    const struct node *node = rule_node(edit->rule, index);
    leak->fault = "dt is capped, so on longer frames the game slows down";
    if (node->kind == NODE_IF || node_does(node, OP_SELECT))
        return mend_test(leak, edit, index);
    if (node->kind == NODE_REPEAT)
        return mend_count(leak, edit, index);
    if (!node_does(node, OP_MIN) && !node_does(node, OP_CLAMP))
        return false;
    int side = node->operation == OP_MIN && has_time(leak, node->operands[1]);
    uint32_t time = node->operands[side],
             limit = node->operands[node->operation == OP_MIN ? !side : 2];
    if (!has_time(leak, time) || has_time(leak, limit) ||
        replay_reads(leak->replay, time, REGISTER_V))
        return false;
    leak->limit = rule_node(edit->rule, time)->kind == NODE_NAME ? limit : 0;
    edit_replace(edit, index, edit_take(edit, time));
    return true;
}

// Time is lost if the edit gives some back: at one of the rates, the jump is then over sooner.
static bool gives_time_back(struct check *check, struct rule *rule) {
    struct integrator loop = check_loop_of(check, rule);
    double was[MEASURE_COUNT], is[MEASURE_COUNT];
    for (size_t i = 0; i < check->few_hz.count; i++) {
        check_run(check, &check->design, check->few_hz.items[i], check->hold_times.items[0], was);
        check_run(check, &loop, check->few_hz.items[i], check->hold_times.items[0], is);
        if (!(is[APEX] < 0.5 * was[APEX]) && !(is[AIRTIME] > 0.95 * was[AIRTIME]) &&
            is[AIRTIME] > 0)
            return true;
    }
    return false;
}

struct rule *clocks_find_lost_time(struct diagnosis *diagnosis, struct rule *start) {
    struct check *check = &diagnosis->check;
    struct replay replay;
    bool is_time[MAX_SYMBOLS] = {0};
    find_times(start, is_time);
    replay_rule(&replay, check, start, check->hold_times.items, 1);
    struct rule *whole = NULL;
    for (uint32_t i = 1; i < start->nodes.count && !whole && !budget_is_spent(check->budget); i++) {
        struct leak leak = {&replay, is_time, NULL, 0};
        const struct node *node = rule_node(start, i);
        if (node->part != PART_FRAME || !node->operands[1] || node->kind == NODE_ASSIGN ||
            !has_time(&leak, i))
            continue;
        struct mender mender = mender_begin(&replay);
        budget_charge(check->budget, 40.0 * (double)start->nodes.count);
        if (!mend_leak(&leak, &mender.edit, i)) {
            edit_abandon(&mender.edit);
            continue;
        }
        whole = mender_finish(&mender);
        if (!whole || !gives_time_back(check, whole)) {
            rule_replace(&whole, NULL);
            continue;
        }
        struct finding *finding = diagnosis_add(diagnosis, CAUSE_LOST_TIME,
                                                rule_node(start, rule_statement_of(start, i))->span,
                                                check_harm_of(check, &diagnosis->before.on[EVEN]));
        char *statement =
            patch_statement_at(diagnosis->original, whole, finding->span.start, false);
        finding->fault = leak.fault;
        if (!statement)
            finding->fix = text_create("remove it");
        else if (node->kind == NODE_REPEAT)
            finding->fix = text_create("keep the rest for the next frame");
        else if (node->kind == NODE_IF)
            finding->fix = text_create("take every step that is due: repeat (%s)", statement);
        else
            finding->fix = text_create("%s", statement);
        free(statement);
        diagnosis->lossless_hz = leak.limit ? 1 / replay.nodes[leak.limit].value : 0;
        if (leak.limit)
            finding->evidence = text_create("Time is lost below %.6g Hz.", diagnosis->lossless_hz);
    }
    free(replay.nodes);
    return whole;
}
