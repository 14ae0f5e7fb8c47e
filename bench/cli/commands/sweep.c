#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"
#include "bench/cli/warnings.h"
#include "bench/tables/runs.h"

#include <errno.h>
#include <inttypes.h>

struct job {
    struct table table;
    struct bounds bounds;
    bool sweep_summarise;
    int write_error;

    struct series series; // the one being summed up
    struct summary summary;
    uint64_t summaries;

    struct warnings warnings;
    uint64_t series_without_runs, misses;
    double worst_margin;
    struct run worst;
    struct series worst_series;
};

static void encode(void *context, struct chunk *chunk) {
    encode_runs(&((const struct job *)context)->table.layout, chunk);
}

static void flush_summary(struct job *job) {
    if (job->summaries > 0)
        add_summary_row(&job->table, &job->series, &job->summary);
    job->summary = (struct summary){0};
}

static void check_bounds(struct job *job, const struct run *run) {
    double margin = bounds_margin(&job->bounds, run);
    job->misses += margin < 0;
    if (margin < job->worst_margin) {
        job->worst_margin = margin;
        job->worst = *run;
        job->worst_series = *run->series;
    }
}

static bool consume(void *context, const struct chunk *chunk) {
    struct job *job = context;
    for (size_t i = 0; i < chunk->count; i++) {
        const struct run *run = &chunk->runs[i];
        if (job->sweep_summarise && run->series->index == job->summaries) {
            flush_summary(job);
            job->series = *run->series;
            job->summaries++;
        }
        if (run->status == PAST_LOG) {
            job->series_without_runs += run->flight.timeline.trial == 0;
            continue;
        }
        summary_add(&job->summary, run, &job->bounds);
        warnings_add(&job->warnings, run);
        check_bounds(job, run);
    }
    if (!job->sweep_summarise)
        write_encoded_runs(&job->table, chunk);
    if (ferror_unlocked(job->table.out))
        job->write_error = errno; // which belongs to this thread
    return job->write_error == 0;
}

static void tell_worst_run(const struct job *job, const struct plan *plan) {
    const struct series *series = &job->worst_series;
    const struct run *run = &job->worst;
    char *text = text_create("%s (%s, correction %s, height %.7g, time %.7g) at %.7g Hz",
                             series->integrator->method.name, precision_names[series->precision],
                             correction_names[series->correction], series->jump.height,
                             series->jump.time, run->hz);
    if (plan->trials > 1)
        text_append(&text, ", trial %" PRIu32, run->flight.timeline.trial);
    double apex = run->flight.apex;
    bool low = apex - job->bounds.min_apex <= job->bounds.max_apex - apex;
    if (run_has_apex(run))
        text_append(&text, ": apex %.7g, which is %.4g %s --%s-apex %.10g", apex,
                    fabs(job->worst_margin), low == (job->worst_margin < 0) ? "below" : "above",
                    low ? "min" : "max", low ? job->bounds.min_apex : job->bounds.max_apex);
    else
        text_append(&text, ": no apex (%s)", status_names[run->status]);
    if (job->misses)
        console_note("%" PRIu64 " of %" PRIu64 " runs miss; the worst is %s", job->misses,
                     job->warnings.runs, text);
    else
        console_note("all %" PRIu64 " runs are within bounds; the closest is %s",
                     job->warnings.runs, text);
    free(text);
}

static enum exit_code run(const struct arguments *arguments) {
    struct request request;
    request_read(&request, arguments,
                 &(struct request_rules){.rates = USUAL_RATES, .many_jumps = true});
    const struct plan *plan = &request.plan;
    struct output output;
    output_open(&output, arguments);
    request_announce(&request);

    struct job job = {.bounds = request.bounds,
                      .sweep_summarise = given(arguments, FLAG_SUMMARY),
                      .worst_margin = HUGE_VAL};
    table_begin(&job.table, output.stream,
                job.sweep_summarise ? summary_layout(plan, output.format)
                                    : run_layout(plan, output.format));
    progress_name("sweeping");
    sweep(plan, &(struct sink){.prepare = job.sweep_summarise ? NULL : encode,
                               .consume = consume,
                               .context = &job});
    flush_summary(&job);
    finish_sheet(&job.table);
    errno = job.write_error ? job.write_error : errno;
    output_close(&output);

    warnings_tell(&job.warnings);
    if (job.series_without_runs)
        console_note("warning: %" PRIu64
                     " of the loops outlasted the log on their first jump, and have no "
                     "runs; record for longer",
                     job.series_without_runs);
    bool bounded = bounds_are_set(&job.bounds);
    if (bounded)
        tell_worst_run(&job, plan);
    request_free(&request);
    return bounded && job.misses ? EXIT_CHECK_FAILED : EXIT_DONE;
}

const struct command sweep_command = {
    .name = "sweep",
    .summary = "step jumps, and compare each apex with the wanted height",
    .description =
        "Steps each jump with each integrator, precision and correction at each rate, and puts the "
        "measured apex error beside the predicted one. The jump's metrics take lists and ranges, "
        "as --hz does. The defaults are --height 3 --time 0.4, the built-in integrators, no "
        "correction and --hz " USUAL_RATES
        ". With --min-apex or --max-apex, a miss makes it exit with 1.",
    .flags = RUN_FLAGS | BOUND_FLAGS | TABLE_FLAGS | FLAG(SUMMARY),
    .examples =
        {{"The half step against the uncorrected jump",
          "--integrator semi-implicit-euler --correction none,half-step --hz 30,60,144"},
         {"Every column, for many jumps",
          "--height 1:5 --time 0.3,0.4 --hz 20:240 --output sweep.csv"},
         {"Fail a build if the jump can miss a ledge",
          "--height 3 --time 0.4 --integrator verlet --jitter 0.2 --min-apex 2.95 --summary"}},
    .run = run,
};
