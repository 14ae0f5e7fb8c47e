#include "bench/base/memory.h"
#include "bench/cli/command.h"
#include "bench/cli/commands/ledge_check.h"
#include "bench/cli/jump_sheet.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/warnings.h"
#include "bench/present/tables/across.h"
#include "bench/present/tables/summaries.h"

#include <errno.h>

struct job {
    struct run_rows rows;
    bool summarises;
    struct across *across; // or NULL
    int write_error;
    struct warnings warnings;

    // Of the plan that is being swept.
    struct ledge_check *check;
    struct summary summary;
    // The last series of a chunk, which may go on in the next; or one with no integrator.
    struct series held;
};

static void encode(void *context, struct chunk *chunk) {
    runs_encode(&((const struct job *)context)->rows, chunk);
}

static void end_series(struct job *job, const struct series *series) {
    if (job->summarises && series->integrator)
        summaries_add(&job->rows, series, &job->summary);
    job->summary = (struct summary){0};
    job->held.integrator = NULL;
}

// Takes the runs from `first` that are of its series, and returns their end.
static const struct run *take_series(struct job *job, const struct run *first,
                                     const struct run *end) {
    const struct series *series = first->series;
    // As copies, these stay in registers.
    struct summary summary = job->summary;
    const struct bounds bounds = job->check->verdict.bounds;
    const struct run *run = first;
    for (; run < end && run->series == series; run++) {
        if (run->status == PAST_LOG && run->flight.timeline.trial == 0)
            ledge_check_add_unchecked(job->check, series);
        if (!run_has_row(run))
            continue;
        summary_add(&summary, run, &bounds);
        warnings_add(&job->warnings, run);
        if (job->across)
            across_add(job->across, run, job->rows.name);
        if (bounds.given)
            verdict_add(&job->check->verdict, run);
    }
    job->summary = summary;
    return run;
}

static bool consume(void *context, const struct chunk *chunk) {
    struct job *job = context;
    const struct run *run = chunk->runs, *end = run + chunk->count;
    if (run->series->index != job->held.index)
        end_series(job, &job->held);
    while ((run = take_series(job, run, end)) < end)
        end_series(job, run[-1].series);
    job->held = *end[-1].series;
    if (!job->summarises && !job->across)
        runs_write_encoded(&job->rows, chunk);
    if (ferror_unlocked(job->rows.table->out))
        job->write_error = errno; // which belongs to this thread
    return job->write_error == 0;
}

static struct ledge_check sweep_request(struct job *job, struct request *request,
                                        struct progress progress) {
    struct ledge_check check = ledge_check_start(&request->plan, request->bounds);
    job->check = &check;
    request->plan.progress = progress;
    request->plan.watch = job->summarises ? 0 : WATCH_DRAWING;
    sweep_run(&request->plan, &(struct sink){job->summarises || job->across ? NULL : encode,
                                             consume, runs_release, job});
    end_series(job, &job->held);
    job->check = NULL;
    return check;
}

static bool finish_checks(struct ledge_check *checks, const struct jump_sheet *jumps) {
    size_t bounded = 0, failed = 0;
    for (size_t i = 0; i < jumps->count; i++) {
        bounded += checks[i].verdict.bounds.given != 0;
        failed += !ledge_check_finish(&checks[i], jumps->names ? jumps->names[i] : NULL);
    }
    if (jumps->names && failed)
        console_note("%zu of %zu jumps miss", failed, jumps->count);
    else if (jumps->names && bounded == 0)
        console_note("no jump has a bound, such as Min apex or Gap, so nothing was checked");
    else if (jumps->names)
        console_note(bounded == jumps->count
                         ? "all %zu jumps are within their bounds"
                         : "%zu of the %zu jumps have bounds, and none of those misses",
                     bounded, jumps->count);
    return failed == 0;
}

static bool has_same_rates(const struct plan *a, const struct plan *b) {
    bool is_same = a->rates.count == b->rates.count;
    for (size_t i = 0; is_same && i < a->rates.count; i++)
        is_same = plan_rate(a, i, 0).hz == plan_rate(b, i, 0).hz;
    return is_same;
}

