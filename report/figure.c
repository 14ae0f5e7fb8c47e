#include "report/figure.h"

#include "report/digits.h"
#include "report/escape.h"

#include <math.h>
#include <string.h>

#define AXIS_PADDING 0.04

const char *const picture_extensions[PICTURE_COUNT] = {"svg", "png", "pdf"};

// A label that is cut ends between characters, and says so.
static void copy_label(char label[LABEL_BYTES], const char *text) {
    size_t length = strlen(text);
    bool cut = length > LONGEST_LABEL;
    for (length = cut ? LONGEST_LABEL : length; cut && length > 0 && (text[length] & 0xC0) == 0x80;)
        length--;
    snprintf(label, LABEL_BYTES, "%.*s%s", (int)length, text, cut ? "..." : "");
}

void figure_add_curve(struct figure *figure, int panel, enum mark mark, struct style style,
                      const char *label) {
    struct curve curve = {.panel = panel,
                          .mark = mark,
                          .style = style,
                          .first = FIGURE_COUNT(figure->points, struct point)};
    copy_label(curve.label, label);
    buffer_append(&figure->curves, (const char *)&curve, sizeof curve);
}

struct curve *figure_last_curve(struct figure *figure) {
    size_t count = FIGURE_COUNT(figure->curves, struct curve);
    return count ? &FIGURE_ITEMS(figure->curves, struct curve)[count - 1] : NULL;
}

void figure_add_point(struct figure *figure, struct point point) {
    buffer_append(&figure->points, (const char *)&point, sizeof point);
    if (figure_last_curve(figure) && !figure->points.failed)
        figure_last_curve(figure)->count++;
}

double figure_add_row(struct figure *figure, const char *name, const char *remark) {
    struct figure_row row = {0};
    copy_label(row.name, name);
    copy_label(row.remark, remark);
    size_t above = FIGURE_COUNT(figure->rows, struct figure_row);
    buffer_append(&figure->rows, (const char *)&row, sizeof row);
    return (double)above;
}

void figure_free(struct figure *figure) {
    buffer_free(&figure->curves);
    buffer_free(&figure->points);
    buffer_free(&figure->rows);
}

static const struct point *point_of(const struct figure *figure, const struct curve *curve,
                                    size_t index) {
    return &FIGURE_ITEMS(figure->points, struct point)[curve->first + index];
}

static bool can_show(const struct axis *axis, double value) {
    return isfinite(value) && (!axis->log || value > 0);
}

static bool is_drawn(const struct figure *figure, const struct curve *curve,
                     const struct point *point) {
    const struct panel *panel = &figure->panels[curve->panel];
    return can_show(&panel->x, point->x) && can_show(&panel->y, point->y) &&
           (curve->mark != MARK_HEAT || can_show(&panel->heat, point->a));
}

bool curve_is_empty(const struct figure *figure, const struct curve *curve) {
    for (size_t i = 0; i < curve->count; i++)
        if (is_drawn(figure, curve, point_of(figure, curve, i)))
            return false;
    return true;
}

size_t point_nearest(const struct figure *figure, const struct curve *curve, const struct axis *x,
                     double share) {
    size_t nearest = 0;
    double least_distance = HUGE_VAL;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = point_of(figure, curve, i);
        double along = x->log ? log(point->x / x->least) / log(x->most / x->least)
                              : (point->x - x->least) / (x->most - x->least);
        if (is_drawn(figure, curve, point) && fabs(along - share) < least_distance)
            nearest = i, least_distance = fabs(along - share);
    }
    return curve->first + nearest;
}

bool figure_has_data(const struct figure *figure) {
    const struct curve *curves = FIGURE_ITEMS(figure->curves, struct curve);
    for (size_t i = 0; i < FIGURE_COUNT(figure->curves, struct curve); i++)
        if (curves[i].mark != MARK_GUIDE && curves[i].mark != MARK_SHADE &&
            !curve_is_empty(figure, &curves[i]))
            return true;
    return false;
}

