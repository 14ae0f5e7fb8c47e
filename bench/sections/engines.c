// Which one is my engine? Each model's error on this jump, and its fix.
#include "bench/sections/section.h"

static const struct column columns[] = {
    {"engine", STYLE_TEXT, NULL},
    {"evidence", STYLE_TEXT, "its rule is"},
    {"lag", STYLE_NUMBER, NULL},
    {"error", STYLE_PERCENT, NULL},
    {"half_step_error", STYLE_PERCENT, "with the half step"},
    {"fix", STYLE_TEXT, "its fix"},
    {"fixed_error", STYLE_PERCENT, "with its fix"},
};

// Errors are shares of the height.
struct verdict {
    const struct integrator *engine;
    double error[CORRECTION_COUNT];
    char *fix;
    bool follows_law;
};

static struct verdict judge_engine(const struct report *report, const struct integrator *engine) {
    struct verdict verdict = {.engine = engine};
    for (int correction = MATCHED; correction >= NO_CORRECTION; correction--) {
        struct series series = series_of(&report->even.setup, &report->jump, engine,
                                         own_precision(engine), (enum correction)correction);
        struct run run = run_once(&series, rate_from_hz(report->typical_hz), 0, NULL);
        verdict.error[correction] = error_or_gap(&run) / report->jump.height;
        if (correction != NO_CORRECTION)
            continue;
        verdict.follows_law = run_has_apex(&run) && !run.flight.capped && !isnan(series.lag);
        verdict.fix = verdict.follows_law ? launch_formula(series.lag)
                      : series.unsupported_reason
                          ? text_create("has no %s", series.unsupported_reason)
                      : !run_has_apex(&run) ? text_create("%s", status_names[run.status])
                      : run.flight.capped   ? text_create("capped: use smaller units")
                                            : text_create("no launch fixes it");
    }
    return verdict;
}

static void write_table(struct report *report, const struct verdict *verdicts, size_t count) {
    struct table table;
    table_begin(&table, report->page, LAYOUT_OF(columns, FORMAT_HTML));
    for (const struct verdict *verdict = verdicts; verdict < verdicts + count; verdict++)
        table_add(&table, (struct cell[]){
                              text_cell(verdict->engine->method.name),
                              text_cell(verdict->engine->evidence),
                              number_cell(known_lag(verdict->engine)),
                              number_cell(verdict->error[NO_CORRECTION]),
                              number_cell(verdict->error[HALF_STEP]),
                              text_cell(verdict->fix),
                              number_cell(verdict->error[MATCHED]),
                          });
    finish_sheet(&table);
}

static void add_dots(struct figure *figure, const struct verdict *verdicts, size_t count,
                     enum correction correction, int marker, const char *label) {
    figure_add_curve(figure, 0, MARK_DOTS, (struct style){.colour = "#000000", .marker = marker},
                     label);
    for (size_t i = 0; i < count; i++)
        figure_add_point(figure,
                         (struct point){.x = 100 * verdicts[i].error[correction], .y = (double)i});
}

static void write_figure(struct report *report, const struct verdict *verdicts, size_t count) {
    char *title = text_create("Each engine's miss at %.6g Hz, and the launch that fixes it",
                              report->typical_hz);
    struct figure figure = {.name = "engines", .title = title, .columns = {"error_percent", "row"}};
    double reach = 0;
    for (const struct verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        const struct integrator *engine = verdict->engine;
        double percent = 100 * verdict->error[NO_CORRECTION];
        char *name = text_create("%s (%s)", engine->method.name, engine->evidence);
        char *remark = isnan(percent) ? text_create("%s", verdict->fix)
                                      : text_create("%+.2f%%: %s", percent, verdict->fix);
        double row = figure_add_row(&figure, name, remark);
        figure_add_curve(&figure, 0, MARK_BAR, style_of(engine->index), engine->method.name);
        figure_add_point(&figure, (struct point){.x = percent, .y = row});
        if (verdict->follows_law)
            reach = fmax(reach, fmax(fabs(percent), 100 * fabs(verdict->error[HALF_STEP])));
        free(remark);
        free(name);
    }
    figure.panels[0].x =
        (struct axis){"apex error (% of the height)", false, -1.1 * reach, 1.1 * reach};
    add_dots(&figure, verdicts, count, HALF_STEP, MARKER_CROSS, "with the half step");
    add_dots(&figure, verdicts, count, MATCHED, MARKER_RING, "with its own fix");
    publish(report, &figure,
            "Bars are the uncorrected miss; one that reaches the edge is cut off. The half step is "
            "right only where the cross is on the ring: it doubles the error of an engine that "
            "moves first, and overshoots in one with substeps. quake3 rounds its velocity to whole "
            "units, so it makes sense only at its own scale, with gravity near 800.");
    free(title);
}

void write_engines(struct report *report) {
    struct selection engines = {0};
    selection_add_group(&engines, GROUP_ENGINES);
    struct verdict *verdicts = memory_allocate(engines.count, sizeof *verdicts);
    for (size_t i = 0; i < engines.count; i++)
        verdicts[i] = judge_engine(report, engines.items[i]);
    say(report, BLOCK_HEADING, "Which one is my engine?");
    say(report, BLOCK_TEXT,
        "Each row is a model of one engine's step, in that engine's precision. A “measured” rule "
        "was compared with the running engine; a “read” one comes from its source alone; and a "
        "“published case” matches jumps that someone else measured.");
    write_figure(report, verdicts, engines.count);
    write_table(report, verdicts, engines.count);
    for (size_t i = 0; i < engines.count; i++)
        free(verdicts[i].fix);
    free(verdicts);
}
