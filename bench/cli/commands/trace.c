#include "bench/core/run/trace.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/warnings.h"
#include "bench/present/tables/series_columns.h"

#include <stdlib.h>

static const struct column columns[] = {
    {"integrator", STYLE_TEXT, NULL}, {"correction", STYLE_TEXT, NULL},
    {"hz", STYLE_NUMBER, NULL},       {"frame", STYLE_NUMBER, NULL},
    {"t", STYLE_NUMBER, NULL},        {"y", STYLE_LENGTH, NULL},
    {"v", STYLE_LENGTH, NULL},        {"exact_y", STYLE_LENGTH, NULL},
    {"precision", STYLE_TEXT, NULL},  {"trial", STYLE_NUMBER, NULL},
    {"x", STYLE_LENGTH, NULL},
};

static void add_frame(void *table, const struct run *run, const struct frame *frame) {
    const struct series *series = run->series;
    struct jump exact = run_exact_jump(run);
    table_add(table, (struct cell[]){
                         text_cell(series->integrator->method.name),
                         series_columns_correction(series->correction),
                         number_cell(run->hz),
                         count_cell(frame->number),
                         number_cell(frame->time),
                         number_cell(frame->y),
                         number_cell(frame->v),
                         number_cell(jump_height_at(&exact, frame->time)),
                         text_cell(run_precision_names[series->precision]),
                         count_cell(run->flight.timeline.trial),
                         number_cell(frame->x),
                     });
}

// A run that outlasts the log has no rows, and ends its series: so it is stepped unseen first.
static void trace_series(struct table *table, const struct plan *plan, const struct series *series,
                         struct warnings *warnings) {
    uint64_t runs = plan_runs_per_series(plan);
    for (uint64_t i = 0; i < runs && !ferror(table->out); i++) {
        uint32_t trial = plan->first_trial + (uint32_t)(i % plan->trials);
        struct rate rate = plan_rate(plan, i / plan->trials, trial);
        if (plan->settings.schedule.log && run_once(series, rate, trial, NULL).status == PAST_LOG)
            return;
        struct run run = trace_each_frame(series, rate, trial, add_frame, table);
        warnings_add(warnings, &run);
        progress_set(plan->progress, ((double)series->index + (double)i / (double)runs) /
                                         (double)plan_series_per_variant(plan));
    }
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct request request;
    request_read(&request, arguments, inputs,
                 &(struct request_options){.rates = "60", .trials = 1});
    struct plan *plan = &request.plan;
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    layout_hide_from_people_if(&layout, layout_find(&layout, "exact_y"), !plan_needs_jump(plan));
    layout_hide_from_people_if(&layout, layout_find(&layout, "precision"),
                               plan->precision_count < 2);
    layout_hide_from_people_if(&layout, layout_find(&layout, "trial"), plan->trials == 1);
    bool has_x = false;
    for (size_t i = 0; i < plan->integrators.count; i++)
        has_x |= plan_has_distance(plan, plan->integrators.items[i]);
    layout_hide_if(&layout, layout_find(&layout, "x"), !has_x);
    if (format_is_for_people(layout.format))
        layout_move_before(&layout, layout_find(&layout, "x"), layout_find(&layout, "y"));
    layout_fit_length(&layout, plan->min_height);
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell(&request, arguments, inputs);

    plan->progress = console_watch("tracing", !output.path);
    struct table table;
    table_begin(&table, output.stream, &layout);
    struct warnings warnings = {0};
    struct series *series = plan_all_series(plan);
    for (uint64_t i = 0; i < plan_series_per_variant(plan); i++)
        trace_series(&table, plan, &series[i], &warnings);
    table_end(&table);
    output_close(&output);
    warnings_tell(&warnings, inputs->catalog);
    free(series);
    request_free(&request);
    return EXIT_DONE;
}

const struct command trace_command = {
    .name = "trace",
    .summary = "print a run frame by frame",
    .description = "Prints each frame from the launch to the landing, beside the exact height at "
                   "that time, run after run. The default rate is 60 Hz. With --jitter or --frames "
                   "it prints one trial, unless --trials asks for more. With --hitch, --trial is "
                   "the frame of the hitch.",
    .scopes = RUN_SCOPES | SCOPE(HITCH),
    .idle = IDLE(ON_ONE_THREAD, {FLAG_LANES, "each run is stepped alone"}),
    .flags = FLAGS(RUN_FLAGS, FLAG_TRIAL, FLAG_RESULT, TABLE_FLAGS),
    .use = FOR_VALIDATING,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_INTEGRATOR, FLAG_HZ),
    .examples =
        {{"Watch Euler fall behind", "--integrator semi-implicit-euler --hz 20"},
         {"Replay one trial of a jittered sweep",
          "--integrator semi-implicit-euler --correction half-step --jitter 0.2 --trial 17"}},
    .run = run,
};
