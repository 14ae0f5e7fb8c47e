#include "bench/study/tune.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"

static const struct column columns[] = {
    {"integrator", STYLE_TEXT, NULL}, {"hz", STYLE_NUMBER, NULL},
    {"velocity", STYLE_EXACT, NULL},  {"gravity", STYLE_EXACT, NULL},
    {"apex", STYLE_LENGTH, NULL},     {"apex_frame", STYLE_NUMBER, NULL},
};

static bool add_tuning(struct table *table, const struct series *series, struct rate rate,
                       double kept_gravity) {
    const char *name = series->integrator->method.name;
    struct tuning tuning;
    struct error error;
    if (!tune(series, rate.dt, kept_gravity, &tuning, &error)) {
        console_note("no constants for %s at %.7g Hz: %s", name, rate.hz, error.text);
        table_add(table, (struct cell[6]){text_cell(name), number_cell(rate.hz)});
        return false;
    }
    table_add(table, (struct cell[]){text_cell(name), number_cell(rate.hz),
                                     number_cell(tuning.velocity), number_cell(tuning.gravity),
                                     number_cell(tuning.apex), count_cell(tuning.apex_frame)});
    return true;
}

static enum exit_code run(const struct arguments *arguments) {
    struct request request;
    request_read(&request, arguments,
                 &(struct request_rules){
                     .rates = USUAL_RATES, .needs_metrics = true, .one_precision = true});
    const struct plan *plan = &request.plan;
    struct output output;
    output_open(&output, arguments);

    struct layout layout = LAYOUT_OF(columns, output.format);
    layout_fit_length(&layout, request.jump.height);
    struct table table;
    table_begin(&table, output.stream, layout);
    double kept_gravity =
        fabs(arguments_number(arguments, FLAG_GRAVITY, PLAIN_NUMBER, NOT_ZERO, 0));
    size_t rates = plan->rates.count, count = plan_series_per_jump(plan) * rates;
    bool all_tuned = true;
    progress_name("tuning");
    for (size_t i = 0; i < count && !ferror(output.stream); i++) {
        struct series series = plan_series(plan, &request.jump, i / rates);
        all_tuned &= add_tuning(&table, &series, plan_rate(plan, i % rates, 0), kept_gravity);
        progress_set((double)(i + 1) / (double)count);
    }
    finish_sheet(&table);
    output_close(&output);
    request_free(&request);
    return all_tuned ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command tune_command = {
    .name = "tune",
    .summary = "find the constants that make one loop peak exactly",
    .description =
        "Gives the launch velocity and gravity with which one integrator at one fixed "
        "rate peaks at exactly the wanted height, on the frame nearest the wanted time. "
        "A gravity that you give is kept, and only the launch moves. The apex comes from "
        "stepping those constants. Where none can do it, it says why and exits with 1.",
    .flags = LOOP_FLAGS | TABLE_FLAGS,
    .examples = {{"For a 60 Hz loop",
                  "--height 3 --time 0.4 --integrator semi-implicit-euler --hz 60"},
                 {"Keep Unity's gravity",
                  "--height 1.7 --gravity -9.81 --integrator unity --dt 0.02"}},
    .run = run,
};
