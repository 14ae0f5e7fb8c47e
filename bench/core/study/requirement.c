#include "bench/core/study/requirement.h"

#include "bench/base/machine.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/run/series.h"
#include "bench/core/run/sweep.h"

#include <inttypes.h>

struct rulings requirements_judge(struct requirements requirements, struct progress progress) {
    struct rulings rulings = {0};
    for (size_t jump = 0; jump < requirements.count; jump++) {
        const struct requirement *requirement = &requirements.items[jump];
        struct series *series = plan_all_series(requirement->plan);
        size_t loops = plan_series_per_variant(requirement->plan);
        double share = 1 / (double)(requirements.count * loops);
        for (size_t i = 0; i < loops; i++) {
            struct plan plan = *requirement->plan;
            double done = share * (double)(jump * loops + i);
            plan_use_one(&plan, &series[i]);
            plan.progress = progress_part(progress, done, done + share);
            double start = machine_seconds();
            struct verdict verdict = sweep_judge(plan, &requirement->bounds);
            APPEND(&rulings,
                   (struct ruling){requirement, series[i], verdict, machine_seconds() - start});
        }
        free(series);
    }
    return rulings;
}

// Jumps differ in size, so margins are compared as shares of the height.
static double relative_margin(const struct ruling *ruling) {
    double height = ruling->series.settings.jump.height;
    return verdict_margin(&ruling->verdict) / (height > 0 ? height : 1);
}

const struct ruling *rulings_tightest(const struct rulings *rulings) {
    const struct ruling *tightest = rulings->items;
    for (size_t i = 1; i < rulings->count; i++)
        if (relative_margin(&rulings->items[i]) < relative_margin(tightest))
            tightest = &rulings->items[i];
    return tightest;
}

char *requirement_describe_series(const struct plan *plan, const struct series *series) {
    const struct settings *settings = &series->settings;
    char *text = text_create("%s (%s, correction %s", series->integrator->method.name,
                             run_precision_names[series->precision],
                             series_correction_text(series->correction).text);
    for (int axis = 0; axis < settings_axis_count(settings); axis++) {
        bool is_told = axis <= SETTING_TIME ? series->reference.is_exact
                                            : axis >= METRIC_COUNT && plan_varies(plan, axis);
        if (!is_told)
            continue;
        char *column = settings_column(settings, axis);
        text_append(&text, ", %s %.7g", column, settings_value(settings, axis));
        free(column);
    }
    text_append(&text, ")");
    return text;
}

static bool is_short(const struct worst_run *worst) {
    return run_has_apex(&worst->run) && worst->run.status != OK &&
           worst->series.settings.land_at > 0;
}

static void append_reading(char **text, enum bound bound, struct reading reading) {
    static const struct {
        const char *measure, *failing, *passing;
    } words[BOUND_COUNT] = {[MIN_APEX] = {"apex", "below", "above"},
                            [MAX_APEX] = {"apex", "above", "below"},
                            [MIN_DISTANCE] = {"distance", "short of", "beyond"},
                            [MAX_DISTANCE] = {"distance", "beyond", "short of"},
                            [WITHIN] = {"apex error", "outside", "inside"}};
    text_append(text, ": %s %.7g, which is %.4g %s " SETTING_MARK "%s %.10g", words[bound].measure,
                reading.value, fabs(reading.margin),
                margin_passes(reading.margin) ? words[bound].passing : words[bound].failing,
                bound_names[bound], reading.limit);
}

