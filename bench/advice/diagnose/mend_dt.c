// The edit for each misplaced dt, on either clock. docs/diagnose.md has the formulas. Below, n is
// dt*R: the number of design frames in this one.
#include "bench/advice/diagnose/mend.h"
#include "bench/advice/rewrite/simplify.h"

#define MAX_FACTORS 64
#define WORK_A_NODE 400 // to copy and compile it

// Each is tried if the one before does not keep the jump.
enum style {
    IN_SECONDS, // units a frame become units a second
    EXACTLY,
    PLAINLY, // each part is scaled alone
    STYLE_COUNT
};

struct mender mender_begin(const struct replay *replay) {
    struct mender mender = {edit_begin(replay->rule), replay, 0};
    mender.rate = edit_number(&mender.edit, replay->step_rate);
    return mender;
}

struct rule *mender_finish(struct mender *mender) {
    budget_charge(mender->replay->budget, (WORK_A_NODE + (double)mender->edit.insertions.count) *
                                              (double)mender->edit.draft->nodes.count);
    simplify_products(&mender->edit);
    return edit_finish(&mender->edit);
}

static const struct node *node_at(const struct mender *mender, uint32_t node) {
    return rule_node(mender->replay->rule, node);
}

struct product {
    struct mender *mender;
    struct rewrite rewrite;
    struct signed_node result;
    unsigned factors;
    bool has_lost_step;
};

static bool contains_target(const struct product *product, uint32_t node) {
    const struct replay *replay = product->mender->replay;
    uint32_t value = replay_temporary(replay, node);
    if (product->rewrite.symbol)
        return replay_reads(replay, node, product->rewrite.symbol);
    return product->rewrite.node &&
           rule_subtree_contains(replay->rule, value ? value : node, product->rewrite.node);
}

static void add_factor(struct product *product, uint32_t factor, bool divides) {
    uint32_t so_far = product->result.node;
    static const char *const first_forms[] = {"$1", "1/$1"}, *const later_forms[] = {"$2*$1",
                                                                                     "$2/$1"};
    product->result.node = QUOTE(&product->mender->edit,
                                 (so_far ? later_forms : first_forms)[divides], factor, so_far);
}

static void multiply(struct product *product, uint32_t index, bool divides) {
    const struct replay *replay = product->mender->replay;
    const struct rewrite *rewrite = &product->rewrite;
    const struct node *node = rule_node(replay->rule, index);
    uint32_t value = replay_temporary(replay, index);
    bool wants_step = rewrite->design_steps && !product->has_lost_step && !divides,
         is_inside = contains_target(product, index);
    if (product->factors++ > MAX_FACTORS) {
        product->result.sign = 0;
    } else if (index == rewrite->node || (rewrite->symbol && node_is_name(node, rewrite->symbol))) {
        product->result.sign *= !divides;
        if (rewrite->replacement)
            add_factor(product, rewrite->replacement, false);
    } else if (node_does(node, OP_NEGATE) || node_does(node, OP_COPY)) {
        product->result.sign *= node->operation == OP_NEGATE ? -1 : 1;
        multiply(product, node->operands[0], divides);
    } else if (node_does(node, OP_MULTIPLY) || node_does(node, OP_DIVIDE)) {
        multiply(product, node->operands[0], divides);
        multiply(product, node->operands[1], divides != (node->operation == OP_DIVIDE));
    } else if (rewrite->is_rising && node_does(node, OP_SELECT)) {
        multiply(product, node->operands[replay->nodes[node->operands[0]].first_truth ? 1 : 2],
                 divides);
    } else if (wants_step && find_is_step(replay, index)) {
        product->has_lost_step = true;
    } else if (value && (is_inside || rewrite->is_for_launch ||
                         (wants_step && replay->nodes[index].has_dt))) {
        multiply(product, value, divides);
    } else if (is_inside) {
        bool is_sum = node_does(node, OP_ADD) || node_does(node, OP_SUBTRACT),
             is_right = is_sum && contains_target(product, node->operands[1]);
        if (!is_sum || (is_right && contains_target(product, node->operands[0])))
            product->result.sign = 0;
        else if (is_right && node->operation == OP_SUBTRACT)
            product->result.sign *= -1;
        if (is_sum)
            multiply(product, node->operands[is_right], divides);
    } else {
        add_factor(product, index, divides);
    }
}