// Each cell is one run.
static void refuse_unless_grid(const struct arguments *arguments, const struct jump_sheet *jumps) {
    arguments_refuse_together(arguments, FLAG_ACROSS, FLAG_SUMMARY);
    for (size_t i = 0; i < jumps->count; i++) {
        const struct plan *plan = &jumps->requests[i].plan;
        if (plan->settings.schedule.log)
            arguments_refuse(arguments, FLAG_ACROSS,
                             "a log has no rates to put in columns; leave one out");
        if (plan_runs_per_series(plan) != plan->rates.count)
            arguments_refuse(arguments, FLAG_ACROSS,
                             "a cell holds one run, and these frames make several at each rate; "
                             "give --trials 1, or use --summary");
        if (!has_same_rates(plan, &jumps->requests->plan))
            arguments_refuse(arguments, FLAG_ACROSS, "the jumps of the sheet have different rates");
    }
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct jump_sheet jumps;
    jump_sheet_read(&jumps, arguments, inputs,
                    &(struct request_options){.rates = USUAL_RATES, .has_axes = true});
    struct traits traits = {.has_names = jumps.names != NULL};
    for (size_t i = 0; i < jumps.count; i++) {
        series_columns_add_plan(&traits, &jumps.requests[i].plan);
        traits.bounds_distance |= bounds_limit_distance(&jumps.requests[i].bounds);
    }
    struct table table;
    struct job job = {.rows = {&table, &traits, NULL},
                      .summarises = given(arguments, FLAG_SUMMARY)};
    struct layout layout =
        (job.summarises ? summaries_layout : runs_layout)(&traits, output_format(arguments));
    struct across across;
    if (given(arguments, FLAG_ACROSS)) {
        refuse_unless_grid(arguments, &jumps);
        across_show_errors(&layout, &traits);
        job.across = &across;
        job.rows.table = &across.table;
    }
    struct output output;
    output_open(&output, arguments, &layout);
    if (job.across && !across_create(&across, &layout, &traits, &jumps.requests->plan,
                                     arguments_choice(arguments, FLAG_ACROSS, 0) == 1))
        arguments_refuse(arguments, FLAG_ACROSS,
                         "that takes over %d columns; give fewer rates, or fewer --columns",
                         MAX_COLUMNS);
    jump_sheet_tell_notes(&jumps, arguments, inputs);

    struct progress progress = console_watch("sweeping", !output.path);
    struct ledge_check *checks = memory_allocate(jumps.count, sizeof *checks);
    if (job.across)
        across_begin(&across, output.stream);
    else
        table_begin(&table, output.stream, &layout);
    for (size_t i = 0; i < jumps.count && job.write_error == 0; i++) {
        job.rows.name = jumps.names ? jumps.names[i] : NULL;
        checks[i] = sweep_request(&job, &jumps.requests[i],
                                  progress_part(progress, (double)i / (double)jumps.count,
                                                (double)(i + 1) / (double)jumps.count));
    }
    if (job.across)
        across_end(&across);
    else
        table_end(&table);
    if (job.write_error)
        errno = job.write_error;
    output_close(&output);

    warnings_tell(&job.warnings, inputs->catalog);
    bool passes = finish_checks(checks, &jumps);
    free(checks);
    series_columns_free(&traits);
    jump_sheet_free(&jumps);
    return passes ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command sweep_command = {
    .name = "sweep",
    .summary = "step jumps, and compare each apex with the wanted height",
    .description =
        "Steps each jump with each integrator, precision and correction at each rate, and puts the "
        "measured apex error beside the predicted one. Every number of the jump and the loop takes "
        "lists and ranges, as --hz does. The defaults are --height 3 --time 0.4, the built-in "
        "integrators, no correction and --hz " USUAL_RATES
        ". With a bound such as --min-apex, a miss makes it exit with 1.",
    .scopes = RUN_SCOPES | SCOPE(HITCH),
    .flags = FLAGS(RUN_FLAGS, BOUND_FLAGS, FLAG_JUMPS, FLAG_SUMMARY, FLAG_ACROSS, FLAG_RESULT,
                   TABLE_FLAGS),
    .use = FOR_VALIDATING,
    .everyday =
        FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_INTEGRATOR, FLAG_HZ, FLAG_CORRECTION, FLAG_ACROSS),
    .examples =
        {{"The half step against the uncorrected jump",
          "--integrator semi-implicit-euler --correction none,half-step --hz 30,60,144"},
         {"A table for a paper", "--hz 30,60,144 --across hz --format latex"},
         {"Every column, for many jumps",
          "--height 1:5 --time 0.3,0.4 --drag 0,1,2 --hz 20:240 --output sweep.csv"},
         {"Fail a build if the jump can miss a ledge",
          "--height 3 --time 0.4 --integrator verlet --jitter 0.2 --min-apex 2.95 --summary"}},
    .run = run,
};
