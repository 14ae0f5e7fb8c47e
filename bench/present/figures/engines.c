// Which one is my engine? Each model's error on this jump, and its fix.
#include "bench/advice/choose/tip.h"
#include "bench/present/figures/figures.h"

#include <string.h>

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

static struct engine_row judge_engine(const struct context *context,
                                      const struct integrator *engine) {
    struct engine_row row = {.model = engine};
    struct settings settings = settings_for(context, engine);
    struct series series;
    struct run run;
    for (int kind = MATCHED; kind >= NO_CORRECTION; kind--) {
        series = series_of(&settings, engine, integrator_precision(engine),
                           CORRECTION((enum correction_kind)kind));
        run = run_once(&series, rate_from_hz(context->typical_hz), 0, NULL);
        row.error[kind] = run_apex_error(&run) / settings.jump.height;
    }
    row.lag = series.lag;
    row.is_capped = run_has_apex(&run) && run.flight.capped;
    row.is_fixed = !row.is_capped && fabs(row.error[MATCHED]) < fabs(row.error[NO_CORRECTION]) / 2;
    char *fix;
    if (row.is_fixed)
        fix = tip_launch_formula(series.lag, 0);
    else if (series.unsupported_reason)
        fix = text_create("has no %s", series.unsupported_reason);
    else if (!run_has_apex(&run))
        fix = text_create("%s", run_status_names[run.status]);
    else
        fix = text_create("%s", row.is_capped ? "speed cap" : "none found");
    snprintf(row.fix, sizeof row.fix, "%s", fix);
    free(fix);
    snprintf(row.name, sizeof row.name, engine->native_gravity > 0 ? "%s, at g = %g" : "%s",
             engine->method.name, engine->native_gravity);
    return row;
}

const struct engine_row *engines_judge(struct context *context) {
    struct selection engines = {0};
    catalog_select_group(context->brief->catalog, &engines, GROUP_ENGINES);
    if (!context->engines)
        context->engines = memory_allocate(engines.count, sizeof *context->engines);
    for (; context->engine_count < engines.count; context->engine_count++)
        context->engines[context->engine_count] =
            judge_engine(context, engines.items[context->engine_count]);
    return context->engines;
}

static void add_dots(struct figure *figure, const struct engine_row *rows, size_t count,
                     enum correction_kind correction, int marker, const char *label) {
    figure_add_curve(figure, 0, MARK_DOTS, (struct style){.colour = COLOUR_INK, .marker = marker},
                     label);
    figure_curve(figure, figure_curve_count(figure) - 1)->takes_capital = true;
    for (size_t i = 0; i < count; i++)
        figure_add_point(figure,
                         (struct point){.x = 100 * rows[i].error[correction], .y = (double)i});
}

static void write_caption(struct figure *figure, const struct engine_row *rows, size_t count) {
    size_t results = 0, fixed = 0, helped = 0, capped = 0;
    for (const struct engine_row *engine = rows; engine < rows + count; engine++) {
        results += isnan(engine->error[NO_CORRECTION]) == 0;
        fixed += engine->is_fixed;
        helped += fabs(engine->error[HALF_STEP]) < fabs(engine->error[NO_CORRECTION]);
        capped += engine->is_capped;
    }
    figure->caption =
        text_create("Each bar is an engine's apex error with no correction. The half step reduces "
                    "it for %zu of the %zu engines. "
                    "For %zu, a launch that at least halves it is given beside the bar.",
                    helped, results, fixed);
    if (capped)
        text_append(&figure->caption,
                    " A speed cap limited the jump in %zu, whose bars may be cut off.", capped);
    for (const struct engine_row *engine = rows; engine < rows + count; engine++)
        if (engine->model->native_gravity > 0 && !isnan(engine->error[NO_CORRECTION]))
            text_append(&figure->caption, " For %s the jump is scaled to that game's own units.",
                        label_of_integrator(engine->model));
}

void engines_make(struct context *context, struct figure *figure) {
    const struct engine_row *rows = engines_judge(context);
    size_t count = context->engine_count;
    *figure = (struct figure){.columns = {"error_percent", "row"}};
    figure->title =
        figure_keep(figure, text_create("Each engine's miss at %.6g Hz", context->typical_hz));
    double reach = 0;
    for (const struct engine_row *engine = rows; engine < rows + count; engine++) {
        double percent = 100 * engine->error[NO_CORRECTION];
        bool says_more = engine->is_fixed || engine->is_capped;
        const char *remark = engine->fix;
        if (!isnan(percent))
            remark = figure_keep(figure, text_create("%+.2f%%%s%s", percent, says_more ? ": " : "",
                                                     says_more ? engine->fix : ""));
        double row = figure_add_row(
            figure,
            figure_keep(figure, text_create("%s%s", label_of_integrator(engine->model),
                                            engine->name + strlen(engine->model->method.name))),
            remark);
        figure_add_curve(figure, 0, MARK_BAR, style_of(engine->model->index),
                         engine->model->method.name);
        figure_add_point(figure, (struct point){.x = percent, .y = row});
        if (!engine->is_capped)
            reach = fmax(reach, fmax(fabs(percent), 100 * fabs(engine->error[HALF_STEP])));
    }
    figure->panels[0].x =
        (struct axis){"apex error (% of the height)", .min = -1.1 * reach, .max = 1.1 * reach};
    add_dots(figure, rows, count, HALF_STEP, MARKER_CROSS, "with the half step");
    add_dots(figure, rows, count, MATCHED, MARKER_RING, "with its lag matched");
    write_caption(figure, rows, count);
}
