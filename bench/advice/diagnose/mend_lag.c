// Rewrites a move so that frames of any length stay on the arc of the design rate. With `old` the
// velocity before this frame's forces, the exact area is (old + v)/2*dt, and an Euler step at R
// adds ±(v - old)/(2R) to it. Over the frames that offset adds up to the same total at any rate.
#include "bench/advice/diagnose/mend.h"
#include "bench/base/memory.h"

// A form that is not enough must take this much off the score to count as a help.
#define HELPS 0.9

enum damping_form {
    AS_IT_IS,
    SHARED_AROUND, // gravity acts on both sides of the damping, as it does over several frames
    AND_CURVED,    // and the move allows for the curve of the velocity
    COMPOUNDED,    // the damping and gravity are those of so many design frames, exactly
};

struct lag_form {
    bool in_halves;    // half of gravity on each side of the move, which stays as it is
    bool moves_first;  // the forces are taken as the end of the frame before
    int launch_frames; // of gravity, that the launch gains
    enum damping_form damping;
    bool has_no_offset;
};

static bool suits(struct lag_form form, const struct moves *moves) {
    const struct move *move = &moves->items[0];
    if (moves->count == 0 || (form.damping && !move->damping) ||
        (form.damping != AND_CURVED && form.damping && !move->gravity))
        return false;
    if (form.in_halves)
        return moves->count == 1 && move->has_one_gravity && !move->is_refined && !move->is_ahead &&
               !form.damping;
    if (form.moves_first)
        return move->late_impulses.first || (move->guard && form.launch_frames == 0);
    return form.launch_frames == 0 ? !move->is_refined || form.damping : move->guard != 0;
}

// The forces come out of the `if` that skips them on the launch frame.
static void drop_guard(struct mender *mender, const struct move *move) {
    struct edit *edit = &mender->edit;
    const struct node *guard = rule_node(edit->rule, move->guard);
    uint32_t body = moves_branch_with_forces(mender->replay, move, guard);
    bool is_block = rule_node(edit->rule, body)->kind == NODE_BLOCK;
    for (uint32_t at = is_block ? rule_node(edit->rule, body)->operands[0] : body; at;
         at = rule_node(edit->rule, at)->next)
        edit_insert_after(edit, move->guard, edit_remove(edit, at), NULL);
    if (body == guard->operands[2])
        edit_node(edit, move->guard)->operands[2] = 0;
    else if (!guard->operands[2])
        edit_remove(edit, move->guard);
}

// The forces go after the impulses, with any temporaries just before them that they read.
static void put_forces_last(struct mender *mender, const struct move *move) {
    const struct replay *replay = mender->replay;
    const struct rule *rule = replay->rule;
    uint32_t first = move->before.first;
    for (uint32_t i = move->before.last; i >= rule_node(rule, first)->first; i--) {
        uint32_t source = moves_statement_with(rule, move, replay->nodes[i].definition);
        if (source && source < first && !replay->is_state[rule_node(rule, i)->symbol] &&
            !replay->nodes[i].has_dt)
            first = source;
    }
    for (uint32_t at = first; at != move->late_impulses.first; at = rule_node(rule, at)->next)
        edit_insert_after(&mender->edit, move->late_impulses.last, edit_remove(&mender->edit, at),
                          NULL);
}

// The last assignment to the velocity in the launch, if it is a plain one and nothing follows it.
static uint32_t launch_of(const struct rule *rule, uint32_t velocity) {
    for (uint32_t i = (uint32_t)rule->nodes.count; --i > 0;) {
        const struct node *node = rule_node(rule, i);
        if (node->kind == NODE_ASSIGN && node->part == PART_LAUNCH)
            return rule_target(rule, i) == velocity && node->operation == OP_COPY &&
                           !rule_node(rule, node->parent)->parent
                       ? i
                       : 0;
    }
    return 0;
}

