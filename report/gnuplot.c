// Lays a figure out, and writes the script that draws it. Lengths are in the SVG's pixels.
#include "report/escape.h"
#include "report/figure.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 900,
    PLOT_HEIGHT = 360,
    ROW_HEIGHT = 32,
    TITLE_HEIGHT = 44,
    LINE_HEIGHT = 22,
    X_AXIS_HEIGHT = 68,
    Y_AXIS_WIDTH = 88,
    HEAT_SCALE_WIDTH = 88,
    EDGE = 20,
    KEY_SAMPLE_WIDTH = 80,
    MARKERS_A_LINE = 6,
    MOST_MARKERS = 40,
    DENSE_POINTS = 300,
};
#define CHARACTER_WIDTH 7.6 // of the widest common sans-serif face

struct canvas {
    const struct figure *figure;
    const struct curve *curves;
    const struct figure_row *rows;
    size_t curve_count, row_count, key_rows;
    int panels;
    double height, top, bottom, left, right; // the last four are margins
    FILE *out;
};

// Rows carry their own names, and a label that two curves share is listed once.
static bool is_in_key(const struct canvas *canvas, size_t index) {
    const struct curve *curve = &canvas->curves[index];
    bool named_by_row =
        canvas->row_count > 0 && curve->mark != MARK_GUIDE && curve->mark != MARK_DOTS;
    if (named_by_row || curve->mark == MARK_HEAT || curve_is_empty(canvas->figure, curve))
        return false;
    for (size_t i = 0; i < index; i++)
        if (strcmp(canvas->curves[i].label, curve->label) == 0 &&
            !curve_is_empty(canvas->figure, &canvas->curves[i]))
            return false;
    return true;
}

static double width_of(const char *text) {
    return CHARACTER_WIDTH * (double)strlen(text);
}

static struct canvas lay_out(const struct figure *figure, FILE *out) {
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

static void write_text(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    print_escaped(out, text, AS_GNUPLOT);
    fputs(after, out);
}

// Centred on a point that is measured from the bottom left.
static void write_label(const struct canvas *canvas, const char *text, double x, double y,
                        const char *more) {
    if (!text)
        return;
    write_text(canvas->out, "set label ", text, "");
    fprintf(canvas->out, " at screen %.4f, %.4f center%s\n", x / WIDTH, y / canvas->height, more);
}

// gnuplot marks only powers of ten, which leaves a short log axis bare.
static void write_log_tics(FILE *out, const char *name, const struct axis *axis) {
    double decades = log10(axis->most / axis->least);
    if (decades > 2.5) {
        fprintf(out, "set %stics autofreq %g\n", name, pow(10, ceil(decades / 9)));
        return;
    }
    static const double coarse[] = {1, 2, 5, 0}, fine[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 0};
    const char *separator = " (";
    fprintf(out, "set %stics", name);
    for (int power = (int)floor(log10(axis->least)); pow(10, power) <= axis->most; power++) {
        for (const double *step = decades > 1.2 ? coarse : fine; *step > 0; step++) {
            fprintf(out, "%s%.6e", separator, *step * pow(10, power));
            separator = ", ";
        }
    }
    fputs(")\n", out);
}

static void write_axis(FILE *out, const char *name, const struct axis *axis, int most_tics) {
    fprintf(out, "unset logscale %s; set %srange [%.15e:%.15e]\n", name, name, axis->least,
            axis->most);
    fprintf(out, "set format %s \"%s\"\n", name, axis->log && axis->least < 5e-5 ? "%.0e" : "%.9g");
    if (axis->log) {
        fprintf(out, "set logscale %s; unset m%stics\n", name, name);
        write_log_tics(out, name, axis);
        return;
    }
    double least_step = (axis->most - axis->least) / most_tics;
    double unit = pow(10, floor(log10(least_step)));
    double step = least_step <= 2 * unit ? 2 : least_step <= 5 * unit ? 5 : 10;
    fprintf(out, "set %stics autofreq %.0e\n", name, step * unit);
}

// As labels, since gnuplot reads the text of a tic as a format.
static void write_rows(const struct canvas *canvas) {
    FILE *out = canvas->out;
    fprintf(out, "unset ytics; set yrange [%g:-0.7]\n", (double)canvas->row_count - 0.3);
    for (size_t i = 0; i < canvas->row_count; i++) {
        write_text(out, "set label ", canvas->rows[i].name, "");
        fprintf(out, " at graph 0, first %zu right offset -1, 0\n", i);
        write_text(out, "set label ", canvas->rows[i].remark, "");
        fprintf(out, " at graph 1, first %zu left offset 1, 0\n", i);
    }
}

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
    [MARK_RANGE] = "xerrorbars"};

// Each line starts its markers at another place, so that lines which coincide all show.
static void write_markers(const struct canvas *canvas, size_t index, const struct axis *x) {
    const struct curve *curve = &canvas->curves[index];
    size_t lines = 0, place = 0;
    for (size_t i = 0; i < canvas->curve_count; i++) {
        bool rival = canvas->curves[i].mark == MARK_LINE && canvas->curves[i].panel == curve->panel;
        lines += rival;
        place += rival && i < index;
    }
    double markers = floor(fmin((double)curve->count, MOST_MARKERS) / (double)lines);
    markers = fmax(2, fmin(markers, MARKERS_A_LINE));
    fputs(", \\\n  data using 3:(on(\" ", canvas->out);
    for (int i = 0; i < markers; i++) {
        double share = (i + ((double)place + 0.5) / (double)lines) / markers;
        fprintf(canvas->out, "%zu ", point_nearest(canvas->figure, curve, x, share));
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
        fprintf(out, ", \\\n  data every ::%zu::%zu using 3:4:5 with image", curve->first,
                curve->first + curve->count - 1);
        return;
    }
    const char *more = more_columns[curve->mark];
    fprintf(out, ", \\\n  data using 3:(of(%zu, $4))%s", index + 1, more ? more : "");
    write_look(out, drawn_with[curve->mark], curve);
}

