// Below, n is dt*R: the number of design frames in this one.
#include "bench/study/diagnose/derive.h"

#include "bench/base/text.h"
#include "bench/study/diagnose/terms.h"

#include <string.h>

// Each is tried if the one before does not keep the jump.
enum style {
    IN_SECONDS, // units a frame become units a second
    EXACTLY,
    PLAINLY, // each part is scaled alone
    STYLE_COUNT
};

static const char *frames_in_step(struct writer *writer) {
    return TEXT(writer, "dt*%s", writer->rate);
}

static void scale_term(struct writer *writer, uint32_t term, const char *scale) {
    const struct node *node = rule_node(writer->replay->rule, term);
    if (node->kind == NODE_NUMBER && node->number == 1)
        splice_replace(&writer->splices, node->span, scale);
    else
        splice_wrap(&writer->splices, term, "", AS_PRODUCT, TEXT(writer, "*%s", scale));
}

static bool decays(const struct behaviour *behaviour) {
    return behaviour->role != ROLE_TERM || behaviour->gap;
}

// The a of z = z*a + c, and 1 - a.
struct decay {
    const char *factor, *loss;
};

static struct decay decay_of(struct writer *writer, uint32_t node) {
    const struct behaviour *behaviour = &writer->replay->nodes[node];
    const struct node *part = rule_node(writer->replay->rule, node);
    const char *share = SOURCE(writer, node, AS_PRODUCT);
    bool grows = false;
    if (behaviour->role == ROLE_DIVISOR)
        return (struct decay){TEXT(writer, "1.0/%s", SOURCE(writer, node, TIGHTLY)),
                              TEXT(writer, "(1 - 1.0/%s)", SOURCE(writer, node, TIGHTLY))};
    if (behaviour->role == ROLE_FACTOR) {
        const struct node *left = rule_node(writer->replay->rule, part->operands[0]);
        if (node_does(part, OP_SUBTRACT) && left->kind == NODE_NUMBER && left->number == 1)
            return (struct decay){
                TEXT(writer, "1 - %s", SOURCE(writer, part->operands[1], AS_PRODUCT)),
                SOURCE(writer, part->operands[1], TIGHTLY)};
        return (struct decay){SOURCE(writer, node, LOOSELY), TEXT(writer, "(1 - %s)", share)};
    }
    if (behaviour->role == ROLE_TERM) {
        struct signed_text rest =
            terms_rewrite(writer, node, (struct rewrite){.node = behaviour->gap});
        share = rest.text;
        grows = behaviour->gap_grows == (rest.sign > 0);
    }
    return (struct decay){TEXT(writer, "1 %c %s", grows ? '+' : '-', share),
                          TEXT(writer,
                               grows                   ? "(-%s)"
                               : strpbrk(share, "*/%") ? "(%s)"
                                                       : "%s",
                               share)};
}

// `kept` is pow(a, n), or a name for it.
static void write_decay(struct writer *writer, uint32_t node, const char *kept) {
    const struct behaviour *behaviour = &writer->replay->nodes[node];
    const char *text = behaviour->role == ROLE_FACTOR    ? kept
                       : behaviour->role == ROLE_DIVISOR ? TEXT(writer, "(1/%s)", kept)
                       : behaviour->role == ROLE_SHARE
                           ? TEXT(writer, "1 - %s", kept)
                           : TEXT(writer, behaviour->gap_grows ? "%s*(%s - 1)" : "%s*(1 - %s)",
                                  SOURCE(writer, behaviour->gap, TIGHTLY), kept);
    splice_replace(&writer->splices, rule_node(writer->replay->rule, node)->span, text);
}

static void scale_alone(struct writer *writer, uint32_t node) {
    const struct behaviour *behaviour = &writer->replay->nodes[node];
    if (!decays(behaviour))
        scale_term(writer, node, TEXT(writer, "(%s)", frames_in_step(writer)));
    else if (behaviour->role == ROLE_DIVISOR)
        splice_wrap(&writer->splices, node, "pow(", LOOSELY,
                    TEXT(writer, ", %s)", frames_in_step(writer)));
    else
        write_decay(
            writer, node,
            TEXT(writer, "pow(%s, %s)", decay_of(writer, node).factor, frames_in_step(writer)));
}