// Adds `frames` design frames of a force to the launch: a whole one or a half, with either sign.
static void shift_launch(struct mender *mender, const struct move *move, uint32_t term,
                         double frames) {
    static const char comment[] = "keeps the arc that was tuned";
    const struct replay *replay = mender->replay;
    struct signed_node pull = mend_rewrite(
        mender, term,
        (struct rewrite){.design_steps = fabs(frames) < 1 ? 2 : 1, .is_for_launch = true});
    bool subtracts = pull.sign * replay->nodes[term].sign * frames < 0;
    uint32_t launch = launch_of(replay->rule, move->velocity);
    if (launch && !replay_reads_state(replay, term)) {
        WRAP(&mender->edit, rule_node(replay->rule, launch)->operands[1],
             subtracts ? "$1 - $2" : "$1 + $2", pull.node);
        edit_comment(&mender->edit, launch, comment);
    } else {
        edit_append_to_launch(&mender->edit, PART_LAUNCH,
                              edit_assignment(&mender->edit, move->velocity,
                                              subtracts ? OP_SUBTRACT : OP_ADD, pull.node),
                              comment);
    }
}

// A second statement like the one that has this node, with another in its place.
static uint32_t statement_with(struct mender *mender, uint32_t node, uint32_t replacement) {
    return edit_copy_with(&mender->edit, rule_statement_of(mender->replay->rule, node), node,
                          replacement);
}

static void write_halves(struct mender *mender, const struct move *move, struct lag_form form,
                         bool was_guarded) {
    (move->before.first ? edit_insert_after : edit_insert_before)(
        &mender->edit, move->statement,
        statement_with(mender, move->gravity, FORM("$1/2", move->gravity)),
        "half of it on each side of the move");
    WRAP(&mender->edit, move->gravity, "$1/2", 0);
    if (!form.has_no_offset)
        shift_launch(mender, move, move->gravity, move->before.first && !was_guarded ? 0.5 : -0.5);
}

// The a of a pow(a, dt*R) that damps the velocity on every frame, or 0.
static uint32_t damping_base(struct mender *mender, const struct move *move) {
    const struct replay *replay = mender->replay;
    const struct rule *rule = replay->rule;
    uint32_t statement = rule_statement_of(rule, move->damping);
    for (uint32_t i = rule_node(rule, statement)->first;
         i < statement && replay->nodes[statement].ran.frames == replay->frames; i++) {
        const struct node *power =
            rule_node(rule, replay_temporary(replay, i) ? replay_temporary(replay, i) : i);
        if (node_does(power, OP_POW) && replay->nodes[power->operands[1]].has_dt)
            return FORM(replay->nodes[move->damping].role == ROLE_DIVISOR ? "1/$1" : "$1",
                        power->operands[0]);
    }
    return 0;
}

// Over n design frames, gravity and damping take turns. To second order that is gravity for
// (n + 1)/2 of them on its own side of the damping, and for (n - 1)/2 on the other. Or it is all n
// on its own side, weighed by pow(a, ±(n - 1)/2).
static void share_gravity(struct mender *mender, const struct move *move) {
    const struct rule *rule = mender->replay->rule;
    uint32_t pull = rule_statement_of(rule, move->gravity),
             damping = moves_statement_with(rule, move, move->damping);
    uint32_t step = mend_step_in(mender->replay, move->gravity), base = damping_base(mender, move);
    if (!move->gravity || rule_subtree_contains(rule, pull, move->damping))
        return;
    if (base) {
        WRAP(&mender->edit, move->gravity,
             pull < damping ? "$1*pow($2, (1 - dt*$3)/2)" : "$1*pow($2, (dt*$3 - 1)/2)", base,
             mender->rate);
        edit_comment(&mender->edit, pull, "damped as it would be at the design rate");
    } else if (step && moves_statement_with(rule, move, pull) == pull &&
               (pull < move->statement) == (damping < move->statement)) {
        edit_replace(&mender->edit, step, FORM("($1 + 1/$2)/2", step, mender->rate));
        (pull < damping ? edit_insert_after : edit_insert_before)(
            &mender->edit, damping,
            statement_with(mender, step, FORM("($1 - 1/$2)/2", step, mender->rate)),
            "the rest of it, on this side of the damping");
    }
}

