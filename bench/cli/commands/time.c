#include "bench/base/machine.h"
#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"
#include "bench/cli/warnings.h"

#define MAX_REPEATS 100000

static enum exit_code run(const struct arguments *arguments) {
    unsigned repeats =
        (unsigned)arguments_count(arguments, FLAG_REPEATS, 1, MAX_REPEATS, USUAL_REPEATS);
    struct request request;
    request_read(&request, arguments, &(struct request_rules){.rates = "60"});
    const struct plan *plan = &request.plan;
    if (plan->rates.count > 1)
        arguments_refuse(arguments, plan->rates_are_dt ? FLAG_DT : FLAG_HZ, "time takes one rate");
    struct output output;
    output_open(&output, arguments);
    request_announce(&request);

    size_t count = plan_series_per_jump(plan);
    struct series *series = plan_all_series(plan, &request.jump);
    struct timing *timings = memory_allocate(count, sizeof *timings);
    struct rate rate = plan_rate(plan, 0, 0);
    progress_name("timing");
    timing_measure(series, count, rate.dt, repeats, timings);
    write_timings(output.stream, output.format, series, timings, count);
    output_close(&output);

    struct warnings warnings = {0};
    for (size_t i = 0; i < count; i++) {
        struct run timed = run_once(&series[i], rate, 0, NULL);
        warnings_add(&warnings, &timed);
    }
    warnings_tell(&warnings);
    char *machine = machine_describe();
    console_note("medians of %u samples on %s", repeats, machine);
    free(machine);
    free(timings);
    free(series);
    request_free(&request);
    return EXIT_DONE;
}

const struct command time_command = {
    .name = "time",
    .summary = "measure what one step costs",
    .description = "Times each integrator's step in a scalar loop, as a game would run it. After a "
                   "warm-up the integrators take turns; ns_per_step is the median, and spread_ns "
                   "the interquartile range. The default rate is 60 Hz.",
    .flags = LOOP_FLAGS | FLAG(REPEATS) | TABLE_FLAGS,
    .examples = {{"The built-in methods", ""},
                 {"Beside GSL, with a costlier force",
                  "--integrator builtin,gsl --quadratic-drag 0.05"}},
    .run = run,
};
