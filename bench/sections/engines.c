// Which one is my engine? Each model's error on this jump, and its fix.
#include "bench/sections/figures.h"
#include "bench/sections/sections.h"
#include "bench/study/tip.h"
#include "report/format/table.h"

static const struct column columns[] = {
    {"engine", STYLE_TEXT, NULL},
    {"evidence", STYLE_TEXT, "its rule is"},
    {"lag", STYLE_NUMBER, NULL},
    {"error", STYLE_PERCENT, NULL},
    {"half_step_error", STYLE_PERCENT, "with the half step"},
    {"matched_error", STYLE_PERCENT, "with its lag matched"},
    {"fix", STYLE_TEXT, "its fix"},
};

// Errors are shares of the height.
struct engine_row {
    const struct integrator *engine;
    double lag, error[MATCHED + 1];
    char fix[48], name[64];
    bool is_capped, is_fixed;
};

// The same jump in an engine's own units, where it has them: every length is scaled alike.
static struct settings settings_for(const struct context *context,
                                    const struct integrator *engine) {
    struct settings settings = context->settings;
    double scale = engine->native_gravity > 0 ? engine->native_gravity / settings.jump.gravity : 1;
    settings.jump.height *= scale;
    settings.jump.velocity *= scale;
    settings.jump.gravity *= scale;
    settings.jump.forces.quadratic_drag /= scale;
    settings.overrides.count = 0;
    return settings;
}

static struct engine_row judge_engine(const struct context *context, const struct integrator *engine) {
    struct engine_row verdict = {.engine = engine};
    struct settings settings = settings_for(context, engine);
    struct series series;
    struct run run;
    for (int kind = MATCHED; kind >= NO_CORRECTION; kind--) {
        series = series_of(&settings, engine, integrator_precision(engine),
                           CORRECTION((enum correction_kind)kind));
        run = run_once(&series, rate_from_hz(context->typical_hz), 0, NULL);
        verdict.error[kind] = run_apex_error(&run) / settings.jump.height;
    }
    verdict.lag = series.lag;
    verdict.is_capped = run_has_apex(&run) && run.flight.capped;
    verdict.is_fixed =
        !verdict.is_capped && fabs(verdict.error[MATCHED]) < fabs(verdict.error[NO_CORRECTION]) / 2;
    char *fix = verdict.is_fixed            ? tip_launch_formula(series.lag, 0)
                : series.unsupported_reason ? text_create("has no %s", series.unsupported_reason)
                : !run_has_apex(&run)       ? text_create("%s", run_status_names[run.status])
                : verdict.is_capped         ? text_create("speed cap")
                                            : text_create("none found");
    snprintf(verdict.fix, sizeof verdict.fix, "%s", fix);
    free(fix);
    snprintf(verdict.name, sizeof verdict.name, engine->native_gravity > 0 ? "%s, at g = %g" : "%s",
             engine->method.name, engine->native_gravity);
    return verdict;
}

static struct engine_row *judge_engines(const struct context *context, size_t *count) {
    struct selection engines = {0};
    catalog_select_group(context->brief->catalog, &engines, GROUP_ENGINES);
    struct engine_row *verdicts = memory_allocate(engines.count, sizeof *verdicts);
    for (size_t i = 0; i < engines.count; i++)
        verdicts[i] = judge_engine(context, engines.items[i]);
    *count = engines.count;
    return verdicts;
}

static void add_dots(struct figure *figure, const struct engine_row *verdicts, size_t count,
                     enum correction_kind correction, int marker, const char *label) {
    figure_add_curve(figure, 0, MARK_DOTS, (struct style){.colour = COLOUR_INK, .marker = marker},
                     label);
    for (size_t i = 0; i < count; i++)
        figure_add_point(figure,
                         (struct point){.x = 100 * verdicts[i].error[correction], .y = (double)i});
}

