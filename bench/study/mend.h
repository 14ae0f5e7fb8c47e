// Searches for the fewest edits that keep a loop's jump at every rate.
#ifndef BENCH_STUDY_MEND_H
#define BENCH_STUDY_MEND_H

#include "bench/study/drift.h"

#define MAX_EDITS 8

struct mend {
    struct edit edits[MAX_EDITS]; // any launch is the last
    size_t count;
    double score;
    bool holds;
};

// If no edits are enough, it gives those that each at least halve the error, which may be none.
// `tried` is the number of places that it tried.
struct mend mend_search(struct subject *subject, const struct values *hz, size_t *tried);

// The least drift that these edits leave, with or without a launch of their own.
struct drift mend_try_with_launch(struct subject *subject, const struct edits *edits,
                                  const struct values *hz);

// Fits its launch to these rates, and gives it as few digits as do no harm.
void mend_polish(struct subject *subject, struct mend *mend, const struct values *hz);

static inline bool mend_has_launch(const struct mend *mend) {
    return mend->count > 0 && edit_is_launch(&mend->edits[mend->count - 1]);
}

#endif