static bool is_term_beside(const struct replay *replay, uint32_t node, uint32_t decay) {
    const struct behaviour *term = &replay->nodes[node];
    return node != decay && term->role == ROLE_TERM &&
           term->variable == replay->nodes[decay].variable &&
           (behaviour_recurs(term, WITHOUT_DT) || behaviour_recurs(term, WITH_DT));
}

// In b + (z - b)*a the two b are right as they stand.
static bool cancel(struct writer *writer, const uint32_t *terms) {
    const struct behaviour *first = &writer->replay->nodes[terms[0]],
                           *second = &writer->replay->nodes[terms[1]];
    const char *a = SOURCE(writer, terms[0], LOOSELY), *b = SOURCE(writer, terms[1], LOOSELY);
    return first->sign * first->value == -second->sign * second->value &&
           first->is_scaled_after != second->is_scaled_after &&
           strcmp(a + (*a == '-'), b + (*b == '-')) == 0;
}

// n frames of z = z*a + c give z*d + c*(1 - d)/(1 - a), with d = pow(a, n). A c that a multiplies
// too is taken back through d first.
static void weigh_term(struct writer *writer, uint32_t term, struct decay decay, const char *kept) {
    const struct replay *replay = writer->replay;
    const struct node *node = rule_node(replay->rule, term);
    if (replay->nodes[term].is_scaled_after) {
        splice_wrap(&writer->splices, term, "", AS_PRODUCT,
                    TEXT(writer, "*(%s)*(1/%s - 1)/%s", decay.factor, kept, decay.loss));
    } else if (node_does(node, OP_MULTIPLY) &&
               strcmp(SOURCE(writer, node->operands[1], TIGHTLY), decay.loss) == 0) {
        splice_replace(&writer->splices, rule_node(replay->rule, node->operands[1])->span,
                       TEXT(writer, "(1 - %s)", kept));
    } else {
        splice_wrap(&writer->splices, term, "", AS_PRODUCT,
                    TEXT(writer, "*(1 - %s)/%s", kept, decay.loss));
    }
    if (behaviour_recurs(&replay->nodes[term], WITHOUT_DT))
        return;
    if (terms_step_in(replay, term))
        terms_fix_step(writer, terms_step_in(replay, term), false);
    else
        splice_wrap(&writer->splices, term, "", AS_PRODUCT,
                    TEXT(writer, "/(%s)", frames_in_step(writer)));
}

// A statement with several factors, such as (z*9 + b)/10, goes the share of its way that n frames
// would.
static void blend_whole(struct writer *writer, const struct suspect *suspect) {
    const struct replay *replay = writer->replay;
    const struct node *statement = rule_node(replay->rule, suspect->statement);
    const char *factor = NULL;
    for (uint32_t node = 0; (node = find_next_node(replay, suspect, node));)
        if (decays(&replay->nodes[node]))
            factor = TEXT(writer, "%s%s(%s)", factor ? factor : "", factor ? "*" : "",
                          decay_of(writer, node).factor);
    splice_wrap(
        &writer->splices, statement->operands[1],
        TEXT(writer, "lerp(%s, ", SOURCE(writer, statement->operands[0], LOOSELY)), LOOSELY,
        TEXT(writer, ", (1 - pow(%s, %s))/(1 - %s))", factor, frames_in_step(writer), factor));
}

