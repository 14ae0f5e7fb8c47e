#include "bench/study/diagnose.h"

#include "bench/base/text.h"
#include "bench/rule/listing.h"
#include "bench/run/outcome.h"

#include <string.h>

#define SEARCH_RATES 48
// With few rates a launch could fit anything, so causes are sought over at least this span.
#define MIN_SEARCH_SPAN 4
#define EXPONENT_SLACK 0.15
#define MAX_PROBE_FRAMES 2e5
#define MIN_TEETH 4

const char *const diagnose_cause_names[CAUSE_COUNT] = {
    "none",           "lag",       "gravity-without-dt", "move-without-dt", "damping-without-dt",
    "launch-with-dt", "per-frame", "frame-timing",       "unknown"};

static struct values search_rates(const struct diagnosis *diagnosis) {
    double design = diagnosis->subject.settings.design_hz;
    double slowest = fmin(design, values_min(&diagnosis->hz));
    struct values hz = {0};
    values_add_log_range(&hz, slowest,
                         fmax(fmax(design, MIN_SEARCH_SPAN * slowest), values_max(&diagnosis->hz)),
                         SEARCH_RATES);
    return hz;
}

// Far above the design rate the lag and the frames fade, and only a misplaced dt still shows.
static void measure_exponents(struct diagnosis *diagnosis, size_t edits) {
    struct subject *subject = &diagnosis->subject;
    double high = fmin(64 * subject->settings.design_hz, MAX_PROBE_FRAMES / subject->airtime),
           rates[2] = {high / 4, high};
    struct drift at[2];
    for (int i = 0; i < 2; i++)
        at[i] = drift_measure(subject, diagnosis->mend.edits, edits,
                              &(struct values){.items = &rates[i], .count = 1}, NULL);
    diagnosis->apex_exponent = (log1p(at[1].apex_error) - log1p(at[0].apex_error)) / log(4);
    diagnosis->airtime_exponent =
        (log1p(at[1].airtime_error) - log1p(at[0].airtime_error)) / log(4);
}

static bool scales_as(const struct diagnosis *diagnosis, double apex, double airtime) {
    return fabs(diagnosis->apex_exponent - apex) < EXPONENT_SLACK &&
           fabs(diagnosis->airtime_exponent - airtime) < EXPONENT_SLACK;
}

static enum cause cause_by_scaling(const struct diagnosis *diagnosis) {
    bool is_damped = diagnosis->apex_exponent < -2 * EXPONENT_SLACK &&
                     diagnosis->apex_exponent > -1 - EXPONENT_SLACK &&
                     diagnosis->airtime_exponent > -0.6 &&
                     diagnosis->airtime_exponent < EXPONENT_SLACK;
    return scales_as(diagnosis, 0, -1)    ? CAUSE_PER_FRAME
           : scales_as(diagnosis, -1, -1) ? CAUSE_GRAVITY_WITHOUT_DT
           : scales_as(diagnosis, 1, 0)   ? CAUSE_MOVE_WITHOUT_DT
           : scales_as(diagnosis, -2, -1) ? CAUSE_LAUNCH_WITH_DT
           : is_damped                    ? CAUSE_DAMPING_WITHOUT_DT
                                          : CAUSE_UNKNOWN;
}

// A term that follows the velocity may still be what brings the body down, as in move_toward.
static bool carries_gravity(struct subject *subject, struct edit edit) {
    edit.kind = EDIT_DROP_TERM;
    struct drift drift =
        drift_measure(subject, &edit, 1,
                      &(struct values){.items = &subject->settings.design_hz, .count = 1}, NULL);
    return isnan(drift.apex_error);
}

static enum cause cause_of(struct subject *subject, const struct edit *edit, bool is_per_frame) {
    static const enum cause by_role[] = {
        [MOVES] = CAUSE_MOVE_WITHOUT_DT,    [ACCELERATES] = CAUSE_GRAVITY_WITHOUT_DT,
        [DAMPS] = CAUSE_DAMPING_WITHOUT_DT, [LAUNCHES] = CAUSE_LAUNCH_WITH_DT,
        [COUNTS] = CAUSE_FRAME_TIMING,      [HAS_NO_ROLE] = CAUSE_UNKNOWN};
    if (edit_is_launch(edit))
        return CAUSE_LAG;
    if (is_per_frame)
        return CAUSE_PER_FRAME;
    bool is_gravity =
        edit->role == DAMPS && edit->kind == EDIT_SCALE_TERM && carries_gravity(subject, *edit);
    return is_gravity ? CAUSE_GRAVITY_WITHOUT_DT : by_role[edit->role];
}

