#include "bench/sections/section.h"

void say(struct report *report, enum block block, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    page_block(report->page, block, text);
    free(text);
}

void add_trouble(struct report *report, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    text_append(&report->trouble, "%s%s", report->trouble ? "; " : "", text);
    free(text);
}

void add_guide(struct figure *figure, int panel, int dash, const char *label, struct point from,
               struct point to) {
    figure_add_curve(figure, panel, MARK_GUIDE, guide_style(dash), label);
    figure_add_point(figure, from);
    figure_add_point(figure, to);
}

void add_series_curve(struct figure *figure, int panel, enum mark mark,
                      const struct series *series) {
    char *name = series_name(series);
    figure_add_curve(figure, panel, mark, style_of(series->integrator->index), name);
    free(name);
}

struct plotter {
    struct figure *figure;
    int panel;
    struct point (*place)(const struct run *run, const void *context);
    const void *context;
    uint64_t curves;
};

static void plot_run(void *context, const struct run *run) {
    struct plotter *plotter = context;
    if (run->series->index == plotter->curves) {
        add_series_curve(plotter->figure, plotter->panel, MARK_LINE, run->series);
        plotter->curves++;
    }
    figure_add_point(plotter->figure, plotter->place(run, plotter->context));
}

void plot_sweep(struct figure *figure, int panel, struct plan plan,
                struct point (*place)(const struct run *run, const void *context),
                const void *context) {
    struct error past_a_limit;
    if (plan_check(&plan, &past_a_limit))
        sweep_each(&plan, plot_run, &(struct plotter){figure, panel, place, context, 0});
}

size_t even_series_count(const struct report *report) {
    return plan_series_per_jump(&report->even);
}

struct series even_series(const struct report *report, size_t index) {
    return plan_series(&report->even, &report->jump, index);
}

struct plan asked_plan(const struct report *report) {
    struct plan asked = *report->brief->plan;
    asked.setup.world.schedule = (struct schedule){0};
    asked.trials = 1;
    return asked;
}

struct plan subject_plan(const struct report *report, enum correction correction) {
    struct plan plan = report->even;
    plan_use_one(&plan, &report->subject);
    plan_use_corrections(&plan, 1, &correction);
    return plan;
}

double error_or_gap(const struct run *run) {
    return run_has_apex(run) ? run_apex_error(run) : (double)NAN;
}

double size_above_floor(double error, double floor) {
    return fabs(error) < floor ? floor : fabs(error);
}

void add_floor(struct figure *figure, int panel, double floor) {
    struct axis x = figure_fitted_panel(figure, panel).x;
    add_guide(figure, panel, DOTTED, "floor of this figure", (struct point){.x = x.min, .y = floor},
              (struct point){.x = x.max, .y = floor});
}
