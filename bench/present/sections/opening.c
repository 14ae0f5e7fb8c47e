// The finding in plain words, with which the page opens, and the figure that shows it.
#include "bench/advice/choose/tip.h"
#include "bench/core/run/outcome.h"
#include "bench/present/figures/figures.h"
#include "bench/present/sections/sections.h"

#include <ctype.h>

static struct numeral share_of(const struct context *context, double error) {
    return text_percent(error / context_wanted_apex(context));
}

static void append_typical_run(char **text, const struct run *run) {
    const struct jump *jump = &run->series->settings.jump;
    double error = run_apex_error(run), predicted = outcome_predict(run).first_order_error;
    if (run->wanted_apex < jump->height)
        text_append(text, "peaks at %.6g where the exact hop, cut on the same frame, reaches %.6g",
                    run->flight.apex, run->wanted_apex);
    else
        text_append(text, "peaks at %.6g where %.6g was asked for", run->flight.apex, jump->height);
    if (fabs(error) < 5e-6 * jump->height)
        text_append(text, ".");
    else
        text_append(text, ": %s too %s.", text_percent(error / run->wanted_apex).text,
                    error < 0 ? "low" : "high");
    if (run->flight.capped)
        text_append(text, " A speed cap limited the jump, so the law does not apply.");
    else if (isnan(predicted) && !isnan(run->series->lag) && !forces_have_drag(&jump->forces))
        text_append(text,
                    " The u·dt/2 law is for one gravity on the way up, so it does not apply.");
    else if (isnan(predicted))
        text_append(text, " The u·dt/2 law does not apply to it %s.",
                    forces_have_drag(&jump->forces) ? "under this drag"
                                                    : "as it has no defined lag");
    else if (forces_have_drag(&jump->forces))
        text_append(text,
                    " Under this drag the law predicts a miss of %+.4g, and stepping gives %+.4g.",
                    predicted, error);
    else if (predicted != 0)
        text_append(text, " The law predicts a miss of %g·u·dt = %.4g, and stepping gives %.4g.",
                    fabs(run->series->lag), fabs(predicted), fabs(error));
    else
        text_append(
            text, " Its lag is 0, so the law predicts no miss but what falls between two frames.");
}

static struct summary summarise_subject(const struct context *context, struct plan plan,
                                        enum correction_kind correction) {
    plan_use_one(&plan, &context->subject);
    plan_use_correction(&plan, CORRECTION(correction));
    return sweep_summarise(plan, &context->brief->bounds, NULL);
}

static void append_range(char **text, const struct context *context) {
    struct plan plan = context_asked_plan(context);
    struct summary plain = summarise_subject(context, plan, NO_CORRECTION),
                   fixed = summarise_subject(context, plan, MATCHED);
    if (isnan(summary_worst_of_all(&plain)))
        return;
    char *frames = plan_describe_frames(&plan);
    if (plan.rates.count > 1 && plain.min_apex == plain.max_apex)
        text_append(text, " Measured %s, the apex is always the same.", frames);
    else if (plan.rates.count > 1)
        text_append(text, " Measured %s, the apex ranges from %.5g to %.5g.", frames,
                    plain.min_apex, plain.max_apex);
    free(frames);
    if (!(fabs(context->subject.lag) > 0) || isnan(summary_worst_of_all(&fixed)))
        return;
    char *formula = tip_launch_formula(context->subject.lag, plan.settings.correction_dt);
    text_append(
        text, " Launching with %s %s the worst miss from %s to %s, if frames are even.", formula,
        fabs(fixed.worst_error) < fabs(plain.worst_error) ? "takes" : "does not help: it takes",
        share_of(context, plain.worst_error).text, share_of(context, fixed.worst_error).text);
    free(formula);
}

// What the user's own jitter or log does to the subject.
static void append_uneven_frames(char **text, const struct context *context) {
    struct plan plan = *context->brief->plan;
    plan.progress = context->progress;
    if (!plan.settings.schedule.log && plan.settings.schedule.jitter == 0)
        return;
    char *frames = plan_describe_frames(&plan);
    for (int fixed = 0; fixed <= (fabs(context->subject.lag) > 0); fixed++) {
        struct summary summary = summarise_subject(context, plan, fixed ? MATCHED : NO_CORRECTION);
        if (summary.apexes == 0)
            break;
        text_append(text, " %s %s, it peaks between %.5g and %.5g", fixed ? "With" : "Uncorrected",
                    fixed ? "the correction" : frames, summary.min_apex, summary.max_apex);
        if (context->brief->bounds.given)
            text_append(text, ", and %.3g%% of the jumps miss",
                        100 * (double)summary.misses / (double)summary.runs);
        text_append(text, ".");
    }
    free(frames);
}

static char *describe_miss(const struct context *context) {
    struct series series = context->subject;
    double hz = context->typical_hz;
    struct plan typical = context_asked_plan(context);
    plan_use_even_rates(&typical, &(struct values){.items = &hz, .count = 1});
    series.settings.schedule = typical.settings.schedule;
    struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
    char *text = plan_describe_frames(&typical);
    text[0] = (char)toupper((unsigned char)text[0]);
    text_append(&text, ", ");
    text_append_owned(&text, label_of_series(&series));
    text_append(&text, " ");
    if (!run_has_apex(&run) || !series.reference.is_exact)
        text_append(&text, "makes no jump: its run is %s.", run_status_names[run.status]);
    else
        append_typical_run(&text, &run);
    if (run_has_apex(&run) && !run.flight.capped)
        append_range(&text, context);
    return text;
}

void opening_write(struct context *context) {
    char *text = context->has_diagnosis ? text_create("%s", context->diagnosis.words)
                                        : describe_miss(context);
    append_uneven_frames(&text, context);
    context_tell(context, BLOCK_LEAD, text);
    free(text);
    error_table_write(context);
    if (context->has_diagnosis || context->makes_own_jump)
        page_figure_show(context, "apex-rate");
}
