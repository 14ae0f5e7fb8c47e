// Runs each method, and each way of fixing the subject, on jittered or logged frames.
#include "bench/sections/uneven.h"

#include "bench/base/progress.h"
#include "bench/study/choose.h"

#define MANY_TRIALS 4000
#define FEWER_TRIALS 400
#define MAX_FIXES 5

static const struct column columns[] = {
    {"loop", STYLE_TEXT, NULL},        {"runs", STYLE_NUMBER, NULL},
    {"misses", STYLE_NUMBER, NULL},    {"min_apex", STYLE_LENGTH, NULL},
    {"mean_apex", STYLE_LENGTH, NULL}, {"max_apex", STYLE_LENGTH, NULL},
};

struct variant {
    enum correction correction;
    double correction_dt, tick_hz;
};

static void run_loop(const struct report *report, struct uneven *uneven,
                     const struct series *series, struct variant variant, const char *detail) {
    struct plan plan = report->even;
    plan_use_one(&plan, series);
    plan_use_corrections(&plan, 1, &variant.correction);
    plan.rates = (struct values){.items = &uneven->nominal_dt, .count = 1};
    plan.rates_are_dt = true;
    plan.trials = uneven->trials;
    plan.setup.correction_dt = variant.correction_dt;
    plan.setup.world.schedule = uneven->schedule;
    plan.setup.world.schedule.tick_hz = variant.tick_hz;

    uneven->loops =
        memory_reserve(uneven->loops, &uneven->capacity, uneven->count + 1, sizeof *uneven->loops);
    struct loop_result *loop = &uneven->loops[uneven->count++];
    *loop = (struct loop_result){.name = series_name(series), .integrator = series->integrator};
    text_append(&loop->name, "%s", detail);
    double share = 1 / (double)(even_series_count(report) + MAX_FIXES);
    struct progress_span whole = progress_current_span();
    progress_enter(whole, share * (double)(uneven->count - 1), share * (double)uneven->count);
    loop->summary = sweep_summarise(plan, &uneven->bounds, &loop->apexes);
    progress_restore(whole);
}

static void run_subject(const struct report *report, struct uneven *uneven) {
    const struct series *subject = &report->subject;
    const struct plan *asked = report->brief->plan;
    bool lags = fabs(subject->lag) > 0;
    const char *fix = !lags ? "" : subject->lag == 0.5 ? " + half step" : " + matched";
    double baked = asked->setup.correction_dt > 0
                       ? asked->setup.correction_dt
                       : schedule_typical_frame(&uneven->schedule, uneven->nominal_dt);
    double tick = asked->setup.world.schedule.tick_hz > 0 ? asked->setup.world.schedule.tick_hz
                                                          : report->typical_hz;
    char *details[] = {text_create("%s, launch dt", fix), text_create("%s, nominal dt", fix),
                       text_create(", %.4g Hz tick", tick),
                       text_create("%s, %.4g Hz tick", fix, tick)};
    run_loop(report, uneven, subject, (struct variant){0}, "");
    if (asked->corrections[0] == GIVEN_LAUNCH)
        run_loop(report, uneven, subject, (struct variant){.correction = GIVEN_LAUNCH},
                 " + given launch");
    if (lags) {
        uneven->first_fix = uneven->count;
        run_loop(report, uneven, subject, (struct variant){.correction = MATCHED}, details[0]);
        run_loop(report, uneven, subject, (struct variant){MATCHED, baked, 0}, details[1]);
    }
    run_loop(report, uneven, subject, (struct variant){.tick_hz = tick}, details[2]);
    if (lags)
        run_loop(report, uneven, subject, (struct variant){MATCHED, 0, tick}, details[3]);
    for (size_t i = 0; i < COUNT_OF(details); i++)
        free(details[i]);
}

