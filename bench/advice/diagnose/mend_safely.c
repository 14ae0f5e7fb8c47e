// Mends the lag with edits that only add to a loop: no statement goes, and none changes its place.
// A game's scripts take no others, since its rule does not show all that they do.
//
// Let D(x) be what gravity adds to the velocity in a time x. A loop with a lag of L steps follows
// the exact arc of a launch of u + L·D(dt). So a launch of u - L·D(dt) cancels the lag on even
// steps, which is the half step. A further L·D(1/R) gives back the arc that was tuned at R.
#include "bench/advice/diagnose/mend.h"

#include "bench/core/rule/scripts.h"

#define MAX_LAUNCHES 3
#define LAUNCH_RANGE 3 // a launch is within this factor of the fastest that the body rises

enum safe_move { MOVE_AS_IT_IS, MEAN_MOVE, MOVE_BETWEEN_HALVES };

struct safe_form {
    double lag;
    enum safe_move move;
    bool launch_has_step; // it cancels the lag, or gives the launch frame the gravity that it skips
};

static const struct safe_form forms[] = {
    {0.5, MOVE_AS_IT_IS, true},        {-0.5, MOVE_AS_IT_IS, true},
    {0.5, MEAN_MOVE, false},           {-0.5, MEAN_MOVE, false},
    {0.5, MOVE_BETWEEN_HALVES, false}, {-0.5, MOVE_BETWEEN_HALVES, true},
    {-0.5, MOVE_BETWEEN_HALVES, false}};

struct launch {
    uint32_t statement, value; // both 0 for a rule that starts at u
    bool gets_statement;       // after it, where its own value cannot change
};

struct search {
    struct diagnosis *diagnosis;
    struct replay replay;
    struct moves moves;
    struct launch launches[2 * MAX_LAUNCHES];
    size_t launch_count;
    bool keeps_arc; // that was tuned; or else it aims at the exact one
};

static const struct node *node_at(const struct search *search, uint32_t node) {
    return rule_node(search->replay.rule, node);
}

// ---- The launch ----

static double fastest_rise(const struct search *search) {
    const struct values *heights = &search->diagnosis->goal->hops.items[0]->heights;
    double rise = 0;
    for (size_t i = 1; i < heights->count; i++)
        rise = fmax(rise, heights->items[i] - heights->items[i - 1]);
    return rise * search->replay.step_rate;
}

// The value of an assignment, or a branch of that, which is about as fast as the body rises; or 0.
static uint32_t launch_value_in(const struct search *search, uint32_t value, double upwards) {
    const struct node *node = node_at(search, value);
    if (node_does(node, OP_SELECT)) {
        uint32_t first = launch_value_in(search, node->operands[1], upwards);
        return first ? first : launch_value_in(search, node->operands[2], upwards);
    }
    double share = upwards * search->replay.nodes[value].value / fastest_rise(search);
    return share > 1.0 / LAUNCH_RANGE && share < LAUNCH_RANGE ? value : 0;
}

// On a rule's own frames dt is not the tick's, and only a game has another word for that.
static bool is_outside_tick(const struct search *search, uint32_t statement) {
    const struct rule *original = search->diagnosis->original;
    enum part part = rule_node(original, node_at(search, statement)->slot)->part;
    return statement && rule_has_tick(original) && part != PART_TICK && part != PART_TICK_LAUNCH;
}

static void add_launch(struct search *search, uint32_t statement, uint32_t value) {
    const struct scripts *scripts = search->replay.rule->scripts;
    if (is_outside_tick(search, statement) && !(scripts && scripts->physics_rate))
        return;
    search->launches[search->launch_count++] = (struct launch){statement, value, false};
    if (scripts && node_at(search, statement)->operands[1] == value)
        search->launches[search->launch_count++] = (struct launch){statement, value, true};
}