// The edit whose lack would leave the most error comes first, and any launch last.
static void order_edits(struct subject *subject, struct mend *mend, const struct values *hz) {
    size_t count = mend->count - mend_has_launch(mend);
    double lack[MAX_EDITS];
    for (size_t i = 0; i < count; i++) {
        struct mend others = *mend;
        others.edits[i] = others.edits[--others.count];
        struct drift drift = drift_measure(subject, others.edits, others.count, hz, NULL);
        lack[i] = drift_score(subject, &drift);
    }
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i; j > 0 && lack[j] > lack[j - 1]; j--) {
            struct edit edit = mend->edits[j];
            double its_lack = lack[j];
            mend->edits[j] = mend->edits[j - 1], lack[j] = lack[j - 1];
            mend->edits[j - 1] = edit, lack[j - 1] = its_lack;
        }
    }
}

static void add_finding(struct diagnosis *diagnosis, struct finding finding,
                        const struct drift *before, const struct drift *after) {
    bool only_airtime = fabs(before->apex_error) <= diagnosis->subject.tolerance &&
                        !(fabs(before->airtime_error) <= AIRTIME_TOLERANCE);
    finding.error_before = only_airtime ? before->airtime_error : before->apex_error;
    finding.error_after = !after         ? (double)NAN
                          : only_airtime ? after->airtime_error
                                         : after->apex_error;
    diagnosis->findings[diagnosis->count++] = finding;
}

// The edits of a loop with no dt at all make sense only together, so they share their errors.
static void add_edit_findings(struct diagnosis *diagnosis, bool is_per_frame) {
    struct subject *subject = &diagnosis->subject;
    const struct mend *mend = &diagnosis->mend;
    size_t without_launch = mend->count - mend_has_launch(mend);
    for (size_t i = 0; i < mend->count; i++) {
        const struct edit *edit = &mend->edits[i];
        struct finding finding = {.cause = cause_of(subject, edit, is_per_frame)};
        double design_hz = subject->settings.design_hz;
        finding.change =
            subject->rule
                ? edit_describe(subject->rule, edit, design_hz, &finding.line)
                : text_create("launch with u %c %.4g*g*(dt - 1.0/%.7g)",
                              edit->amount < 0 ? '-' : '+', fabs(edit->amount), design_hz);
        bool together = finding.cause == CAUSE_PER_FRAME;
        struct drift before =
            drift_measure(subject, mend->edits, together ? 0 : i, &diagnosis->hz, NULL);
        struct drift after = drift_measure(subject, mend->edits, together ? without_launch : i + 1,
                                           &diagnosis->hz, NULL);
        add_finding(diagnosis, finding, &before, &after);
    }
}

// Whether an experiment on every such place takes away most of what the mend left. Returns the
// first place's line, or 0.
static unsigned line_to_blame(struct diagnosis *diagnosis, enum edit_kind kind,
                              const struct values *hz) {
    struct subject subject = diagnosis->subject;
    if (!diagnosis->mended)
        return 0;
    subject.rule = diagnosis->mended;
    struct edits edits = edit_find_all(subject.rule, kind);
    unsigned line = 0;
    if (edits.count > 0) {
        // Without its rounding it makes another jump at the design rate, which it is then held to.
        struct drift moved =
            drift_measure(&subject, edits.items, edits.count,
                          &(struct values){.items = &subject.settings.design_hz, .count = 1}, NULL);
        subject.apex *= 1 + moved.apex_error;
        double left = fabs(drift_measure(&diagnosis->subject, diagnosis->mend.edits,
                                         diagnosis->mend.count, hz, NULL)
                               .apex_error);
        diagnosis->experiment_error = mend_try_with_launch(&subject, &edits, hz).apex_error;
        if (fabs(diagnosis->experiment_error) <= (isnan(left) ? subject.tolerance : left / 3))
            line =
                rule_line_at(subject.rule, rule_node(subject.rule, edits.items->node)->span.start);
    }
    free(edits.items);
    return line;
}

// What snaps to frames rises and falls again and again as the rate grows, and fades at last.
static bool is_sawtooth(struct diagnosis *diagnosis, const struct values *hz) {
    double errors[SEARCH_RATES];
    struct drift drift = drift_measure(&diagnosis->subject, diagnosis->mend.edits,
                                       diagnosis->mend.count, hz, errors);
    double tooth = fabs(drift.apex_error) / 8, extreme = errors[0], direction = 0;
    int turns = 0;
    for (size_t i = 1; i < hz->count; i++) {
        double move = errors[i] - extreme;
        if (move * direction <= 0 && fabs(move) > tooth)
            turns += direction != 0, direction = move;
        if (move * direction > 0)
            extreme = errors[i];
    }
    measure_exponents(diagnosis, diagnosis->mend.count);
    return turns >= MIN_TEETH && scales_as(diagnosis, 0, 0);
}

