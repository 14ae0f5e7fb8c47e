#include "bench/present/figures/curves.h"

#include "report/plot/extent.h"

#include <string.h>

#define MAX_NAMED 6

struct style curves_style(const struct series *series) {
    enum { DASHES = 5 };
    struct style style = style_of(series->integrator->index);
    size_t change = 0;
    if (series->correction.kind != NO_CORRECTION)
        change = 1 + (series->index + DASHES - 2) % (DASHES - 1);
    else if (series->precision != integrator_precision(series->integrator))
        change = DASHES - 1;
    style.dash = SOLID + (int)(((size_t)(style.dash - SOLID) + change) % DASHES);
    return style;
}

static char *curves_name(const struct series *series) {
    char *name = series_name(series);
    if (series->correction.kind != NO_CORRECTION)
        text_append(&name, " + %s%s", series->correction.kind == GIVEN_FACTOR ? "c = " : "",
                    series_correction_text(series->correction).text);
    return name;
}

void curves_add_series(struct figure *figure, int panel, enum mark mark,
                       const struct series *series) {
    char *name = curves_name(series);
    figure_add_curve(figure, panel, mark, curves_style(series), name);
    struct curve *curve =
        figure_label_curve(figure, figure_keep(figure, label_with_correction(series)));
    curve->takes_capital = !series->integrator->is_users && !series->integrator->label;
    free(name);
}

struct plotter {
    struct figure *figure;
    struct placement placement;
    uint64_t curves;
};

static void plot_run(void *context, const struct run *run) {
    struct plotter *plotter = context;
    const struct placement *placement = &plotter->placement;
    if (run->series->index == plotter->curves) {
        int panel =
            placement->first_panel +
            (placement->panel_stride
                 ? placement->panel_stride * (int)(plotter->curves / placement->curves_a_panel)
                 : 0);
        curves_add_series(plotter->figure, panel, MARK_LINE, run->series);
        plotter->curves++;
    }
    figure_add_point(plotter->figure, placement->place(run, placement->context));
}

void curves_add_sweep(struct figure *figure, struct plan plan, struct placement placement) {
    sweep_each(plan, plot_run, &(struct plotter){figure, placement, 0});
}

struct extremes curves_extremes(const struct figure *figure, const struct curve *curve) {
    struct extremes extremes = {0};
    for (size_t i = 0; i < curve->count; i++) {
        struct point point = *figure_point(figure, curve, i);
        extremes.gaps += isnan(point.y) != 0;
        if (isnan(point.y))
            continue;
        bool is_first = extremes.count++ == 0;
        if (is_first || point.y < extremes.lowest.y)
            extremes.lowest = point;
        if (is_first || point.y > extremes.highest.y)
            extremes.highest = point;
    }
    extremes.largest = -extremes.lowest.y > extremes.highest.y ? extremes.lowest : extremes.highest;
    return extremes;
}

void curves_name_each(struct figure *figure, const char *reason,
                      bool (*test)(const struct figure *figure, const struct curve *curve,
                                   const void *context),
                      const void *context) {
    struct {
        const char **items;
        size_t count, capacity;
    } names = {0};
    for (size_t i = 0; i < figure_curve_count(figure); i++) {
        const struct curve *curve = figure_curve(figure, i);
        bool is_new = curve->mark == MARK_LINE && test(figure, curve, context);
        for (size_t j = 0; j < names.count; j++)
            is_new &= strcmp(names.items[j], curve->label) != 0;
        if (is_new)
            APPEND(&names, curve->label);
    }
    size_t named = names.count > MAX_NAMED ? MAX_NAMED - 1 : names.count;
    for (size_t i = 0; i < named; i++)
        text_append(&figure->caption, "%s%s%s%s", i ? "" : reason, i ? "" : " ",
                    text_list_separator(i, names.count), names.items[i]);
    if (named < names.count)
        text_append(&figure->caption, " and %zu more", names.count - named);
    text_append(&figure->caption, "%s", named ? "." : "");
    free(names.items);
}

static bool has_gaps(const struct figure *figure, const struct curve *curve, const void *unused) {
    (void)unused;
    return curves_extremes(figure, curve).gaps > 0;
}

void curves_tell_gaps(struct figure *figure) {
    curves_name_each(figure, " Some runs have no result, and are left out, for", has_gaps, NULL);
}
