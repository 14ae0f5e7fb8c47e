#include "bench/study/diagnose/lag_edit.h"

#include "bench/base/text.h"
#include "bench/rule/lines.h"
#include "bench/study/diagnose/find.h"
#include "bench/study/diagnose/terms.h"

#include <stdlib.h>

bool lag_edit_suits(struct lag_form form, const struct moves *moves) {
    const struct move *move = &moves->items[0];
    if (moves->count == 0 || (form.damping == SHARED_AROUND && !move->gravity) ||
        (form.damping && !move->damping))
        return false;
    if (form.in_halves)
        return moves->count == 1 && move->has_one_gravity && !move->is_refined && !move->is_ahead &&
               !form.damping;
    if (form.moves_first)
        return move->late_impulses.first || (move->guard && form.launch_frames == 0);
    return form.launch_frames == 0 ? !move->is_refined || form.damping : move->guard != 0;
}

static void drop_guard(struct splices *splices, const struct move *move) {
    const struct rule *rule = splices->rule;
    const struct node *guard = rule_node(rule, move->guard),
                      *body = rule_node(rule, guard->operands[guard->operands[2] ? 2 : 1]);
    const struct node *first = body->kind == NODE_BLOCK ? rule_node(rule, body->operands[0]) : body,
                      *last = first;
    while (last != body && last->next)
        last = rule_node(rule, last->next);
    bool has_comment = false;
    for (uint32_t at = body->span.start; at < body->span.end; at++)
        has_comment |= starts_comment(rule->text + at);
    struct span kept = has_comment ? body->span : (struct span){first->span.start, last->span.end};
    if (guard->operands[2])
        splice_replace(splices,
                       (struct span){rule_node(rule, guard->operands[1])->span.end, kept.start},
                       splice_line_break(splices, move->guard));
    else
        splice_replace(splices, (struct span){guard->span.start, kept.start}, "");
    splice_replace(splices, (struct span){kept.end, body->span.end}, "");
}

// The forces go after the impulses, with any temporaries just before them that they read.
static void put_forces_last(struct splices *splices, const struct replay *replay,
                            const struct move *move) {
    const struct rule *rule = replay->rule;
    uint32_t first = move->before.first, last = move->before.last;
    for (uint32_t i = move->before.last; i >= rule_node(rule, first)->first; i--) {
        uint32_t source = moves_statement_with(rule, move, replay->nodes[i].definition);
        if (source && source < first && !replay->is_state[rule_node(rule, i)->symbol] &&
            !replay->nodes[i].has_dt)
            first = source;
    }
    while (rule_node(rule, last)->next != move->late_impulses.first)
        last = rule_node(rule, last)->next;
    splice_move(splices, first, last, move->late_impulses.last, true);
}

static const char *velocity_name(const struct writer *writer, const struct move *move) {
    return writer->replay->rule->symbols.items[move->velocity].name;
}

// The launch's last word on the velocity, if that is a plain assignment.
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
static void shift_launch(struct writer *writer, const struct move *move, uint32_t term,
                         double frames) {
    const struct replay *replay = writer->replay;
    struct signed_text pull = terms_rewrite(
        writer, term,
        (struct rewrite){.design_steps = fabs(frames) < 1 ? 2 : 1, .is_for_launch = true});
    char sign = pull.sign * replay->nodes[term].sign * frames < 0 ? '-' : '+';
    const char *remark = TEXT(writer, "keeps the arc that was tuned at %s Hz", writer->rate);
    uint32_t launch = launch_of(replay->rule, move->velocity);
    if (launch && !replay_reads_state(replay, term)) {
        splice_wrap(&writer->splices, rule_node(replay->rule, launch)->operands[1], "", AS_SUM,
                    TEXT(writer, " %c %s", sign, pull.text));
        splice_comment(&writer->splices, launch, remark);
    } else {
        splice_into_launch(&writer->splices,
                           TEXT(writer, "%s %c= %s", velocity_name(writer, move), sign, pull.text),
                           remark);
    }
}

// A statement's text with another in place of one node.
static const char *statement_with(struct writer *writer, uint32_t node, const char *text) {
    const struct rule *rule = writer->replay->rule;
    struct span whole = rule_node(rule, rule_statement_of(rule, node))->span,
                part = rule_node(rule, node)->span;
    return TEXT(writer, "%.*s%s%.*s", SPAN_TEXT(rule, ((struct span){whole.start, part.start})),
                text, SPAN_TEXT(rule, ((struct span){part.end, whole.end})));
}

