// Any text is either refused with a reason, or is a rule whose jumps end, alike in lanes and alone.
#include "bench/core/rule/rule.h"
#include "bench/base/budget.h"
#include "bench/base/text.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/run.h"
#include "tests/fuzz/stretch.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum { RATES = 3, FRAMES = 200 };

static void step(const struct integrator *integrator, enum lanes lanes, double *apexes) {
    struct settings settings = settings_default();
    settings.jump = (struct jump){.height = 3, .time = 0.4, .forces = PLAIN_GRAVITY};
    settings.hold = 0.2;
    struct error error;
    if (!jump_solve(&settings.jump, &error))
        abort();
    struct series series;
    run_init_series(&series, &settings, integrator, integrator_precision(integrator),
                    CORRECTION(NO_CORRECTION), (double)NAN);
    series.lanes = lanes;
    struct run runs[RATES];
    struct flight *flights[RATES];
    for (int i = 0; i < RATES; i++) {
        run_prepare(&runs[i], &series, rate_from_hz(11 + 23 * i), 0);
        runs[i].flight.frame_limit = FRAMES;
        flights[i] = &runs[i].flight;
    }
    run_simulate(flights, RATES, NULL, NULL);
    for (int i = 0; i < RATES; i++)
        apexes[i] = run_has_apex(&runs[i]) ? runs[i].flight.apex : -1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = stretch(bytes, &size, MAX_RULE_BYTES);
    struct error error = {0};
    struct rule *rule = rule_parse("fuzz", text, &error);
    free(text);
    if (!rule && !error.text[0])
        abort();
    if (!rule)
        return 0;
    struct integrator integrator = kernels_describe_rule("fuzz", rule);
    struct budget budget = {USUAL_BUDGET / 100};
    integrator.budget = &budget;
    double alone[RATES], in_lanes[RATES];
    step(&integrator, LANES_SCALAR, alone);
    step(&integrator, LANES_PORTABLE, in_lanes);
    for (int i = 0; i < RATES; i++)
        if (!isfinite(alone[i]) || (alone[i] != in_lanes[i] && !budget_is_spent(&budget)))
            abort();
    rule_free(rule);
    return 0;
}
