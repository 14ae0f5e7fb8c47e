#include "report/plot/extent.h"

#include <math.h>

#define AXIS_PADDING 0.04

static bool can_show(const struct axis *axis, double value) {
    return isfinite(value) && (!axis->log || axis_drawn_value(axis, value) > 0);
}

static bool is_drawn(const struct figure *figure, const struct curve *curve,
                     const struct point *point) {
    const struct panel *panel = &figure->panels[curve->panel];
    return can_show(&panel->x, point->x) && can_show(&panel->y, point->y) &&
           (curve->mark != MARK_HEAT || can_show(&panel->heat, point->a));
}

bool extent_is_empty(const struct figure *figure, const struct curve *curve) {
    for (size_t i = 0; i < curve->count; i++)
        if (is_drawn(figure, curve, figure_point(figure, curve, i)))
            return false;
    return true;
}

size_t extent_nearest_point(const struct figure *figure, const struct curve *curve,
                            const struct axis *x, double share) {
    size_t nearest = 0;
    double min_distance = HUGE_VAL;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = figure_point(figure, curve, i);
        double along = x->log ? log(point->x / x->min) / log(x->max / x->min)
                              : (point->x - x->min) / (x->max - x->min);
        if (is_drawn(figure, curve, point) && fabs(along - share) < min_distance)
            nearest = i, min_distance = fabs(along - share);
    }
    return nearest;
}

bool extent_has_data(const struct figure *figure) {
    for (size_t i = 0; i < figure_curve_count(figure); i++)
        if (!curve_is_reference(figure_curve(figure, i)) &&
            !extent_is_empty(figure, figure_curve(figure, i)))
            return true;
    return false;
}

static void widen(struct axis *extent, double value) {
    value = axis_drawn_value(extent, value);
    if (can_show(extent, value)) {
        extent->min = fmin(extent->min, value);
        extent->max = fmax(extent->max, value);
    }
}

// gnuplot refuses an empty range, so one value alone gets room around it.
static void fit_axis(struct axis *axis, struct axis extent, double padding) {
    if (axis->min != axis->max)
        return;
    if (extent.min > extent.max)
        extent.min = extent.max = 1;
    double min = axis->log ? log10(extent.min) : extent.min;
    double max = axis->log ? log10(extent.max) : extent.max;
    double size = axis->log || max == 0 ? 1 : fabs(max);
    double room = max - min > 1e-9 * size ? padding * (max - min) : size / 2;
    axis->min = axis->log ? pow(10, min - room) : min - room;
    axis->max = axis->log ? pow(10, max + room) : max + room;
}

static struct axis no_extent(const struct axis *axis) {
    return (struct axis){.log = axis->log, .min = HUGE_VAL, .max = -HUGE_VAL, .floor = axis->floor};
}

struct panel extent_fit_panel(const struct figure *figure, int index) {
    struct panel panel = figure->panels[index];
    struct axis x = no_extent(&panel.x), y = no_extent(&panel.y), heat = no_extent(&panel.heat);
    for (size_t c = 0; c < figure_curve_count(figure); c++) {
        const struct curve *curve = figure_curve(figure, c);
        if (curve->panel != index || curve->mark == MARK_GUIDE)
            continue;
        for (size_t i = 0; i < curve->count; i++) {
            const struct point *point = figure_point(figure, curve, i);
            if (!is_drawn(figure, curve, point))
                continue;
            widen(&x, point->x);
            widen(&y, point->y);
            if (curve->mark == MARK_RANGE)
                widen(&x, point->a), widen(&x, point->b);
            if (curve->mark == MARK_BAND || curve->mark == MARK_SHADE || curve->mark == MARK_HEAT)
                widen(curve->mark == MARK_HEAT ? &heat : &y, point->a);
        }
    }
    fit_axis(&panel.x, x, AXIS_PADDING);
    fit_axis(&panel.y, y, AXIS_PADDING);
    fit_axis(&panel.heat, heat, 0);
    return panel;
}
