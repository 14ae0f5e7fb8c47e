// A diagnosis in plain sentences. Each figure in them is one that it measured.
#include "bench/advice/diagnose/diagnosis.h"
#include "bench/base/text.h"

#include <ctype.h>
#include <string.h>

static const char *const comparatives[2][2] = {{"longer", "shorter"}, {"higher", "lower"}};
static const char *const measure_words[MEASURE_COUNT] = {"height", "airtime", "distance"};

static void append_hold(char **text, double hold) {
    if (isfinite(hold))
        text_append(text, " with a hold of %.3g s", hold);
}

static const char *fate_of(enum status status) {
    if (status == GROUNDED)
        return "never leaves the ground";
    if (status == SHORT)
        return "does not reach the ledge";
    return status == FAILED ? "fails to step" : "never lands";
}

static bool has_no_result(const struct diagnosis *diagnosis, const struct miss *miss) {
    return isnan(miss->error) || (miss->status == GROUNDED && diagnosis->check.fall == 0);
}

// "the height is 4% lower", or "it never lands".
static void append_miss(char **text, const struct diagnosis *diagnosis, enum measure measure,
                        const struct miss *miss) {
    if (has_no_result(diagnosis, miss))
        text_append(text, "it %s", fate_of(miss->status));
    else if (measure == DISTANCE && diagnosis->check.hops.items[0]->measures[DISTANCE] == 0)
        text_append(text, "the distance is %s of the height", text_percent(miss->error).text);
    else
        text_append(text, "the %s is %s %s", measure_words[measure], text_percent(miss->error).text,
                    comparatives[measure == APEX][miss->error < 0]);
}