struct signed_node mend_rewrite(struct mender *mender, uint32_t term, struct rewrite rewrite) {
    struct product product = {.mender = mender, .rewrite = rewrite, .result.sign = 1};
    multiply(&product, term, false);
    if (rewrite.design_steps)
        add_factor(&product,
                   FORM(product.has_lost_step ? "$1*$2" : "dt*$1*$2", mender->rate,
                        edit_number(&mender->edit, rewrite.design_steps)),
                   true);
    if (!product.result.node)
        product.result.node = edit_number(&mender->edit, 1);
    return product.result;
}

uint32_t mend_step_in(const struct replay *replay, uint32_t term) {
    const struct node *node = rule_node(replay->rule, term);
    if (find_is_step(replay, term))
        return term;
    uint32_t right = node_does(node, OP_MULTIPLY) ? mend_step_in(replay, node->operands[1]) : 0;
    bool goes_on =
        node_does(node, OP_MULTIPLY) || node_does(node, OP_DIVIDE) || node_does(node, OP_NEGATE);
    return right || !goes_on ? right : mend_step_in(replay, node->operands[0]);
}

// Puts 1/R in place of one dt, or 1 if `is_dropped`.
static void fix_step(struct mender *mender, uint32_t step, bool is_dropped) {
    uint32_t parent = node_at(mender, step)->parent;
    const struct node *above = node_at(mender, parent);
    if (!node_does(above, OP_MULTIPLY) ||
        edit_node(&mender->edit, parent)->operands[0] != above->operands[0]) {
        edit_replace(&mender->edit, step, FORM(is_dropped ? "1" : "1/$1", mender->rate));
        return;
    }
    uint32_t other = edit_take(&mender->edit, above->operands[above->operands[0] == step]);
    edit_replace(&mender->edit, parent, FORM(is_dropped ? "$1" : "$1/$2", other, mender->rate));
}

static bool decays(const struct behaviour *behaviour) {
    return behaviour->role != ROLE_TERM || behaviour->gap;
}

// The a of z = z*a + c.
static uint32_t kept_share(struct mender *mender, uint32_t node) {
    const struct behaviour *behaviour = &mender->replay->nodes[node];
    if (behaviour->role == ROLE_DIVISOR)
        return FORM("1/$1", node);
    if (behaviour->role != ROLE_TERM)
        return FORM(behaviour->role == ROLE_FACTOR ? "$1" : "1 - $1", node);
    struct signed_node rest = mend_rewrite(mender, node, (struct rewrite){.node = behaviour->gap});
    return FORM(behaviour->gap_grows == (rest.sign > 0) ? "1 + $1" : "1 - $1", rest.node);
}

// 1 - a, which is s if a is 1 - s.
static uint32_t lost_share(struct mender *mender, uint32_t share) {
    struct node node = *edit_node(&mender->edit, share);
    bool is_complement = node_does(&node, OP_SUBTRACT) &&
                         node_is_number(edit_node(&mender->edit, node.operands[0]), 1);
    return is_complement ? node.operands[1] : FORM("1 - $1", share);
}

// `kept` is pow(a, n), or a name for it.
static void write_decay(struct mender *mender, uint32_t node, uint32_t kept) {
    static const char *const forms[] = {[ROLE_FACTOR] = "$1",
                                        [ROLE_DIVISOR] = "1/$1",
                                        [ROLE_SHARE] = "1 - $1",
                                        [ROLE_TERM] = "$2*(1 - $1)"};
    const struct behaviour *behaviour = &mender->replay->nodes[node];
    bool grows = behaviour->role == ROLE_TERM && behaviour->gap_grows;
    edit_replace(&mender->edit, node,
                 FORM(grows ? "$2*($1 - 1)" : forms[behaviour->role], kept, behaviour->gap));
}

static void scale_alone(struct mender *mender, uint32_t node) {
    const struct behaviour *behaviour = &mender->replay->nodes[node];
    if (!decays(behaviour))
        WRAP(&mender->edit, node, "$1*$2*dt", mender->rate);
    else if (behaviour->role == ROLE_DIVISOR)
        WRAP(&mender->edit, node, "pow($1, dt*$2)", mender->rate);
    else
        write_decay(mender, node, FORM("pow($1, dt*$2)", kept_share(mender, node), mender->rate));
}

static bool is_term_beside(const struct replay *replay, uint32_t node, uint32_t decay) {
    const struct behaviour *term = &replay->nodes[node];
    return node != decay && term->role == ROLE_TERM &&
           term->variable == replay->nodes[decay].variable &&
           (behaviour_recurs(term, WITHOUT_DT) || behaviour_recurs(term, WITH_DT));
}

