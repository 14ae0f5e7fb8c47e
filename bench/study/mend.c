#include "bench/study/mend.h"

#include "bench/base/memory.h"

#include <string.h>

// A count of instructions, not a time, so that the result is the same on any machine.
#define MAX_WORK 1.5e8
// One edit of a pair can make things worse, so all pairs are tried. Longer sets grow from the best.
#define EXHAUSTIVE_EDITS 2
#define BEAM 16
#define LARGEST_LAG 0.5 // as an error: no launch is fitted to more

struct attempt {
    struct mend mend;
    struct drift drift;
};

struct attempts {
    struct attempt *items;
    size_t count, capacity;
};

struct search {
    struct subject *subject;
    const struct values *hz;
    struct edits sites, launches;
    struct mend best;
};

// Each edit has to halve the error to be worth naming.
static bool is_better(const struct mend *a, const struct mend *b) {
    if (a->holds != b->holds)
        return a->holds;
    if (a->holds)
        return a->count < b->count || (a->count == b->count && a->score < b->score);
    return ldexp(a->score, (int)a->count) < ldexp(b->score, (int)b->count);
}

static void judge(struct search *search, struct attempt *attempt) {
    attempt->mend.score = drift_score(search->subject, &attempt->drift);
    attempt->mend.holds = drift_holds(search->subject, &attempt->drift);
    if (is_better(&attempt->mend, &search->best))
        search->best = attempt->mend;
}

static bool may_go_on(const struct search *search) {
    return search->subject->work < MAX_WORK;
}

// The attempt keeps its edits, and takes the score that a launch would bring it to.
static void try_launches(struct search *search, struct attempt *attempt) {
    for (size_t i = 0; i < search->launches.count &&
                       fabs(attempt->drift.apex_error) < LARGEST_LAG && may_go_on(search);
         i++) {
        struct attempt launched = *attempt;
        launched.mend.edits[launched.mend.count++] = search->launches.items[i];
        launched.drift =
            drift_fit_launch(search->subject, launched.mend.edits, launched.mend.count, search->hz);
        judge(search, &launched);
        attempt->mend.score = fmin(attempt->mend.score, launched.mend.score);
    }
}

static bool has_edit(const struct mend *mend, const struct edit *edit) {
    for (size_t i = 0; i < mend->count; i++)
        if (mend->edits[i].node == edit->node && mend->edits[i].kind == edit->kind)
            return true;
    return false;
}

static bool was_tried(const struct attempts *attempts, const struct mend *mend) {
    for (size_t i = 0; i < attempts->count; i++) {
        size_t shared = 0;
        while (shared < mend->count && has_edit(&attempts->items[i].mend, &mend->edits[shared]))
            shared++;
        if (shared == mend->count)
            return true;
    }
    return false;
}

static bool changes_nothing(const struct drift *a, const struct drift *b) {
    return a->min_apex == b->min_apex && a->max_apex == b->max_apex &&
           a->airtime_error == b->airtime_error;
}

static struct attempts add_an_edit(struct search *search, const struct attempts *shorter) {
    struct attempts attempts = {0};
    for (const struct attempt *base = shorter->items; base < shorter->items + shorter->count;
         base++) {
        for (size_t i = 0; i < search->sites.count && may_go_on(search); i++) {
            struct attempt attempt = *base;
            attempt.mend.edits[attempt.mend.count++] = search->sites.items[i];
            if (has_edit(&base->mend, &search->sites.items[i]) ||
                was_tried(&attempts, &attempt.mend))
                continue;
            attempt.drift = drift_measure(search->subject, attempt.mend.edits, attempt.mend.count,
                                          search->hz, NULL);
            if (!attempt.drift.keeps_design || changes_nothing(&attempt.drift, &base->drift))
                continue;
            judge(search, &attempt);
            APPEND(&attempts, attempt);
        }
    }
    return attempts;
}

static int by_score(const void *first, const void *second) {
    const struct mend *a = first, *b = second;
    return (a->score > b->score) - (a->score < b->score);
}

static struct edits launches_of(const struct subject *subject) {
    if (subject->rule)
        return edit_find_launches(subject->rule);
    struct edits launches = {0};
    APPEND(&launches, (struct edit){.kind = EDIT_ADD_LAUNCH, .role = LAUNCHES});
    return launches;
}

struct mend mend_search(struct subject *subject, const struct values *hz, size_t *tried) {
    struct search search = {
        .subject = subject, .hz = hz, .launches = launches_of(subject), .best.score = HUGE_VAL};
    if (subject->rule)
        search.sites = edit_find_misplaced_dt(subject->rule);
    struct attempts attempts = {0};
    APPEND(&attempts, (struct attempt){.drift = drift_measure(subject, NULL, 0, hz, NULL)});
    judge(&search, attempts.items);
    *tried = 0;
    for (size_t count = 1; count <= MAX_EDITS && !search.best.holds && attempts.count > 0;
         count++) {
        for (size_t i = 0; i < attempts.count; i++)
            try_launches(&search, &attempts.items[i]);
        qsort(attempts.items, attempts.count, sizeof *attempts.items, by_score);
        // Longer sets are worth trying only while they still gain.
        if (count > search.best.count + EXHAUSTIVE_EDITS + 1)
            break;
        attempts.count = count > EXHAUSTIVE_EDITS && attempts.count > BEAM ? BEAM : attempts.count;
        struct attempts longer = add_an_edit(&search, &attempts);
        *tried = count == 1 ? longer.count : *tried;
        free(attempts.items);
        attempts = longer;
    }
    free(attempts.items);
    free(search.sites.items);
    free(search.launches.items);
    return search.best;
}

struct drift mend_try_with_launch(struct subject *subject, const struct edits *edits,
                                  const struct values *hz) {
    struct edits launches = launches_of(subject);
    struct edit *all = memory_allocate(edits->count + 1, sizeof *all);
    memcpy(all, edits->items, edits->count * sizeof *all);
    struct drift best = drift_measure(subject, all, edits->count, hz, NULL);
    for (size_t i = 0; i < launches.count; i++) {
        all[edits->count] = launches.items[i];
        struct drift drift = drift_fit_launch(subject, all, edits->count + 1, hz);
        if (fabs(drift.apex_error) < fabs(best.apex_error))
            best = drift;
    }
    free(all);
    free(launches.items);
    return best;
}

void mend_polish(struct subject *subject, struct mend *mend, const struct values *hz) {
    if (!mend_has_launch(mend))
        return;
    double *amount = &mend->edits[mend->count - 1].amount;
    struct drift best = drift_fit_launch(subject, mend->edits, mend->count, hz);
    double fitted = *amount;
    for (int digits = 1; digits <= 3; digits++) {
        *amount = values_round(fitted, digits);
        struct drift drift = drift_measure(subject, mend->edits, mend->count, hz, NULL);
        if (drift_holds(subject, &drift) == drift_holds(subject, &best) &&
            fabs(drift.apex_error) <= 1.25 * fabs(best.apex_error))
            return;
    }
    *amount = fitted;
}
