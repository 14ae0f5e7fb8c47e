// The one place where a mend becomes text. What is measured is that text, read again, and never the
// tree that it was printed from.
#include "bench/advice/diagnose/mend.h"

#include "bench/advice/rewrite/diff.h"
#include "bench/advice/rewrite/print.h"
#include "bench/core/rule/scripts.h"

// Where the rates are ticks, a loop is judged and edited without its tick block.
static struct rule *with_own_tick(const struct diagnosis *diagnosis, const struct rule *edited) {
    if (rule_has_tick(diagnosis->original) && !rule_has_tick(edited))
        return edit_with_tick_of(edited, diagnosis->original);
    return edit_copy_rule(edited);
}

// Sets the survey, and is true if that is what the mend claims.
static bool measure(struct diagnosis *diagnosis, struct rule *read_back, struct survey *survey) {
    struct rule *judged =
        diagnosis->varies_tick ? edit_without_tick(read_back) : edit_copy_rule(read_back);
    bool holds;
    if (diagnosis->mend == BY_ONE_CLOCK) {
        *survey = clocks_survey(diagnosis->goal, judged, IN_FULL);
        holds = survey_fails_on(survey) == VERY_SLOW;
    } else {
        *survey = check_rule(diagnosis->goal, judged, IN_FULL);
        holds = survey_is_enough(survey, DISTANCE);
    }
    rule_free(judged);
    return holds;
}

// The lowest frame rate at which the scripts can lose a press, as their ground test flickers.
static double first_flicker(const struct scripts *scripts) {
    double hz = HUGE_VAL;
    FOR_EACH (risk, &scripts->risks)
        if (risk->kind == GROUND_FLICKERS)
            hz = fmin(hz, risk->from_hz);
    return hz;
}

static bool is_sound_patch(void *context, struct rule *read_back) {
    struct diagnosis *diagnosis = context;
    struct survey survey;
    double spared =
        fmin(first_flicker(diagnosis->original->scripts), values_max(&diagnosis->frame_rates));
    return first_flicker(read_back->scripts) >= spared * (1 - SAME_JUMP) &&
           measure(diagnosis, read_back, &survey);
}

bool hand_over_patch(struct diagnosis *diagnosis, const struct rule *edited) {
    const struct scripts *scripts = diagnosis->original->scripts;
    struct rule *rule = with_own_tick(diagnosis, edited);
    patch_free(&diagnosis->patch);
    rule_replace(&diagnosis->patched,
                 scripts->patch(scripts, rule, is_sound_patch, diagnosis, &diagnosis->patch));
    rule_free(rule);
    return diagnosis->patched != NULL;
}

// For a game it is the rule of the patched scripts, or without a patch the edit itself.
static char *text_of_mend(struct diagnosis *diagnosis, const struct rule *edited) {
    const struct rule *original = diagnosis->original;
    if (diagnosis->patched)
        return text_create("%s", diagnosis->patched->scripts->listing);
    if (original->scripts)
        return print_rule(edited, false);
    diagnosis->patch = patch_between(original, edited);
    return patch_apply(&diagnosis->patch, original->text,
                       rule_file_span(original, original->files.items));
}

static bool holds_as_text(struct diagnosis *diagnosis) {
    if (!diagnosis->mended)
        return false;
    if (diagnosis->mend == NOTHING_TO_MEND)
        return check_rule(diagnosis->goal, diagnosis->mended, AT_DESIGN_RATE).keeps_design ||
               diagnosis->varies_tick;

    // It is still the same game, whose physics rate a tick sets.
    struct edit edit = edit_begin(diagnosis->mended);
    edit.draft->scripts = (diagnosis->patched ? diagnosis->patched : diagnosis->original)->scripts;
    struct rule *read_back = edit_finish(&edit);
    bool holds = measure(diagnosis, read_back, &diagnosis->after);
    rule_free(read_back);
    return holds;
}

static void take_back(struct diagnosis *diagnosis) {
    rule_replace(&diagnosis->mended, NULL);
    patch_free(&diagnosis->patch);
    if (diagnosis->mend == NOTHING_TO_MEND)
        return;
    diagnosis->mend = NO_MEND;
    diagnosis->shortfall = TEXT_DIFFERS;
    FOR_EACH (finding, diagnosis) {
        free(finding->fix);
        free(finding->change);
        finding->fix = finding->change = NULL;
        finding->after.error = (double)NAN;
    }
}

void hand_over_mend(struct diagnosis *diagnosis, const struct rule *edited) {
    const struct rule *original = diagnosis->original;
    struct rule *rule = with_own_tick(diagnosis, edited);
    char *text = text_of_mend(diagnosis, rule);
    struct error unreadable;
    diagnosis->mended = rule_parse(original->files.items->path, text, &unreadable);
    free(text);

    FOR_EACH (finding, diagnosis)
        if (finding->fix && !finding->change && finding->span.end &&
            (finding->harm.harms[APEX] || finding->harm.harms[AIRTIME]))
            finding->change = patch_statement_at(original, rule, finding->span.start, false);
    rule_free(rule);

    if (!holds_as_text(diagnosis))
        take_back(diagnosis);
    else if (diagnosis->mend != NOTHING_TO_MEND && !diagnosis_is_of_engine(diagnosis))
        diagnosis->diff = diff_of(original, &diagnosis->patch);
}
