// Runs one frame of a rule twice over: at the design step, and with a tiny dt from the same state
// and along the same branches. It keeps every value, with what that was made from.
#pragma once

#include "bench/base/budget.h"
#include "bench/core/model/settings.h"
#include "bench/core/rule/tree.h"

// The tiny dt, as a share of the design step. Its square is still well above rounding.
#define TINY_DT 1e-4

// A rule that needs more on one frame is past the budget.
#define MAX_TAPE 1000000

struct entry {
    uint32_t node;            // 0 for a variable as the frame starts
    enum operation operation; // OP_COPY for a name, whose operand is the value that it reads
    uint32_t operands[3];
    double value, value_at_tiny_dt; // at the design step, and at the tiny dt
    double unfixed_at_tiny_dt;      // before any assumed fix
    bool depends_on_dt;             // a shorter frame would not have run it, or not as often
    uint32_t before;                // of an assignment: the value that it replaced
};

// A line that lacks dt is treated as if it had one, so that no later line inherits its fault.
enum assumed_fix { NO_FIX, FIX_TO_ZERO, FIX_TO_ONE };

struct tape_jump {
    double hold, launch, gravity;
    double tick_hz; // 0 without a tick
};

// Entry n starts each frame as symbol n.
struct tape {
    const struct rule *rule;
    const struct settings *settings;
    struct budget *budget;
    double step_rate;
    const enum assumed_fix *assumed_fixes; // of each node
    struct entry *items;
    size_t count, capacity;
    uint32_t current[MAX_SYMBOLS]; // the entry that each symbol holds
    struct tape_jump jump;
    uint64_t frame, ticks;
    unsigned passes;
    bool depends_on_dt;
};

// Set the fields up to `assumed_fixes`, and zero the rest. Free `items` afterwards.
void tape_launch(struct tape *tape, struct tape_jump jump);
void tape_step(struct tape *tape);
// How each value at the tiny dt follows the symbol's value at the start of the frame.
void tape_slopes(const struct tape *tape, uint32_t symbol, bool through_roundings, double *slopes);
// The operand that a min, max, clamp or ?: gave at the design step, or 0 for another operation.
uint32_t tape_chosen(const struct tape *tape, const struct entry *entry);
