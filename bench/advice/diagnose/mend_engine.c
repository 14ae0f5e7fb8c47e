// Diagnoses one of our models of an engine. Its step is not the user's to edit, so a mend changes
// only what a game gives to an engine: the launch, and the length of a step.
#include "bench/advice/diagnose/mend.h"

#include "bench/base/text.h"

// The size of the half step, lag·g·dt. Less what it would be at R, it keeps the arc of that rate.
static char *write_half_step(const struct diagnosis *diagnosis, double lag) {
    char *text = diagnosis->stated_height > 0
                     ? text_create("g*dt")
                     : text_create("g*(dt - 1/%.9g)", check_step_rate(&diagnosis->check));
    if (fabs(lag) != 1)
        text_append(&text, "/%.9g", 1 / fabs(lag));
    return text;
}

// One long frame would spoil a launch that follows dt, so the rule also goes on a tick.
static struct rule *with_half_step(const struct diagnosis *diagnosis, const struct rule *start,
                                   const char *half_step, double lag) {
    struct edit edit = edit_begin(start);
    uint32_t shift = edit_assignment(&edit, REGISTER_V, lag < 0 ? OP_SUBTRACT : OP_ADD,
                                     QUOTE(&edit, half_step, 0));
    edit_append_to_launch(&edit, PART_LAUNCH, shift, "the half step");
    struct rule *rule = edit_finish(&edit);
    if (!diagnosis->varies_tick)
        rule_replace(&rule, edit_on_tick(rule, check_step_rate(&diagnosis->check), NULL));
    return rule;
}

static bool holds(struct diagnosis *diagnosis, struct rule *rule) {
    if (diagnosis->stated_height > 0 && !misses_aim_at(diagnosis, rule))
        return false;
    diagnosis->after = check_rule(diagnosis->goal, rule, IN_FULL);
    return survey_is_enough(&diagnosis->after, DISTANCE);
}

static void add_lag(struct diagnosis *diagnosis, const char *half_step, double lag) {
    struct finding *finding =
        misses_add(diagnosis, CAUSE_LAG, (struct span){0}, &diagnosis->after.on[EVEN]);
    finding->change = text_create("v %c= %s", lag < 0 ? '-' : '+', half_step);
    if (!diagnosis->varies_tick)
        text_append(&finding->fix, "step on a fixed tick of %.6g Hz, and ",
                    check_step_rate(&diagnosis->check));
    text_append(&finding->fix, "add the half step to the launch: %s", finding->change);
}

static struct rule *mend_launch(struct diagnosis *diagnosis, const struct rule *start, double lag) {
    char *half_step = write_half_step(diagnosis, lag);
    struct rule *mended = with_half_step(diagnosis, start, half_step, lag);
    if (holds(diagnosis, mended))
        add_lag(diagnosis, half_step, lag);
    else
        rule_replace(&mended, NULL);
    free(half_step);
    return mended;
}

struct rule *mend_engine(struct diagnosis *diagnosis, struct rule *start) {
    // On drawn frames with no height to reach, a tick alone keeps the jump.
    bool needs_launch = diagnosis->stated_height > 0 || diagnosis->varies_tick;
    double lag = integrator_lag(&diagnosis->check.design);
    struct rule *mended = NULL;
    if (needs_launch && !diagnosis->passes && fabs(lag) > 0)
        mended = mend_launch(diagnosis, start, lag);
    if (mended)
        return mended;

    misses_give_up_height(diagnosis);
    diagnosis->shortfall = ENGINES_STEP;
    locate_causes(diagnosis, start, start);
    FOR_EACH (finding, diagnosis)
        if (finding->cause == CAUSE_LAG)
            finding->span = (struct span){0};
    return NULL;
}
