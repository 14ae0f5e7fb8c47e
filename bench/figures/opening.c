// The finding, the recommendation and the tables behind them.
#include "bench/figures/section.h"
#include "bench/outcome.h"
#include "bench/progress.h"
#include "bench/sheets/runs.h"
#include "bench/study/advice.h"

#define MOST_TABLE_RATES 4

static double percent(const struct report *report, double error) {
    return percent_of_height(&report->jump, error);
}

static void append_typical_run(char **text, const struct report *report, const struct run *run) {
    double error = run_apex_error(run), predicted = predict_run(run).first_order_error;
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

// The user's own rates and corrections, with even steps.
static struct plan asked_plan(const struct report *report) {
    struct plan asked = *report->brief->plan;
    asked.setup.world.schedule = (struct schedule){0};
    asked.trials = 1;
    return asked;
}

static void append_range(char **text, const struct report *report) {
    struct plan plan = asked_plan(report);
    plan_use_one(&plan, &report->subject);
    plan_use_corrections(&plan, 1, (enum correction[]){NO_CORRECTION});
    struct summary plain = summarise(plan, &NO_BOUNDS, NULL);
    plan_use_corrections(&plan, 1, (enum correction[]){MATCHED});
    struct summary fixed = summarise(plan, &NO_BOUNDS, NULL);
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

static void write_finding(struct report *report) {
    struct run run = run_once(&report->subject, rate_from_hz(report->typical_hz), 0, NULL);
    char *name = series_name(&report->subject);
    char *text = text_create("At %.6g Hz, %s ", report->typical_hz, name);
    if (run_has_apex(&run))
        append_typical_run(&text, report, &run);
    else
        text_append(&text, "gives no result for this jump: it is %s.", status_names[run.status]);
    append_range(&text, report);
    page_block(report->page, BLOCK_LEAD, text);
    free(text);
    free(name);
}

static void write_recommendation(struct report *report) {
    const struct brief *brief = report->brief;
    uint32_t trials = brief->trials ? brief->trials : USUAL_TRIALS;
    struct choice choice = choose(brief->plan, brief->tolerance, trials);
    struct advice advice = advise(&choice);
    say(report, BLOCK_HEADING, "Recommendation");
    page_block(report->page, BLOCK_TEXT, advice.verdict);
    page_block(report->page, BLOCK_CODE, advice.verdict_code);
    page_block(report->page, BLOCK_TEXT, advice.euler);
    page_block(report->page, BLOCK_CODE, advice.euler_code);
    write_candidates(report->page, FORMAT_HTML, &choice);
    FILE *file = folder_create(report->folder, "choose.csv");
    write_candidates(file, FORMAT_CSV, &choice);
    folder_close(report->folder, file);
    char *text = text_create(
        "the candidates, best first, with their worst apex error; the part of it that is lost "
        "between frames (sampling); and the worst over %u jumps a rate when frames jitter by "
        "%.0f%%. "
        "Timings are shown, and never ranked on.",
        trials, 100 * CHOICE_JITTER);
    page_file(report->page, "choose.csv", text);
    free(text);
    advice_free(&advice);
    free(choice.candidates);
}

// The user's rates if they are few; else the common ones among them, or their two ends.
static void pick_table_rates(struct values *hz, const struct plan *asked) {
    static const double common[] = {30, 60, 144};
    double slowest, fastest;
    plan_rate_range(asked, &slowest, &fastest);
    for (size_t i = 0; i < asked->rates.count && asked->rates.count <= MOST_TABLE_RATES; i++)
        values_add(hz, plan_rate(asked, i, 0).hz);
    for (size_t i = 0; i < COUNT_OF(common) && asked->rates.count > MOST_TABLE_RATES; i++)
        if (slowest <= common[i] && common[i] <= fastest)
            values_add(hz, common[i]);
    if (hz->count == 0)
        values_add_log_range(hz, slowest, fastest, 2);
}

static void write_apexes(struct report *report) {
    struct plan asked = asked_plan(report);
    if (!report->brief->corrections_given)
        plan_use_corrections(&asked, 4,
                             (enum correction[]){NO_CORRECTION, HALF_STEP, FULL_STEP, MATCHED});
    struct values hz = {0};
    pick_table_rates(&hz, &asked);
    struct plan table = asked;
    plan_use_even_rates(&table, &hz);
    if (!report->brief->corrections_given)
        plan_use_corrections(&table, 1, (enum correction[]){NO_CORRECTION});

    say(report, BLOCK_HEADING, "Measured beside predicted");
    write_runs(report->page, FORMAT_HTML, &table);
    FILE *file = folder_create(report->folder, "sweep.csv");
    write_runs(file, FORMAT_CSV, &asked);
    folder_close(report->folder, file);
    page_file(report->page, "sweep.csv",
              "every column, for each correction and rate, with even steps.");
    values_free(&hz);
}

void write_opening(struct report *report) {
    struct progress_span whole = progress_current_span();
    progress_enter(whole, 0, 0.05);
    write_finding(report);
    progress_enter(whole, 0.05, 0.9);
    write_recommendation(report);
    progress_enter(whole, 0.9, 1);
    write_apexes(report);
}
