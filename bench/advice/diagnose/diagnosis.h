// What a diagnosis found. The text, the table, the JSON and the patch are all written from this.
#pragma once

#include "bench/advice/diagnose/check.h"
#include "bench/advice/rewrite/patch.h"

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
    CAUSE_LOST_TIME,
    CAUSE_LOST_PRESS,
    CAUSE_SPEED_RESET,
    CAUSE_SAMPLING,
    CAUSE_WRONG_ARC,
    CAUSE_UNKNOWN,
    CAUSE_COUNT
};

struct cause_row {
    const char *name, *fault;
    const char *recipe; // for a loop with no text to edit, with R for the design rate
    // At high rates, the apex and the airtime go as the rate to a power in these ranges.
    double apex_powers[2], airtime_powers[2];
};
extern const struct cause_row causes[CAUSE_COUNT];

static inline bool cause_is_misplaced_dt(enum cause cause) {
    return cause >= CAUSE_GRAVITY_WITHOUT_DT && cause <= CAUSE_PER_FRAME;
}

// Its recipe at that rate. The caller frees it.
char *cause_recipe(enum cause cause, double design_hz);

// It owns its texts, each of which may be NULL.
struct finding {
    enum cause cause;
    struct span span;  // in the user's text; empty if it has no place
    const char *fault; // what is wrong, in place of its cause's words
    char *fix;         // the smallest change that removes it
    char *change;      // its statement in the mended rule, or else the fix in words
    char *evidence;    // a sentence
    char *words;       // all that there is to say of it
    struct harm harm;
    bool is_ours; // a lag that only our own edit brings out
    // The worst error of one measure, as a share, with the findings before this one mended.
    enum measure measure;
    struct miss before, after;
};

struct note {
    struct span span; // or empty
    char *text;
};

enum mend_kind {
    NOTHING_TO_MEND,
    BY_EDITS,
    BY_TICK,      // the whole loop goes on one
    BY_ONE_CLOCK, // lines move onto the tick that it has
    BY_RECIPE,    // in words, for compiled code
    NO_MEND,
};

// Why edits were not enough.
enum shortfall {
    STILL_OFF,
    OFF_ON_UNEVEN_FRAMES,
    OUT_OF_BUDGET,
    NO_TEXT,
    ENGINES_STEP,
    TEXT_DIFFERS
};

// Which jump a mend keeps.
enum aim { DESIGN_JUMP, STATED_HEIGHT, JUMP_WITH_DT, JUMP_WITHOUT_LOST_TIME };

enum { OWNED_ORIGINAL, OWNED_DESIGN, OWNED_GOAL, OWNED_COUNT };

// Do not copy: pointers refer into it.
struct diagnosis {
    struct finding *items; // the main one first
    size_t count, capacity;
    struct {
        struct note *items;
        size_t count, capacity;
    } notes;
    bool jump_passes; // on even frames, and on any that the user gave
    bool passes;      // so it does, and no press can be lost

    enum mend_kind mend;
    enum shortfall shortfall;
    enum aim aim;
    const struct rule *original; // NULL for compiled code
    struct patch patch;
    struct rule *mended;  // NULL if there is no text, or no mend
    char *diff;           // or NULL
    struct rule *patched; // a game's scripts, read again with the patch; or NULL

    double symptom_hold; // of the jump that the symptom is of; infinite if it is held throughout
    char *symptom, *extent, *outcome,
        *checked; // its sentences, in the order in which they are shown
    char *words;  // those and the findings, as one paragraph

    struct budget budget;
    struct check check;        // holds the user's loop to its own jump
    struct check other, *goal; // what a mend is held to: the first of these, or `check`
    struct survey before, after;
    struct values frame_rates; // that were asked for, even where the rates of the check are ticks
    struct values failing_hz;
    double apex;             // that a mend keeps, for the longest hold
    double tick_hz;          // its own, or that of the mend
    double lossless_hz;      // from which a loop that loses time loses none, if that is known
    bool varies_tick;        // so its rates are ticks, and not frame rates
    double stated_height;    // that the user gave, or 0
    bool misses_height;      // that one, at some rate
    const char *height_name; // of a constant that equals the jump's limit at high rates, or NULL
    double limit;
    struct rule *owned[OWNED_COUNT]; // the rules that those point to
};

// It takes the text.
void diagnosis_note(struct diagnosis *diagnosis, struct span span, char *text);
struct finding *diagnosis_add(struct diagnosis *diagnosis, enum cause cause, struct span span,
                              struct harm harm);
// Makes that finding the main one.
void diagnosis_put_first(struct diagnosis *diagnosis, const struct finding *finding);
bool diagnosis_has(const struct diagnosis *diagnosis, enum cause cause);
// `after` may be NULL.
void finding_set_errors(struct finding *finding, const struct drift *before,
                        const struct drift *after);
void diagnosis_forget_findings(struct diagnosis *diagnosis);
void diagnosis_free(struct diagnosis *diagnosis);
static inline bool diagnosis_has_mend(const struct diagnosis *diagnosis) {
    return diagnosis->mended && diagnosis->mend != NOTHING_TO_MEND;
}

// Its rule is then our model, and no file of the user's.
static inline bool diagnosis_is_of_engine(const struct diagnosis *diagnosis) {
    return integrator_is_engine(&diagnosis->check.design);
}

static inline bool diagnosis_is_on_one_tick(const struct diagnosis *diagnosis) {
    return diagnosis->varies_tick && diagnosis->check.hz.count == 1;
}

// Words each finding, and then the whole.
void diagnosis_explain(struct diagnosis *diagnosis);
