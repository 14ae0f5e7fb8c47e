#include "bench/advice/choose/advice.h"

#include "bench/advice/rewrite/edit.h"
#include "bench/base/text.h"
#include "bench/core/rule/rule.h"

static struct numeral share_of(const struct candidate *candidate, double length) {
    return text_percent(length / candidate->height);
}

static bool is_corrected(const struct candidate *candidate) {
    return candidate->series.correction.factor != 0;
}

static struct tip tip_for(const struct candidate *candidate) {
    const struct series *series = &candidate->series;
    struct tip tip = {0};
    struct plan plan = candidate_plan(candidate);
    tip_set_sweep(&tip, &plan, &candidate->requirement->bounds);
    tip.covers_sheet = candidate->meets && candidate->requirement->name;
    if (tip.covers_sheet)
        tip.bounds = candidate->requirement->bounds;
    if (!candidate->capped && (!series->integrator->is_users || is_corrected(candidate)))
        tip_set_rule(&tip, series);
    return tip;
}

// "leap at 30 Hz: apex 2.75, which is ..."
static void append_tightest(char **text, const struct candidate *candidate) {
    const struct requirement *requirement = candidate->requirement;
    enum bound bound = verdict_tightest(&candidate->verdict);
    double hold = candidate->verdict.worst[bound].series.settings.hold;
    text_append(text, "%s%s", requirement->name ? requirement->name : "",
                requirement->name ? " " : "");
    if (isfinite(hold))
        text_append(text, "with a hold of %.7g s ", hold);
    text_append_owned(text,
                      requirement_describe_worst(requirement->plan, &candidate->verdict, bound));
    text_append(text, ".");
}

static bool is_told_by_tolerance(const struct candidate *candidate) {
    return candidate_has_only_tolerance(candidate) && !candidate->requirement->name;
}

static struct tip recommend(const struct choice *choice) {
    const struct candidate *best = &choice->items[0];
    const struct plan *plan = best->requirement->plan;
    struct tip tip = tip_for(best);
    tip.words = text_create("Use ");
    text_append_owned(&tip.words, tip_name_of(&best->series));
    text_append(&tip.words, ": ");
    text_append_owned(&tip.words, plan_describe_frames(plan));
    if (is_told_by_tolerance(best)) {
        text_append_owned(&tip.words, tip_worst_of(plan, best->verdict.runs));
        // The worst share may be a low hop's, whose length is then no bound on the others.
        struct numeral share = share_of(best, best->worst_error);
        if (best->has_several_heights)
            text_append(&tip.words, "%s of each hop's height", share.text);
        else
            text_append(&tip.words, "%.3g (%s)", fabs(best->worst_error), share.text);
        text_append(&tip.words, ", where %s is allowed.", share_of(best, best->tolerance).text);
    } else {
        text_append(&tip.words, " it meets every bound%s. The closest is ",
                    choice->question.requirements.count > 1 ? " of every jump" : "");
        append_tightest(&tip.words, best);
    }
    if (best->arc_error > best->tolerance)
        text_append(&tip.words, " %s frames are %s of the height off the exact arc.",
                    is_told_by_tolerance(best) ? "Only its apex is that close: some" : "Some",
                    share_of(best, best->arc_error).text);
    return tip;
}

// Frames on the exact arc, at the same times, are the experiment that parts sampling from stepping.
static bool is_sampling_to_blame(const struct candidate *nearest) {
    return !nearest->capped &&
           fabs(nearest->sampling_error) > fmax(nearest->tolerance, fabs(nearest->worst_error) / 2);
}

