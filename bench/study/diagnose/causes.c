#include "bench/study/diagnose/causes.h"

#include "bench/base/text.h"

#include <string.h>

#define ON_A_TICK "step on a fixed tick of R Hz"

const struct cause_words causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {"none", "", ""},
    [CAUSE_LAG] = {"lag", "has the lag of an Euler step, an error in step with the frame's length",
                   "move by (old + v)/2*dt + lag*(v - old)/R"},
    [CAUSE_GRAVITY_WITHOUT_DT] = {"gravity-without-dt",
                                  "changes the velocity once a frame, however long the frame is",
                                  "multiply gravity by dt*R"},
    [CAUSE_MOVE_WITHOUT_DT] = {"move-without-dt",
                               "moves the body once a frame, however long the frame is",
                               "multiply the move by dt*R"},
    [CAUSE_DAMPING_WITHOUT_DT] =
        {"damping-without-dt",
         "takes a share of the velocity once a frame, however long the frame is",
         "raise the damping factor to the power dt*R"},
    [CAUSE_LAUNCH_WITH_DT] = {"launch-with-dt",
                              "scales a launch or an impulse by the length of one frame",
                              "replace the launch's dt with 1.0/R"},
    [CAUSE_EXTRA_DT] = {"extra-dt", "has a dt too many", "replace gravity's second dt with 1.0/R"},
    [CAUSE_PER_FRAME] =
        {"per-frame", "steps once a frame with no dt at all, so the game's speed follows the rate",
         "multiply gravity and the move by dt*R"},
    [CAUSE_FRAME_TIMING] = {"frame-timing", "counts frames, not time", ON_A_TICK},
    [CAUSE_ROUNDING] = {"rounding",
                        "rounds on every frame, so what it gains or loses follows the rate",
                        ON_A_TICK},
    [CAUSE_GROUND_TEST] = {"ground-test",
                           "takes the body for landed when it has only just left the ground",
                           ON_A_TICK},
    [CAUSE_TWO_CLOCKS] = {"two-clocks", "runs on each drawn frame, but changes what the tick steps",
                          ON_A_TICK},
    [CAUSE_UNKNOWN] = {"unknown", "", ON_A_TICK},
};

char *cause_recipe(enum cause cause, double design_hz) {
    const char *recipe = causes[cause].recipe, *rate = strchr(recipe, 'R');
    return rate ? text_create("%.*s%s%s", (int)(rate - recipe), recipe, text_exact(design_hz).text,
                              rate + 1)
                : NULL;
}