// Where the damping takes much of each frame's own gravity, no estimate will do.
static void compound_damping(struct mender *mender, const struct move *move) {
    const struct replay *replay = mender->replay;
    enum role role = replay->nodes[move->damping].role;
    uint32_t step = move->damping, pull = rule_statement_of(replay->rule, move->gravity),
             damping = rule_statement_of(replay->rule, move->damping);
    while (step > rule_node(replay->rule, move->damping)->first && !find_is_step(replay, step))
        step--;
    if ((role != ROLE_FACTOR && role != ROLE_DIVISOR) || !find_is_step(replay, step))
        return;
    uint32_t share = damping_base(mender, move),
             symbol = edit_new_symbol(&mender->edit, "kept_",
                                      replay->rule->symbols.items[move->velocity].name),
             kept = edit_name(&mender->edit, symbol);
    if (!share)
        share =
            FORM(role == ROLE_DIVISOR ? "1/$1" : "$1",
                 edit_copy_with(&mender->edit, move->damping, step, FORM("1/$1", mender->rate)));
    edit_insert_before(&mender->edit,
                       moves_statement_with(replay->rule, move, pull < damping ? pull : damping),
                       edit_assignment(&mender->edit, symbol, OP_COPY,
                                       FORM("pow($1, dt*$2)", share, mender->rate)),
                       "the share that this frame keeps");
    edit_replace(&mender->edit, move->damping, FORM(role == ROLE_DIVISOR ? "1/$1" : "$1", kept));
    mend_weigh_term(mender, move->gravity, share, kept,
                    pull < damping || replay->nodes[move->gravity].is_scaled_after);
}

// Keeps the velocity before some forces, and again after any impulse among them.
static void keep_old(struct mender *mender, const struct move *move, uint32_t first, uint32_t end,
                     uint32_t old) {
    struct edit *edit = &mender->edit;
    edit_insert_before(edit, first,
                       edit_assignment(edit, old, OP_COPY, edit_name(edit, move->velocity)), NULL);
    for (uint32_t i = rule_node(edit->rule, first)->first; i < end; i++)
        if (moves_is_impulse(mender->replay, move, i))
            edit_insert_after(edit, i,
                              edit_assignment(edit, old, OP_COPY, edit_name(edit, move->velocity)),
                              NULL);
}

// (new - old)/(2R), with whatever else the move multiplies by.
static struct signed_node offset_of(struct mender *mender, const struct move *move, uint32_t old,
                                    uint32_t new) {
    return mend_rewrite(
        mender, move->term,
        (struct rewrite){.symbol = rule_node(mender->replay->rule, move->name)->symbol,
                         .replacement = FORM("$1 - $2", new, old),
                         .design_steps = 2});
}

static void add_to_position(struct mender *mender, const struct move *move, uint32_t after,
                            struct signed_node offset, uint32_t scale, const char *comment) {
    const struct behaviour *term = &mender->replay->nodes[move->term];
    edit_insert_after(&mender->edit, after,
                      edit_assignment(&mender->edit, term->variable,
                                      offset.sign * term->sign < 0 ? OP_SUBTRACT : OP_ADD,
                                      FORM("$1*$2", offset.node, scale)),
                      comment);
}

// The end correction of the trapezium rule: -dt²/12 times the change of v', where v' = -k*v and k/R
// is 2(1 - a)/(1 + a).
static void add_curve(struct mender *mender, const struct move *move, uint32_t after,
                      struct signed_node offset) {
    uint32_t a = damping_base(mender, move);
    if (a)
        add_to_position(mender, move, after, offset,
                        FORM("(1 - $1)/(1 + $1)*(pow(dt*$2, 2) - 1)/3", a, mender->rate),
                        "damping curves the velocity within a long frame");
}