// Those that run on only some frames come first, as the others may just pass the launch on.
static void find_launches(struct search *search) {
    const struct replay *replay = &search->replay;
    const struct rule *rule = replay->rule;
    bool reaches_velocity[MAX_SYMBOLS] = {0};
    reaches_velocity[search->moves.items[0].velocity] = true;
    rule_add_influences(rule, reaches_velocity);

    size_t found = 0;
    for (int is_usual = 0; is_usual < 2; is_usual++) {
        for (uint32_t i = (uint32_t)rule->nodes.count; --i > 0 && found < MAX_LAUNCHES;) {
            const struct node *node = rule_node(rule, i);
            bool is_in_script = node->span.end && node->part != PART_CONSTANTS &&
                                !(rule->scripts && node_is_in_launch(node));
            if (node->kind != NODE_ASSIGN || node->operation > OP_SUBTRACT || !is_in_script ||
                !reaches_velocity[rule_target(rule, i)])
                continue;
            double upwards = rule->header.y_down == (node->operation == OP_SUBTRACT) ? 1 : -1;
            uint32_t value = launch_value_in(search, node->operands[1], upwards);
            if (!value || (2 * replay->nodes[value].ran.frames > replay->frames) != is_usual)
                continue;
            add_launch(search, i, value);
            found++;
        }
    }
    // A line such as `v = v - g*dt` can pass for a launch, so a rule's own start is tried too.
    if (!rule->scripts)
        search->launches[search->launch_count++] = (struct launch){0};
}

static uint32_t add_constant(struct mender *mender, const char *name, uint32_t value) {
    struct edit *edit = &mender->edit;
    uint32_t symbol = edit_new_symbol(edit, "", name);
    edit_append(edit, PART_CONSTANTS, edit_assignment(edit, symbol, OP_COPY, value));
    return edit_name(edit, symbol);
}

static uint32_t step_at(struct mender *mender, const struct search *search, struct launch launch) {
    const struct rule *rule = mender->replay->rule;
    if (!is_outside_tick(search, launch.statement))
        return FORM("dt", 0);
    uint32_t rate = edit_name(&mender->edit, rule_find_symbol(rule, rule->scripts->physics_rate));
    return add_constant(mender, FIXED_STEP, FORM("1/$1", rate));
}

static bool is_pull(const struct search *search, uint32_t node) {
    const struct behaviour *term = &search->replay.nodes[node];
    return term->role == ROLE_TERM && term->variable == search->moves.items[0].velocity &&
           !term->gap && behaviour_recurs(term, WITH_DT);
}

// The first frame on which anything pulls. What starts later belongs to the fall, or to a release.
static uint64_t first_pull(const struct search *search) {
    uint64_t first = UINT64_MAX;
    for (uint32_t i = 1; i < search->replay.rule->nodes.count; i++)
        if (is_pull(search, i) && search->replay.nodes[i].acts[WITH_DT].first_frame < first)
            first = search->replay.nodes[i].acts[WITH_DT].first_frame;
    return first;
}

// What one term adds to the velocity in that time. The engine's own has no words in the scripts.
static struct signed_node pull_over(struct mender *mender, uint32_t term, uint32_t time) {
    const struct replay *replay = mender->replay;
    const struct behaviour *pull = &replay->nodes[term];
    if (replay->rule->scripts &&
        !rule_node(replay->rule, rule_statement_of(replay->rule, term))->span.end) {
        double gravity = values_round(pull->sign * pull->value * replay->step_rate, 12);
        uint32_t name = add_constant(mender, ENGINE_GRAVITY, edit_number(&mender->edit, gravity));
        return (struct signed_node){1, FORM("$1*$2", name, time)};
    }
    uint32_t step = mend_step_in(replay, term);
    struct signed_node product = mend_rewrite(
        mender, term,
        (struct rewrite){
            .node = step, .replacement = time, .is_for_launch = true, .is_rising = true});
    product.sign *= step ? pull->sign : 0;
    return product;
}