static void write_halves(struct writer *writer, const struct move *move, bool was_guarded) {
    const char *half = statement_with(
        writer, move->gravity, TEXT(writer, "%s/2", SOURCE(writer, move->gravity, AS_PRODUCT)));
    splice_wrap(&writer->splices, move->gravity, "", AS_PRODUCT, "/2");
    (move->before.first ? splice_after : splice_before)(&writer->splices, move->statement, half,
                                                        "half of it on each side of the move");
    shift_launch(writer, move, move->gravity, move->before.first && !was_guarded ? 0.5 : -0.5);
}

// The a of a pow(a, dt*R) that damps the velocity on every frame, or NULL.
static const char *damping_base(struct writer *writer, const struct move *move,
                                enum binding binding) {
    const struct replay *replay = writer->replay;
    const struct rule *rule = replay->rule;
    uint32_t statement = rule_statement_of(rule, move->damping);
    for (uint32_t i = rule_node(rule, statement)->first;
         i < statement && replay->nodes[statement].ran.frames == replay->frames; i++) {
        uint32_t power = replay_temporary(replay, i) ? replay_temporary(replay, i) : i;
        if (node_does(rule_node(rule, power), OP_POW) &&
            replay->nodes[rule_node(rule, power)->operands[1]].has_dt)
            return replay->nodes[move->damping].role == ROLE_DIVISOR
                       ? TEXT(writer, "(1/%s)",
                              SOURCE(writer, rule_node(rule, power)->operands[0], TIGHTLY))
                       : SOURCE(writer, rule_node(rule, power)->operands[0], binding);
    }
    return NULL;
}

// Over n design frames, gravity and damping take turns. To second order that is gravity for (n +
// 1)/2 of them on its own side of the damping and (n - 1)/2 on the other; or all n on its own side,
// weighed by pow(a, ±(n - 1)/2).
static void share_gravity(struct writer *writer, const struct move *move) {
    const struct rule *rule = writer->replay->rule;
    uint32_t pull = rule_statement_of(rule, move->gravity),
             damping = moves_statement_with(rule, move, move->damping);
    uint32_t step = terms_step_in(writer->replay, move->gravity);
    const char *base = damping_base(writer, move, LOOSELY);
    if (!move->gravity || rule_holds(rule, pull, move->damping))
        return;
    if (!base && step && moves_statement_with(rule, move, pull) == pull &&
        (pull < move->statement) == (damping < move->statement)) {
        const char *dt = SOURCE(writer, step, TIGHTLY);
        splice_replace(&writer->splices, rule_node(rule, step)->span,
                       TEXT(writer, "(%s + 1.0/%s)/2", dt, writer->rate));
        (pull < damping ? splice_after : splice_before)(
            &writer->splices, damping,
            statement_with(writer, step, TEXT(writer, "(%s - 1.0/%s)/2", dt, writer->rate)),
            TEXT(writer, "the rest of it, on this side of the damping; none at %s Hz",
                 writer->rate));
    } else if (base) {
        splice_wrap(&writer->splices, move->gravity, "", AS_PRODUCT,
                    TEXT(writer,
                         pull < damping ? "*pow(%s, (1 - dt*%s)/2)" : "*pow(%s, (dt*%s - 1)/2)",
                         base, writer->rate));
        splice_comment(&writer->splices, pull,
                       TEXT(writer, "damped as it would be at %s Hz", writer->rate));
    }
}

// Keeps the velocity before some forces, and again after any impulse among them.
static void keep_old(struct writer *writer, const struct move *move, uint32_t first, uint32_t end,
                     const char *old) {
    const char *keeping = TEXT(writer, "%s = %s", old, velocity_name(writer, move));
    splice_before(&writer->splices, first, keeping, NULL);
    for (uint32_t i = rule_node(writer->replay->rule, first)->first; i < end; i++)
        if (moves_is_impulse(writer->replay, move, i))
            splice_after(&writer->splices, i, keeping, NULL);
}

// (v - old)/(2R), with whatever else the move multiplies by.
static struct signed_text offset_of(struct writer *writer, const struct move *move, const char *old,
                                    const char *new) {
    struct rewrite rewrite = {.symbol = rule_node(writer->replay->rule, move->name)->symbol,
                              .replacement = TEXT(writer, "(%s - %s)", new, old),
                              .design_steps = 2};
    return terms_rewrite(writer, move->term, rewrite);
}