static void write_mean_move(struct mender *mender, const struct move *move, struct lag_form form,
                            uint32_t old) {
    const struct rule *rule = mender->replay->rule;
    const struct node *above = rule_node(rule, rule_node(rule, move->term)->parent);
    struct signed_node offset = offset_of(mender, move, old, move->name);
    bool is_subtracted = node_does(above, OP_SUBTRACT) && above->operands[1] == move->term;
    edit_replace(&mender->edit, move->name, FORM("($1 + $2)/2", old, move->name));
    if (!form.has_no_offset)
        WRAP(&mender->edit, move->term,
             (offset.sign < 0) ^ is_subtracted ^ form.moves_first ? "$1 - $2" : "$1 + $2",
             offset.node);
    edit_comment(&mender->edit, rule_statement_of(rule, move->term),
                 form.has_no_offset ? "the mean velocity"
                                    : "the mean velocity, and an offset that keeps the tuned arc");
    if (form.damping >= AND_CURVED)
        add_curve(mender, move, rule_statement_of(rule, move->term), offset);
}

// A loop that moves first gets the rest of its move once the forces are known.
static void finish_move(struct mender *mender, const struct move *move, struct lag_form form,
                        uint32_t old) {
    struct signed_node offset = offset_of(mender, move, edit_name(&mender->edit, old),
                                          edit_name(&mender->edit, move->velocity));
    add_to_position(mender, move, move->after.last, offset,
                    FORM(form.has_no_offset ? "dt*$1" : "dt*$1 - 1", mender->rate),
                    "brings the move to the mean velocity");
    if (form.damping >= AND_CURVED)
        add_curve(mender, move, move->after.last, offset);
}

// Several moves may share their forces, which are then rewritten for the first alone.
static void write_move(struct mender *mender, const struct move *move, struct lag_form form,
                       uint32_t old, bool is_first) {
    bool has_forces_before = !move->is_refined && !move->is_ahead && move->before.first,
         has_forces_after = !move->is_refined && !move->is_ahead && move->after.first;
    if (has_forces_before && is_first)
        keep_old(mender, move, move->before.first,
                 rule_node(mender->replay->rule, move->statement)->first, old);
    if (has_forces_before || (move->is_ahead && !move->is_refined))
        write_mean_move(mender, move, form,
                        edit_name(&mender->edit, move->is_ahead ? move->velocity : old));
    if (has_forces_after && is_first)
        keep_old(mender, move, move->after.first, move->after.last, old);
    if (form.damping && move->damping && is_first)
        (form.damping == COMPOUNDED ? compound_damping : share_gravity)(mender, move);
    if (has_forces_after && is_first)
        finish_move(mender, move, form, old);
}

static struct lag_edit write_form(const struct replay *replay, const struct moves *moves,
                                  struct lag_form form, bool was_guarded) {
    const struct rule *rule = replay->rule;
    const struct move *first = moves->items;
    struct mender mender = mender_begin(replay);
    struct lag_edit edit = {
        .advice = form.in_halves ? "apply half of gravity before the move, and half after it"
                                 : "move at the mean of the old and the new velocity"};
    uint32_t blamed = form.in_halves || first->is_refined ? first->gravity : first->term;
    if (form.damping == COMPOUNDED) {
        blamed = first->damping;
        edit.fault = "the damping takes a share of this frame's own gravity, so the top speed "
                     "follows the rate";
        edit.advice = "damp gravity and the velocity as so many design frames would";
    } else if (!form.in_halves && !first->is_refined && !first->is_ahead && !first->before.first) {
        edit.added_at = rule_node(rule, first->after.last)->span.start;
    }
    edit.span = rule_node(rule, rule_statement_of(rule, blamed))->span;

    uint32_t old = form.in_halves ? 0
                                  : edit_new_symbol(&mender.edit, "old_",
                                                    rule->symbols.items[first->velocity].name);
    if (form.in_halves)
        write_halves(&mender, first, form, was_guarded);
    for (const struct move *move = first; move < first + moves->count && !form.in_halves; move++)
        write_move(&mender, move, form, old,
                   move == first || move->statement != move[-1].statement ||
                       move->velocity != move[-1].velocity);
    for (uint32_t i = 1; i < rule->nodes.count && form.launch_frames; i++) {
        const struct behaviour *term = &replay->nodes[i];
        if (term->role == ROLE_TERM && term->variable == first->velocity &&
            behaviour_recurs(term, WITH_DT) && term->opening[0] != 0)
            shift_launch(&mender, first, i, form.launch_frames);
    }
    edit.rule = mender_finish(&mender);
    return edit;
}

