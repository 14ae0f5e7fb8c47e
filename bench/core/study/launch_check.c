#include "bench/core/study/verify.h"

#include "bench/base/text.h"
#include "bench/core/rule/rule.h"

// A step that is longer than the whole jump also goes straight down, so a far shorter one is tried.
#define SHORT_STEPS 64

// The run that it returns has no series.
static struct run run_evenly(struct series series, double hz) {
    series.settings.schedule = (struct schedule){
        .tick_hz = series.integrator->has_tick ? series.settings.schedule.tick_hz : 0};
    struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
    run.series = NULL;
    return run;
}

static bool jumps_if_flipped(const struct series *series) {
    struct rule rule = *series->integrator->rule;
    struct integrator integrator = *series->integrator;
    rule.program.y_down = !rule.program.y_down;
    integrator.rule = &rule;
    struct series flipped = *series;
    flipped.integrator = &integrator;
    return run_evenly(flipped, series->settings.design_hz).status == OK;
}

static bool only_falls(const struct series *series, double fastest) {
    double design = series->settings.design_hz;
    struct run slow = run_evenly(*series, design);
    if (slow.status != GROUNDED || slow.flight.last_y == 0)
        return false;
    struct run fast = run_evenly(*series, SHORT_STEPS * fmax(design, fastest));
    return fast.status == GROUNDED;
}

static const char *axis_advice(const struct series *series) {
    return series->integrator->rule->header.y_down
               ? "if the game's y grows upwards, remove the line 'y down'"
               : "if the game's y grows downwards, add the line 'y down'";
}

static void note_no_jump(const struct series *series, char **note) {
    struct run run = run_evenly(*series, series->settings.design_hz);
    const char *name = series->integrator->method.name, *before = *note ? "; " : "";
    if (run.status == GROUNDED && run.flight.last_y == 0 && run.flight.initial_velocity == 0)
        text_append(note,
                    "%s%s never leaves the ground, as nothing launches it: set v in a launch "
                    "block, or give " SETTING_MARK "velocity",
                    before, name);
    else if (run.status == DIVERGED && jumps_if_flipped(series))
        text_append(note, "%s%s never lands, but would with the other axis: %s", before, name,
                    axis_advice(series));
}

bool launch_check(const struct plan *plan, char **note, struct error *error) {
    struct settings first = plan_first_variant(plan), last = first;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    if (!plan_variant(plan, plan_variant_count(plan) - 1, &last, error))
        return false;
    for (size_t i = 0; i < plan->integrators.count; i++) {
        const struct integrator *integrator = plan->integrators.items[i];
        if (!integrator->is_users || !integrator->rule)
            continue;
        struct correction launch = CORRECTION(first.launch != 0 ? GIVEN_LAUNCH : NO_CORRECTION);
        struct series series =
                          series_of(&first, integrator, integrator_precision(integrator), launch),
                      other =
                          series_of(&last, integrator, integrator_precision(integrator), launch);
        bool is_fall = first.land_at < 0 || last.land_at < 0;
        if (is_fall || !only_falls(&series, fastest) || !only_falls(&other, fastest)) {
            note_no_jump(&series, note);
            continue;
        }
        if (run_evenly(series, first.design_hz).flight.initial_velocity > 0)
            return FAIL(error,
                        "%s loses its whole launch on the first frame, at any rate; a line may "
                        "lack dt, which `jumpbench diagnose` finds",
                        integrator->method.name);
        return FAIL(
            error, "%s only ever moves down: %s%s", integrator->method.name, axis_advice(&series),
            jumps_if_flipped(&series)
                ? ""
                : "; and to launch it, set v in a launch block or give " SETTING_MARK "velocity");
    }
    return true;
}
