#include "report/plot/canvas.h"

#include "report/format/escape.h"

#include <math.h>
#include <string.h>

#define ROW_HEIGHT 32
#define LINE_HEIGHT 22
#define Y_AXIS_WIDTH 88
#define HEAT_SCALE_WIDTH 88
#define EDGE 20
#define KEY_SAMPLE_WIDTH 80
#define CHARACTER_WIDTH 7.6 // of the widest common sans-serif face

// Guides do not widen the axes, so one can pass wholly above or below them.
static bool is_out_of_view(const struct figure *figure, const struct curve *curve) {
    if (!curve_is_reference(curve) || figure->rows.length > 0)
        return false;
    struct axis y = figure_fitted_panel(figure, curve->panel).y;
    size_t above = 0, below = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = point_of(figure, curve, i);
        double other = curve->mark == MARK_SHADE ? point->a : point->y;
        above += fmin(point->y, other) > y.max;
        below += fmax(point->y, other) < y.min;
    }
    return above == curve->count || below == curve->count;
}

// Rows carry their own names, and a label that two curves share is listed once.
bool is_in_key(const struct canvas *canvas, size_t index) {
    const struct curve *curve = &canvas->curves[index];
    bool named_by_row =
        canvas->row_count > 0 && curve->mark != MARK_GUIDE && curve->mark != MARK_DOTS;
    if (named_by_row || curve->mark == MARK_HEAT || figure_curve_is_empty(canvas->figure, curve) ||
        is_out_of_view(canvas->figure, curve))
        return false;
    for (size_t i = 0; i < index; i++)
        if (strcmp(canvas->curves[i].label, curve->label) == 0 &&
            !figure_curve_is_empty(canvas->figure, &canvas->curves[i]))
            return false;
    return true;
}

static double width_of(const char *text) {
    return CHARACTER_WIDTH * (double)strlen(text);
}

struct canvas lay_out(const struct figure *figure, FILE *out) {
    struct canvas canvas = {.figure = figure,
                            .curves = FIGURE_ITEMS(figure->curves, struct curve),
                            .curve_count = FIGURE_COUNT(figure->curves, struct curve),
                            .rows = FIGURE_ITEMS(figure->rows, struct figure_row),
                            .row_count = FIGURE_COUNT(figure->rows, struct figure_row),
                            .panels = figure->panels[1].x.label ? 2 : 1,
                            .left = Y_AXIS_WIDTH,
                            .right = figure->panels[0].heat.label ? HEAT_SCALE_WIDTH : EDGE,
                            .out = out};
    for (size_t i = 0; i < canvas.row_count; i++) {
        canvas.left = fmax(canvas.left, EDGE + width_of(canvas.rows[i].name));
        canvas.right = fmax(canvas.right, EDGE + width_of(canvas.rows[i].remark));
    }
    double entries = 0, widest = 0;
    for (size_t i = 0; i < canvas.curve_count; i++) {
        if (is_in_key(&canvas, i)) {
            entries++;
            widest = fmax(widest, width_of(canvas.curves[i].label));
        }
    }
    double key_columns = fmax(1, floor((WIDTH - EDGE) / (1.15 * widest + KEY_SAMPLE_WIDTH)));
    canvas.key_rows = (size_t)ceil(entries / key_columns);
    canvas.top = TITLE_HEIGHT + (figure->panels[0].title ? LINE_HEIGHT : 0);
    canvas.bottom = X_AXIS_HEIGHT + 8 + (double)canvas.key_rows * LINE_HEIGHT;
    canvas.height =
        canvas.top + canvas.bottom +
        (canvas.row_count ? ROW_HEIGHT * ((double)canvas.row_count + 0.4) : PLOT_HEIGHT);
    return canvas;
}

void write_text(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    escape_print(out, text, AS_GNUPLOT);
    fputs(after, out);
}

void write_label(const struct canvas *canvas, const char *text, double x, double y,
                 const char *more) {
    if (!text)
        return;
    write_text(canvas->out, "set label ", text, "");
    fprintf(canvas->out, " at screen %.4f, %.4f center%s\n", x / WIDTH, y / canvas->height, more);
}