// Some forms first reorder the statements, after which the moves have to be found again.
static struct lag_edit apply(struct check *check, const struct replay *replay, uint32_t position,
                             struct lag_form form, bool was_guarded) {
    struct moves moves = moves_find(replay, position);
    const struct move *move = moves.items;
    bool drops_guard =
        !was_guarded && move->guard && (form.in_halves || form.moves_first || form.launch_frames);
    if (moves.count == 0 || (form.in_halves && !drops_guard && !move->has_one_gravity))
        return (struct lag_edit){0};
    if (!drops_guard && !(form.moves_first && move->late_impulses.first))
        return write_form(replay, &moves, form, was_guarded);

    struct mender mender = mender_begin(replay);
    if (drops_guard)
        drop_guard(&mender, move);
    else
        put_forces_last(&mender, move);
    struct rule *reordered = mender_finish(&mender);
    struct replay again;
    replay_rule(&again, check, reordered, check->hold_times.items, check->hold_times.count);
    struct lag_edit edit = budget_is_spent(check->budget)
                               ? (struct lag_edit){0}
                               : apply(check, &again, position, form, was_guarded || drops_guard);
    free(again.nodes);
    rule_free(reordered);
    return edit;
}

struct lag_edit mend_lag_exactly(struct check *check, struct rule *rule) {
    static const struct lag_form forms[] = {{.in_halves = true, .has_no_offset = true},
                                            {.moves_first = true, .has_no_offset = true},
                                            {.has_no_offset = true}};
    struct replay replay;
    replay_rule(&replay, check, rule, check->hold_times.items, check->hold_times.count);
    struct moves moves = moves_find(&replay, REGISTER_Y);
    struct lag_edit edit = {0};
    for (size_t i = 0; i < COUNT_OF(forms) && !edit.rule; i++)
        if (suits(forms[i], &moves))
            edit = apply(check, &replay, REGISTER_Y, forms[i], false);
    free(replay.nodes);
    return edit;
}

// A launch that follows dt corrects even frames alone. This takes it as it is at the design rate.
static struct lag_edit mend_launch(const struct replay *replay) {
    const struct rule *rule = replay->rule;
    struct mender mender = mender_begin(replay);
    struct lag_edit edit = {
        .fault = "the launch follows dt, which makes up for the lag on even frames alone",
        .advice = "take dt out of the launch"};
    for (uint32_t i = (uint32_t)rule->nodes.count; --i > 0;) {
        const struct node *node = rule_node(rule, i), *above = rule_node(rule, node->parent);
        if (node->part != PART_LAUNCH || !replay->nodes[i].has_dt || node->kind >= NODE_ASSIGN)
            continue;
        edit.span = rule_node(rule, rule_statement_of(rule, i))->span;
        bool is_added = above->operands[1] == i &&
                        (above->operation == OP_ADD || above->operation == OP_SUBTRACT);
        if (is_added &&
            fabs(replay->nodes[i].value) <= 1e-12 * fabs(replay->nodes[node->parent].value)) {
            if (above->kind == NODE_ASSIGN)
                edit_node(&mender.edit, node->parent)->kind = NODE_NONE;
            else
                edit_replace(&mender.edit, node->parent,
                             edit_take(&mender.edit, above->operands[0]));
            i = node->first;
        } else if (node_is_name(node, REGISTER_DT)) {
            edit_replace(&mender.edit, i, QUOTE(&mender.edit, "1/$1", mender.rate));
        }
    }
    if (edit.span.end)
        edit.rule = mender_finish(&mender);
    else
        edit_abandon(&mender.edit);
    return edit;
}