char *requirement_describe_worst(const struct plan *plan, const struct verdict *verdict,
                                 enum bound bound) {
    const struct worst_run *worst = &verdict->worst[bound];
    const struct settings *settings = &worst->series.settings;
    uint32_t trial = worst->run.flight.timeline.trial;
    char *text = text_create("at %.7g Hz", worst->run.hz);
    if (settings->schedule.hitch > 0 && trial > 0)
        text_append(&text, ", with the hitch on frame %" PRIu32, trial);
    else if (settings->schedule.hitch == 0 && plan->trials > 1)
        text_append(&text, ", trial %" PRIu32, trial);
    if (settings->schedule.phase > 0)
        text_append(&text, ", with the press %.3g of the way from one tick to the next",
                    settings->schedule.phase);

    if (worst->run.status == UNSUPPORTED)
        text_append(&text, ": no apex (unsupported, as it has no %s)",
                    worst->series.unsupported_reason);
    else if (!run_has_apex(&worst->run))
        text_append(&text, ": no apex (%s)", run_status_names[worst->run.status]);
    else if (is_short(worst))
        text_append(&text, ": apex %.7g, which does not get above " SETTING_MARK "land-at %.10g",
                    worst->run.flight.apex, settings->land_at);
    else
        append_reading(&text, bound, worst->reading);
    return text;
}

static void append_next_step(char **text, const struct ruling *ruling) {
    const struct verdict *verdict = &ruling->verdict;
    const struct worst_run *worst = &verdict->worst[verdict_tightest(verdict)];
    double slowest, fastest;
    plan_rate_range(ruling->requirement->plan, &slowest, &fastest);
    if (!run_has_apex(&worst->run))
        text_append(text, " Leave that loop out, or give it a jump and rates that it can step.");
    else
        text_append(text,
                    " Change the jump or the %s by more than %.4g, or run `jumpbench %s` to %s.",
                    is_short(worst) ? "ledge" : "bound", fabs(worst->reading.margin),
                    ruling->series.integrator->is_users ? "diagnose" : "choose",
                    ruling->series.integrator->is_users ? "see if the loop is at fault"
                                                        : "look for a loop that passes");
    if (verdict->highest_missed_hz < fastest && !ruling->requirement->plan->settings.schedule.log)
        text_append(text, " That jump passes at each rate that was tried above %.7g Hz.",
                    verdict->highest_missed_hz);
}

// The rulings of one jump are side by side.
static void append_count(char **text, const struct rulings *rulings) {
    size_t jumps = 0, failed = 0;
    const struct requirement *last_failed = NULL;
    FOR_EACH (ruling, rulings) {
        jumps += ruling == rulings->items || ruling->requirement != ruling[-1].requirement;
        if (!verdict_passes(&ruling->verdict) && ruling->requirement != last_failed)
            failed++, last_failed = ruling->requirement;
    }
    if (jumps == 1)
        text_append(text, "The jump %s.", failed ? "fails" : "passes");
    else if (failed)
        text_append(text, "%zu of the %zu jumps %s.", failed, jumps,
                    failed == 1 ? "fails" : "fail");
    else
        text_append(text, "All %zu jumps pass.", jumps);
}

char *rulings_describe(const struct rulings *rulings) {
    const struct ruling *tightest = rulings_tightest(rulings);
    const struct requirement *requirement = tightest->requirement;
    const struct verdict *verdict = &tightest->verdict;
    char *text = NULL;
    append_count(&text, rulings);
    if (verdict->runs == 0) {
        text_append(&text, " No jump of %s lands within the log; record for longer.",
                    tightest->series.integrator->method.name);
        return text;
    }
    enum bound bound = verdict_tightest(verdict);
    text_append(&text, " The %s is %s%s", verdict_passes(verdict) ? "closest" : "worst",
                requirement->name ? requirement->name : "", requirement->name ? " with " : "");
    text_append_owned(
        &text, requirement_describe_series(requirement->plan, &verdict->worst[bound].series));
    text_append(&text, " ");
    text_append_owned(&text, requirement_describe_worst(requirement->plan, verdict, bound));
    text_append(&text, ".");
    if (!verdict_passes(verdict)) {
        append_next_step(&text, tightest);
        return text;
    }
    struct plan tried = *requirement->plan;
    plan_use_one(&tried, &tightest->series);
    text_append(&text, " It was tried ");
    text_append_owned(&text, plan_describe_frames(&tried));
    text_append(&text, ", and needs no change.");
    return text;
}
