// Tries the forms of lag_edit.h on each axis, plainest first, until the loop holds.
#ifndef BENCH_STUDY_DIAGNOSE_LAG_MEND_H
#define BENCH_STUDY_DIAGNOSE_LAG_MEND_H

#include "bench/study/diagnose/lag_edit.h"

enum axis_of_jump { UPWARDS, SIDEWAYS, AXES };

// Its axes follow each other, so the second has the edits of the first.
struct lag_mend {
    struct lag_edit edits[AXES]; // with no rule where none helped
    bool is_clean;               // no force on the way up is an impulse too
    struct survey survey;        // of the best draft
    bool is_enough;
};

// `before` is the verdict on the user's loop; or NULL in an experiment, where a brief check will
// do.
struct lag_mend lag_mend_find(struct check *check, const struct draft *draft,
                              const struct survey *before);
// The last of its edits, or else `draft`.
const struct draft *lag_mend_result(const struct lag_mend *mend, const struct draft *draft);
void lag_mend_free(struct lag_mend *mend);

#endif