static void add_to_launch(struct mender *mender, const struct search *search, struct launch launch,
                          struct signed_node change) {
    struct edit *edit = &mender->edit;
    const char *comment = search->keeps_arc ? "keeps the arc that was tuned" : "the half step";
    uint32_t velocity = search->moves.items[0].velocity;
    enum operation operation = change.sign < 0 ? OP_SUBTRACT : OP_ADD;
    if (!launch.statement) {
        edit_append_to_launch(edit, PART_LAUNCH,
                              edit_assignment(edit, velocity, operation, change.node), comment);
    } else if (launch.gets_statement) {
        edit_insert_after(edit, launch.statement,
                          edit_assignment(edit, velocity, operation, change.node), comment);
    } else {
        bool is_subtracted = node_at(search, launch.statement)->operation == OP_SUBTRACT;
        WRAP(edit, launch.value, (change.sign < 0) != is_subtracted ? "$1 - $2" : "$1 + $2",
             change.node);
        edit_comment(edit, launch.statement, comment);
    }
}

// False if gravity is in a form that cannot be written at the launch.
static bool shift_launch(struct mender *mender, const struct search *search, struct safe_form form,
                         struct launch launch) {
    if (!form.launch_has_step && !search->keeps_arc)
        return true;
    uint32_t time = FORM("1/$1", mender->rate);
    if (form.launch_has_step) {
        uint32_t step = step_at(mender, search, launch);
        time = search->keeps_arc ? FORM("$1 - $2", step, time) : step;
    }

    int sign = (form.lag > 0) == form.launch_has_step ? -1 : 1;
    uint64_t first = first_pull(search);
    for (uint32_t i = 1; i < search->replay.rule->nodes.count; i++) {
        if (!is_pull(search, i) || search->replay.nodes[i].acts[WITH_DT].first_frame != first)
            continue;
        struct signed_node pull = pull_over(mender, i, time);
        if (pull.sign == 0)
            return false;
        add_to_launch(mender, search, launch,
                      (struct signed_node){sign * pull.sign, FORM("$1/2", pull.node)});
    }
    return true;
}

// ---- The move ----

static bool has_pull(const struct search *search, uint32_t root) {
    for (uint32_t i = node_at(search, root)->first; i <= root; i++)
        if (is_pull(search, i))
            return true;
    return false;
}

// A ground test that skips gravity on the launch frame gains "or rising".
static void widen_guard(struct mender *mender, const struct move *move) {
    const struct rule *rule = mender->replay->rule;
    const struct node *guard = rule_node(rule, move->guard);
    bool is_then = moves_branch_with_forces(mender->replay, move, guard) == guard->operands[1];
    static const char *const widened[2][2] = {{"$1 && $2 <= 0", "$1 && $2 >= 0"},
                                              {"$1 || $2 > 0", "$1 || $2 < 0"}};
    WRAP(&mender->edit, guard->operands[0], widened[is_then][rule->header.y_down], move->name);
}

static bool write_mean_move(struct mender *mender, const struct search *search,
                            struct safe_form form) {
    const struct move *move = &search->moves.items[0];
    const struct rule *rule = search->replay.rule;
    bool widens = form.lag < 0;
    if (rule->scripts->engine_moves_body || !move->before.first || move->is_ahead ||
        move->is_refined || widens != (move->guard != 0))
        return false;
    if (widens)
        widen_guard(mender, move);

    struct edit *edit = &mender->edit;
    uint32_t old = edit_new_symbol(edit, "old_", rule->symbols.items[move->velocity].name);
    edit_insert_before(edit, move->before.first,
                       edit_assignment(edit, old, OP_COPY, FORM("$1", move->name)), NULL);
    WRAP(edit, move->name, "($2 + $1)/2", edit_name(edit, old));
    return true;
}