static void supply_dt(struct writer *writer, const struct suspect *suspect, enum style style) {
    const struct replay *replay = writer->replay;
    const struct node *statement = rule_node(replay->rule, suspect->statement);
    uint32_t decay = 0, decay_count = 0, terms[2] = {0}, term_count = 0;
    for (uint32_t node = 0; (node = find_next_node(replay, suspect, node));)
        if (decays(&replay->nodes[node]))
            decay = node, decay_count++;
    for (uint32_t node = statement->first; decay && node < suspect->statement; node++)
        if (is_term_beside(replay, node, decay))
            terms[term_count++ % 2] = node;

    if (style == PLAINLY || term_count == 0 ||
        (decay_count > 1 && statement->operation != OP_COPY)) {
        for (uint32_t node = 0; (node = find_next_node(replay, suspect, node));)
            if (style == IN_SECONDS && suspect->is_only_units)
                scale_term(writer, node, "dt");
            else
                scale_alone(writer, node);
    } else if (decay_count > 1) {
        blend_whole(writer, suspect);
    } else if (term_count == 2 && cancel(writer, terms)) {
        scale_alone(writer, decay);
    } else {
        struct decay parts = decay_of(writer, decay);
        const char *kept =
            splice_new_name(&writer->splices, "kept_",
                            replay->rule->symbols.items[replay->nodes[decay].variable].name);
        splice_before(
            &writer->splices, suspect->statement,
            TEXT(writer, "%s = pow(%s, %s)", kept, parts.factor, frames_in_step(writer)),
            TEXT(writer, "what this frame keeps, as so many frames at %s Hz would", writer->rate));
        write_decay(writer, decay, kept);
        for (uint32_t node = statement->first; node < suspect->statement; node++)
            if (is_term_beside(replay, node, decay))
                weigh_term(writer, node, parts, kept);
    }
}

static void remove_dt(struct writer *writer, const struct suspect *suspect, uint32_t node,
                      enum style style) {
    const struct replay *replay = writer->replay;
    const struct node *part = rule_node(replay->rule, node);
    bool is_dropped = style == IN_SECONDS && suspect->is_only_units, is_fixed = false;
    for (uint32_t i = node; i >= part->first && !(is_fixed && suspect->flaw == HAS_DT_TWICE); i--) {
        if (find_is_step(replay, i) && !(part->kind == NODE_ASSIGN && i == part->operands[0])) {
            terms_fix_step(writer, i, is_dropped);
            is_fixed = true;
        }
    }
    if (!is_fixed && part->kind != NODE_ASSIGN)
        splice_wrap(&writer->splices, node, "", AS_PRODUCT,
                    TEXT(writer, "/(%s)", frames_in_step(writer)));
}

// The force becomes the change of velocity that it gave in one design frame.
static void make_impulse(struct writer *writer, const struct suspect *suspect, uint32_t source,
                         enum style style) {
    const struct replay *replay = writer->replay;
    const struct rule *rule = replay->rule;
    uint32_t use = find_use_of_force(replay, source), parent = rule_node(rule, source)->parent;
    const struct node *above = rule_node(rule, parent);
    bool is_branch = parent != suspect->statement, is_first = above->operands[1] == source;
    uint32_t usual = is_branch ? above->operands[is_first ? 2 : 1] : 0;
    struct rewrite rewrite = {.replacement = SOURCE(writer, source, TIGHTLY),
                              .design_steps = 1,
                              .is_for_launch = node_is_in_launch(above)};
    if (replay->nodes[usual].value != 0)
        rewrite.replacement = TEXT(writer, "(%s - %s)", SOURCE(writer, source, AS_SUM),
                                   SOURCE(writer, usual, TIGHTLY));
    if (is_branch && rule_holds(rule, use, parent))
        rewrite.node = parent;
    else
        rewrite.symbol = rule_target(rule, suspect->statement);
    struct signed_text impulse = terms_rewrite(writer, use, rewrite);
    if (style == PLAINLY || impulse.sign == 0) {
        splice_wrap(&writer->splices, source, "", AS_PRODUCT,
                    TEXT(writer, "/(%s)", frames_in_step(writer)));
        return;
    }
    int sign = impulse.sign * replay->nodes[use].sign * (above->operation == OP_SUBTRACT ? -1 : 1);
    const char *push =
                   TEXT(writer, "%s %c= %s", rule->symbols.items[replay->nodes[use].variable].name,
                        sign < 0 ? '-' : '+', impulse.text),
               *remark = TEXT(writer, "an impulse: what the force gave in one frame at %s Hz",
                              writer->rate);
    if (is_branch) {
        splice_before(&writer->splices, suspect->statement,
                      TEXT(writer, is_first ? "if (%s) %s" : "if (!(%s)) %s",
                           SOURCE(writer, above->operands[0], LOOSELY), push),
                      remark);
        splice_replace(&writer->splices, above->span, SOURCE(writer, usual, TIGHTLY));
    } else {
        splice_replace(&writer->splices, above->span, push);
        splice_comment(&writer->splices, parent, remark);
    }
}