// In b + (z - b)*a the two b are right as they stand.
static bool cancel(const struct mender *mender, const uint32_t *terms) {
    const struct behaviour *first = &mender->replay->nodes[terms[0]],
                           *second = &mender->replay->nodes[terms[1]];
    uint32_t bare[2];
    for (int i = 0; i < 2; i++)
        bare[i] = node_does(node_at(mender, terms[i]), OP_NEGATE)
                      ? node_at(mender, terms[i])->operands[0]
                      : terms[i];
    return first->sign * first->value == -second->sign * second->value &&
           first->is_scaled_after != second->is_scaled_after &&
           rule_same(mender->replay->rule, bare[0], bare[1]);
}

// n frames of z = z*a + c give z*d + c*(1 - d)/(1 - a), with d = pow(a, n). If the line then
// multiplies c too, c is divided by d first.
void mend_weigh_term(struct mender *mender, uint32_t term, uint32_t share, uint32_t kept,
                     bool is_damped_after) {
    uint32_t step = mend_step_in(mender->replay, term);
    if (step)
        fix_step(mender, step, false);
    else if (!behaviour_recurs(&mender->replay->nodes[term], WITHOUT_DT))
        WRAP(&mender->edit, term, "$1/(dt*$2)", mender->rate);
    WRAP(&mender->edit, term, is_damped_after ? "$1*$4*(1/$2 - 1)/$3" : "$1*(1 - $2)/$3", kept,
         lost_share(mender, share), share);
}

// A statement with several factors, such as (z*9 + b)/10, goes as far as n frames would take it.
static void blend_whole(struct mender *mender, const struct suspect *suspect) {
    const struct node *statement = node_at(mender, suspect->statement);
    uint32_t share = 0;
    for (uint32_t node = 0; (node = find_next_node(mender->replay, suspect, node));)
        if (decays(&mender->replay->nodes[node]))
            share = FORM(share ? "$2*$1" : "$1", kept_share(mender, node), share);
    WRAP(&mender->edit, statement->operands[1], "lerp($2, $1, (1 - pow($3, dt*$4))/(1 - $3))",
         statement->operands[0], share, mender->rate);
}

static void supply_dt(struct mender *mender, const struct suspect *suspect, enum style style) {
    const struct replay *replay = mender->replay;
    const struct node *statement = node_at(mender, suspect->statement);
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
                WRAP(&mender->edit, node, "$1*dt", 0);
            else
                scale_alone(mender, node);
    } else if (decay_count > 1) {
        blend_whole(mender, suspect);
    } else if (term_count == 2 && cancel(mender, terms)) {
        scale_alone(mender, decay);
    } else {
        uint32_t share = kept_share(mender, decay),
                 symbol = edit_new_symbol(
                     &mender->edit, "kept_",
                     replay->rule->symbols.items[replay->nodes[decay].variable].name),
                 kept = edit_name(&mender->edit, symbol);
        edit_insert_before(&mender->edit, suspect->statement,
                           edit_assignment(&mender->edit, symbol, OP_COPY,
                                           FORM("pow($1, dt*$2)", share, mender->rate)),
                           "the share that this frame keeps");
        write_decay(mender, decay, kept);
        for (uint32_t node = statement->first; node < suspect->statement; node++)
            if (is_term_beside(replay, node, decay))
                mend_weigh_term(mender, node, share, kept, replay->nodes[node].is_scaled_after);
    }
}

static void remove_dt(struct mender *mender, const struct suspect *suspect, uint32_t node,
                      enum style style) {
    const struct node *part = node_at(mender, node);
    bool is_fixed = false;
    for (uint32_t i = node; i >= part->first && !(is_fixed && suspect->flaw == HAS_DT_TWICE); i--) {
        if (find_is_step(mender->replay, i) &&
            !(part->kind == NODE_ASSIGN && i == part->operands[0])) {
            fix_step(mender, i, style == IN_SECONDS && suspect->is_only_units);
            is_fixed = true;
        }
    }
    if (!is_fixed && part->kind != NODE_ASSIGN)
        WRAP(&mender->edit, node, "$1/(dt*$2)", mender->rate);
}