static void widen(struct axis *extent, double value) {
    if (can_show(extent, value)) {
        extent->least = fmin(extent->least, value);
        extent->most = fmax(extent->most, value);
    }
}

// gnuplot refuses an empty range, so one value alone gets room around it.
static void fit_axis(struct axis *axis, struct axis extent, double padding) {
    if (axis->least != axis->most)
        return;
    if (extent.least > extent.most)
        extent.least = extent.most = 1;
    double least = axis->log ? log10(extent.least) : extent.least;
    double most = axis->log ? log10(extent.most) : extent.most;
    double size = axis->log || most == 0 ? 1 : fabs(most);
    double room = most - least > 1e-9 * size ? padding * (most - least) : size / 2;
    axis->least = axis->log ? pow(10, least - room) : least - room;
    axis->most = axis->log ? pow(10, most + room) : most + room;
}

static struct axis no_extent(const struct axis *axis) {
    return (struct axis){.log = axis->log, .least = HUGE_VAL, .most = -HUGE_VAL};
}

struct panel figure_fitted_panel(const struct figure *figure, int index) {
    struct panel panel = figure->panels[index];
    struct axis x = no_extent(&panel.x), y = no_extent(&panel.y), heat = no_extent(&panel.heat);
    for (size_t c = 0; c < FIGURE_COUNT(figure->curves, struct curve); c++) {
        const struct curve *curve = &FIGURE_ITEMS(figure->curves, struct curve)[c];
        if (curve->panel != index || curve->mark == MARK_GUIDE || curve->mark == MARK_SHADE)
            continue;
        for (size_t i = 0; i < curve->count; i++) {
            const struct point *point = point_of(figure, curve, i);
            if (!is_drawn(figure, curve, point))
                continue;
            widen(&x, point->x);
            widen(&y, point->y);
            if (curve->mark == MARK_RANGE)
                widen(&x, point->a), widen(&x, point->b);
            if (curve->mark == MARK_BAND || curve->mark == MARK_HEAT)
                widen(curve->mark == MARK_BAND ? &y : &heat, point->a);
        }
    }
    double padding = panel.heat.label ? 0 : AXIS_PADDING;
    fit_axis(&panel.x, x, padding);
    fit_axis(&panel.y, y, padding);
    fit_axis(&panel.heat, heat, 0);
    return panel;
}

// gnuplot's quoting is not RFC 4180, so a label loses whatever would need quotes.
static void write_plain_label(FILE *out, const char *label) {
    char plain[LABEL_BYTES];
    size_t length = 0;
    for (; *label; label++)
        if (*label != ',' && *label != '"' && (unsigned char)*label >= ' ')
            plain[length++] = *label;
    plain[length] = '\0';
    print_escaped(out, plain, AS_CSV);
}

// Versions of gnuplot differ on an empty cell, and agree on NaN.
static void write_point(const struct figure *figure, const struct point *point, FILE *out) {
    const double values[] = {point->x, point->y, point->a, point->b};
    for (int i = 0; i < 4 && figure->columns[i]; i++) {
        char text[MOST_DIGITS] = "NaN";
        if (isfinite(values[i]))
            *write_shortest(text, values[i] + 0.0) = '\0';
        fprintf(out, ",%s", text);
    }
    fputc('\n', out);
}

bool figure_write_csv(const struct figure *figure, FILE *out) {
    fputs("curve,label", out);
    for (int i = 0; i < 4 && figure->columns[i]; i++)
        fprintf(out, ",%s", figure->columns[i]);
    fputc('\n', out);
    for (size_t c = 0; c < FIGURE_COUNT(figure->curves, struct curve); c++) {
        const struct curve *curve = &FIGURE_ITEMS(figure->curves, struct curve)[c];
        for (size_t i = 0; i < curve->count; i++) {
            fprintf(out, "%zu,", c + 1);
            write_plain_label(out, curve->label);
            write_point(figure, point_of(figure, curve, i), out);
        }
    }
    return !figure->curves.failed && !figure->points.failed && !figure->rows.failed;
}