static void write_caption(struct figure *figure, const struct engine_row *verdicts, size_t count) {
    size_t results = 0, fixed = 0, helped = 0, capped = 0;
    for (const struct engine_row *verdict = verdicts; verdict < verdicts + count; verdict++) {
        results += isnan(verdict->error[NO_CORRECTION]) == 0;
        fixed += verdict->is_fixed;
        helped += fabs(verdict->error[HALF_STEP]) < fabs(verdict->error[NO_CORRECTION]);
        capped += verdict->is_capped;
    }
    figure->caption =
        text_create("Bars are the uncorrected miss. Of the %zu engines with a result, the half "
                    "step brings %zu nearer and %zu no nearer. A launch is named as the fix for "
                    "the %zu whose miss it at least halves.",
                    results, helped, results - helped, fixed);
    if (capped)
        text_append(&figure->caption,
                    " A speed cap limited the jump in %zu, whose bars may be cut off.", capped);
    for (const struct engine_row *verdict = verdicts; verdict < verdicts + count; verdict++)
        if (verdict->engine->native_gravity > 0 && !isnan(verdict->error[NO_CORRECTION]))
            text_append(&figure->caption, " For %s the jump is scaled to that game's own units.",
                        verdict->engine->method.name);
}

void engines_make(struct context *context, struct figure *figure) {
    size_t count;
    struct engine_row *verdicts = judge_engines(context, &count);
    *figure = (struct figure){.columns = {"error_percent", "row"}};
    figure->title =
        figure_keep(figure, text_create("Each engine's miss at %.6g Hz", context->typical_hz));
    double reach = 0;
    for (const struct engine_row *verdict = verdicts; verdict < verdicts + count; verdict++) {
        double percent = 100 * verdict->error[NO_CORRECTION];
        bool says_more = verdict->is_fixed || verdict->is_capped;
        const char *remark =
            isnan(percent)
                ? verdict->fix
                : figure_keep(figure, text_create("%+.2f%%%s%s", percent, says_more ? ": " : "",
                                                  says_more ? verdict->fix : ""));
        double row = figure_add_row(figure, verdict->name, remark);
        figure_add_curve(figure, 0, MARK_BAR, style_of(1), verdict->engine->method.name);
        figure_add_point(figure, (struct point){.x = percent, .y = row});
        if (!verdict->is_capped)
            reach = fmax(reach, fmax(fabs(percent), 100 * fabs(verdict->error[HALF_STEP])));
    }
    figure->panels[0].x =
        (struct axis){"apex error (% of the height)", false, -1.1 * reach, 1.1 * reach};
    add_dots(figure, verdicts, count, HALF_STEP, MARKER_CROSS, "with the half step");
    add_dots(figure, verdicts, count, MATCHED, MARKER_RING, "with its lag matched");
    write_caption(figure, verdicts, count);
    free(verdicts);
}

void engines_write(struct context *context) {
    page_heading(&context->page, "Which one is my engine?");
    context_say(context, BLOCK_TEXT,
                "Each row is a model of one engine's step, in that engine's precision. A "
                "“measured” rule was compared with the running engine; a “read” one comes from its "
                "source alone; and a “published case” matches jumps that someone else measured. "
                "In Unity, a Rigidbody is unity or physx, a Rigidbody2D is box2d, and a script is "
                "a loop of your own. Bullet steps on a fixed 60 Hz tick unless it is told not to.");
    figures_show(context, "engines");
    size_t count;
    struct engine_row *verdicts = judge_engines(context, &count);
    struct layout layout = LAYOUT_OF(columns, FORMAT_HTML);
    struct table table;
    table_begin(&table, context->page.body, &layout);
    for (const struct engine_row *verdict = verdicts; verdict < verdicts + count; verdict++)
        table_add(&table, (struct cell[]){
                              text_cell(verdict->name), text_cell(verdict->engine->evidence),
                              number_cell(verdict->lag), number_cell(verdict->error[NO_CORRECTION]),
                              number_cell(verdict->error[HALF_STEP]),
                              number_cell(verdict->error[MATCHED]), text_cell(verdict->fix)});
    table_end(&table);
    free(verdicts);
}
