// Rewrites a move so that frames of any length stay on the arc of the design rate. With `old` the
// velocity before this frame's forces, the exact area is (old + v)/2*dt, and an Euler step at R
// adds ±(v - old)/(2R) to it. That term telescopes over the frames, so it is the same at any rate.
#ifndef BENCH_STUDY_DIAGNOSE_LAG_EDIT_H
#define BENCH_STUDY_DIAGNOSE_LAG_EDIT_H

#include "bench/rule/draft.h"
#include "bench/study/diagnose/moves.h"

enum damping_form {
    AS_IT_IS,
    SHARED_AROUND, // gravity acts on both sides of the damping, as it does over several frames
    AND_CURVED,    // and the move allows for the curve of the velocity
};

struct lag_form {
    bool in_halves;    // half of gravity on each side of the move, which stays as it is
    bool moves_first;  // the forces are taken as the end of the frame before
    int launch_frames; // of gravity, that the launch gains
    enum damping_form damping;
    bool has_no_offset; // an experiment, as it changes the jump at the design rate
};

struct lag_edit {
    struct draft draft;
    uint32_t origin; // of the statement that stands for the edit
    char *added;     // a new statement that stands for it instead, or NULL
};

// Whether the form has anything to work on in these moves.
bool lag_edit_suits(struct lag_form form, const struct moves *moves);
// The replay is of the draft, and the moves are those of `position` in it.
struct lag_edit lag_edit_apply(struct check *check, const struct draft *draft,
                               const struct replay *replay, uint32_t position,
                               struct lag_form form);
// A launch that follows dt is a correction for even frames alone. This takes it as it is at the
// design rate.
struct lag_edit lag_edit_fix_launch(const struct draft *draft, const struct replay *replay);
void lag_edit_free(struct lag_edit *edit);

#endif