// Each measure that is off, with its rate if `names_rates`.
static void append_misses(char **text, const struct diagnosis *diagnosis, const struct drift *drift,
                          bool names_rates) {
    const struct miss *last = NULL;
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++) {
        const struct miss *miss = &drift->worst[measure];
        if (!drift->is_off[measure] || (last && has_no_result(diagnosis, last)))
            continue;
        text_append(text, "%s", last ? ", and " : "");
        append_miss(text, diagnosis, measure, miss);
        if (names_rates)
            text_append(text, diagnosis->varies_tick ? " on a tick of %.6g Hz" : " at %.6g Hz",
                        miss->hz);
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

// "200 at 30 Hz and 25 at 240 Hz": the two ends of the rates, with the worst in place of the
// nearer.
static void append_samples(char **text, struct diagnosis *diagnosis, enum measure measure,
                           bool skips_design) {
    struct check *check = &diagnosis->check;
    const struct miss *worst = &diagnosis->before.on[EVEN].worst[measure];
    double rates[] = {values_min(&check->hz), values_max(&check->hz)}, measures[MEASURE_COUNT];
    if (worst->hz != rates[1] && !diagnosis->jump_passes)
        rates[worst->hz > check->settings.design_hz && worst->hz != rates[0]] = worst->hz;
    for (int i = 0, told = 0; i < 2 - (rates[0] == rates[1]); i++) {
        if (skips_design && rates[i] == check->settings.design_hz && rates[0] != rates[1])
            continue;
        check->settings.schedule.phase = rates[i] == worst->hz ? worst->phase : 0;
        enum status status = check_run(check, &check->design, rates[i], worst->hold, measures);
        check->settings.schedule.phase = 0;
        text_append(text, "%s", told++ ? " and " : "");
        if (isnan(measures[measure]))
            text_append(text, "it %s", fate_of(status));
        else
            text_append(text, measure == AIRTIME ? "%.3g s" : "%.4g", fabs(measures[measure]));
        text_append(text, diagnosis->varies_tick ? " on a tick of %.6g Hz" : " at %.6g Hz",
                    rates[i]);
    }
}

static void append_design(char **text, struct diagnosis *diagnosis, enum measure measure,
                          double hold) {
    static const char *const forms[MEASURE_COUNT][2] = {
        {"is ", " high"}, {"lasts ", " s"}, {"covers a distance of ", ""}};
    struct check *check = &diagnosis->check;
    text_append(text, "the %s %s%.*g%s %s %.6g Hz", check->fall > 0 ? "fall" : "jump",
                forms[measure][0], measure == AIRTIME ? 3 : 4,
                fabs(check_hop(check, hold)->measures[measure]), forms[measure][1],
                diagnosis->varies_tick ? "on a tick of" : "at", check->settings.design_hz);
    append_hold(text, hold);
}

static void write_symptom(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    const struct drift *even = &diagnosis->before.on[EVEN];
    enum measure measure =
        check->fall > 0 && !even->is_off[DISTANCE] ? AIRTIME : drift_main_measure(even);
    char **text = &diagnosis->symptom;
    diagnosis->symptom_hold = HUGE_VAL;
    if (diagnosis->aim == JUMP_WITH_DT) {
        text_append(text, "there is no usable jump at %.6g Hz, as the body is down again at once.",
                    check->settings.design_hz);
    } else if (diagnosis->misses_height || (diagnosis->height_name && even->is_off[APEX] &&
                                            !isfinite(even->worst[APEX].hold))) {
        bool is_named = diagnosis->height_name &&
                        (!diagnosis->misses_height ||
                         fabs(diagnosis->limit / diagnosis->stated_height - 1) < 0.01);
        text_append(text, "%s is %.4g, but the jump peaks at ",
                    is_named ? diagnosis->height_name : "the wanted height",
                    diagnosis->misses_height ? diagnosis->stated_height
                                             : values_round(diagnosis->limit, 3));
        append_samples(text, diagnosis, APEX, false);
        text_append(text, ".");
    } else {
        diagnosis->symptom_hold =
            drift_passes(even) ? check->hold_times.items[0] : even->worst[measure].hold;
        append_design(text, diagnosis, measure, diagnosis->symptom_hold);
        text_append(text,
                    diagnosis->passes ? ", and passes at each rate that was tried" : ", but ");
        if (!drift_passes(even)) {
            append_samples(text, diagnosis, measure, true);
        } else if (diagnosis->jump_passes && !diagnosis->passes) {
            text_append(text, "a press of the button can be lost");
        } else if (!diagnosis->passes) {
            append_frames(text, diagnosis, GIVEN);
            text_append(text, " ");
            append_misses(text, diagnosis, &diagnosis->before.on[GIVEN], false);
        }
        text_append(text, ".");
    }
}

// "It fails from 30 to 48 Hz and from 79 to 240 Hz. At worst, ..."
static void write_extent(struct diagnosis *diagnosis) {
    const struct values *rates = &diagnosis->check.hz, *failing = &diagnosis->failing_hz;
    char **text = &diagnosis->extent;
    size_t count = 0, stretches = 0;
    bool was_off = false;
    for (size_t i = 0, first = 0; i <= rates->count; i++) {
        bool is_off = false;
        for (size_t j = 0; i < rates->count && j < failing->count && !is_off; j++)
            is_off = failing->items[j] == rates->items[i];
        if (was_off && !is_off) {
            const char *opening = diagnosis->varies_tick ? "It fails with the tick" : "It fails";
            text_append(text, first + 1 == i ? "%s at %.6g Hz" : "%s from %.6g to %.6g Hz",
                        stretches > 0 ? " and" : opening, rates->items[first], rates->items[i - 1]);
            stretches++;
        }
        if (is_off && !was_off)
            first = i;
        count += is_off;
        was_off = is_off;
    }
    if (stretches > 2) {
        free(*text);
        *text = text_create("It fails at %zu of the %zu rates, between %.6g and %.6g Hz", count,
                            rates->count, values_min(failing), values_max(failing));
    }
    text_append(text, ". At worst, ");
    append_misses(text, diagnosis, &diagnosis->before.on[EVEN], true);
    if (!drift_passes(&diagnosis->before.on[GIVEN])) {
        text_append(text, ". It also fails ");
        append_frames(text, diagnosis, GIVEN);
        text_append(text, ": ");
        append_misses(text, diagnosis, &diagnosis->before.on[GIVEN], false);
    }
    text_append(text, ".");
}

static void write_finding(const struct diagnosis *diagnosis, struct finding *finding) {
    const char *fault = finding->fault ? finding->fault : causes[finding->cause].fault;
    char **words = &finding->words,
         *harms = finding->is_ours ? NULL : harm_describe(&finding->harm, " and the ", ", the ");
    if (finding->span.end)
        text_append(words, "Line %u: %s.",
                    rule_place(diagnosis->original, finding->span.start).line, fault);
    else
        text_append(words, "%c%s.", toupper((unsigned char)*fault), fault + 1);
    if (finding->is_ours)
        text_append(words, " That shows only once the lines above are mended.");
    if (harms && finding->cause != CAUSE_UNKNOWN && finding->cause != CAUSE_LOST_PRESS) {
        text_append(words, " That harms the %s", harms);
        append_hold(words, finding->harm.hold);
        text_append(words, ".");
    }
    text_append(words, "%s%s", finding->evidence ? " " : "",
                finding->evidence ? finding->evidence : "");
    free(harms);
}

static void append_worst_errors(char **text, const struct check *check, const struct drift *even) {
    char *errors = NULL;
    bool is_same = true;
    for (enum measure measure = check->fall > 0; measure < MEASURE_COUNT; measure++) {
        if (isnan(check->hops.items[0]->measures[measure]))
            continue;
        struct numeral share = text_percent(even->worst[measure].error);
        is_same &= strcmp(share.text, "0%") == 0;
        text_append(&errors, "%s %s within %s", errors ? "," : "", measure_words[measure],
                    share.text);
    }
    if (!is_same)
        text_append(text, ":%s", errors);
    else if (check->hz.count > 1)
        text_append(text, ": the jump is the same at every rate");
    free(errors);
}

static void append_checked(char **text, struct diagnosis *diagnosis, const struct survey *survey) {
    const struct check *check = diagnosis->goal;
    const struct drift *even = &survey->on[EVEN];
    bool is_advice = survey == &diagnosis->after && diagnosis->original &&
                     diagnosis->original->scripts && !diagnosis->diff;
    text_append(text, "Checked %s%s", is_advice ? "as a rule, " : "",
                diagnosis->varies_tick ? "with the tick " : "");
    text_append_owned(
        text, plan_describe_rates(check->hz.count, values_min(&check->hz), values_max(&check->hz)));
    if (check->judged_holds > 1)
        text_append(text, ", with %zu holds of the button", check->judged_holds);
    append_worst_errors(text, check, even);
    text_append(text, ".");
    if (even->sampling_loss > 0)
        text_append(text,
                    " On long frames the apex falls between two of them, which loses up to %s. "
                    "That is no line's fault.",
                    text_percent(even->sampling_loss).text);
    if (even->input_timing > 2 * fabs(even->worst[APEX].error) + SAME_JUMP)
        text_append(text,
                    " No loop can see a release between frames. That moves a short hop by up to "
                    "%s, and is not counted.",
                    text_percent(even->input_timing).text);

    enum frames fails_on = survey_fails_on(survey);
    if (fails_on < VERY_SLOW) {
        if (!drift_passes(&survey->on[HITCHED]))
            fails_on = HITCHED;
        text_append(text, " Uneven frames would break it, though: ");
        append_frames(text, diagnosis, fails_on);
        text_append(text, " ");
        append_misses(text, diagnosis, &survey->on[fails_on], false);
        text_append(text, ".");
    } else if (!diagnosis->varies_tick) {
        text_append(text, " It holds under jitter and a hitch%s.",
                    survey->on[GIVEN].runs ? ", and on your own frames" : "");
    }
}

// What happens at 10 and 1,000 Hz decides nothing.
static void note_extremes(struct diagnosis *diagnosis, const char *subject,
                          const struct survey *survey) {
    for (enum frames frames = VERY_SLOW; frames <= VERY_FAST; frames++) {
        const struct miss *miss = &survey->on[frames].worst[APEX];
        if (survey->on[frames].runs && has_no_result(diagnosis, miss))
            diagnosis_note(diagnosis, (struct span){0},
                           text_create("At %.6g Hz %s fails altogether: it %s.", miss->hz, subject,
                                       fate_of(miss->status)));
    }
}

static void note_other_ticks(struct diagnosis *diagnosis) {
    struct check *check = &diagnosis->check;
    double own = check->settings.schedule.tick_hz, measures[MEASURE_COUNT];
    char *text = text_create("It steps on a fixed tick of %.6g Hz, which is part of the design",
                             diagnosis->tick_hz);
    for (int i = 0; i < 2; i++) {
        check->settings.schedule.tick_hz = diagnosis->tick_hz * (i ? 2 : 0.5);
        enum status status = check_run(check, &check->design, check->settings.design_hz,
                                       check->hold_times.items[0], measures);
        text_append(&text, "%s on one of %.6g Hz ", i ? ", and" : ":",
                    check->settings.schedule.tick_hz);
        append_miss(
            &text, diagnosis, APEX,
            &(struct miss){.error = measures[APEX] / diagnosis->apex - 1, .status = status});
    }
    check->settings.schedule.tick_hz = own;
    text_append(&text, ".");
    diagnosis_note(diagnosis, (struct span){0}, text);
}

static void note_height(struct diagnosis *diagnosis) {
    double height = diagnosis->stated_height, limit = values_round(diagnosis->limit, 3);
    if (height == 0 && diagnosis->height_name)
        diagnosis_note(
            diagnosis, (struct span){0},
            text_create(
                "%s is %.4g, which the jump misses. For a mend that reaches it, give " SETTING_MARK
                "height %.4g.",
                diagnosis->height_name, limit, limit));
    if (diagnosis->misses_height && diagnosis_has_mend(diagnosis) &&
        diagnosis->aim != STATED_HEIGHT &&
        !error_is_within(diagnosis->apex - height,
                         tolerance_length(diagnosis->check.tolerance, height)))
        diagnosis_note(
            diagnosis, (struct span){0},
            text_create("The mend keeps a jump of %.4g, so it still misses " SETTING_MARK
                        "height %.4g. To get there, change a constant with `jumpbench tune`.",
                        diagnosis->apex, height));
}

// Whether moving lines onto the tick changes the jump by more than the fault did.
static bool costs_more_than_fault(const struct diagnosis *diagnosis) {
    return diagnosis->mend == BY_ONE_CLOCK &&
           diagnosis->after.design_gap > fabs(diagnosis->items[0].before.error);
}

static void write_outcome(struct diagnosis *diagnosis) {
    static const char *const shortfalls[] = {
        [STILL_OFF] = "No edit that can be derived is enough.",
        [OFF_ON_UNEVEN_FRAMES] = "Edits would hold on even frames, but not on uneven ones.",
        [OUT_OF_BUDGET] =
            "The search for the cause ran past its budget and stopped, so edits may still exist.",
        [NO_TEXT] = "It has no text in which to try an edit.",
        [ENGINES_STEP] = "The engine's step is not yours to edit.",
        [TEXT_DIFFERS] =
            "A mend was found, but its text gave another jump, so it is not handed over."};
    const struct hop *kept = diagnosis->goal->hops.items[0];
    double hz = diagnosis->goal->settings.design_hz;
    char **text = &diagnosis->outcome;
    if (diagnosis->mend == NO_MEND || (diagnosis->mend == BY_TICK && !diagnosis->passes))
        text_append(text, "%s%s", shortfalls[diagnosis->shortfall],
                    diagnosis->mend == BY_TICK ? " " : "");
    if (diagnosis->mend == NO_MEND)
        return;
    if (diagnosis->mend == BY_TICK)
        text_append(text, "A fixed tick of %.6g Hz ", diagnosis->tick_hz);
    else
        text_append(text, diagnosis->diff ? "The patch " : "The mend ");
    if (diagnosis->aim == STATED_HEIGHT)
        text_append(text, "is the plain half step, and the jump then peaks at %.4g.",
                    kept->measures[APEX]);
    else if (diagnosis->aim == JUMP_WITH_DT)
        text_append(text, "simply puts dt in, as there is no jump to keep. It then peaks at %.4g.",
                    kept->measures[APEX]);
    else if (diagnosis->aim == JUMP_WITHOUT_LOST_TIME)
        text_append(
            text,
            "keeps the jump of a rate where no time is lost: %.4g high, and down after %.3g s.",
            kept->measures[APEX], kept->measures[AIRTIME]);
    else if (diagnosis->after.design_gap <= SAME_JUMP)
        text_append(text, "keeps the %s as it is at %.6g Hz.",
                    diagnosis->check.fall > 0 ? "fall" : "jump", hz);
    else
        text_append(text, "changes the jump at %.6g Hz by %s%s.", hz,
                    text_percent(diagnosis->after.design_gap).text,
                    costs_more_than_fault(diagnosis) ? ", which is more than the fault" : "");
}

static void advise_leaving_it(struct diagnosis *diagnosis) {
    FOR_EACH (finding, diagnosis) {
        free(finding->fix);
        finding->fix = text_create(
            "leave it, if %s is acceptable. Moving it into the tick changes the jump by %s",
            text_percent(finding->before.error).text,
            text_percent(diagnosis->after.design_gap).text);
    }
}

static void join_words(struct diagnosis *diagnosis) {
    char **text = &diagnosis->words;
    text_append(text, "%s: %s", diagnosis->check.design.method.name, diagnosis->symptom);
    for (size_t i = 0; i < diagnosis->count; i++)
        if (diagnosis->items[i].words)
            text_append(text, " %s", diagnosis->items[i].words);
    const char *sentences[] = {diagnosis->extent, diagnosis->outcome, diagnosis->checked};
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++)
        if (sentences[i])
            text_append(text, " %s", sentences[i]);
    for (size_t i = 0; i < diagnosis->notes.count; i++)
        if (!diagnosis->notes.items[i].span.end)
            text_append(text, " %s", diagnosis->notes.items[i].text);
}

