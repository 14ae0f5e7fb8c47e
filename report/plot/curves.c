#include "report/plot/canvas.h"

#include <math.h>
#include <string.h>

#define MARKERS_A_LINE 6
#define MAX_MARKERS 40   // in a panel
#define DENSE_POINTS 300 // a line of more is drawn thinner

static void write_look(FILE *out, const char *with, const struct curve *curve) {
    const struct style *style = &curve->style;
    fprintf(out, " with %s lc rgb \"%s\"", with, style->colour);
    fprintf(out, " lw %g", curve->mark == MARK_GUIDE || curve->count > DENSE_POINTS ? 1.3 : 1.8);
    if (strstr(with, "lines"))
        fprintf(out, " dt %d", style->dash);
    if (strstr(with, "points") || curve->mark == MARK_RANGE)
        fprintf(out, " pt %d ps %g", style->marker, style->size > 0 ? style->size : 0.95);
    if (curve->mark == MARK_BAND || curve->mark == MARK_SHADE || curve->mark == MARK_BAR)
        fprintf(out, " fs transparent solid %g noborder",
                curve->mark == MARK_SHADE ? 0.3
                : curve->mark == MARK_BAR ? 0.6
                                          : 1);
}

static const char *const drawn_with[] = {
    [MARK_LINE] = "lines",        [MARK_GUIDE] = "lines",        [MARK_DOTS] = "points",
    [MARK_BAND] = "filledcurves", [MARK_SHADE] = "filledcurves", [MARK_BAR] = "boxxyerror",
    [MARK_RANGE] = "xerrorbars",  [MARK_HEAT] = "image"};

// Each line starts its markers at another place, so that lines which coincide all show.
static void write_markers(const struct canvas *canvas, size_t index, const struct axis *x) {
    const struct curve *curve = &canvas->curves[index];
    size_t lines = 0, place = 0;
    for (size_t i = 0; i < canvas->curve_count; i++) {
        bool rival = canvas->curves[i].mark == MARK_LINE && canvas->curves[i].panel == curve->panel;
        lines += rival;
        place += rival && i < index;
    }
    double markers = floor(fmin((double)curve->count, MAX_MARKERS) / (double)lines);
    markers = fmax(2, fmin(markers, MARKERS_A_LINE));
    fputs(", \\\n  data using 3:(on(\" ", canvas->out);
    for (int i = 0; i < markers; i++) {
        double share = (i + ((double)place + 0.5) / (double)lines) / markers;
        fprintf(canvas->out, "%zu ", figure_point_nearest(canvas->figure, curve, x, share));
    }
    fputs("\", $4))", canvas->out);
    write_look(canvas->out, "points", curve);
}

static void write_curve(const struct canvas *canvas, size_t index) {
    static const char *const more_columns[] = {[MARK_BAND] = ":5",
                                               [MARK_SHADE] = ":5",
                                               [MARK_RANGE] = ":5:6",
                                               [MARK_BAR] = ":(0):3:($4 - 0.3):($4 + 0.3)",
                                               [MARK_HEAT] = NULL};
    const struct curve *curve = &canvas->curves[index];
    FILE *out = canvas->out;
    if (curve->mark == MARK_HEAT) {
        fprintf(out, ", \\\n  data every ::%zu::%zu using 3:4:5 with %s", curve->first,
                curve->first + curve->count - 1, drawn_with[MARK_HEAT]);
        return;
    }
    const char *more = more_columns[curve->mark];
    fprintf(out, ", \\\n  data using 3:(of(%zu, $4))%s", index + 1, more ? more : "");
    write_look(out, drawn_with[curve->mark], curve);
}

void write_plot(const struct canvas *canvas, int panel, const struct axis *x) {
    FILE *out = canvas->out;
    fputs("plot NaN", out);
    for (int layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < canvas->curve_count; i++) {
            const struct curve *curve = &canvas->curves[i];
            if (curve->panel != panel || figure_curve_is_empty(canvas->figure, curve))
                continue;
            if (layer == 0)
                write_curve(canvas, i);
            else if (curve->mark == MARK_LINE && curve->style.marker)
                write_markers(canvas, i, x);
        }
    }
    for (size_t i = 0; panel == 0 && i < canvas->curve_count; i++) {
        const struct curve *curve = &canvas->curves[i];
        if (!is_in_key(canvas, i))
            continue;
        bool filled = curve->mark == MARK_BAND || curve->mark == MARK_SHADE;
        bool marked = curve->mark == MARK_LINE && curve->style.marker;
        fputs(", \\\n  keyentry", out);
        write_look(out, filled ? "boxes" : marked ? "linespoints" : drawn_with[curve->mark], curve);
        write_text(out, " title ", curve->label, "");
    }
    fputc('\n', out);
}
