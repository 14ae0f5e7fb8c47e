#include "report/plot/figure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A label that is cut ends between characters, and says so.
static void copy_label(char label[LABEL_BYTES], const char *text) {
    size_t length = strlen(text);
    bool cut = length > LONGEST_LABEL;
    for (length = cut ? LONGEST_LABEL : length; cut && length > 0 && (text[length] & 0xC0) == 0x80;)
        length--;
    snprintf(label, LABEL_BYTES, "%.*s%s", (int)length, text, cut ? "..." : "");
}

const char *figure_keep(struct figure *figure, char *text) {
    buffer_append(&figure->texts, &text, sizeof text);
    return text;
}

size_t figure_split_panels(struct figure *figure, size_t curves) {
    size_t panels = curves > SERIES_COLOURS ? (curves + SERIES_COLOURS - 1) / SERIES_COLOURS : 1;
    if (!(panels < MAX_PANELS))
        panels = MAX_PANELS;
    size_t each = curves > panels ? (curves + panels - 1) / panels : 1;
    for (size_t i = 1; i * each < curves; i++)
        figure->panels[i] = figure->panels[0];
    figure->has_key_a_panel = panels > 1;
    return each;
}

int figure_panel_count(const struct figure *figure) {
    int count = 1;
    while (count < MAX_PANELS && figure->panels[count].x.label)
        count++;
    return count;
}

void figure_add_curve(struct figure *figure, int panel, enum mark mark, struct style style,
                      const char *label) {
    struct curve curve = {.panel = panel,
                          .mark = mark,
                          .style = style,
                          .first = BUFFER_COUNT(figure->points, struct point)};
    copy_label(curve.name, label);
    copy_label(curve.label, label);
    curve.takes_capital = curve_is_reference(&curve);
    buffer_append(&figure->curves, &curve, sizeof curve);
}

struct curve *figure_label_curve(struct figure *figure, const char *label) {
    struct curve *curve = figure_curve(figure, figure_curve_count(figure) - 1);
    copy_label(curve->label, label);
    return curve;
}

void figure_add_point(struct figure *figure, struct point point) {
    buffer_append(&figure->points, &point, sizeof point);
    figure_curve(figure, figure_curve_count(figure) - 1)->count++;
}

void figure_add_line(struct figure *figure, int panel, enum mark mark, int dash, const char *label,
                     struct point from, struct point to) {
    figure_add_curve(figure, panel, mark, style_of_guide(dash), label);
    figure_add_point(figure, from);
    figure_add_point(figure, to);
}

double figure_add_row(struct figure *figure, const char *name, const char *remark) {
    struct figure_row row = {0};
    copy_label(row.name, name);
    copy_label(row.remark, remark);
    size_t above = BUFFER_COUNT(figure->rows, struct figure_row);
    buffer_append(&figure->rows, &row, sizeof row);
    return (double)above;
}

static bool share_a_key(const struct figure *figure, const struct curve *a, const struct curve *b) {
    return figure_keys_curve(figure, a) && figure_keys_curve(figure, b) &&
           (!figure->has_key_a_panel || a->panel == b->panel);
}

// The curves before it have their final styles. Each later one keeps its colour unless it clashes
// too.
static void tell_apart(const struct figure *figure, struct curve *curve) {
    bool is_wanted[COLOUR_COUNT] = {0}, clashes = false, has_twin_marker = false;
    for (size_t i = 0; i < figure_curve_count(figure); i++) {
        const struct curve *other = figure_curve(figure, i);
        if (other == curve || !share_a_key(figure, curve, other))
            continue;
        if (other < curve && strcmp(other->label, curve->label) == 0) {
            curve->style.colour = other->style.colour;
            curve->style.marker = other->style.marker;
            return;
        }
        is_wanted[other->style.colour] = true;
        clashes |= other < curve && other->style.colour == curve->style.colour;
        has_twin_marker |= other < curve && other->style.marker == curve->style.marker;
    }
    int first = curve_is_reference(curve) ? FIRST_GUIDE_COLOUR : 0,
        end = curve_is_reference(curve) ? COLOUR_INK : FIRST_GUIDE_COLOUR;
    while (first < end && is_wanted[first])
        first++;
    if (clashes && first < end)
        curve->style.colour = first;
    if (clashes && has_twin_marker && curve->style.marker)
        curve->style.marker =
            style_of((size_t)(first < end ? first : curve - figure_curve(figure, 0))).marker;
}

void figure_tell_curves_apart(struct figure *figure) {
    for (size_t i = 0; i < figure_curve_count(figure); i++)
        tell_apart(figure, figure_curve(figure, i));
}

void figure_put_unit(struct figure *figure, const char *unit) {
    for (int i = 0; unit && i < 2 * figure_panel_count(figure); i++) {
        struct axis *axis = i % 2 ? &figure->panels[i / 2].y : &figure->panels[i / 2].x;
        if (axis->is_length)
            axis->label = figure_keep(figure, buffer_format("%s (%s)", axis->label, unit));
        figure->has_unit |= axis->is_length;
    }
    if (figure->has_unit && figure->caption) {
        char *caption = buffer_format("%s Lengths are in %s.", figure->caption, unit);
        free(figure->caption);
        figure->caption = caption;
    }
}

struct written_number figure_write_number(double number, bool is_power) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    struct written_number written;
    snprintf(written.text, sizeof written.text, "%.9g", number);
    if (number == 0 || !isfinite(number) || !(is_power || strchr(written.text, 'e')))
        return written;

    char plain[32];
    snprintf(plain, sizeof plain, "%.8e", number);
    char *mark = strchr(plain, 'e'), *out = written.text;
    *mark = '\0';
    if (strtod(plain, NULL) != 1)
        out += sprintf(out, "%.9g×", strtod(plain, NULL));
    out += sprintf(out, "10%s", mark[1] == '-' ? "⁻" : "");
    for (const char *digit = mark + 2 + (mark[2] == '0'); *digit; digit++)
        out += sprintf(out, "%s", raised[*digit - '0']);
    return written;
}

void figure_free(struct figure *figure) {
    for (size_t i = 0; i < BUFFER_COUNT(figure->texts, char *); i++)
        free(BUFFER_ITEMS(figure->texts, char *)[i]);
    free(figure->caption);
    buffer_free(&figure->texts);
    buffer_free(&figure->curves);
    buffer_free(&figure->points);
    buffer_free(&figure->rows);
}
