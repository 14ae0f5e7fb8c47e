// A diagnosis in plain sentences. Each figure in them is one that it measured.
#include "bench/study/diagnose/diagnose.h"

#include "bench/base/text.h"

#include <stdlib.h>

static void append_hold(char **text, double hold) {
    if (isfinite(hold))
        text_append(text, " with a hold of %.3g s", hold);
}

static const char *fate_of(enum status status) {
    return status == GROUNDED ? "never leaves the ground"
           : status == SHORT  ? "does not reach the ledge"
           : status == FAILED ? "fails to step"
                              : "never lands";
}

static void append_miss(char **text, enum measure measure, const struct miss *miss) {
    static const char *const ways[MEASURE_COUNT][2] = {
        {"higher", "lower"}, {"longer", "shorter"}, {"longer", "shorter"}};
    if (isnan(miss->error) || miss->status == GROUNDED)
        text_append(text, "it %s", fate_of(miss->status));
    else
        text_append(text, "%s is %s %s",
                    measure == APEX      ? "the jump"
                    : measure == AIRTIME ? "its airtime"
                                         : "its distance",
                    text_percent(miss->error).text, ways[measure][miss->error < 0]);
}

// Each measure that is off, with its rate if `names_rates`.
static void append_misses(char **text, const struct drift *drift, bool names_rates) {
    const struct miss *last = NULL;
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++) {
        const struct miss *miss = &drift->worst[measure];
        if (!drift->is_off[measure] || (last && (isnan(last->error) || last->status == GROUNDED)))
            continue;
        text_append(text, "%s", last ? " and " : "");
        if (names_rates && (!last || last->hz != miss->hz))
            text_append(text, "at %.6g Hz ", miss->hz);
        append_miss(text, measure, miss);
        if (!last || last->hold != miss->hold)
            append_hold(text, miss->hold);
        last = miss;
    }
}

static void append_frames(char **text, const struct diagnosis *diagnosis, enum frames frames) {
    const struct schedule *given = &diagnosis->check.given;
    if (frames == HITCHED)
        text_append(text, "with one frame of %.0f ms", 1000 * HITCH);
    else if (frames == GIVEN && given->log)
        text_append(text, "on the logged frames");
    else
        text_append(text, "with frames that jitter by %s",
                    text_percent(frames == GIVEN ? given->jitter : USUAL_JITTER).text);
}

static void append_symptom(char **text, struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    const struct hop *hop = check_hop(check, check->holds.items[0]);
    text_append(text, "At %.6g Hz", check->settings.design_hz);
    append_hold(text, hop->hold);
    text_append(text, ", %s peaks at %.6g and lands after %.3g s", check->design.method.name,
                hop->measures[APEX], hop->measures[AIRTIME]);
    if (!isnan(hop->measures[DISTANCE]))
        text_append(text, " at a distance of %.5g", fabs(hop->measures[DISTANCE]));
    if (diagnosis->holds)
        return;
    bool is_even = !drift_holds(&diagnosis->before.on[EVEN]);
    text_append(text, ", but ");
    if (!is_even) {
        append_frames(text, diagnosis, GIVEN);
        text_append(text, " ");
    }
    append_misses(text, &diagnosis->before.on[is_even ? EVEN : GIVEN], is_even);
    text_append(text, ".");
}

static void append_even_result(char **text, struct diagnosis *diagnosis,
                               const struct drift *drift) {
    struct check *check = &diagnosis->check;
    bool has_distance = !isnan(check_hop(check, check->holds.items[0])->measures[DISTANCE]);
    text_append_owned(
        text, plan_describe_rates(check->hz.count, values_min(&check->hz), values_max(&check->hz)));
    if (check->judged_holds > 1)
        text_append(text, " and %zu holds of the button", check->judged_holds);
    if (drift->worst[APEX].error == 0 && drift->worst[AIRTIME].error == 0 &&
        drift->worst[DISTANCE].error == 0) {
        text_append(text, " the jump is exactly the same.");
    } else {
        text_append(text, " the height stays within %s of that%s the airtime within %s",
                    text_percent(drift->worst[APEX].error).text, has_distance ? "," : " and",
                    text_percent(drift->worst[AIRTIME].error).text);
        if (has_distance)
            text_append(text, " and the distance within %s",
                        text_percent(drift->worst[DISTANCE].error).text);
        text_append(text, ".");
    }
    if (drift->input_timing > 2 * fabs(drift->worst[APEX].error) + SAME_JUMP)
        text_append(text,
                    " That leaves out the timing of input: no loop can see a release between "
                    "frames, which moves a short hop by up to %s.",
                    text_percent(drift->input_timing).text);
}

// Of a loop that holds on them all.
static void append_uneven_result(char **text, const struct diagnosis *diagnosis,
                                 const struct survey *survey) {
    enum frames last = survey->on[GIVEN].runs ? GIVEN : HITCHED;
    if (diagnosis->remedy == BY_TICK ||
        (diagnosis->remedy == BY_ONE_CLOCK && survey->on[JITTERED].worst[APEX].error == 0)) {
        text_append(text, " It holds under jitter and a hitch too.");
        return;
    }
    text_append(text, " Apart from a top that falls between frames, the height stays");
    for (enum frames frames = JITTERED; frames <= last; frames++) {
        text_append(text, "%s within %s ",
                    frames == JITTERED ? ""
                    : frames == last   ? " and"
                                       : ",",
                    text_percent(survey->on[frames].worst[APEX].error).text);
        append_frames(text, diagnosis, frames);
    }
    text_append(text, ".");
}