// The pulls of a statement, halved, each under the conditions that it has. 0 if it has none.
static uint32_t copy_halves(struct mender *mender, const struct search *search,
                            uint32_t statement) {
    struct edit *edit = &mender->edit;
    const struct node *node = node_at(search, statement);
    if (!statement || !has_pull(search, statement))
        return 0;
    if (node->kind == NODE_ASSIGN) {
        uint32_t pull = node->first;
        while (!is_pull(search, pull))
            pull++;
        uint32_t copy = edit_copy_with(edit, statement, pull, FORM("$1/2", pull));
        edit_node(edit, copy)->origin = node->origin;
        WRAP(edit, pull, "$1/2", 0);
        return copy;
    }
    if (node->kind == NODE_BLOCK) {
        struct chain copies = {0};
        for (uint32_t at = node->operands[0]; at; at = node_at(search, at)->next)
            if (has_pull(search, at))
                copies = edit_link(edit, copies, copy_halves(mender, search, at));
        return edit_block(edit, copies);
    }
    uint32_t then = copy_halves(mender, search, node->operands[1]),
             otherwise = copy_halves(mender, search, node->operands[2]);
    return then ? edit_if(edit, FORM("$1", node->operands[0]), then, otherwise)
                : edit_if(edit, FORM("!$1", node->operands[0]), otherwise, 0);
}

// One call that moves the body is several statements of the rule, which share its span.
static struct stretch whole_move(const struct search *search) {
    const struct move *move = &search->moves.items[0];
    const struct node *own = node_at(search, move->statement);
    struct stretch whole = {0};
    for (uint32_t i = 1; i < search->replay.rule->nodes.count; i++) {
        const struct node *node = node_at(search, i);
        if (node->kind >= NODE_ASSIGN && node->parent == own->parent && node->part == own->part &&
            node->span.start == own->span.start)
            whole = (struct stretch){whole.first ? whole.first : i, i};
    }
    return whole;
}

static bool write_halves(struct mender *mender, const struct search *search) {
    const struct move *move = &search->moves.items[0];
    struct stretch forces = move->before.first ? move->before : move->after,
                   whole = whole_move(search);
    if (move->is_refined || move->is_ahead || (move->before.first && move->after.first) ||
        !node_at(search, move->statement)->span.end)
        return false;
    for (uint32_t at = forces.first; at && at <= forces.last; at = node_at(search, at)->next) {
        uint32_t half = copy_halves(mender, search, at);
        if (half && move->before.first)
            edit_insert_after(&mender->edit, whole.last, half, NULL);
        else if (half)
            edit_insert_before(&mender->edit, whole.first, half, NULL);
    }
    return true;
}

// ---- The search ----

static struct lag_edit write_form(const struct search *search, struct safe_form form,
                                  struct launch launch) {
    static const char *const advice[] = {
        [MOVE_AS_IT_IS] = "add the half step to the launch",
        [MEAN_MOVE] = "move at the mean of the old and the new velocity",
        [MOVE_BETWEEN_HALVES] = ("apply half of gravity before the move and half after it, each "
                                 "under the test that it has now")};
    struct mender mender = mender_begin(&search->replay);
    bool is_written = shift_launch(&mender, search, form, launch);
    if (form.move == MEAN_MOVE)
        is_written = is_written && write_mean_move(&mender, search, form);
    else if (form.move == MOVE_BETWEEN_HALVES)
        is_written = is_written && write_halves(&mender, search);
    if (!is_written) {
        edit_abandon(&mender.edit);
        return (struct lag_edit){0};
    }

    const struct rule *rule = search->replay.rule;
    struct span move = node_at(search, rule_statement_of(rule, search->moves.items[0].term))->span;
    struct span launch_span = node_at(search, launch.statement)->span;
    struct lag_edit edit = {mender_finish(&mender), move, .advice = advice[form.move]};
    if (form.launch_has_step || search->keeps_arc)
        edit.launch_at = launch_span.start;
    edit.ends_launch = !launch.statement && form.move == MOVE_AS_IT_IS;
    if (launch.gets_statement)
        edit.added_at = launch_span.start;
    if (form.move == MOVE_AS_IT_IS && launch.statement) {
        edit.span = launch_span;
        edit.fault =
            "the launch does not make up for the lag of an Euler step, which grows with dt";
    }
    return edit;
}

