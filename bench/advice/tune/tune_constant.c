// Moves one constant of a rule until its jump peaks at the wanted height.
#include "bench/advice/tune/tune.h"
#include "bench/base/memory.h"
#include "bench/base/root.h"
#include "bench/core/kernel/constants.h"
#include "bench/core/rule/rule.h"

#include <string.h>

#define TRIES_AN_OCTAVE 4
#define OCTAVES 20

struct search {
    struct series series;
    struct rate rate;
    double *value; // among the series' overrides
    struct run nearest;
    double nearest_value;
};

static double apex_excess(double value, void *context) {
    struct search *search = context;
    *search->value = series_round(&search->series, value);
    struct run run = run_once(&search->series, search->rate, 0, NULL);
    if (run_has_apex(&run) &&
        !(fabs(run_apex_error(&run)) >= fabs(run_apex_error(&search->nearest))))
        search->nearest = run, search->nearest_value = *search->value;
    return run_apex_error(&run);
}

static double value_in_rule(const struct series *series, const char *name) {
    const struct rule *rule = series->integrator->rule;
    struct run run;
    run_prepare(&run, series, rate_from_hz(series->settings.design_hz), 0);
    double *values = memory_allocate(rule->program.register_count, sizeof *values);
    constants_evaluate(&rule->program, &series->settings, run.flight.launch, run.flight.gravity,
                       values);
    double value = values[rule_find_constant(rule, name)->result];
    free(values);
    return value;
}

static bool is_found(const struct search *search) {
    return fabs(run_apex_error(&search->nearest)) <= tune_tolerance(&search->series);
}

// Outwards from where it is, so that the nearest value wins: larger, smaller, and then through 0.
static void search_around(struct search *search, double start) {
    double excess = apex_excess(start, search), size = start != 0 ? start : 1e-3;
    double last[3] = {start, start, start}, last_excess[3] = {excess, excess, excess};
    for (int i = 1; i <= TRIES_AN_OCTAVE * OCTAVES && !is_found(search); i++) {
        double growth = exp2((double)i / TRIES_AN_OCTAVE);
        const double values[3] = {size * growth, start / growth, start - size * (growth - 1)};
        for (int way = 0; way < 3 && !is_found(search); way++) {
            excess = apex_excess(values[way], search);
            if (excess * last_excess[way] < 0)
                apex_excess(root_between(apex_excess, search, last[way], values[way]), search);
            last[way] = values[way], last_excess[way] = excess;
        }
    }
}

bool tune_constant(const struct series *series, struct rate rate, const char *name,
                   struct tuning *tuning, struct error *error) {
    if (series->unsupported_reason)
        return FAIL(error, "unsupported: it has no %s", series->unsupported_reason);
    struct search search = {
        .series = *series, .rate = rate, .nearest = {.series = series, .status = FAILED}};
    struct overrides *overrides = &search.series.settings.overrides;
    const char *names[MAX_OVERRIDES];
    for (size_t i = 0; i < overrides->count; i++)
        names[i] = overrides->names[i];
    names[overrides->count] = name;
    overrides->names = names;
    search.value = &overrides->values[overrides->count++];
    search_around(&search, value_in_rule(series, name));

    const struct flight *flight = &search.nearest.flight;
    if (!run_has_apex(&search.nearest))
        return FAIL(error, "it lands with no value of %s", name);
    if (!is_found(&search))
        return FAIL(error, "no value of %s makes it peak at %.7g; the nearest is %.7g, with %.7g",
                    name, series->settings.jump.height, flight->apex, search.nearest_value);
    *tuning = (struct tuning){.velocity = flight->initial_velocity,
                              .gravity = series->settings.jump.gravity,
                              .apex = flight->apex,
                              .apex_frame = flight->apex_frame,
                              .constant = search.nearest_value};
    return true;
}
