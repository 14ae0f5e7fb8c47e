#include "bench/game/eval/term.h"

#include "bench/core/kernel/constants.h"

#include <math.h>

#define MAX_TERM_SIZE 600
#define MAX_POSSIBLE 16
#define MAX_KNOWN_SIZE 40 // a longer expression of constants is kept only as its value

struct term *term_copy(struct project *project, const struct term *term) {
    return memcpy(project_allocate(project, sizeof *term), term, sizeof *term);
}

struct term *term_number(struct project *project, double number) {
    return term_copy(project,
                     &(struct term){.is_known = true, .low = number, .high = number, .size = 1});
}

struct term *term_integer(struct project *project, double number) {
    struct term *term = term_number(project, number);
    term->is_integer = true;
    return term;
}

struct term *term_truth(struct project *project, bool truth) {
    struct term *term = term_integer(project, truth);
    term->is_truth = true;
    return term;
}

struct term *term_varying(struct project *project, struct term term) {
    term.low = term.is_truth ? 0 : -HUGE_VAL;
    term.high = term.is_truth ? 1 : HUGE_VAL;
    term.size += 1;
    return term_copy(project, &term);
}

struct term *term_unknown(struct project *project, struct unknown unknown) {
    return term_varying(project,
                        (struct term){.kind = TERM_UNKNOWN,
                                      .unknown = memcpy(project_allocate(project, sizeof unknown),
                                                        &unknown, sizeof unknown)});
}

struct term *term_name(struct project *project, struct named named) {
    struct term *term = term_number(project, named.definition->low);
    term->kind = TERM_CONSTANT;
    term->is_integer = named.definition->is_integer;
    term->named = memcpy(project_allocate(project, sizeof named), &named, sizeof named);
    return term;
}

bool term_equals(const struct term *a, const struct term *b) {
    if (!a || !b || a == b)
        return a == b;
    bool equal = a->kind == b->kind && a->operation == b->operation && a->named == b->named &&
                 a->cell == b->cell && a->version == b->version && a->clock == b->clock &&
                 a->unknown == b->unknown && (a->kind != TERM_NUMBER || a->low == b->low);
    for (int i = 0; i < 3 && equal; i++)
        equal = term_equals(a->operands[i], b->operands[i]);
    return equal;
}

bool term_reads(const struct term *term, const struct cell *cell) {
    return term && (term->cell == cell || term_reads(term->operands[0], cell) ||
                    term_reads(term->operands[1], cell) || term_reads(term->operands[2], cell));
}

// The list's length if it is not there.
static int place_among(const struct possible *all, double value, bool *is_there) {
    int place = 0;
    for (; all && all->value != value; all = all->next)
        place++;
    *is_there = all != NULL;
    return place;
}

static const struct possible *with_value(struct project *project, const struct possible *others,
                                         double value) {
    bool is_there;
    int count = place_among(others, value, &is_there);
    if (is_there)
        return others;
    return count < MAX_POSSIBLE ? NEW(project, struct possible, value, others) : NULL;
}

const struct possible *term_add_possible(struct project *project, const struct term *term,
                                         const struct possible *others) {
    if (term->kind == TERM_NUMBER)
        return with_value(project, others, term->low);
    if (term_does(term, OP_SELECT)) {
        others = term_add_possible(project, term->operands[1], others);
        return others ? term_add_possible(project, term->operands[2], others) : NULL;
    }
    for (const struct possible *own = term->possible; own; own = own->next) {
        others = with_value(project, others, own->value);
        if (!others)
            return NULL;
    }
    return term->possible ? others : NULL;
}

const struct unknown *term_unknown_in(const struct term *term) {
    const struct unknown *found = term->unknown;
    for (int i = 0; i < 3 && term->operands[i] && !found; i++)
        found = term_unknown_in(term->operands[i]);
    return found;
}

void term_mark_choice(const struct term *term) {
    if (term && term->named && !term->named->chose_branch) {
        term->named->chose_branch = true;
        term_mark_choice(term->named->definition);
    }
    for (int i = 0; term && i < 3; i++)
        term_mark_choice(term->operands[i]);
}

static bool gives_truth(enum operation operation) {
    return operation == OP_NOT || (operation >= OP_LESS && operation <= OP_OR);
}

enum answer { NO, YES, UNDECIDED };

static enum answer answer_of(bool is_sure, bool is_impossible) {
    if (is_sure)
        return YES;
    return is_impossible ? NO : UNDECIDED;
}

static bool cannot_be(struct project *project, const struct term *term, const struct term *value) {
    const struct possible *all =
        value->kind == TERM_NUMBER ? term_add_possible(project, term, NULL) : NULL;
    bool is_there = true;
    if (all)
        place_among(all, value->low, &is_there);
    return !is_there;
}

