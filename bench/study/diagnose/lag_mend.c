#include "bench/study/diagnose/lag_mend.h"

#include "bench/base/memory.h"

#include <stdlib.h>

// A form that is not enough must take this much off the score to count as a help.
#define HELPS 0.9

static const struct lag_form forms[] = {{.in_halves = true},
                                        {.moves_first = true},
                                        {.moves_first = true, .launch_frames = 1},
                                        {.launch_frames = -1},
                                        {0}};

struct search {
    struct check *check;
    const struct survey *before;
    struct lag_mend *mend;
    enum axis_of_jump axis;
};

// A brief check turns most drafts away, so only one that passes it gets the full one.
static bool is_enough(const struct search *search, const struct draft *draft,
                      const struct survey *brief) {
    enum measure last = search->axis == UPWARDS ? AIRTIME : DISTANCE;
    if (!survey_is_enough(brief, brief, last) || !search->before)
        return survey_is_enough(brief, brief, last);
    struct survey full = check_rule(search->check, draft->rule, IN_FULL);
    return survey_is_enough(&full, search->before, last);
}

// Takes the edit. True if the axis now holds.
static bool try_edit(const struct search *search, struct lag_edit edit) {
    struct survey survey = check_rule(search->check, edit.draft.rule, BRIEFLY);
    bool enough = is_enough(search, &edit.draft, &survey);
    if (enough || survey_score(&survey) < HELPS * survey_score(&search->mend->survey)) {
        lag_edit_free(&search->mend->edits[search->axis]);
        search->mend->edits[search->axis] = edit;
        search->mend->survey = survey;
    } else {
        lag_edit_free(&edit);
    }
    return enough;
}

static bool try_forms(const struct search *search, const struct draft *draft,
                      const struct replay *replay) {
    uint32_t position = search->axis == UPWARDS ? REGISTER_Y : draft->rule->program.sideways;
    struct moves moves = moves_find(replay, position);
    if (search->axis == UPWARDS)
        search->mend->is_clean = moves.count > 0 && moves.items[0].is_clean;
    for (enum damping_form damping = AS_IT_IS; damping <= AND_CURVED; damping++) {
        for (size_t i = 0; i < COUNT_OF(forms) && !budget_is_spent(search->check->budget); i++) {
            struct lag_form form = forms[i];
            form.damping = damping;
            if (lag_edit_suits(form, &moves) &&
                try_edit(search, lag_edit_apply(search->check, draft, replay, position, form)))
                return true;
        }
    }
    return false;
}

static bool mend_axis(const struct search *search, struct draft base) {
    struct check *check = search->check;
    const struct draft *draft = &base;
    if (is_enough(search, draft, &search->mend->survey))
        return true;
    if (search->axis == SIDEWAYS && !draft->rule->program.sideways)
        return false;
    struct replay replay;
    replay_rule(&replay, check, draft->rule, check->holds.items, check->holds.count);
    struct lag_edit fixed =
        search->axis == UPWARDS ? lag_edit_fix_launch(draft, &replay) : (struct lag_edit){0};
    bool enough = fixed.draft.rule &&
                  try_edit(search, (struct lag_edit){draft_copy(&fixed.draft), fixed.origin, NULL});
    if (fixed.draft.rule) {
        free(replay.nodes);
        draft = &fixed.draft;
        replay_rule(&replay, check, draft->rule, check->holds.items, check->holds.count);
    }
    enough = enough || try_forms(search, draft, &replay);
    free(replay.nodes);
    lag_edit_free(&fixed);
    return enough;
}

struct lag_mend lag_mend_find(struct check *check, const struct draft *draft,
                              const struct survey *before) {
    struct lag_mend mend = {.survey = check_rule(check, draft->rule, BRIEFLY)};
    mend.is_enough = survey_keeps_design(&mend.survey);
    for (enum axis_of_jump axis = UPWARDS; axis < AXES && mend.is_enough; axis++)
        mend.is_enough =
            mend_axis(&(struct search){check, before, &mend, axis}, *lag_mend_result(&mend, draft));
    mend.is_enough &= !budget_is_spent(check->budget);
    return mend;
}

const struct draft *lag_mend_result(const struct lag_mend *mend, const struct draft *draft) {
    for (enum axis_of_jump axis = UPWARDS; axis < AXES; axis++)
        draft = mend->edits[axis].draft.rule ? &mend->edits[axis].draft : draft;
    return draft;
}

void lag_mend_free(struct lag_mend *mend) {
    for (enum axis_of_jump axis = UPWARDS; axis < AXES; axis++)
        lag_edit_free(&mend->edits[axis]);
}
