// The places where a rule's use of dt could be changed, and its text with some of them changed.
// Each edit leaves the jump at the design rate R as it was. Only measuring tells which one helps.
#ifndef BENCH_RULE_EDIT_H
#define BENCH_RULE_EDIT_H

#include "bench/rule/rule.h"

enum edit_kind {
    EDIT_SCALE_TERM,    // e becomes e*(dt*R)
    EDIT_SCALE_FACTOR,  // e becomes pow(e, dt*R)
    EDIT_FIX_DT,        // dt becomes (1.0/R)
    EDIT_TIME_FRAME,    // frame becomes (t*R)
    EDIT_EXTEND_LAUNCH, // an assignment gains b*(dt - 1.0/R)
    EDIT_ADD_LAUNCH,    // a new one does, for the variable that the node names

    // These are experiments, and no mend.
    EDIT_DROP_TERM,       // e becomes e*0
    EDIT_DROP_ROUNDING,   // round(e) becomes (e)
    EDIT_FIX_FIRST_FRAME, // dt becomes 1.0/R on frame 0
};

// What the edited part does, by where its value flows.
enum edit_role { MOVES, ACCELERATES, DAMPS, LAUNCHES, COUNTS, HAS_NO_ROLE };

struct edit {
    enum edit_kind kind;
    enum edit_role role;
    uint32_t node;
    double amount; // the b of a launch; in units of g if edit_scales_with_gravity
};

static inline bool edit_is_launch(const struct edit *edit) {
    return edit->kind == EDIT_EXTEND_LAUNCH || edit->kind == EDIT_ADD_LAUNCH;
}

struct edits {
    struct edit *items;
    size_t count, capacity;
};

// The caller frees the items of each.
struct edits edit_find_misplaced_dt(const struct rule *rule);
struct edits edit_find_launches(const struct rule *rule);
// Every place for EDIT_DROP_ROUNDING, or for EDIT_FIX_FIRST_FRAME.
struct edits edit_find_all(const struct rule *rule, enum edit_kind kind);

bool edit_scales_with_gravity(const struct rule *rule);

// The caller frees each text.
char *edit_apply(const struct rule *rule, const struct edit *edits, size_t count, double design_hz);
// The statement that an edit makes or changes, as it then reads, and its line in the rule as it is.
char *edit_describe(const struct rule *rule, const struct edit *edit, double design_hz,
                    unsigned *line);

#endif
