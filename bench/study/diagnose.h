// Why a loop's jump changes with the frame rate, and what mends it.
#ifndef BENCH_STUDY_DIAGNOSE_H
#define BENCH_STUDY_DIAGNOSE_H

#include "bench/run/plan.h"
#include "bench/study/mend.h"
#include "bench/study/tolerance.h"

#define DIAGNOSIS_RATES "30:240"

enum cause {
    CAUSE_NONE,
    CAUSE_LAG,
    CAUSE_GRAVITY_WITHOUT_DT,
    CAUSE_MOVE_WITHOUT_DT,
    CAUSE_DAMPING_WITHOUT_DT,
    CAUSE_LAUNCH_WITH_DT,
    CAUSE_PER_FRAME,
    CAUSE_FRAME_TIMING,
    CAUSE_UNKNOWN,
    CAUSE_COUNT
};

extern const char *const diagnose_cause_names[CAUSE_COUNT];

static inline bool cause_is_misplaced_dt(enum cause cause) {
    return cause >= CAUSE_GRAVITY_WITHOUT_DT && cause <= CAUSE_PER_FRAME;
}

// Its errors are shares, with the changes of the findings before it made. They are the apex's, but
// the airtime's where only that is off.
struct finding {
    enum cause cause;
    unsigned line; // 0 for none
    char *change;  // or NULL
    double error_before, error_after;
};

// What showed the cause of a drift that no edit mends.
enum evidence { NO_EVIDENCE, BY_SCALING, BY_ROUNDING, BY_FIRST_FRAME, BY_SAWTOOTH };

struct diagnosis {
    struct finding findings[MAX_EDITS + 1]; // the main one first
    size_t count;
    bool holds, is_mended; // within the tolerances: as it is, and after the edits
    char *words;           // a few sentences
    char *diff;            // or NULL
    struct rule *mended;   // with any edits, even if they are not enough; NULL without a text

    struct subject subject;
    struct values hz;
    struct drift before, after, ticked;
    struct mend mend;
    size_t places_tried;
    enum evidence evidence;
    double apex_exponent, airtime_exponent; // of the rate, far above the design rate
    double experiment_error;                // what BY_ROUNDING or BY_FIRST_FRAME left
};

// The series is one of the plan's, whose rates it uses with even frames. Free it if this succeeds.
bool diagnose_loop(struct diagnosis *diagnosis, const struct plan *plan,
                   const struct series *series, struct tolerance tolerance, struct error *error);
void diagnose_free(struct diagnosis *diagnosis);

// The sentences of a finished diagnosis. The caller frees them.
char *diagnose_explain(const struct diagnosis *diagnosis);

#endif