static enum answer compare_bounds(struct project *project, enum operation operation,
                                  const struct term *a, const struct term *b) {
    if (operation == OP_GREATER || operation == OP_GREATER_OR_EQUAL)
        return compare_bounds(project, operation_mirrored(operation), b, a);
    if (operation == OP_LESS)
        return answer_of(a->high < b->low, a->low >= b->high);
    if (operation == OP_LESS_OR_EQUAL)
        return answer_of(a->high <= b->low, a->low > b->high);
    bool are_equal = term_equals(a, b), differ = a->high < b->low || a->low > b->high ||
                                                 cannot_be(project, a, b) ||
                                                 cannot_be(project, b, a);
    return operation == OP_EQUAL ? answer_of(are_equal, differ) : answer_of(differ, are_equal);
}

static struct term *fold_comparison(struct project *project, enum operation operation,
                                    struct term *a, struct term *b) {
    enum answer answer = compare_bounds(project, operation, a, b);
    if (answer != UNDECIDED) {
        term_mark_choice(a);
        term_mark_choice(b);
        return term_truth(project, answer == YES);
    }
    if (term_does(a, OP_NEGATE) && term_is(b, 0) && operation < OP_EQUAL) // -a < 0 is a > 0
        return term_apply(project, operation_mirrored(operation), a->operands[0], b, NULL);
    if (!a->is_truth || b->kind != TERM_NUMBER)
        return NULL;
    bool if_true = constants_apply(operation, 1, b->low, 0) != 0,
         if_false = constants_apply(operation, 0, b->low, 0) != 0;
    if (if_true == if_false)
        return term_truth(project, if_true);
    return if_true ? a : term_apply(project, OP_NOT, a, NULL, NULL);
}

static struct term *fold_logic(struct project *project, enum operation operation, struct term *a,
                               struct term *b, struct term *c) {
    if (operation == OP_NOT && (term_does(a, OP_EQUAL) || term_does(a, OP_UNEQUAL)))
        return term_apply(project, a->operation == OP_EQUAL ? OP_UNEQUAL : OP_EQUAL, a->operands[0],
                          a->operands[1], NULL);
    if (operation == OP_NOT)
        return term_does(a, OP_NOT) && a->operands[0]->is_truth ? a->operands[0] : NULL;
    if (operation == OP_SELECT) {
        term_mark_choice(a->is_known ? a : NULL);
        if (a->is_known || term_equals(b, c))
            return term_is_false(a) ? c : b;
        return a->is_truth && b->is_truth && term_is(b, 1) && term_is(c, 0) ? a : NULL;
    }
    struct term *known = a->is_known ? a : b, *other = a->is_known ? b : a;
    if (!known->is_known)
        return NULL;
    term_mark_choice(known);
    bool decides = term_is_false(known) == (operation == OP_AND);
    return decides ? term_truth(project, operation == OP_OR) : other;
}

static struct term *fold_arithmetic(struct project *project, enum operation operation,
                                    struct term *a, struct term *b) {
    if (operation == OP_NEGATE && term_does(a, OP_NEGATE))
        return a->operands[0];
    if (operation == OP_SQRT && term_does(a, OP_MULTIPLY) &&
        term_equals(a->operands[0], a->operands[1]))
        return term_apply(project, OP_ABS, a->operands[0], NULL, NULL);
    if (!b)
        return NULL;
    switch (operation) {
    case OP_ADD:
        if (term_is(a, 0) || term_is(b, 0))
            return term_is(b, 0) ? a : b;
        return term_does(b, OP_NEGATE) ? term_apply(project, OP_SUBTRACT, a, b->operands[0], NULL)
                                       : NULL;
    case OP_SUBTRACT:
        if (term_does(a, OP_ADD) && term_equals(a->operands[0], b))
            return a->operands[1];
        if (term_does(a, OP_ADD) && term_equals(a->operands[1], b))
            return a->operands[0];
        if (term_is(b, 0))
            return a;
        if (term_is(a, 0))
            return term_apply(project, OP_NEGATE, b, NULL, NULL);
        return term_equals(a, b) ? term_number(project, 0) : NULL;
    case OP_MULTIPLY:
        if (term_is(a, -1) || term_is(b, -1))
            return term_apply(project, OP_NEGATE, term_is(a, -1) ? b : a, NULL, NULL);
        if (term_is(a, 0) || term_is(b, 1))
            return a;
        return term_is(b, 0) || term_is(a, 1) ? b : NULL;
    case OP_DIVIDE:
        return term_is(a, 0) || term_is(b, 1) ? a : NULL;

    case OP_LERP:
    case OP_MOVE_TOWARD:
    case OP_MIN:
    case OP_MAX:
        return term_equals(a, b) ? a : NULL;
    default:
        return NULL;
    }
}

