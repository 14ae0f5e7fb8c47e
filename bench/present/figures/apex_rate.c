// The apex against the frame rate, as the user's loop is, with its clamp or tick, and as mended.
#include "bench/core/run/kernels.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

static struct point apex_by_rate(const struct run *run, const void *unused) {
    (void)unused;
    return (struct point){.x = run->hz, .y = run_apex(run)};
}

static void tell_range(struct figure *figure, const struct curve *curve) {
    struct extremes seen = curves_extremes(figure, curve);
    if (seen.count == 0)
        return;
    if (values_round(seen.lowest.y, 5) == values_round(seen.highest.y, 5))
        text_append(&figure->caption, " At every rate, %s peaks at %.5g.", curve->label,
                    seen.lowest.y);
    else
        text_append(
            &figure->caption,
            " The apex of %s is lowest at %.4g Hz, with %.5g, and highest at %.4g Hz, with %.5g.",
            curve->label, seen.lowest.x, seen.lowest.y, seen.highest.x, seen.highest.y);
}

static void add_mended(const struct context *context, struct figure *figure, struct plan plan,
                       int panel) {
    size_t count = figure_curve_count(figure);
    char *name = text_create("%s, mended", context->subject.integrator->method.name);
    struct integrator mended = kernels_describe_rule(name, context->diagnosis.mended);
    mended.label = figure_keep(
        figure, text_create("%s, mended", label_of_integrator(context->subject.integrator)));
    plan_use_one(&plan,
                 &(struct series){.integrator = &mended, .precision = context->subject.precision});
    curves_add_sweep(figure, plan, (struct placement){apex_by_rate, .first_panel = panel});
    if (figure_curve_count(figure) > count) {
        figure_curve(figure, count)->style = style_of(context->subject.integrator->index + 1);
        tell_range(figure, figure_curve(figure, count));
    }
    free(name);
}

void apex_rate_make(struct context *context, struct figure *figure) {
    struct plan plan = context_asked_plan(context);
    plan_use_even_rates(&plan, &context->dense_rates);

    *figure =
        (struct figure){.title = "The apex against the frame rate",
                        .columns = {"hz", "apex"},
                        .panels[0] = {.x.label = "frame rate (Hz)", .y = LENGTH_AXIS("apex")}};
    size_t each = figure_split_panels(figure, plan_series_per_variant(&plan));
    curves_add_sweep(figure, plan,
                     (struct placement){apex_by_rate, .panel_stride = 1, .curves_a_panel = each});
    figure->caption = text_create("Each line is a jump ");
    text_append_owned(&figure->caption, plan_describe_frames(&plan));
    text_append(&figure->caption, ".");
    if (figure_curve_count(figure) == 0)
        return;
    size_t subject = context->subject.index * plan.correction_count;
    for (size_t i = 0; i < plan.correction_count; i++)
        tell_range(figure, figure_curve(figure, subject + i));
    if (context->has_diagnosis && diagnosis_has_mend(&context->diagnosis))
        add_mended(context, figure, plan, (int)(subject / each));
    curves_tell_gaps(figure);

    bool is_own = context->has_diagnosis && context->makes_own_jump;
    double level = is_own ? context->diagnosis.apex : context_wanted_apex(context);
    const char *label = figure_keep(
        figure, is_own ? text_create("its apex at %.6g Hz, %.5g", plan.settings.design_hz, level)
                       : text_create("the wanted height, %.5g", level));
    for (int panel = 0; panel < figure_panel_count(figure); panel++)
        figure_add_line(figure, panel, MARK_MODEL, DOTTED, label,
                        (struct point){.x = context->slowest, .y = level},
                        (struct point){.x = context->fastest, .y = level});
}