static void append_blame(char **text, const struct choice *choice) {
    const struct candidate *nearest = &choice->items[0];
    const struct schedule *schedule = &nearest->series.settings.schedule;
    bool is_too_much = fabs(nearest->sampling_error) > nearest->tolerance;
    size_t unstable = 0;
    for (size_t i = 0; i < choice->count; i++)
        unstable += choice->items[i].unstable_runs > 0;
    if (nearest->capped)
        text_append(text, " Its speed cap limited the jump.");
    else if (is_sampling_to_blame(nearest))
        text_append(text,
                    " Sampling is to blame: even frames on the exact arc lose %s, as none falls on "
                    "the apex%s.",
                    share_of(nearest, nearest->sampling_error).text,
                    schedule_has_even_steps(schedule)
                        ? ""
                        : ". The longest frames decide that, not the mean rate");
    else if (!isnan(nearest->sampling_error))
        text_append(text, " Integration is to blame: frames on the exact arc would lose %s%s%s.",
                    is_too_much ? "" : "only ", share_of(nearest, nearest->sampling_error).text,
                    is_too_much ? ", which is the smaller part, though too much as well" : "");
    if (unstable > 0 && forces_have_drag(&nearest->series.settings.jump.forces))
        text_append(text,
                    " Under this drag the steps are unstable: %zu of the %zu candidates have runs "
                    "that diverge or never rise.",
                    unstable, choice->count);
}

static void add_fallbacks(struct advice *advice, const struct choice *choice,
                          const struct catalog *catalog) {
    const struct candidate *nearest = &choice->items[0];
    struct tip verdict = {0}, tip = {0};
    char *frames = plan_describe_frames(nearest->requirement->plan);
    if (isnan(nearest->worst_error)) {
        verdict.words = text_create(
            "Nothing meets the tolerance: no candidate has a result for every run %s.", frames);
    } else if (!is_told_by_tolerance(nearest)) {
        verdict = tip_for(nearest);
        verdict.words = text_create("Nothing meets every bound %s. The nearest is ", frames);
        text_append_owned(&verdict.words, tip_name_of(&nearest->series));
        text_append(&verdict.words, ". Its worst is ");
        append_tightest(&verdict.words, nearest);
    } else {
        verdict = tip_for(nearest);
        verdict.words =
            text_create("Nothing stays within %.3g (%s) %s. The nearest is ", nearest->tolerance,
                        share_of(nearest, nearest->tolerance).text, frames);
        text_append_owned(&verdict.words, tip_name_of(&nearest->series));
        text_append(&verdict.words, ", off by %.3g (%s) at %.6g Hz.", fabs(nearest->worst_error),
                    share_of(nearest, nearest->worst_error).text, nearest->worst_hz);
    }
    free(frames);
    if (candidate_has_only_tolerance(nearest))
        append_blame(&verdict.words, choice);
    APPEND(advice, verdict);
    if (choice->question.requirements.count > 1)
        return; // what helps this jump could fail another
    if (nearest->capped ? fallback_smaller_units(&tip, choice)
                        : fallback_other_frames(&tip, choice))
        APPEND(advice, tip);
    else
        tip_free(&tip);
    tip = (struct tip){0};
    if (!is_sampling_to_blame(nearest) && nearest->series.reference.is_exact &&
        fallback_other_method(&tip, choice, catalog))
        APPEND(advice, tip);
}

// By stepping, if the user asked for corrections alone.
static struct candidate uncorrected(const struct candidate *candidate) {
    struct plan plan = candidate_plan(candidate);
    plan_use_correction(&plan, CORRECTION(NO_CORRECTION));
    return candidate_of_plan(&plan, &candidate->requirement->bounds);
}

// The user's own loop first, then the Euler that most games have.
static int claim_to_be_kept(const struct series *series) {
    return 2 * series->integrator->is_users + (series->lag > 0);
}

static bool is_better_to_keep(const struct candidate *a, const struct candidate *b) {
    const struct integrator *first = a->series.integrator, *second = b->series.integrator;
    if (claim_to_be_kept(&a->series) != claim_to_be_kept(&b->series))
        return claim_to_be_kept(&a->series) > claim_to_be_kept(&b->series);
    return first != second ? first->index < second->index
                           : !b->meets && (a->meets || fabs(a->worst_error) < fabs(b->worst_error));
}