static struct uneven set_up(const struct report *report) {
    const struct brief *brief = report->brief;
    struct uneven uneven = {.schedule = brief->plan->setup.world.schedule,
                            .nominal_dt = 1 / report->typical_hz,
                            .trials = brief->plan->trials,
                            .bounds = brief->bounds};
    uneven.schedule.tick_hz = 0;
    if (!uneven.schedule.log) {
        if (uneven.schedule.jitter == 0)
            uneven.schedule.jitter = CHOICE_JITTER;
        uint32_t usual = is_costly(&brief->plan->integrators) ? FEWER_TRIALS : MANY_TRIALS;
        uneven.trials = brief->trials ? brief->trials : usual;
    }
    if (!bounds_are_set(&uneven.bounds))
        uneven.bounds.min_apex = report->jump.height - brief->tolerance;
    return uneven;
}

static void introduce(struct report *report, const struct uneven *uneven) {
    const struct brief *brief = report->brief;
    char *text =
        uneven->schedule.log
            ? text_create("One jump starts on each frame of the log (%s).", brief->log_description)
            : text_create("Each loop makes the same %u jumps at a nominal %.6g Hz, with frames "
                          "that jitter by up to %.3g%%.",
                          uneven->trials, report->typical_hz, 100 * uneven->schedule.jitter);
    if (brief->log_warning)
        text_append(&text, " Warning: %s.", brief->log_warning);
    if (uneven->schedule.max_dt > 0)
        text_append(&text, " Frames are clamped to %.4g ms.", 1000 * uneven->schedule.max_dt);
    const struct loop_result *fix = &uneven->loops[uneven->first_fix];
    if (uneven->first_fix && fix[0].summary.apexes && fix[1].summary.apexes)
        text_append(
            &text,
            " A launch correction assumes that every frame is as long as the dt in it. With "
            "the launch frame's dt, the worst miss is %.3g%% of the height; with the nominal "
            "dt baked in (--correction-dt), it is %.3g%%.",
            100 * fabs(fix[0].summary.worst_error) / report->jump.height,
            100 * fabs(fix[1].summary.worst_error) / report->jump.height);
    say(report, BLOCK_HEADING, "Uneven frames");
    page_block(report->page, BLOCK_TEXT, text);
    free(text);
}

static void write_table(const struct report *report, const struct uneven *uneven, FILE *out,
                        enum format format) {
    struct layout layout = LAYOUT_OF(columns, format);
    layout_fit_length(&layout, report->jump.height);
    struct table table;
    table_begin(&table, out, layout);
    for (size_t i = 0; i < uneven->count; i++) {
        const struct summary *summary = &uneven->loops[i].summary;
        table_add(&table, (struct cell[]){
                              text_cell(uneven->loops[i].name), count_cell(summary->runs),
                              count_cell(summary->misses), apex_cell(summary, summary->min_apex),
                              apex_cell(summary, summary_mean_apex(summary, report->jump.height)),
                              apex_cell(summary, summary->max_apex)});
    }
    finish_sheet(&table);
}

void write_uneven_frames(struct report *report) {
    struct uneven uneven = set_up(report);
    run_subject(report, &uneven);
    for (size_t i = 0; i < even_series_count(report); i++) {
        struct series series = even_series(report, i);
        if (i != report->subject.index)
            run_loop(report, &uneven, &series, (struct variant){0}, "");
    }
    introduce(report, &uneven);
    draw_frame_times(report, &uneven);
    draw_apex_distribution(report, &uneven);
    draw_miss_shares(report, &uneven);
    write_table(report, &uneven, report->page, FORMAT_HTML);
    FILE *file = folder_create(report->folder, "uneven.csv");
    write_table(report, &uneven, file, FORMAT_CSV);
    folder_close(report->folder, file);
    page_file(report->page, "uneven.csv", "this table.");
    for (size_t i = 0; i < uneven.count; i++) {
        free(uneven.loops[i].name);
        values_free(&uneven.loops[i].apexes);
    }
    free(uneven.loops);
}
