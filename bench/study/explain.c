// A diagnosis in plain sentences. Each figure in them is one that it measured.
#include "bench/base/text.h"
#include "bench/study/diagnose.h"

static void append_symptom(char **text, const struct diagnosis *diagnosis) {
    const struct subject *subject = &diagnosis->subject;
    const struct drift *drift = &diagnosis->before;
    text_append(text, "At %.6g Hz, %s peaks at %.6g and lands after %.3g s",
                subject->settings.design_hz, subject->integrator->method.name, subject->apex,
                subject->airtime);
    if (diagnosis->holds)
        return;
    bool apex_is_off = !(fabs(drift->apex_error) <= subject->tolerance);
    text_append(text, ", but ");
    if (isnan(drift->apex_error))
        text_append(text, "at %.6g Hz it never lands", drift->worst_hz);
    else if (apex_is_off)
        text_append(text, "at %.6g Hz the jump is %s %s", drift->worst_hz,
                    text_percent(drift->apex_error).text,
                    drift->apex_error < 0 ? "lower" : "higher");
    if (fabs(drift->airtime_error) > AIRTIME_TOLERANCE) {
        text_append(text, "%s", apex_is_off ? " and " : "");
        if (!apex_is_off || drift->airtime_hz != drift->worst_hz)
            text_append(text, "at %.6g Hz ", drift->airtime_hz);
        text_append(text, "its airtime is %s %s", text_percent(drift->airtime_error).text,
                    drift->airtime_error < 0 ? "shorter" : "longer");
    }
}

static void append_result(char **text, const struct diagnosis *diagnosis,
                          const struct drift *drift) {
    const struct values *hz = &diagnosis->hz;
    text_append_owned(text, plan_describe_rates(hz->count, values_min(hz), values_max(hz)));
    if (isnan(drift->apex_error))
        text_append(text, " it does not always land");
    else if (drift->apex_error == 0 && drift->airtime_error == 0)
        text_append(text, " the jump is exactly the same");
    else
        text_append(text, " the height stays within %s of that and the airtime within %s",
                    text_percent(drift->apex_error).text, text_percent(drift->airtime_error).text);
}

static const char *const faults[CAUSE_COUNT] = {
    [CAUSE_GRAVITY_WITHOUT_DT] = "changes the velocity once a frame, however long the frame is",
    [CAUSE_MOVE_WITHOUT_DT] = "moves the body once a frame, however long the frame is",
    [CAUSE_DAMPING_WITHOUT_DT] =
        "takes a share of the velocity once a frame, however long the frame is",
    [CAUSE_LAUNCH_WITH_DT] = "scales the launch by the length of one frame",
    [CAUSE_PER_FRAME] = "has no dt at all, so the game's speed follows the rate",
    [CAUSE_FRAME_TIMING] = "counts frames, not time",
    [CAUSE_UNKNOWN] = "has a dt too many",
};

static void append_edit(char **text, const struct diagnosis *diagnosis, size_t index) {
    const struct finding *finding = &diagnosis->findings[index];
    if (finding->cause == CAUSE_LAG)
        text_append(text,
                    " %s the lag: an error in step with the frame's length, which a launch that "
                    "follows dt cancels.",
                    index ? "After that comes" : "The cause is");
    else if (finding->cause != CAUSE_PER_FRAME)
        text_append(text, " Line %u %s.", finding->line, faults[finding->cause]);
    else if (index == 0)
        text_append(text, " It %s.", faults[CAUSE_PER_FRAME]);
}

static void append_remainder(char **text, const struct diagnosis *diagnosis) {
    const struct finding *finding = &diagnosis->findings[diagnosis->count - 1];
    struct numeral left = text_percent(diagnosis->experiment_error);
    if (diagnosis->evidence == BY_SCALING)
        text_append(text,
                    " At high rates its height goes as the rate to the power %.1f, and its airtime "
                    "to the power %.1f: the mark of a loop that %s.",
                    round(10 * diagnosis->apex_exponent) / 10 + 0.0,
                    round(10 * diagnosis->airtime_exponent) / 10 + 0.0, faults[finding->cause]);
    else if (diagnosis->evidence == BY_SAWTOOTH)
        text_append(text, " The height rises and falls with the rate, and settles at high rates: a "
                          "timer, a phase or the apex itself snaps to whole frames.");
    else if (diagnosis->evidence == BY_FIRST_FRAME)
        text_append(text,
                    " The first frame is special: with that one as long as at the design rate, and "
                    "a launch that follows dt, only %s is left.",
                    left.text);
    else if (diagnosis->mend.count > 0)
        text_append(text, " What is left is no misplaced dt, and no lag.");
    else if (diagnosis->subject.rule)
        text_append(text,
                    " A misplaced dt is ruled out at each of the %zu places where one would show, "
                    "and so is the lag.",
                    diagnosis->places_tried);
    else
        text_append(text, " It does not scale as a misplaced dt does, and no launch mends it, "
                          "which rules out the lag.");
    if (diagnosis->evidence == BY_ROUNDING)
        text_append(text,
                    " Without its rounding, which starts on line %u, the height would hold to %s.",
                    finding->line, left.text);
    text_append(text, " %s, but a fixed tick of %.6g Hz is: with it and no other change, ",
                diagnosis->subject.rule ? "No edit is enough"
                                        : "With no text to edit, no launch is enough",
                diagnosis->subject.settings.design_hz);
    append_result(text, diagnosis, &diagnosis->ticked);
    text_append(text, ".");
}

char *diagnose_explain(const struct diagnosis *diagnosis) {
    char *text = NULL;
    append_symptom(&text, diagnosis);
    if (diagnosis->holds) {
        text_append(&text, ", and ");
        append_result(&text, diagnosis, &diagnosis->before);
        text_append(&text, ". There is nothing to mend.");
        return text;
    }
    text_append(&text, ".");
    size_t edits = diagnosis->mend.count;
    for (size_t i = 0; i < edits; i++)
        append_edit(&text, diagnosis, i);
    if (edits > 0) {
        if (diagnosis->diff)
            text_append(&text, " With the change%s below", edits > 1 ? "s" : "");
        else
            text_append(&text, " If you %s", diagnosis->findings[0].change);
        text_append(&text, ", the jump at %.6g Hz is the same, and ",
                    diagnosis->subject.settings.design_hz);
        append_result(&text, diagnosis, &diagnosis->after);
        text_append(&text, "%s.", diagnosis->is_mended ? "" : ", which is still too much");
    }
    if (!diagnosis->is_mended)
        append_remainder(&text, diagnosis);
    return text;
}