struct search {
    struct check *check;
    enum depth depth;
    struct lag_mend *mend;
    enum axis_of_jump axis;
};

// A brief check turns most rules away, so only one that passes it gets the full one.
static bool is_enough(const struct search *search, struct rule *rule, const struct survey *brief) {
    enum measure last = search->axis == UPWARDS ? AIRTIME : DISTANCE;
    if (!survey_is_enough(brief, last) || search->depth == BRIEFLY)
        return survey_is_enough(brief, last);
    struct survey full = check_rule(search->check, rule, IN_FULL);
    return survey_is_enough(&full, last);
}

// Takes the edit. True if the axis now passes.
static bool try_edit(const struct search *search, struct lag_edit edit) {
    struct survey survey = check_rule(search->check, edit.rule, BRIEFLY);
    struct lag_edit *best = &search->mend->edits[search->axis];
    bool enough = is_enough(search, edit.rule, &survey),
         helps = enough || survey_score(&survey) < HELPS * survey_score(&search->mend->survey);
    rule_free(helps ? best->rule : edit.rule);
    if (helps) {
        *best = edit;
        search->mend->survey = survey;
    }
    return enough;
}

static bool try_forms(const struct search *search, const struct replay *replay) {
    static const struct lag_form forms[] = {{.in_halves = true},
                                            {.moves_first = true},
                                            {.moves_first = true, .launch_frames = 1},
                                            {.launch_frames = -1},
                                            {0}};
    uint32_t position = search->axis == UPWARDS ? REGISTER_Y : replay->rule->program.sideways;
    struct moves moves = moves_find(replay, position);
    if (search->axis == UPWARDS)
        search->mend->is_clean = moves.count > 0 && moves.items[0].is_clean;
    for (enum damping_form damping = AS_IT_IS; damping <= COMPOUNDED; damping++) {
        for (size_t i = 0; i < COUNT_OF(forms) && !budget_is_spent(search->check->budget); i++) {
            struct lag_form form = forms[i];
            form.damping = damping;
            if (suits(form, &moves) &&
                try_edit(search, apply(search->check, replay, position, form, false)))
                return true;
        }
    }
    return false;
}

static bool mend_axis(const struct search *search, struct rule *rule) {
    struct check *check = search->check;
    if (is_enough(search, rule, &search->mend->survey))
        return true;
    if (search->axis == SIDEWAYS && !rule->program.sideways)
        return false;
    struct replay replay;
    replay_rule(&replay, check, rule, check->hold_times.items, check->hold_times.count);
    struct lag_edit launch = search->axis == UPWARDS ? mend_launch(&replay) : (struct lag_edit){0};
    struct rule *relaunched = edit_copy_rule(launch.rule);
    bool enough = launch.rule && try_edit(search, launch);
    if (relaunched) {
        free(replay.nodes);
        replay_rule(&replay, check, relaunched, check->hold_times.items, check->hold_times.count);
    }
    enough = enough || try_forms(search, &replay);
    free(replay.nodes);
    rule_free(relaunched);
    return enough;
}

struct lag_mend mend_lag(struct check *check, struct rule *rule, enum depth depth) {
    struct lag_mend mend = {.survey = check_rule(check, rule, BRIEFLY)};
    mend.is_enough = mend.survey.keeps_design;
    for (enum axis_of_jump axis = UPWARDS; axis < AXES && mend.is_enough; axis++)
        mend.is_enough =
            mend_axis(&(struct search){check, depth, &mend, axis}, mend_lag_result(&mend, rule));
    mend.is_enough &= !budget_is_spent(check->budget);
    return mend;
}

struct rule *mend_lag_result(const struct lag_mend *mend, struct rule *rule) {
    for (enum axis_of_jump axis = UPWARDS; axis < AXES; axis++)
        if (mend->edits[axis].rule)
            rule = mend->edits[axis].rule;
    return rule;
}

void mend_lag_free(struct lag_mend *mend) {
    for (enum axis_of_jump axis = UPWARDS; axis < AXES; axis++)
        rule_replace(&mend->edits[axis].rule, NULL);
}