static void add_one_line_fix(struct advice *advice, const struct choice *choice) {
    const struct candidate *kept = NULL;
    FOR_EACH (candidate, choice)
        if (candidate->is_ranked && is_corrected(candidate) && !isnan(candidate->worst_error) &&
            !candidate->capped && (!kept || is_better_to_keep(candidate, kept)))
            kept = candidate;
    if (!kept || kept->series.integrator == choice->items[0].series.integrator)
        return;
    struct candidate plain = uncorrected(kept);
    if (plain.meets ||
        !(fabs(kept->worst_error / kept->height) < fabs(plain.worst_error / plain.height)))
        return;
    struct tip tip = tip_for(kept);
    tip.words =
        text_create("If you must keep %s, launch with v = ", kept->series.integrator->method.name);
    text_append_owned(&tip.words, tip_launch_of(&kept->series));
    if (kept->series.correction.kind == GIVEN_FACTOR && choice->question.picks_corrections)
        text_append(&tip.words, ", which is fitted to this jump and these rates");
    text_append(&tip.words, ". That cuts its worst error from %s to %s, which %s the %s",
                share_of(&plain, plain.worst_error).text, share_of(kept, kept->worst_error).text,
                kept->meets ? "meets" : "misses",
                is_told_by_tolerance(kept) ? "tolerance" : "bounds");
    if (!isnan(kept->jitter_error))
        text_append(&tip.words, ". With %s jitter, the worst of %llu jumps is %s off",
                    text_percent(choice->jitter).text, (unsigned long long)kept->jittered_runs,
                    share_of(kept, kept->jitter_error).text);
    text_append(&tip.words, ".");
    APPEND(advice, tip);
}

struct tip advice_from_diagnosis(const struct diagnosis *diagnosis, const struct plan *plan,
                                 const struct series *series) {
    const struct check *subject = &diagnosis->check;
    struct tip tip = {.words = text_create("%s", diagnosis->words),
                      .code = diagnosis->diff ? text_create("%s", diagnosis->diff) : NULL};
    for (size_t i = 0; i < subject->hz.count; i++)
        values_add(&tip.rates, subject->hz.items[i]);
    struct plan check = *plan;
    check.progress = (struct progress){0};
    check.settings.launch = 0;
    plan_use_even_rates(&check, &tip.rates);
    plan_use_one(&check, series);
    check.settings.hold = subject->hold_times.items[0];
    check.axes[SETTING_HOLD] = (struct values){0};

    tip.sweep = check;
    bool has_text = diagnosis_has_mend(diagnosis);
    tip.rule = has_text ? edit_copy_rule(diagnosis->mended) : NULL;
    if (has_text)
        tip_use_rule(&tip, &check, edit_copy_rule(diagnosis->mended));
    else if (diagnosis->mend == BY_TICK)
        check.settings.schedule.tick_hz = diagnosis->tick_hz;
    tip.adds_tick = !has_text && diagnosis->mend == BY_TICK;
    // A plugin's new move is in its own code, where no sweep can put it.
    if (has_text || diagnosis->passes || diagnosis->mend == BY_TICK) {
        tip_set_sweep(&tip, &check, &NO_BOUNDS);
        tip_bound_apex(&tip, diagnosis->apex,
                       tolerance_length(subject->tolerance, diagnosis->apex));
    }
    return tip;
}

// Its check is the user's own question: every bound of every jump, with the mended loop.
static void hold_to_question(struct tip *tip, const struct choice *choice,
                             const struct candidate *candidate) {
    if (!tip->has_sweep)
        return;
    const struct plan mended = tip->sweep;
    const struct requirements *all = &choice->question.requirements;
    bool meets = true;
    for (const struct requirement *jump = all->items; jump < all->items + all->count; jump++) {
        struct plan plan = *jump->plan;
        plan_use_one(&plan, &candidate->series);
        plan.integrators = mended.integrators;
        if (tip->adds_tick)
            plan.settings.schedule.tick_hz = mended.settings.schedule.tick_hz;
        plan.progress = (struct progress){0};
        struct verdict verdict = sweep_judge(plan, &jump->bounds);
        meets &= verdict_passes(&verdict);
        if (jump == candidate->requirement)
            tip->sweep = plan;
    }
    tip->bounds = meets ? candidate->requirement->bounds : NO_BOUNDS;
    tip->covers_sheet = meets && candidate->requirement->name;
    text_append(&tip->words, " Mended so, it %s.",
                meets ? "meets every bound" : "still misses a bound");
}

static bool has_given_bounds(const struct choice *choice, const struct candidate *candidate) {
    return !is_told_by_tolerance(candidate) || choice->question.tolerance.is_given;
}

