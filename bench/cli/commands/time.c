#include "bench/base/machine.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/warnings.h"
#include "bench/present/tables/studies.h"

#include <stdlib.h>

#define MAX_REPEATS 100000

static const char *name_in_table(const struct integrator *integrator) {
    return integrator->method.name;
}

static void tell(const char *label, char *text) {
    if (text)
        console_note("%s%s", label, text);
    free(text);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    unsigned repeats =
        (unsigned)arguments_count(arguments, FLAG_REPEATS, 1, MAX_REPEATS, USUAL_REPEATS);
    struct request request;
    request_read(&request, arguments, inputs, &(struct request_options){.rates = "60"});
    struct plan *plan = &request.plan;
    if (plan->rates.count > 1)
        arguments_refuse(arguments, plan->rates_are_dt ? FLAG_DT : FLAG_HZ, "time takes one rate");
    struct layout layout = studies_timing_layout(plan, output_format(arguments));
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell(&request, arguments, inputs);

    plan->progress = console_watch("timing", !output.path);
    struct rate rate = plan_rate(plan, 0, 0);
    struct timings timings = timing_measure(*plan, rate.dt, repeats);
    studies_write_timings(output.stream, &layout, &timings);
    output_close(&output);

    struct warnings warnings = {0};
    struct series *series = plan_all_series(plan);
    for (size_t i = 0; i < timings.count; i++) {
        struct run timed = run_once(&series[i], rate, 0, NULL);
        warnings_add(&warnings, &timed);
    }
    warnings_tell(&warnings, inputs->catalog);
    tell("", timing_interpreter_note(&timings, name_in_table));
    tell("warning: ", timing_noise_warning(&timings, name_in_table));
    char *machine = machine_describe();
    console_note("medians of %u samples on %s", repeats, machine);
    free(machine);
    free(timings.items);
    free(series);
    request_free(&request);
    return EXIT_DONE;
}

const struct command time_command = {
    .name = "time",
    .summary = "measure what one step costs",
    .description =
        "Times each integrator's step in a scalar loop, in processor time. After a warm-up the "
        "integrators take turns; ns_per_step is the median, and spread_ns the interquartile range. "
        "The time of an engine or a rule is the interpreter's. The default rate is 60 Hz.",
    .scopes = LOOP_SCOPES,
    .idle = IDLE(ON_ONE_THREAD, WITHOUT_DISTANCE),
    .flags = FLAGS(LOOP_FLAGS, FLAG_REPEATS, TABLE_FLAGS),
    .use = FOR_CHOOSING,
    .everyday = FLAGS(FLAG_INTEGRATOR, FLAG_REPEATS),
    .examples = {{"The built-in methods", ""},
                 {"Beside GSL, with a costlier force",
                  "--integrator builtin,gsl --quadratic-drag 0.05"}},
    .run = run,
};
