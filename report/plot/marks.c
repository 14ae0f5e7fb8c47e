// The plot command of one panel.
#include "report/format/escape.h"
#include "report/plot/canvas.h"

#include <math.h>

#define MARKERS_A_LINE 6
#define FEWEST_MARKERS 4 // so that a line can be followed in grey
#define EMS_A_MARKER 1.5 // along a panel, over all its lines
#define DENSE_POINTS 300 // a line of more is drawn thinner
#define USUAL_EM 13.0    // for which the strokes and markers are given

// Where the names are above the rows, a row's marks keep to its lower half.
#define LOWERED "0.2"

void marks_write_stroke(const struct canvas *canvas, const struct curve *curve) {
    double width = curve_is_reference(curve) || curve->count > DENSE_POINTS ? 1.3 : 1.8;
    fprintf(canvas->out, " lc rgb \"%s\" lw %.2f",
            style_colour(curve->style.colour, canvas->style->is_dark),
            width * canvas->em / USUAL_EM);
}

void marks_write_marker(const struct canvas *canvas, const struct curve *curve, double largest) {
    double size = fmin(largest, curve->style.size > 0 ? curve->style.size : 0.95);
    fprintf(canvas->out, " pt %d ps %.2f", curve->style.marker, size * canvas->em / USUAL_EM);
}

static void write_rows_of(const struct canvas *canvas, const struct curve *curve) {
    fprintf(canvas->out, ", \\\n  data every ::%zu::%zu using ", curve->first,
            curve->first + curve->count - 1);
}

// Each line starts its markers at another place, so that lines which coincide all show.
static void write_markers(const struct canvas *canvas, const struct curve *curve) {
    double lines = 0, place = 0;
    for (size_t i = 0; i < figure_curve_count(canvas->figure); i++) {
        const struct curve *other = figure_curve(canvas->figure, i);
        bool is_rival = other->mark == MARK_LINE && other->panel == curve->panel;
        lines += is_rival;
        place += is_rival && other < curve;
    }
    const struct box *plot = &canvas->plots[curve->panel];
    double room = (plot->right - plot->left) / (EMS_A_MARKER * canvas->em);
    double markers = fmax(FEWEST_MARKERS, fmin(floor(room / lines), MARKERS_A_LINE));
    write_rows_of(canvas, curve);
    if (curve->count <= (size_t)2 * MARKERS_A_LINE) {
        fputs("3:(height($4))", canvas->out);
    } else {
        fputs("3:(on(\" ", canvas->out);
        for (int i = 0; i < markers; i++)
            fprintf(canvas->out, "%zu ",
                    extent_nearest_point(canvas->figure, curve, &canvas->panels[curve->panel].x,
                                         (i + (place + 0.5) / lines) / markers));
        fputs("\", height($4)))", canvas->out);
    }
    fputs(" notitle with points", canvas->out);
    marks_write_stroke(canvas, curve);
    marks_write_marker(canvas, curve, HUGE_VAL);
}

