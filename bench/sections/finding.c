// The finding in plain words, with which the page opens.
#include "bench/run/outcome.h"
#include "bench/sections/section.h"

static double percent(const struct report *report, double error) {
    return percent_of_height(&report->jump, error);
}

static void append_typical_run(char **text, const struct report *report, const struct run *run) {
    double error = run_apex_error(run), predicted = outcome_predict(run).first_order_error;
    text_append(text, "peaks at %.6g where %.6g was asked for", run->flight.apex,
                report->jump.height);
    if (percent(report, error) < 0.0005)
        text_append(text, ".");
    else
        text_append(text, ": %.3g%% too %s.", percent(report, error), error < 0 ? "low" : "high");
    if (run->flight.capped)
        text_append(text,
                    " Its speed cap cut the jump, so the law does not apply: use smaller units.");
    else if (isnan(predicted))
        text_append(text, " The u·dt/2 law does not apply %s.",
                    has_drag(&report->jump.forces) ? "exactly under drag"
                                                   : "to it, as it has no defined lag");
    else if (predicted != 0)
        text_append(text, " The law predicts a miss of %g·u·dt = %.4g, and stepping gives %.4g.",
                    fabs(run->series->lag), fabs(predicted), fabs(error));
    else
        text_append(text, " Its lag is 0, so it loses only what falls between two frames.");
}

static void append_range(char **text, const struct report *report) {
    struct plan plan = asked_plan(report);
    plan_use_one(&plan, &report->subject);
    plan_use_corrections(&plan, 1, (enum correction[]){NO_CORRECTION});
    struct summary plain = sweep_summarise(plan, &NO_BOUNDS, NULL);
    plan_use_corrections(&plan, 1, (enum correction[]){MATCHED});
    struct summary fixed = sweep_summarise(plan, &NO_BOUNDS, NULL);
    if (isnan(summary_worst_of_all(&plain)))
        return;
    char *rates = describe_rates(&plan);
    if (plan.rates.count > 1)
        text_append(text, " Measured %s, the apex ranges from %.5g to %.5g.", rates, plain.min_apex,
                    plain.max_apex);
    free(rates);
    if (!(fabs(report->subject.lag) > 0) || isnan(summary_worst_of_all(&fixed)))
        return;
    char *formula = launch_formula(report->subject.lag);
    text_append(
        text, " Launching with %s takes the worst miss from %.3g%% to %.2g%%, if frames are even.",
        formula, percent(report, plain.worst_error), percent(report, fixed.worst_error));
    free(formula);
}

// What the user's own jitter, log or tick does to the subject.
static void append_schedule(char **text, const struct report *report) {
    struct plan plan = *report->brief->plan;
    const struct schedule *schedule = &plan.setup.world.schedule;
    const struct bounds *bounds = &report->brief->bounds;
    if (!schedule->log && schedule->jitter == 0 && schedule->tick_hz == 0)
        return;
    plan_use_one(&plan, &report->subject);
    char *rates = describe_rates(&plan);
    for (int fixed = 0; fixed <= (fabs(report->subject.lag) > 0); fixed++) {
        plan_use_corrections(&plan, 1, (enum correction[]){fixed ? MATCHED : NO_CORRECTION});
        struct summary summary = sweep_summarise(plan, bounds, NULL);
        if (summary.apexes == 0)
            break;
        text_append(text, " %s %s, it peaks between %.5g and %.5g", fixed ? "With" : "Uncorrected",
                    fixed ? "the correction" : rates, summary.min_apex, summary.max_apex);
        if (bounds_are_set(bounds))
            text_append(text, ", and %.3g%% of the jumps miss",
                        100 * (double)summary.misses / (double)summary.runs);
        text_append(text, ".");
    }
    free(rates);
}

void write_finding(struct report *report) {
    struct run run = run_once(&report->subject, rate_from_hz(report->typical_hz), 0, NULL);
    char *name = series_name(&report->subject);
    char *text = text_create("At %.6g Hz, %s ", report->typical_hz, name);
    if (run_has_apex(&run))
        append_typical_run(&text, report, &run);
    else
        text_append(&text, "gives no result for this jump: it is %s.", status_names[run.status]);
    if (run_has_apex(&run) && !run.flight.capped)
        append_range(&text, report);
    append_schedule(&text, report);
    page_block(report->page, BLOCK_LEAD, text);
    free(text);
    free(name);
}
