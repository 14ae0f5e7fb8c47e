// The table of causes, and the list of those that were found.
#include "bench/advice/diagnose/diagnosis.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/rule/rule.h"

#include <string.h>

#define ON_A_TICK .recipe = "step on a fixed tick of R Hz"

// clang-format off
const struct cause_row causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {"none", "", .recipe = ""},
    [CAUSE_LAG] = {"lag", "the move has the lag of an Euler step, which grows with dt",
                   .recipe = "move by (old + v)/2*dt + lag*(v - old)/R"},
    [CAUSE_GRAVITY_WITHOUT_DT] = {"gravity-without-dt", "gravity is added once a frame, without dt",
                                  "multiply gravity by dt*R", {-1, -1}, {-1, -1}},
    [CAUSE_MOVE_WITHOUT_DT] = {"move-without-dt", "the body is moved once a frame, without dt",
                               "multiply the move by dt*R", {1, 1}, {0, 0}},
    [CAUSE_DAMPING_WITHOUT_DT] = {"damping-without-dt", "damping is applied once a frame, without dt",
                                  "raise the damping factor to the power dt*R", {-1, -0.45}, {-0.45, 0}},
    [CAUSE_LAUNCH_WITH_DT] = {"launch-with-dt", "a launch or an impulse is scaled by the length of one frame",
                              "replace the launch's dt with 1.0/R", {-2, -2}, {-1, -1}},
    [CAUSE_EXTRA_DT] = {"extra-dt", "a change is multiplied by dt twice",
                        "replace gravity's second dt with 1.0/R", {1, 1}, {1, 1}},
    [CAUSE_PER_FRAME] = {"per-frame", "there is no dt at all, so the game's speed follows the rate",
                         "multiply gravity and the move by dt*R", {0, 0}, {-1, -1}},
    [CAUSE_FRAME_TIMING] = {"frame-timing", "frames are counted in place of time", ON_A_TICK},
    [CAUSE_ROUNDING] = {"rounding", "a value is rounded on every frame, so more frames round more often", ON_A_TICK},
    [CAUSE_GROUND_TEST] = {"ground-test", "the body counts as landed when it has only just left the ground", ON_A_TICK},
    [CAUSE_TWO_CLOCKS] = {"two-clocks", "a line on the drawn frames changes what the tick steps", ON_A_TICK},
    [CAUSE_LOST_TIME] = {"lost-time", "part of each long frame is never stepped, so the game slows down", ON_A_TICK},
    [CAUSE_LOST_PRESS] = {"lost-press", "a press of the button can be missed", .recipe = ""},
    [CAUSE_SPEED_RESET] = {"speed-reset", "the speed starts from 0 on each frame, so the fall never gathers speed", .recipe = ""},
    [CAUSE_SAMPLING] = {"sampling", "the frames are on the arc, but none falls on its top", ON_A_TICK},
    [CAUSE_WRONG_ARC] = {"wrong-arc", "the loop makes another jump than the one that is wanted", .recipe = ""},
    [CAUSE_UNKNOWN] = {"unknown", "no experiment showed the cause", ON_A_TICK},
};
// clang-format on

char *cause_recipe(enum cause cause, double design_hz) {
    const char *recipe = causes[cause].recipe, *rate = strchr(recipe, 'R');
    return rate ? text_create("%.*s%s%s", (int)(rate - recipe), recipe, text_exact(design_hz).text,
                              rate + 1)
                : NULL;
}

void diagnosis_note(struct diagnosis *diagnosis, struct span span, char *text) {
    APPEND(&diagnosis->notes, (struct note){span, text});
}

struct finding *diagnosis_add(struct diagnosis *diagnosis, enum cause cause, struct span span,
                              struct harm harm) {
    APPEND(diagnosis, (struct finding){.cause = cause,
                                       .span = span,
                                       .harm = harm,
                                       .before.error = (double)NAN,
                                       .after.error = (double)NAN});
    return &diagnosis->items[diagnosis->count - 1];
}

void diagnosis_put_first(struct diagnosis *diagnosis, const struct finding *finding) {
    struct finding moved = *finding;
    memmove(diagnosis->items + 1, diagnosis->items,
            (size_t)(finding - diagnosis->items) * sizeof moved);
    diagnosis->items[0] = moved;
}

bool diagnosis_has(const struct diagnosis *diagnosis, enum cause cause) {
    FOR_EACH (finding, diagnosis)
        if (finding->cause == cause)
            return true;
    return false;
}

void finding_set_errors(struct finding *finding, const struct drift *before,
                        const struct drift *after) {
    const bool *harms = finding->harm.harms;
    finding->measure =
        harms[DISTANCE] && !harms[APEX] && !harms[AIRTIME] ? DISTANCE : drift_main_measure(before);
    finding->before = before->worst[finding->measure];
    finding->after = after ? after->worst[finding->measure] : (struct miss){.error = (double)NAN};
}

void diagnosis_forget_findings(struct diagnosis *diagnosis) {
    while (diagnosis->count > 0) {
        struct finding *finding = &diagnosis->items[--diagnosis->count];
        free(finding->fix);
        free(finding->change);
        free(finding->evidence);
        free(finding->words);
    }
}

void diagnosis_free(struct diagnosis *diagnosis) {
    diagnosis_forget_findings(diagnosis);
    for (size_t i = 0; i < diagnosis->notes.count; i++)
        free(diagnosis->notes.items[i].text);
    void *parts[] = {diagnosis->items,   diagnosis->notes.items, diagnosis->diff,
                     diagnosis->symptom, diagnosis->extent,      diagnosis->outcome,
                     diagnosis->checked, diagnosis->words};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]);
    for (size_t i = 0; i < OWNED_COUNT; i++)
        rule_free(diagnosis->owned[i]);
    rule_free(diagnosis->mended);
    rule_free(diagnosis->patched);
    patch_free(&diagnosis->patch);
    values_free(&diagnosis->frame_rates);
    values_free(&diagnosis->failing_hz);
    check_close(&diagnosis->check);
    check_close(&diagnosis->other);
}