static void write_curve(const struct canvas *canvas, const struct curve *curve) {
    static const struct {
        const char *columns, *lowered, *with;
    } forms[] = {
        [MARK_LINE] = {"3:(height($4))", NULL, "lines"},
        [MARK_MODEL] = {"3:($4)", NULL, "lines"},
        [MARK_GUIDE] = {"3:($4)", NULL, "lines"},
        [MARK_DOTS] = {"3:4", "3:($4 + " LOWERED ")", "points"},
        [MARK_BAND] = {"3:5", "3:(($4 + $5)/2)",
                       "filledcurves closed fs transparent solid 1 noborder"},
        [MARK_SHADE] = {"3:5", NULL, "filledcurves y=base fs transparent solid 0.3 noborder"},
        [MARK_BAR] = {"3:4:(0):3:($4 - 0.3):($4 + 0.3)",
                      "3:4:(0):3:($4 + " LOWERED " - 0.17):($4 + " LOWERED " + 0.17)",
                      "boxxyerror fs transparent solid 0.6 noborder"},
        [MARK_RANGE] = {"3:4:5:6", "3:($4 + " LOWERED "):5:6", "xerrorbars"},
        [MARK_HEAT] = {"3:4:(heat($5))", NULL, "image"},
    };
    const char *lowered = canvas->names_above_rows ? forms[curve->mark].lowered : NULL;
    // A fill between two curves is drawn in strips, whose seams show in PDF. So a band is one
    // polygon, and a shade is filled to a level.
    if (curve->mark == MARK_SHADE)
        fprintf(canvas->out, ", \\\n  base = %.15e", figure_point(canvas->figure, curve, 0)->y);
    write_rows_of(canvas, curve);
    fprintf(canvas->out, "%s notitle with %s", lowered ? lowered : forms[curve->mark].columns,
            forms[curve->mark].with);
    if (curve->mark != MARK_HEAT)
        marks_write_stroke(canvas, curve);
    if (curve->mark <= MARK_GUIDE)
        fprintf(canvas->out, " dt %d", curve->style.dash);
    if (curve->mark == MARK_DOTS || curve->mark == MARK_RANGE)
        marks_write_marker(canvas, curve, HUGE_VAL);
}

// By the middle of a line that rises to the right, on log axes.
static void write_own_label(const struct canvas *canvas, const struct curve *curve) {
    const struct point *start = figure_point(canvas->figure, curve, 0),
                       *end = figure_point(canvas->figure, curve, curve->count - 1);
    const struct panel *panel = &canvas->panels[curve->panel];
    double x = sqrt(start->x * end->x), y = sqrt(start->y * end->y);
    if (!(y >= panel->y.min && y <= panel->y.max))
        return;
    fputs("set label ", canvas->out);
    escape_print(canvas->out, curve->label, AS_GNUPLOT);
    fprintf(canvas->out, " at first %.6e, %.6e %s tc rgb \"%s\" front\n", x, y,
            curve->label_place == ABOVE_LINE ? "right offset 0, 0.6" : "left offset 0, -0.5",
            style_colour(curve->style.colour, canvas->style->is_dark));
}

static void write_floors(const struct canvas *canvas, const struct panel *panel) {
    const struct axis *axes[] = {&panel->y, &panel->heat};
    for (int i = 0; i < 2; i++) {
        fputs(i ? "heat" : "height", canvas->out);
        if (axes[i]->floor > 0)
            fprintf(canvas->out, "(z) = z < %.6e ? %.6e : z\n", axes[i]->floor, axes[i]->floor);
        else
            fputs("(z) = z\n", canvas->out);
    }
    if (panel->y.floor == 0 || panel->y.floor < panel->y.min)
        return;
    const char *colour = style_colour(COLOUR_GUIDE, canvas->style->is_dark);
    fprintf(canvas->out,
            "set arrow from graph 0, first %.6e to graph 1, first %.6e nohead back lc rgb \"%s\" "
            "dt %d\n"
            "set label \"floor\" at graph 1, first %.6e right offset 0, 0.7 tc rgb "
            "\"%s\" front\n",
            panel->y.floor, panel->y.floor, colour, DOTTED, panel->y.floor, colour);
}

void marks_write_plot(const struct canvas *canvas, int panel) {
    write_floors(canvas, &canvas->panels[panel]);
    for (size_t i = 0; i < figure_curve_count(canvas->figure); i++)
        if (figure_curve(canvas->figure, i)->panel == panel &&
            figure_curve(canvas->figure, i)->label_place != IN_KEY)
            write_own_label(canvas, figure_curve(canvas->figure, i));
    // A title would become a tooltip in SVG.
    fputs("plot NaN notitle", canvas->out);
    for (int layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < figure_curve_count(canvas->figure); i++) {
            const struct curve *curve = figure_curve(canvas->figure, i);
            if (curve->panel != panel || extent_is_empty(canvas->figure, curve))
                continue;
            if (layer == 0)
                write_curve(canvas, curve);
            else if (curve->mark == MARK_LINE && curve->style.marker)
                write_markers(canvas, curve);
        }
    }
    fputc('\n', canvas->out);
}