// The force becomes the change of velocity that it gave in one design frame.
static void make_impulse(struct mender *mender, const struct suspect *suspect, uint32_t source,
                         enum style style) {
    static const char comment[] = "an impulse: what the force gave in one frame";
    const struct replay *replay = mender->replay;
    uint32_t use = find_use_of_force(replay, source), parent = node_at(mender, source)->parent;
    const struct node *above = node_at(mender, parent);
    bool is_branch = parent != suspect->statement, is_first = above->operands[1] == source;
    size_t other_branch = is_first ? 2 : 1;
    uint32_t usual = is_branch ? above->operands[other_branch] : 0;
    struct rewrite rewrite = {
        .replacement = FORM(replay->nodes[usual].value != 0 ? "$1 - $2" : "$1", source, usual),
        .design_steps = 1,
        .is_for_launch = node_is_in_launch(above)};
    if (is_branch && rule_subtree_contains(replay->rule, use, parent))
        rewrite.node = parent;
    else
        rewrite.symbol = rule_target(replay->rule, suspect->statement);
    struct signed_node impulse = mend_rewrite(mender, use, rewrite);
    if (style == PLAINLY || impulse.sign == 0) {
        WRAP(&mender->edit, source, "$1/(dt*$2)", mender->rate);
        return;
    }
    int sign = impulse.sign * replay->nodes[use].sign * (above->operation == OP_SUBTRACT ? -1 : 1);
    uint32_t push = edit_assignment(&mender->edit, replay->nodes[use].variable,
                                    sign < 0 ? OP_SUBTRACT : OP_ADD, impulse.node);
    if (is_branch)
        edit_insert_before(
            &mender->edit, suspect->statement,
            edit_if(&mender->edit, FORM(is_first ? "$1" : "!$1", above->operands[0]), push, 0),
            comment);
    else
        edit_comment(&mender->edit, push, comment);
    edit_replace(&mender->edit, parent, is_branch ? FORM("$1", usual) : push);
}

// The slack ends the count on the same frame however N/R rounds.
static void count_time(struct mender *mender, uint32_t frame) {
    uint32_t parent = node_at(mender, frame)->parent;
    const struct node *test = node_at(mender, parent);
    if (!node_compares(test) || test->operation >= OP_EQUAL) {
        edit_replace(&mender->edit, frame,
                     FORM(node_compares(test) ? "floor(t*$1 + 1e-9)" : "t*$1", mender->rate));
        return;
    }
    bool is_left = test->operands[0] == frame,
         is_before = (test->operation <= OP_LESS_OR_EQUAL) == is_left;
    bool counts_last = is_before == (test->operation == OP_LESS_OR_EQUAL ||
                                     test->operation == OP_GREATER_OR_EQUAL);
    uint32_t frames = FORM(counts_last ? "$1 + 1" : "$1", test->operands[is_left]);
    edit_replace(&mender->edit, parent,
                 FORM(is_before ? "t < $1/$2 - 1e-9" : "t > $1/$2 - 1e-9", frames, mender->rate));
}

static void mend(struct mender *mender, const struct suspect *suspect, enum style style) {
    if (suspect->flaw == LACKS_DT) {
        supply_dt(mender, suspect, style);
        return;
    }
    for (uint32_t node = 0; (node = find_next_node(mender->replay, suspect, node));) {
        if (suspect->flaw == ONE_FRAME_FORCE)
            make_impulse(mender, suspect, node, style);
        else if (suspect->flaw == COUNTS_FRAMES)
            count_time(mender, node);
        else
            remove_dt(mender, suspect, node, style);
    }
}

struct rule *mend_dt(struct check *check, const struct replay *replay,
                     const struct suspects *suspects, const struct suspect *except) {
    struct rule *mended = NULL;
    for (enum style style = IN_SECONDS; style < STYLE_COUNT && !budget_is_spent(check->budget);
         style++) {
        struct mender mender = mender_begin(replay);
        for (size_t i = 0; i < suspects->count; i++)
            if (&suspects->items[i] != except)
                mend(&mender, &suspects->items[i], style);
        rule_replace(&mended, mender_finish(&mender));
        struct survey survey = check_rule(check, mended, AT_DESIGN_RATE);
        if (survey.keeps_design)
            break;
    }
    return mended;
}

struct rule *mend_by_plain_dt(const struct replay *replay, const struct suspects *suspects) {
    struct mender mender = mender_begin(replay);
    FOR_EACH (suspect, suspects)
        for (uint32_t node = 0; (node = find_next_node(replay, suspect, node));)
            if (!decays(&replay->nodes[node]))
                WRAP(&mender.edit, node, "$1*dt", 0);
    return mender_finish(&mender);
}