static const char *position_gains(struct writer *writer, const struct move *move,
                                  struct signed_text offset, const char *scale) {
    const struct behaviour *term = &writer->replay->nodes[move->term];
    return TEXT(writer, "%s %c= %s*%s", writer->replay->rule->symbols.items[term->variable].name,
                offset.sign * term->sign < 0 ? '-' : '+', offset.text, scale);
}

// The end correction of the trapezium rule, -dt²/12 times the change of v', where v' = -k*v and k/R
// is 2(1 - a)/(1 + a).
static void add_curve(struct writer *writer, const struct move *move, struct signed_text offset,
                      uint32_t statement) {
    const char *a = damping_base(writer, move, TIGHTLY);
    if (a)
        splice_after(&writer->splices, statement,
                     position_gains(writer, move, offset,
                                    TEXT(writer, "(1 - %s)/(1 + %s)*(pow(dt*%s, 2) - 1)/3", a, a,
                                         writer->rate)),
                     "damping curves the velocity within a long frame");
}

static void write_mean_move(struct writer *writer, const struct move *move, struct lag_form form,
                            const char *old) {
    const struct rule *rule = writer->replay->rule;
    const struct node *above = rule_node(rule, rule_node(rule, move->term)->parent);
    const char *new = SOURCE(writer, move->name, TIGHTLY);
    struct signed_text offset = offset_of(writer, move, old, new);
    bool is_subtracted = node_does(above, OP_SUBTRACT) && above->operands[1] == move->term;
    splice_replace(&writer->splices, rule_node(rule, move->name)->span,
                   TEXT(writer, "(%s + %s)/2", old, new));
    if (!form.has_no_offset)
        splice_wrap(&writer->splices, move->term, "", AS_SUM,
                    TEXT(writer, " %c %s",
                         (offset.sign < 0) ^ is_subtracted ^ form.moves_first ? '-' : '+',
                         offset.text));
    splice_comment(
        &writer->splices, rule_statement_of(rule, move->term),
        TEXT(writer, "the mean velocity, and the offset of a step at %s Hz", writer->rate));
    if (form.damping == AND_CURVED)
        add_curve(writer, move, offset, rule_statement_of(rule, move->term));
}

// Returns the statement of the move.
static uint32_t write_move(struct writer *writer, const struct move *move, struct lag_form form,
                           const char *old, bool keeps_old) {
    const struct rule *rule = writer->replay->rule;
    const char *velocity = velocity_name(writer, move);
    if (move->is_ahead) {
        write_mean_move(writer, move, form, velocity);
    } else if (move->before.first) {
        if (keeps_old)
            keep_old(writer, move, move->before.first, rule_node(rule, move->statement)->first,
                     old);
        write_mean_move(writer, move, form, old);
    }
    if (move->after.first && !move->is_ahead && keeps_old)
        keep_old(writer, move, move->after.first, move->after.last, old);
    return rule_statement_of(rule, move->term);
}

// A loop that moves first gets the rest of its move once the forces are known.
static const char *finish_move(struct writer *writer, const struct move *move, struct lag_form form,
                               const char *old) {
    struct signed_text offset = offset_of(writer, move, old, velocity_name(writer, move));
    const char *rest =
        position_gains(writer, move, offset,
                       TEXT(writer, form.has_no_offset ? "dt*%s" : "(dt*%s - 1)", writer->rate));
    splice_after(&writer->splices, move->after.last, rest,
                 TEXT(writer, "brings the move to the mean velocity; none at %s Hz", writer->rate));
    if (form.damping == AND_CURVED)
        add_curve(writer, move, offset, move->after.last);
    return rest;
}

static void write_form(struct writer *writer, const struct moves *moves, struct lag_form form,
                       const struct draft *draft, struct lag_edit *edit) {
    const struct replay *replay = writer->replay;
    const char *old =
        splice_new_name(&writer->splices, "old_", velocity_name(writer, &moves->items[0]));
    for (size_t i = 0; i < moves->count; i++) {
        const struct move *move = &moves->items[i];
        bool is_new_list =
            i == 0 || move->statement != move[-1].statement || move->velocity != move[-1].velocity;
        uint32_t anchor = move->is_refined ? rule_statement_of(replay->rule, move->gravity)
                                           : write_move(writer, move, form, old, is_new_list);
        if (form.damping && move->damping && is_new_list)
            share_gravity(writer, move);
        const char *rest = move->after.first && !move->is_ahead && !move->is_refined && is_new_list
                               ? finish_move(writer, move, form, old)
                               : NULL;
        if (i == 0) {
            edit->origin = draft_origin(draft, anchor);
            edit->added = rest && !move->before.first ? text_create("%s", rest) : NULL;
        }
    }
    for (uint32_t i = 1; i < replay->rule->nodes.count && form.launch_frames; i++) {
        const struct behaviour *term = &replay->nodes[i];
        if (term->role == ROLE_TERM && term->variable == moves->items[0].velocity &&
            behaviour_recurs(term, WITH_DT) && term->opening[0] != 0)
            shift_launch(writer, &moves->items[0], i, form.launch_frames);
    }
}