static void add_diagnosis(struct advice *advice, const struct choice *choice,
                          const struct diagnosis *diagnosis, const struct candidate *candidate) {
    struct tip tip =
        advice_from_diagnosis(diagnosis, candidate->requirement->plan, &candidate->series);
    if (has_given_bounds(choice, candidate) && candidate->verdict.runs > 0) {
        char *words = text_create("%s misses a bound. Its worst is ",
                                  candidate->series.integrator->method.name);
        append_tightest(&words, candidate);
        text_append(&words, " ");
        text_append_owned(&words, tip.words);
        tip.words = words;
        if (diagnosis->mend == NOTHING_TO_MEND) {
            struct plan plan = candidate_plan(candidate);
            tip_set_sweep(&tip, &plan, &candidate->requirement->bounds);
        } else {
            hold_to_question(&tip, choice, candidate);
        }
    } else if (diagnosis->passes && !isnan(candidate->worst_error)) {
        text_append(&tip.words,
                    " Against a height of %.6g on the given frames, though, it is off by up to %s.",
                    candidate->height, share_of(candidate, candidate->worst_error).text);
    }
    advice->finds_fault |= !diagnosis->passes && candidate->series.integrator->rule;
    APPEND(advice, tip);
}

// A loop that the law does not describe makes a jump of its own, which no textbook loop would keep.
static bool add_diagnoses(struct advice *advice, const struct choice *choice) {
    FOR_EACH (candidate, choice) {
        const struct series *series = &candidate->series;
        struct diagnosis diagnosis;
        struct error no_jump;
        bool is_first = true;
        for (const struct candidate *earlier = choice->items; earlier < candidate; earlier++)
            is_first &= earlier->series.integrator != series->integrator;
        if (!is_first || !series->integrator->is_users || !isnan(series->lag))
            continue;
        // The bounds that were given are the whole question, and something meets them.
        if (choice->items[0].meets && has_given_bounds(choice, candidate))
            continue;
        const struct plan *asked = candidate->requirement->plan;
        struct plan even = *asked;
        plan_use_even_rates(&even, &asked->rates);
        even.rates_are_dt = asked->rates_are_dt;
        bool jumps = diagnose_loop(&diagnosis, &even, series, choice->question.tolerance, &no_jump);
        bool is_judged_alone = !series->reference.is_exact || candidate == choice->items;
        if (jumps && (cause_is_misplaced_dt(diagnosis.items[0].cause) ||
                      (is_judged_alone &&
                       !(candidate->meets && (diagnosis.passes || series->reference.is_exact)))))
            add_diagnosis(advice, choice, &diagnosis, candidate);
        diagnosis_free(&diagnosis);
    }
    return advice->count > 0;
}

static char *warning_about(const struct choice *choice) {
    char *text = NULL;
    size_t without_result = 0;
    bool told[MAX_INTEGRATORS] = {0};
    for (size_t i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->items[i];
        const struct integrator *integrator = candidate->series.integrator;
        without_result += isnan(candidate->worst_error) != 0;
        if (candidate->capped && !told[integrator->index])
            text_append(&text, "%sThe speed cap of %s cut the jump.", text ? " " : "",
                        integrator->method.name);
        else if (!candidate->is_ranked && !told[integrator->index])
            text_append(&text, "%s%s makes a jump of its own, so it is not ranked with %s.",
                        text ? " " : "", integrator->method.name,
                        choice->items->series.integrator->method.name);
        told[integrator->index] |= candidate->capped || !candidate->is_ranked;
    }
    if (without_result)
        text_append(&text,
                    "%s%zu of %zu candidates have runs with no result; a sweep gives "
                    "their status.",
                    text ? " " : "", without_result, choice->count);
    return text;
}

struct advice advice_give(const struct choice *choice, const struct catalog *catalog) {
    struct advice advice = {.warning = warning_about(choice)};
    if (add_diagnoses(&advice, choice))
        return advice;
    if (choice->items[0].meets)
        APPEND(&advice, recommend(choice));
    else
        add_fallbacks(&advice, choice, catalog);
    add_one_line_fix(&advice, choice);
    return advice;
}

void advice_free(struct advice *advice) {
    for (size_t i = 0; i < advice->count; i++)
        tip_free(&advice->items[i]);
    free(advice->items);
    free(advice->warning);
}
