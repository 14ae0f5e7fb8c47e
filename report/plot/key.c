// The key: a sample and a name for each curve, in as many columns as fit.
#include "report/plot/canvas.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// In ems.
#define SAMPLE_WIDTH 2.8
#define SAMPLE_GAP 0.5
#define COLUMN_GAP 1.2

// A guide does not widen the axes, so it can pass wholly above or below them.
static bool is_out_of_view(const struct canvas *canvas, const struct curve *curve) {
    const struct axis *y = &canvas->panels[curve->panel].y;
    size_t above = 0, below = 0;
    for (size_t i = 0; i < curve->count; i++) {
        above += figure_point(canvas->figure, curve, i)->y > y->max;
        below += figure_point(canvas->figure, curve, i)->y < y->min;
    }
    return curve->mark == MARK_GUIDE && canvas->row_count == 0 &&
           (above == curve->count || below == curve->count);
}

static bool is_shown(const struct canvas *canvas, const struct curve *curve, int panel) {
    return (panel == ALL_PANELS || curve->panel == panel) &&
           figure_keys_curve(canvas->figure, curve) && !extent_is_empty(canvas->figure, curve) &&
           !is_out_of_view(canvas, curve);
}

// A label that two curves share is listed once.
static struct buffer entries_of(const struct canvas *canvas, int panel) {
    struct buffer entries = {0};
    for (size_t i = 0; i < figure_curve_count(canvas->figure); i++) {
        const struct curve *curve = figure_curve(canvas->figure, i);
        bool is_new = is_shown(canvas, curve, panel);
        for (size_t j = 0; is_new && j < BUFFER_COUNT(entries, struct curve); j++)
            is_new = strcmp(BUFFER_ITEMS(entries, struct curve)[j].label, curve->label) != 0;
        if (is_new)
            buffer_append(&entries, curve, sizeof *curve);
    }
    for (size_t i = 0; i < BUFFER_COUNT(entries, struct curve); i++) {
        struct curve *entry = &BUFFER_ITEMS(entries, struct curve)[i];
        if (entry->takes_capital)
            *entry->label = (char)toupper((unsigned char)*entry->label);
    }
    return entries;
}

static void write_entry(const struct canvas *canvas, const struct curve *curve, double x,
                        double y) {
    FILE *out = canvas->out;
    double em = canvas->em, end = x + SAMPLE_WIDTH * em;
    if (curve->mark == MARK_BAND || curve->mark == MARK_SHADE) {
        label_write_place(canvas, "set object rectangle from ", x, y + 0.35 * em);
        label_write_place(canvas, " to ", end, y - 0.35 * em);
        fprintf(out, " noclip fc rgb \"%s\" fs transparent solid 0.3 noborder\n",
                style_colour(curve->style.colour, canvas->style->is_dark));
    } else if (curve->mark != MARK_DOTS) {
        label_write_place(canvas, "set arrow from ", x, y);
        label_write_place(canvas, " to ", end, y);
        fputs(" nohead", out);
        marks_write_stroke(canvas, curve);
        fprintf(out, " dt %d\n", curve->style.dash);
    }
    if (curve->style.marker) {
        label_write_place(canvas, "set label \"\" at ", (x + end) / 2, y);
        fputs(" front point", out);
        marks_write_stroke(canvas, curve);
        marks_write_marker(canvas, curve, 1.2);
        fputc('\n', out);
    }
    label_write(canvas, curve->label, end + SAMPLE_GAP * em, y, "left");
}

static double column_width(const struct curve *entries, size_t count, size_t first, size_t lines) {
    double widest = 0;
    for (size_t i = first; i < first + lines && i < count; i++)
        widest = fmax(widest, label_width(entries[i].label));
    return SAMPLE_WIDTH + SAMPLE_GAP + widest + COLUMN_GAP;
}

static double key_width(const struct curve *entries, size_t count, size_t lines) {
    double width = -COLUMN_GAP;
    for (size_t first = 0; first < count; first += lines)
        width += column_width(entries, count, first, lines);
    return width;
}

double key_write(const struct canvas *canvas, int panel, struct box box) {
    struct buffer buffer = entries_of(canvas, panel);
    const struct curve *entries = BUFFER_ITEMS(buffer, struct curve);
    size_t count = BUFFER_COUNT(buffer, struct curve), lines = count > 0;
    double em = canvas->em, room = box.right - box.left;
    while (lines < count && em * key_width(entries, count, lines) > room)
        lines++;
    double x = box.left + fmax(0, (room - em * key_width(entries, count, lines)) / 2);
    for (size_t i = 0; i < count && canvas->out; i++) {
        write_entry(canvas, &entries[i], x,
                    box.top + em * (0.3 + LINE_HEIGHT * ((double)(i % lines) + 0.5)));
        if (i % lines == lines - 1)
            x += em * column_width(entries, count, i + 1 - lines, lines);
    }
    buffer_free(&buffer);
    return lines ? em * (0.3 + LINE_HEIGHT * (double)lines) : 0;
}
