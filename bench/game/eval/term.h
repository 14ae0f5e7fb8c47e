// A number that a script works out: known already, or an expression for the rule to compute.
#pragma once

#include "bench/game/project/project.h"

enum term_kind { TERM_NUMBER, TERM_CONSTANT, TERM_CELL, TERM_CLOCK, TERM_OPERATION, TERM_UNKNOWN };

// A value that the rule will have as a `const`.
struct named {
    const char *name;
    const char *origin; // in words, which the site follows if there is one
    struct site site;
    struct term *definition;
    bool is_assumed;
    bool chose_branch; // so the rule is right only for this value of it
    uint32_t symbol;   // 0 until it is in the rule
};

struct unknown {
    struct site site;
    const char *label;  // the name that would give it a value
    const char *reason; // NULL if its value is simply not there
    bool may_assume;    // as a condition, it may take its resting value
    bool rests_true;
    bool is_scripted;       // it may be an object of the project's, whose calls could do anything
    struct object *owner;   // whose member it is, or NULL
    const char *assumption; // in words, where "is false" would not do
};

// The few values that something can have, such as the states that a script enters.
struct possible {
    double value;
    const struct possible *next;
};

// It never changes once it is made.
struct term {
    enum term_kind kind;
    enum operation operation;
    struct term *operands[3];
    bool is_known, is_integer, is_truth;
    bool is_passing;  // it came from the clock while the body rested, so no expression is kept
    double low, high; // its bounds, which are its value if that is known
    unsigned size;
    const char *text; // of a text, whose number only tells it from other texts
    struct named *named;
    struct cell *cell;
    unsigned version; // of the cell, when it was read
    uint32_t clock;   // the register
    struct unknown *unknown;
    const struct possible *possible; // of a cell; NULL if it may be anything
    struct term *distance;           // of a probe, to what it hits
    const struct site *saved_at;     // of a number from a scene
    struct site site;
    enum match match;
};

struct term *term_number(struct project *project, double number);
struct term *term_integer(struct project *project, double number);
struct term *term_truth(struct project *project, bool truth);
struct term *term_varying(struct project *project, struct term term);
struct term *term_unknown(struct project *project, struct unknown unknown);
struct term *term_name(struct project *project, struct named named);
struct term *term_copy(struct project *project, const struct term *term);

// Folds what it can. Operands that the operation lacks are NULL.
__attribute__((nonnull(3))) struct term *term_apply(struct project *project,
                                                    enum operation operation, struct term *a,
                                                    struct term *b, struct term *c);

bool term_equals(const struct term *a, const struct term *b);
bool term_reads(const struct term *term, const struct cell *cell);
// Adds the values that the term can have. NULL if they are not known, or are many.
const struct possible *term_add_possible(struct project *project, const struct term *term,
                                         const struct possible *others);
// The first that it has, or NULL.
const struct unknown *term_unknown_in(const struct term *term);
// Call it when a known value decides which code is read.
void term_mark_choice(const struct term *term);

static inline bool term_is(const struct term *term, double number) {
    return term->kind == TERM_NUMBER && term->low == number;
}

static inline bool term_is_false(const struct term *term) {
    return term->is_known && term->low == 0;
}

static inline bool term_does(const struct term *term, enum operation operation) {
    return term->kind == TERM_OPERATION && term->operation == operation;
}
