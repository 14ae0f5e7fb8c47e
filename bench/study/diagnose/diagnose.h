// Why a loop's jump changes with the frame rate, and what mends it. docs/diagnose.md has the
// method.
#ifndef BENCH_STUDY_DIAGNOSE_DIAGNOSE_H
#define BENCH_STUDY_DIAGNOSE_DIAGNOSE_H

#include "bench/study/diagnose/causes.h"
#include "bench/study/diagnose/check.h"

#define DIAGNOSIS_RATES "30:240"
#define PAST_BUDGET                                                                                \
    "is past the budget of a diagnosis, which stopped before it could judge the jump; take fewer " \
    "passes through repeat, fewer lines or lower rates"

// Its errors are shares, with the changes of the findings before it made. They are the apex's,
// unless only another measure is off.
struct finding {
    enum cause cause;
    unsigned line; // 0 for none
    char *change;  // or NULL
    double error_before, error_after;
    struct harm harm;
    const char *fault; // in place of its cause's, or NULL
    char *evidence;    // a sentence, or NULL
    char *words;       // all that there is to say of it
};

enum remedy {
    NOTHING_TO_MEND,
    BY_EDITS,
    BY_TICK,      // the whole loop goes on one
    BY_ONE_CLOCK, // lines move onto the tick that it has
    BY_RECIPE,    // in words, for compiled code
    NO_REMEDY,
};

// Why edits were not enough.
enum shortfall { STILL_OFF, OFF_ON_UNEVEN_FRAMES, WORSE_AT_EXTREMES, OUT_OF_BUDGET, NO_TEXT };

// It must stay where it is.
struct diagnosis {
    struct finding *items; // the main one first
    size_t count, capacity;
    bool holds; // on even frames, and on any that the user gave
    enum remedy remedy;
    enum shortfall shortfall;
    char *words;         // a few sentences
    char *diff;          // or NULL
    char *recipe;        // of BY_RECIPE
    struct rule *mended; // NULL if there is no text, or no remedy
    double apex;         // at the design rate, for the longest hold

    struct budget budget;
    struct check check;
    struct survey before, after;
    double tick_hz;        // its own, or that of the remedy
    double other_ticks[2]; // the apex's error at half its own tick, and at twice
};

struct inquiry {
    const struct plan *plan; // with the rates, and any jitter or log to judge as well
    const struct series *series;
    struct tolerance tolerance;
    struct values holds; // empty for the plan's own, or else the usual ones
};

// False if the loop makes no jump at the design rate, or is past the budget. Free it either way.
bool diagnose_loop(struct diagnosis *diagnosis, struct inquiry inquiry, struct error *error);
void diagnose_free(struct diagnosis *diagnosis);

// For the steps of a diagnosis.
struct finding *diagnose_add(struct diagnosis *diagnosis, enum cause cause, unsigned line,
                             struct harm harm);
void diagnose_set_errors(struct finding *finding, const struct drift *before,
                         const struct drift *after);
// Words each finding, and then the whole.
void diagnose_explain(struct diagnosis *diagnosis);

#endif