static void append_extremes(char **text, const char *subject, const struct survey *survey) {
    for (enum frames frames = VERY_SLOW; frames <= VERY_FAST; frames++) {
        const struct miss *miss = &survey->on[frames].worst[APEX];
        if (isnan(miss->error) || miss->status == GROUNDED)
            text_append(text, " At %.6g Hz %s fails altogether: it %s.", miss->hz, subject,
                        fate_of(miss->status));
    }
}

static char *finding_words(const struct finding *finding) {
    char *words = NULL;
    if (finding->cause == CAUSE_NONE)
        return NULL;
    if (finding->cause == CAUSE_UNKNOWN)
        return text_create("No experiment showed the cause.");
    text_append(&words, finding->line ? "Line %u" : "The loop", finding->line);
    text_append(&words, " %s. That harms the ",
                finding->fault ? finding->fault : causes[finding->cause].fault);
    text_append_owned(&words, harm_describe(&finding->harm, " and the ", ", the "));
    append_hold(&words, finding->harm.hold);
    text_append(&words, ".%s%s", finding->evidence ? " " : "",
                finding->evidence ? finding->evidence : "");
    return words;
}

static void append_findings(char **text, const struct diagnosis *diagnosis) {
    bool told_per_frame = false;
    for (const struct finding *finding = diagnosis->items;
         finding < diagnosis->items + diagnosis->count; finding++) {
        if (finding->cause == CAUSE_PER_FRAME && finding->line)
            text_append(text, "%s",
                        told_per_frame
                            ? ""
                            : " It has no dt at all, so the game's speed follows the rate.");
        else if (finding->words && diagnosis->shortfall != OUT_OF_BUDGET)
            text_append(text, " %s", finding->words);
        told_per_frame |= finding->cause == CAUSE_PER_FRAME;
    }
}

static void append_remedy(char **text, struct diagnosis *diagnosis) {
    static const char *const shortfalls[] = {
        [STILL_OFF] = "The edits that can be derived are not enough.",
        [OFF_ON_UNEVEN_FRAMES] = "Edits would hold on even frames, but not on uneven ones.",
        [WORSE_AT_EXTREMES] =
            "Edits would hold at these rates, but make the jump worse at 10 or 1,000 Hz.",
        [OUT_OF_BUDGET] =
            "The search for the cause ran past its budget and stopped, so edits may still exist.",
        [NO_TEXT] = "It has no text in which to try an edit."};
    double design_hz = diagnosis->check.settings.design_hz;
    bool is_edit = diagnosis->remedy == BY_EDITS || diagnosis->remedy == BY_ONE_CLOCK;
    if (diagnosis->remedy == NO_REMEDY || (diagnosis->remedy == BY_TICK && !diagnosis->holds))
        text_append(text, " %s", shortfalls[diagnosis->shortfall]);
    if (diagnosis->remedy == NO_REMEDY)
        return;
    if (diagnosis->remedy == BY_TICK)
        text_append(text, " On a fixed tick of %.6g Hz%s,", diagnosis->tick_hz,
                    diagnosis->diff ? ", as below" : "");
    else if (is_edit)
        text_append(text, " With the changes below,");
    else
        text_append(text, " If you %s,", diagnosis->recipe);
    if (survey_keeps_design(&diagnosis->after))
        text_append(text, " the jump at %.6g Hz is the same, and ", design_hz);
    else
        text_append(text, " the jump at %.6g Hz is within %s of what it was, and ", design_hz,
                    text_percent(diagnosis->after.design_gap).text);
    append_even_result(text, diagnosis, &diagnosis->after.on[EVEN]);
    append_uneven_result(text, diagnosis, &diagnosis->after);
    append_extremes(text, "the mended loop", &diagnosis->after);
}

static void append_soundness(char **text, struct diagnosis *diagnosis) {
    enum frames fails_on = survey_fails_on(&diagnosis->before);
    text_append(text, ", and ");
    append_even_result(text, diagnosis, &diagnosis->before.on[EVEN]);
    if (fails_on < VERY_SLOW) {
        fails_on = drift_holds(&diagnosis->before.on[HITCHED]) ? fails_on : HITCHED;
        text_append(text, " Uneven frames would break it, though: ");
        append_frames(text, diagnosis, fails_on);
        text_append(text, " ");
        append_misses(text, &diagnosis->before.on[fails_on], false);
        text_append(text, ".");
    } else if (diagnosis->tick_hz == 0) {
        append_uneven_result(text, diagnosis, &diagnosis->before);
    } else {
        text_append(text,
                    " It steps on a fixed tick of %.6g Hz, so it is sound at any frame rate. The "
                    "tick itself is part of the design",
                    diagnosis->tick_hz);
        for (int i = 0; i < 2; i++) {
            text_append(text, "%s on one of %.6g Hz ", i ? ", and" : ":",
                        diagnosis->tick_hz * (i ? 2 : 0.5));
            append_miss(text, APEX, &(struct miss){.error = diagnosis->other_ticks[i]});
        }
        text_append(text, ".");
    }
}

void diagnose_explain(struct diagnosis *diagnosis) {
    char **text = &diagnosis->words;
    for (size_t i = 0; i < diagnosis->count; i++)
        diagnosis->items[i].words = finding_words(&diagnosis->items[i]);
    append_symptom(text, diagnosis);
    if (diagnosis->holds)
        append_soundness(text, diagnosis);
    append_extremes(text, "the jump", &diagnosis->before);
    append_findings(text, diagnosis);
    if (diagnosis->remedy != NOTHING_TO_MEND)
        append_remedy(text, diagnosis);
    else
        text_append(text, " There is nothing to mend%s.",
                    diagnosis->before.on[VERY_SLOW].is_off[APEX] ||
                            diagnosis->before.on[VERY_FAST].is_off[APEX]
                        ? " at these rates"
                        : "");
}
