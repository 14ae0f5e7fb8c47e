#include "bench/cli/ledge_check.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"

#include <inttypes.h>

#define MAX_NAMED 8

struct ledge_check ledge_check_start(const struct plan *plan, struct bounds bounds) {
    return (struct ledge_check){.plan = plan, .bounds = bounds, .worst_margin = HUGE_VAL};
}

static char *describe_series(const struct plan *plan, const struct series *series) {
    const struct settings *settings = &series->settings;
    struct correction correction = series->correction;
    char *text = text_create("%s (%s, correction %s", series->integrator->method.name,
                             run_precision_names[series->precision],
                             series_correction_text(correction).text);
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

void ledge_check_add_unchecked(struct ledge_check *check, const struct series *series) {
    if (check->loops_without_runs++ >= MAX_NAMED)
        return;
    text_append(&check->unchecked, "%s", check->unchecked ? ", " : "");
    text_append_owned(&check->unchecked, describe_series(check->plan, series));
}

static char *describe_worst(const struct ledge_check *check) {
    struct run worst = check->worst;
    worst.series = &check->worst_series;
    const struct run *run = &worst;
    const struct bounds *bounds = &check->bounds;
    char *text = describe_series(check->plan, &check->worst_series);
    text_append(&text, " at %.7g Hz", run->hz);
    if (check->plan->trials > 1)
        text_append(&text, ", trial %" PRIu32, run->flight.timeline.trial);
    double apex = run->flight.apex, distance = run_distance(run), margin = check->worst_margin;
    bool low = apex - bounds->min_apex <= bounds->max_apex - apex;
    if (!run_has_apex(run))
        text_append(&text, ": no apex (%s)", run_status_names[run->status]);
    else if (isinf(margin))
        text_append(&text, ": apex %.7g, which does not get above --land-at %.10g", apex,
                    run->series->settings.land_at);
    else if (bounds->min_distance > 0 && margin == fabs(distance) - bounds->min_distance)
        text_append(&text, ": distance %.7g, which is %.4g %s --min-distance %.10g", distance,
                    fabs(margin), margin < 0 ? "short of" : "beyond", bounds->min_distance);
    else
        text_append(&text, ": apex %.7g, which is %.4g %s --%s-apex %.10g", apex, fabs(margin),
                    low == (margin < 0) ? "below" : "above", low ? "min" : "max",
                    low ? bounds->min_apex : bounds->max_apex);
    return text;
}

bool ledge_check_finish(struct ledge_check *check, const char *name) {
    bool is_bounded = bounds_are_set(&check->bounds);
    bool passes =
        !is_bounded || (check->misses == 0 && check->loops_without_runs == 0 && check->runs > 0);
    console_set_place(name);
    if (check->loops_without_runs)
        console_note("%s%" PRIu64 " of the loops outlasted the log on their first jump, and have "
                     "no runs%s: %s%s; record for longer",
                     is_bounded ? "" : "warning: ", check->loops_without_runs,
                     is_bounded ? " to check, so the check fails" : "", check->unchecked,
                     check->loops_without_runs > MAX_NAMED ? " and more" : "");
    char *worst = is_bounded && check->runs > 0 ? describe_worst(check) : NULL;
    if (worst && check->misses)
        console_note("%" PRIu64 " of %" PRIu64 " runs miss; the worst is %s", check->misses,
                     check->runs, worst);
    else if (worst && passes && !name)
        console_note("all %" PRIu64 " runs are within bounds; the closest is %s", check->runs,
                     worst);
    console_set_place(NULL);
    free(worst);
    free(check->unchecked);
    return passes;
}