void diagnosis_explain(struct diagnosis *diagnosis) {
    write_symptom(diagnosis);
    if (diagnosis->failing_hz.count > 0 && diagnosis->aim != JUMP_WITH_DT)
        write_extent(diagnosis);
    if (costs_more_than_fault(diagnosis) && !diagnosis->passes)
        advise_leaving_it(diagnosis);
    for (size_t i = 0; i < diagnosis->count && !diagnosis->passes; i++)
        write_finding(diagnosis, &diagnosis->items[i]);
    if (diagnosis->jump_passes)
        append_checked(&diagnosis->extent, diagnosis, &diagnosis->before);
    if (diagnosis->mend == NOTHING_TO_MEND)
        text_append(&diagnosis->outcome, diagnosis->passes
                                             ? "There is nothing to mend at these rates."
                                             : "A press that is seen gives that jump. There is no "
                                               "patch for the one that is lost.");
    else
        write_outcome(diagnosis);
    if (diagnosis->mend != NOTHING_TO_MEND && diagnosis->mend != NO_MEND) {
        append_checked(&diagnosis->checked, diagnosis, &diagnosis->after);
        note_extremes(diagnosis, "the mended loop", &diagnosis->after);
    }
    note_extremes(diagnosis, "the loop as it stands", &diagnosis->before);
    if (diagnosis->mend == NOTHING_TO_MEND && diagnosis->tick_hz > 0 && !diagnosis->varies_tick &&
        diagnosis->check.fall == 0)
        note_other_ticks(diagnosis);
    note_height(diagnosis);
    join_words(diagnosis);
}