// A draft as it goes through the stages of an edit.
struct stage {
    struct draft draft;
    struct replay replay;
    struct moves moves;
    bool is_own;
};

static void advance(struct stage *stage, struct check *check, struct splices *splices,
                    uint32_t position) {
    struct draft next = draft_edit(&stage->draft, splices);
    if (stage->is_own) {
        draft_free(&stage->draft);
        free(stage->replay.nodes);
    }
    *stage = (struct stage){.draft = next, .is_own = true};
    if (next.rule) {
        replay_rule(&stage->replay, check, next.rule, check->holds.items, check->holds.count);
        stage->moves = moves_find(&stage->replay, position);
    }
}

struct lag_edit lag_edit_apply(struct check *check, const struct draft *draft,
                               const struct replay *replay, uint32_t position,
                               struct lag_form form) {
    struct stage stage = {*draft, *replay, moves_find(replay, position), false};
    const struct move *move = &stage.moves.items[0];
    bool drops_guard = move->guard && (form.in_halves || form.moves_first || form.launch_frames);
    if (drops_guard) {
        struct splices splices = {.rule = stage.draft.rule};
        drop_guard(&splices, move);
        advance(&stage, check, &splices, position);
    }
    if (form.moves_first && move->late_impulses.first) {
        struct splices splices = {.rule = stage.draft.rule};
        put_forces_last(&splices, &stage.replay, move);
        advance(&stage, check, &splices, position);
    }
    struct lag_edit edit = {0};
    if (stage.moves.count > 0 && (!form.in_halves || move->has_one_gravity)) {
        struct writer writer = terms_writer(&stage.replay);
        if (form.in_halves) {
            write_halves(&writer, move, drops_guard);
            edit.origin =
                draft_origin(&stage.draft, rule_statement_of(stage.draft.rule, move->gravity));
        } else {
            write_form(&writer, &stage.moves, form, &stage.draft, &edit);
        }
        edit.draft = draft_edit(&stage.draft, &writer.splices);
    }
    if (stage.is_own) {
        draft_free(&stage.draft);
        free(stage.replay.nodes);
    }
    return edit;
}

struct lag_edit lag_edit_fix_launch(const struct draft *draft, const struct replay *replay) {
    const struct rule *rule = draft->rule;
    struct writer writer = terms_writer(replay);
    struct lag_edit edit = {0};
    for (uint32_t i = (uint32_t)rule->nodes.count; --i > 0;) {
        const struct node *node = rule_node(rule, i), *above = rule_node(rule, node->parent);
        const struct behaviour *part = &replay->nodes[i];
        if (node->part != PART_LAUNCH || !part->has_dt || node->kind >= NODE_ASSIGN)
            continue;
        bool is_added = above->operands[1] == i &&
                        (above->operation == OP_ADD || above->operation == OP_SUBTRACT);
        edit.origin = draft_origin(draft, rule_statement_of(rule, i));
        if (is_added && fabs(part->value) <= 1e-12 * fabs(replay->nodes[node->parent].value)) {
            splice_replace(
                &writer.splices,
                above->kind == NODE_ASSIGN
                    ? above->span
                    : (struct span){rule_node(rule, above->operands[0])->span.end, node->span.end},
                "");
            i = node->first;
        } else if (node_is_name(node, REGISTER_DT)) {
            terms_fix_step(&writer, i, false);
        }
    }
    if (writer.splices.count > 0)
        edit.draft = draft_edit(draft, &writer.splices);
    else
        splice_free(&writer.splices);
    return edit;
}

void lag_edit_free(struct lag_edit *edit) {
    draft_free(&edit->draft);
    free(edit->added);
    *edit = (struct lag_edit){0};
}
