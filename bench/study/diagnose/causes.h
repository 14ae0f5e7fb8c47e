// Every cause that a diagnosis can name, with its words.
#ifndef BENCH_STUDY_DIAGNOSE_CAUSES_H
#define BENCH_STUDY_DIAGNOSE_CAUSES_H

#include <stdbool.h>

enum cause {
    CAUSE_NONE,
    CAUSE_LAG,
    CAUSE_GRAVITY_WITHOUT_DT,
    CAUSE_MOVE_WITHOUT_DT,
    CAUSE_DAMPING_WITHOUT_DT,
    CAUSE_LAUNCH_WITH_DT,
    CAUSE_EXTRA_DT,
    CAUSE_PER_FRAME,
    CAUSE_FRAME_TIMING,
    CAUSE_ROUNDING,
    CAUSE_GROUND_TEST,
    CAUSE_TWO_CLOCKS,
    CAUSE_UNKNOWN,
    CAUSE_COUNT
};

struct cause_words {
    const char *name;
    const char *fault;  // follows "Line 3", or "a loop that"
    const char *recipe; // for a loop with no text to edit, with R for the design rate
};

extern const struct cause_words causes[CAUSE_COUNT];

static inline bool cause_is_misplaced_dt(enum cause cause) {
    return cause >= CAUSE_GRAVITY_WITHOUT_DT && cause <= CAUSE_PER_FRAME;
}

// Its recipe at that rate. The caller frees it.
char *cause_recipe(enum cause cause, double design_hz);

#endif