// The slack ends the count on the same frame however N/R rounds.
static void count_time(struct writer *writer, uint32_t frame) {
    const struct rule *rule = writer->replay->rule;
    const struct node *name = rule_node(rule, frame), *test = rule_node(rule, name->parent);
    bool is_left = test->operands[0] == frame;
    if (!node_compares(test) || test->operation >= OP_EQUAL) {
        splice_replace(
            &writer->splices, name->span,
            TEXT(writer, node_compares(test) ? "floor(t*%s + 1e-9)" : "(t*%s)", writer->rate));
        return;
    }
    bool is_before = (test->operation <= OP_LESS_OR_EQUAL) == is_left;
    bool counts_last = is_before == (test->operation == OP_LESS_OR_EQUAL ||
                                     test->operation == OP_GREATER_OR_EQUAL);
    uint32_t count = test->operands[is_left];
    const char *frames = counts_last ? TEXT(writer, "(%s + 1)", SOURCE(writer, count, AS_SUM))
                                     : SOURCE(writer, count, AS_PRODUCT);
    splice_replace(&writer->splices, test->span,
                   TEXT(writer, test->in_parentheses ? "(t %s %s/%s - 1e-9)" : "t %s %s/%s - 1e-9",
                        is_before ? "<" : ">", frames, writer->real_rate));
}

static void mend(struct writer *writer, const struct suspect *suspect, enum style style) {
    if (suspect->flaw == LACKS_DT) {
        supply_dt(writer, suspect, style);
        return;
    }
    for (uint32_t node = 0; (node = find_next_node(writer->replay, suspect, node));) {
        if (suspect->flaw == ONE_FRAME_FORCE)
            make_impulse(writer, suspect, node, style);
        else if (suspect->flaw == COUNTS_FRAMES)
            count_time(writer, node);
        else
            remove_dt(writer, suspect, node, style);
    }
}

struct draft derive_mend(struct check *check, const struct draft *draft,
                         const struct replay *replay, const struct suspects *suspects,
                         const struct suspect *except) {
    struct draft mended = {0};
    for (enum style style = IN_SECONDS; style < STYLE_COUNT; style++) {
        struct writer writer = terms_writer(replay);
        for (size_t i = 0; i < suspects->count; i++)
            if (&suspects->items[i] != except)
                mend(&writer, &suspects->items[i], style);
        draft_replace(&mended, draft_edit(draft, &writer.splices));
        struct survey survey = check_rule(check, mended.rule, AT_DESIGN_RATE);
        if (survey_keeps_design(&survey))
            break;
    }
    return mended;
}

struct draft derive_settings(const struct check *check, const struct rule *original) {
    const struct overrides *overrides = &check->settings.overrides;
    struct draft draft = draft_of(original);
    struct splices splices = {.rule = draft.rule};
    for (uint32_t at = original->parts[PART_CONSTANTS].first; at;
         at = rule_node(original, at)->next) {
        int index = settings_find_override(overrides,
                                           original->symbols.items[rule_target(original, at)].name);
        if (index >= 0)
            splice_replace(&splices,
                           rule_node(original, rule_node(original, at)->operands[1])->span,
                           splice_text(&splices, "%s", text_exact(overrides->values[index]).text));
    }
    draft_replace(&draft, draft_edit(&draft, &splices));
    return draft;
}

struct draft derive_tick(const struct draft *draft, double hz, const char *remark) {
    struct splices splices = {.rule = draft->rule};
    splice_enclose(&splices, splice_text(&splices, "tick (%s)", text_exact(hz).text), remark);
    return draft_edit(draft, &splices);
}