static void write_plot(const struct canvas *canvas, int panel, const struct axis *x) {
    FILE *out = canvas->out;
    fputs("plot NaN", out);
    for (int layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < canvas->curve_count; i++) {
            const struct curve *curve = &canvas->curves[i];
            if (curve->panel != panel || curve_is_empty(canvas->figure, curve))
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

static void write_panel(const struct canvas *canvas, int index) {
    FILE *out = canvas->out;
    struct panel panel = figure_fitted_panel(canvas->figure, index);
    double width = (double)WIDTH / canvas->panels, start = index * width;
    fprintf(out, "\nset lmargin at screen %.4f; set rmargin at screen %.4f\n",
            (start + canvas->left) / WIDTH, (start + width - canvas->right) / WIDTH);
    // Placed by hand: gnuplot's own places differ between terminals, and can leave the picture.
    double middle = start + (canvas->left + width - canvas->right) / 2;
    write_label(canvas, panel.title, middle, canvas->height - canvas->top + 16, "");
    write_label(canvas, panel.x.label, middle, canvas->bottom - X_AXIS_HEIGHT + 18, "");
    write_label(canvas, panel.y.label, start + 16, canvas->bottom + PLOT_HEIGHT / 2.0,
                " rotate by 90");
    write_axis(out, "x", &panel.x, 10 / canvas->panels + 1);
    if (canvas->row_count)
        write_rows(canvas);
    else
        write_axis(out, "y", &panel.y, 9);
    if (panel.heat.label)
        write_axis(out, "cb", &panel.heat, 8);
    write_plot(canvas, index, &panel.x);
    fputs("unset label\n", out);
}

static void write_terminals(const struct canvas *canvas) {
    FILE *out = canvas->out;
    const char *common = "noenhanced background \"white\" font \"sans-serif,13\"";
    fprintf(out, "if (kind eq \"svg\") { set terminal svg size %d,%.0f dynamic %s }\n", WIDTH,
            canvas->height, common);
    fprintf(
        out,
        "if (kind eq \"png\") { set terminal pngcairo size %d,%.0f %s fontscale 1.44 linewidth 2 "
        "dashlength 1 pointscale 3 }\n",
        2 * WIDTH, 2 * canvas->height, common);
    fprintf(out,
            "if (kind eq \"pdf\") { set terminal pdfcairo size %gin,%.3fin %s fontscale 0.52 "
            "linewidth 0.72 }\n",
            WIDTH / 100.0, canvas->height / 100, common);
}

void figure_write_script(const struct figure *figure, unsigned pictures, FILE *out) {
    struct canvas canvas = lay_out(figure, out);
    fprintf(out,
            "# Run `gnuplot %s.gp` in this folder. `kinds` may list svg, png and pdf.\nkinds = \"",
            figure->name);
    for (int kind = 0; kind < PICTURE_COUNT; kind++)
        if (pictures >> kind & 1)
            fprintf(out, "%s%s", pictures & ((1U << kind) - 1) ? " " : "",
                    picture_extensions[kind]);
    fprintf(out, "\"\ndata = \"%s.csv\"\n", figure->name);
    fputs("of(curve, value) = column(1) == curve ? value : NaN\n"
          "on(rows, value) = strstrt(rows, sprintf(\" %d \", int(column(0)))) ? value : NaN\n"
          "set encoding utf8\n"
          "set datafile separator comma; set datafile commentschars \"\"; set datafile "
          "columnheaders\n"
          "set border 3 lc rgb \"#666666\"; set tics nomirror out scale 0.6; set clip two\n"
          "set grid lt 1 lc rgb \"#ebebeb\"; set errorbars 0.8; set samples 2\n"
          "set palette defined (0 \"#440154\", 1 \"#3b528b\", 2 \"#21918c\", 3 \"#5ec962\", 4 "
          "\"#fde725\")\n",
          out);
    fprintf(out, "set tmargin at screen %.4f; set bmargin at screen %.4f\n",
            1 - canvas.top / canvas.height, canvas.bottom / canvas.height);
    fprintf(out,
            "set key at screen %.4f, %.4f center top vertical maxrows %zu Left reverse samplen 3.5 "
            "noautotitle\n",
            0.5, (canvas.bottom - X_AXIS_HEIGHT) / canvas.height,
            canvas.key_rows ? canvas.key_rows : 1);
    fputs("\ndo for [kind in kinds] {\n", out);
    write_terminals(&canvas);
    fprintf(out, "set output \"%s.\".kind\nset multiplot\n", figure->name);
    write_label(&canvas, figure->title, WIDTH / 2.0, canvas.height - 0.45 * TITLE_HEIGHT,
                " font \",16\"");
    for (int panel = 0; panel < canvas.panels; panel++)
        write_panel(&canvas, panel);
    fputs("unset multiplot\nunset output\n}\n", out);
}