static struct term *fold(struct project *project, enum operation operation, struct term *a,
                         struct term *b, struct term *c) {
    if (operation >= OP_LESS && operation <= OP_UNEQUAL)
        return fold_comparison(project, operation, a, b);
    if (gives_truth(operation) || operation == OP_SELECT)
        return fold_logic(project, operation, a, b, c);
    return operation == OP_COPY ? a : fold_arithmetic(project, operation, a, b);
}

// Arithmetic on an unknown is unknown. No condition is assumed once it follows the motion.
static struct term *spread_unknown(struct project *project, const struct term *term) {
    struct term *found = NULL;
    bool varies = false;
    for (int i = 3; i-- > 0;) {
        struct term *operand = term->operands[i];
        bool is_unknown = operand && operand->kind == TERM_UNKNOWN;
        bool outranks = !found || !found->unknown->reason; // what is not followed spreads first
        if (is_unknown && !operand->is_truth && (outranks || operand->unknown->reason))
            found = operand;
        varies |= operand && (is_unknown ? !operand->unknown->may_assume : !operand->is_known);
    }
    if (!found || !varies)
        return found;
    struct unknown unknown = *found->unknown;
    unknown.may_assume = false;
    return term_unknown(project, unknown);
}

static void set_bounds(struct term *term) {
    const struct term *a = term->operands[0], *b = term->operands[1], *c = term->operands[2];
    enum operation operation = term->operation;
    if (operation == OP_ADD) {
        term->low = a->low + b->low;
        term->high = a->high + b->high;
    } else if (operation == OP_SUBTRACT || operation == OP_NEGATE) {
        term->low = b ? a->low - b->high : -a->high;
        term->high = b ? a->high - b->low : -a->low;
    } else if (operation == OP_MIN || operation == OP_MAX) {
        term->low = constants_apply(operation, a->low, b->low, 0);
        term->high = constants_apply(operation, a->high, b->high, 0);
    } else if (operation == OP_SELECT) {
        term->low = fmin(b->low, c->low);
        term->high = fmax(b->high, c->high);
    } else if (operation == OP_ABS || (operation == OP_MULTIPLY && a->low >= 0 && b->low >= 0)) {
        term->low = 0;
    }
}

static bool gives_integer(enum operation operation, bool has_integers) {
    return gives_truth(operation) ||
           (has_integers && operation != OP_SQRT && operation != OP_EXP && operation != OP_LERP &&
            operation != OP_MOVE_TOWARD && operation != OP_DIVIDE && operation != OP_POW);
}

struct term *term_apply(struct project *project, enum operation operation, struct term *a,
                        struct term *b, struct term *c) {
    struct term term = {.kind = TERM_OPERATION,
                        .operation = operation,
                        .operands = {a, b, c},
                        .is_truth = gives_truth(operation)};
    bool is_known = true, has_integers = true, has_names = false, is_passing = false;

    for (int i = 0; i < 3 && term.operands[i]; i++) {
        const struct term *operand = term.operands[i];
        is_known &= operand->is_known;
        has_integers &= operand->is_integer || (operation == OP_SELECT && i == 0);
        has_names |= operand->kind != TERM_NUMBER;
        is_passing |= operand->is_passing;
        term.size += operand->size;
    }
    term.is_integer = gives_integer(operation, has_integers);
    double number = 0;
    if (is_known) // adding 0 turns -0 into 0
        number = constants_apply(operation, a->low, b ? b->low : 0, c ? c->low : 0) + 0.0;
    struct term *result = NULL;
    if (is_known && operation != OP_SELECT &&
        (term.is_truth || !has_names || is_passing || term.size > MAX_KNOWN_SIZE)) {
        term_mark_choice(is_passing ? NULL : &term);
        result = term_number(project, number);
        result->is_truth = term.is_truth;
        result->is_passing = is_passing && !term.is_truth;
    }
    if (!result)
        result = fold(project, operation, a, b, c);
    if (!result && !gives_truth(operation) && operation != OP_SELECT)
        result = spread_unknown(project, &term);
    if (!result && term.size > MAX_TERM_SIZE)
        result = term_unknown(
            project, (struct unknown){a->site, .reason = "is too long an expression to follow"});
    if (!result) {
        result = term_varying(project, term);
        set_bounds(result);
        result->is_known = is_known;
        if (is_known)
            result->low = result->high = number;
    } else if (result->is_integer != term.is_integer && operation != OP_SELECT) {
        result = term_copy(project, result);
        result->is_integer = term.is_integer;
    }
    return result;
}
