// Runs one frame of a rule twice over: at the design step, and with a vanishing step from the same
// state and along the same branches. It keeps every value, with what that was made from.
#ifndef BENCH_STUDY_DIAGNOSE_TAPE_H
#define BENCH_STUDY_DIAGNOSE_TAPE_H

#include "bench/study/diagnose/check.h"

// The vanishing step, as a share of the design step. Its square is still well above rounding.
#define VANISHING 1e-4

// A rule that needs more on one frame is past the budget.
#define MAX_TAPE 1000000

struct entry {
    uint32_t node;            // 0 for a variable as the frame starts
    enum operation operation; // OP_COPY for a name, whose operand is the value that it reads
    uint32_t operands[3];
    double value, shadow; // at the design step, and at the vanishing one
    double own_shadow;    // before any cure
    bool is_paced;        // a shorter frame would not have run it, or not as often
    uint32_t before;      // of an assignment: the value that it replaced
};

// How the shadow of a node is made to vanish as it should, so that no later line inherits its
// fault.
enum cure { NO_CURE, CURE_TO_ZERO, CURE_TO_ONE };

// Entry n starts each frame as symbol n.
struct tape {
    const struct rule *rule;
    struct check *check;
    const enum cure *cures; // of each node
    struct entry *items;
    size_t count, capacity;
    uint32_t current[MAX_SYMBOLS]; // the entry that each symbol holds
    const struct hop *hop;
    uint64_t frame;
    unsigned passes;
    bool is_paced;
};

// Set the first three fields, and zero the rest. Free `items` afterwards.
void tape_launch(struct tape *tape, const struct hop *hop);
void tape_step(struct tape *tape);
// How each shadow follows the symbol's value at the start of the frame.
void tape_slopes(const struct tape *tape, uint32_t symbol, bool through_roundings, double *slopes);
// The operand that a min, max, clamp or ?: gave at the design step, or 0 for another operation.
uint32_t tape_chosen(const struct tape *tape, const struct entry *entry);

#endif