static void add_unmended_finding(struct diagnosis *diagnosis, const struct values *hz) {
    struct finding finding = {.cause = CAUSE_FRAME_TIMING};
    if (diagnosis->mend.count == 0 && cause_by_scaling(diagnosis) != CAUSE_UNKNOWN) {
        diagnosis->evidence = BY_SCALING;
        finding.cause = cause_by_scaling(diagnosis);
    } else if ((finding.line = line_to_blame(diagnosis, EDIT_DROP_ROUNDING, hz))) {
        diagnosis->evidence = BY_ROUNDING;
        finding.cause = CAUSE_UNKNOWN;
    } else if (is_sawtooth(diagnosis, hz)) {
        diagnosis->evidence = BY_SAWTOOTH;
    } else if (line_to_blame(diagnosis, EDIT_FIX_FIRST_FRAME, hz)) {
        diagnosis->evidence = BY_FIRST_FRAME;
    } else {
        finding.cause = CAUSE_UNKNOWN;
    }
    struct subject ticking = diagnosis->subject;
    ticking.settings.schedule.tick_hz = ticking.settings.design_hz;
    diagnosis->ticked = drift_measure(&ticking, NULL, 0, &diagnosis->hz, NULL);
    finding.change = text_create("step on a fixed tick of %.7g Hz", ticking.settings.design_hz);
    add_finding(diagnosis, finding, &diagnosis->after, &diagnosis->ticked);
}

static void find_causes(struct diagnosis *diagnosis) {
    struct subject *subject = &diagnosis->subject;
    struct values hz = search_rates(diagnosis);
    measure_exponents(diagnosis, 0);
    enum cause scaling = cause_by_scaling(diagnosis);
    if (subject->rule || scaling == CAUSE_UNKNOWN)
        diagnosis->mend = mend_search(subject, &hz, &diagnosis->places_tried);
    struct mend *mend = &diagnosis->mend;
    mend_polish(subject, mend, &hz);
    diagnosis->after = drift_measure(subject, mend->edits, mend->count, &diagnosis->hz, NULL);
    if (!drift_holds(subject, &diagnosis->after)) {
        // The user's own rates are the ones that count.
        if (mend->holds && !mend_has_launch(mend))
            *mend = mend_search(subject, &diagnosis->hz, &diagnosis->places_tried);
        mend_polish(subject, mend, &diagnosis->hz);
        diagnosis->after = drift_measure(subject, mend->edits, mend->count, &diagnosis->hz, NULL);
    }
    diagnosis->is_mended = drift_holds(subject, &diagnosis->after);
    order_edits(subject, mend, &hz);
    add_edit_findings(diagnosis, scaling == CAUSE_PER_FRAME);
    if (subject->rule) {
        char *text =
            edit_apply(subject->rule, mend->edits, mend->count, subject->settings.design_hz);
        struct error parsed_before;
        diagnosis->mended = rule_parse("", text, &parsed_before);
        diagnosis->diff = listing_diff(subject->rule->text, text);
        free(text);
    }
    if (!diagnosis->is_mended)
        add_unmended_finding(diagnosis, &hz);
    values_free(&hz);
}

static struct values even_rates(const struct plan *plan) {
    struct values hz = {0};
    struct error none;
    if (plan->settings.schedule.log)
        values_parse(DIAGNOSIS_RATES, RATE, &hz, &none);
    for (size_t i = 0; i < plan->rates.count && !plan->settings.schedule.log; i++)
        values_add(&hz, plan_rate(plan, i, 0).hz);
    return hz;
}

bool diagnose_loop(struct diagnosis *diagnosis, const struct plan *plan,
                   const struct series *series, struct tolerance tolerance, struct error *error) {
    *diagnosis = (struct diagnosis){.subject = {.settings = plan_first_variant(plan),
                                                .integrator = series->integrator,
                                                .precision = series->precision}};
    struct subject *subject = &diagnosis->subject;
    struct schedule *schedule = &subject->settings.schedule;
    *schedule = (struct schedule){.max_dt = schedule->max_dt, .tick_hz = schedule->tick_hz};
    if (!drift_measure_design(subject, error))
        return false;
    subject->tolerance = tolerance_length(tolerance, subject->apex) / subject->apex;
    const char *text = integrator_rule_text(series->integrator);
    struct rule *rule = text ? rule_parse("", text, error) : NULL;
    subject->rule = rule;
    diagnosis->hz = even_rates(plan);
    diagnosis->before = diagnosis->after = drift_measure(subject, NULL, 0, &diagnosis->hz, NULL);
    diagnosis->holds = diagnosis->is_mended = drift_holds(subject, &diagnosis->before);
    if (diagnosis->holds) {
        add_finding(diagnosis, (struct finding){.cause = CAUSE_NONE}, &diagnosis->before,
                    &diagnosis->before);
        diagnosis->mended = text ? rule_parse("", text, error) : NULL;
    } else {
        find_causes(diagnosis);
    }
    diagnosis->words = diagnose_explain(diagnosis);
    subject->rule = NULL;
    rule_free(rule);
    return true;
}

void diagnose_free(struct diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->count; i++)
        free(diagnosis->findings[i].change);
    free(diagnosis->words);
    free(diagnosis->diff);
    rule_free(diagnosis->mended);
    values_free(&diagnosis->hz);
}