static bool holds(struct diagnosis *diagnosis, struct rule *rule, struct survey *survey) {
    *survey = check_rule(diagnosis->goal, rule, BRIEFLY);
    if (survey_is_enough(survey, DISTANCE))
        *survey = check_rule(diagnosis->goal, rule, IN_FULL);
    return survey_is_enough(survey, DISTANCE);
}

// Keeps the first edit that holds, unless a later one can be a patch too. True if the search is
// over.
static bool try_edit(const struct search *search, struct lag_edit edit, struct lag_mend *best) {
    struct diagnosis *diagnosis = search->diagnosis;
    struct survey survey;
    bool has_goal = search->keeps_arc || misses_aim_at(diagnosis, edit.rule);
    diagnosis->goal->may_stray = search->replay.rule->scripts != NULL;
    bool is_enough = has_goal && holds(diagnosis, edit.rule, &survey);
    bool is_final = is_enough && (!edit.rule->scripts || hand_over_patch(diagnosis, edit.rule));
    if (is_final || (is_enough && !best->is_enough)) {
        mend_lag_free(best);
        *best = (struct lag_mend){{[UPWARDS] = edit}, true, survey, true};
    } else {
        rule_free(edit.rule);
    }
    return is_final;
}

static bool suits(const struct search *search, struct safe_form form) {
    if (form.move == MOVE_AS_IT_IS)
        return search->diagnosis->varies_tick;
    return search->replay.rule->scripts != NULL;
}

static void try_forms(const struct search *search, struct lag_mend *best) {
    for (const struct safe_form *form = forms; form < forms + COUNT_OF(forms); form++) {
        bool needs_launch = form->launch_has_step || search->keeps_arc;
        size_t launches = needs_launch ? search->launch_count : 1;
        for (size_t i = 0; i < launches && suits(search, *form); i++) {
            if (budget_is_spent(search->replay.budget))
                return;
            struct lag_edit edit = write_form(search, *form, search->launches[i]);
            if (edit.rule && try_edit(search, edit, best))
                return;
        }
    }
}

// Each edit that aims at the exact arc makes its own jump the goal. This leaves the best one's.
static void try_exact_arc(struct search *search, struct lag_mend *best) {
    struct diagnosis *diagnosis = search->diagnosis;
    enum aim aim = diagnosis->aim;
    search->keeps_arc = false;
    try_forms(search, best);
    if (best->is_enough) {
        misses_aim_at(diagnosis, best->edits[UPWARDS].rule);
    } else {
        diagnosis->goal = &diagnosis->check;
        diagnosis->aim = aim;
    }
}

struct lag_mend mend_safely(struct diagnosis *diagnosis, struct rule *rule) {
    struct lag_mend best = {0};
    struct search search = {.diagnosis = diagnosis};
    struct check *check = diagnosis->goal;
    replay_rule(&search.replay, check, rule, check->hold_times.items, check->hold_times.count);
    search.moves = moves_find(&search.replay, REGISTER_Y);
    if (search.moves.count > 0)
        find_launches(&search);

    bool has_no_arc = diagnosis->stated_height > 0 || diagnosis->aim == JUMP_WITH_DT;
    if (search.moves.count > 0 && has_no_arc && check == &diagnosis->check)
        try_exact_arc(&search, &best);
    if (!best.is_enough && holds(diagnosis, rule, &best.survey)) {
        best.is_enough = true;
        if (rule->scripts)
            hand_over_patch(diagnosis, rule);
    }
    search.keeps_arc = true;
    if (!best.is_enough && search.moves.count > 0)
        try_forms(&search, &best);

    diagnosis->check.may_stray = false;
    diagnosis->goal->may_stray = best.is_enough && rule->scripts;
    free(search.replay.nodes);
    return best;
}
