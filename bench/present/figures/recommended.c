// The recommended loop beside the user's: its apex, and how far its frames stray from the exact
// arc.
#include "bench/base/text.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#define RATE_AXIS ((struct axis){.label = "frame rate (Hz)"})

static struct point apex_by_rate(const struct run *run, const void *unused) {
    (void)unused;
    return (struct point){.x = run->hz, .y = run_apex(run)};
}

static struct point stray_by_rate(const struct run *run, const void *unused) {
    (void)unused;
    return (struct point){.x = run->hz,
                          .y = run_has_apex(run)
                                   ? 100 * run->arc_error / run->series->settings.jump.height
                                   : (double)NAN};
}

static void add_loop(const struct context *context, struct figure *figure,
                     const struct series *series, const char *role) {
    struct plan plan = context_asked_plan(context);
    plan_use_even_rates(&plan, &context->dense_rates);
    plan_use_one(&plan, series);
    plan.watch = WATCH_ARC;
    size_t first = figure_curve_count(figure);
    curves_add_sweep(figure, plan, (struct placement){apex_by_rate, .first_panel = 0});
    curves_add_sweep(figure, plan, (struct placement){stray_by_rate, .first_panel = 1});
    if (figure_curve_count(figure) < first + 2)
        return;
    struct extremes apexes = curves_extremes(figure, figure_curve(figure, first)),
                    strays = curves_extremes(figure, figure_curve(figure, first + 1));
    if (apexes.count == 0)
        return;
    text_append(&figure->caption, " %s %s, peaks between %.5g and %.5g", role,
                figure_curve(figure, first)->label, apexes.lowest.y, apexes.highest.y);
    if (strays.highest.y < 1e-7)
        text_append(&figure->caption, ", and its frames stay on the exact arc.");
    else
        text_append(&figure->caption, ", and strays from the exact arc by up to %s of the height.",
                    text_percent(strays.highest.y / 100).text);
}

void recommendation_make(struct context *context, struct figure *figure) {
    const struct candidate *best = &context_choice(context)->items[0];
    const struct series *own = &context->subject;
    *figure = (struct figure){.title = best->meets ? "The recommended loop"
                                                   : "The loop that comes nearest",
                              .columns = {"hz", "apex_or_stray_percent"},
                              .panels = {{"The apex", RATE_AXIS, LENGTH_AXIS("apex"), {0}},
                                         {"The frame furthest from the exact arc",
                                          RATE_AXIS,
                                          {.label = "distance (% of the height)"},
                                          {0}}}};
    figure->caption = text_create("Each point is a jump on even frames.");
    if (own->integrator != best->series.integrator || best->series.correction.kind != NO_CORRECTION)
        add_loop(context, figure, own,
                 own->integrator->is_users || context->brief->integrators_given
                     ? "Your loop,"
                     : "The usual loop,");
    add_loop(context, figure, &best->series,
             best->meets ? "The recommended one," : "The nearest one,");
    double height = context_wanted_apex(context);
    figure_add_line(figure, 0, MARK_MODEL, DOTTED,
                    figure_keep(figure, text_create("the wanted height, %.5g", height)),
                    (struct point){.x = context->slowest, .y = height},
                    (struct point){.x = context->fastest, .y = height});
    for (enum bound bound = MIN_APEX; bound <= MAX_APEX; bound++) {
        double level = context->brief->bounds.limits[bound];
        if (bounds_have(&context->brief->bounds, bound))
            figure_add_line(
                figure, 0, MARK_MODEL, DASHED,
                figure_keep(figure,
                            text_create("%s, %.5g", bound == MIN_APEX ? "the ledge" : "the ceiling",
                                        level)),
                (struct point){.x = context->slowest, .y = level},
                (struct point){.x = context->fastest, .y = level});
    }
    curves_tell_gaps(figure);
}
