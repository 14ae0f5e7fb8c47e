// A figure laid out, and the writers of the parts of its script. Lengths are in the SVG's pixels.
#ifndef REPORT_PLOT_CANVAS_H
#define REPORT_PLOT_CANVAS_H

#include "report/plot/figure.h"

enum { WIDTH = 900, PLOT_HEIGHT = 360, TITLE_HEIGHT = 44, X_AXIS_HEIGHT = 68 };

struct canvas {
    const struct figure *figure;
    const struct curve *curves;
    const struct figure_row *rows;
    size_t curve_count, row_count, key_rows;
    int panels;
    double height, top, bottom, left, right; // the last four are margins
    FILE *out;
};

struct canvas lay_out(const struct figure *figure, FILE *out);
bool is_in_key(const struct canvas *canvas, size_t index);

void write_text(FILE *out, const char *before, const char *text, const char *after);
// Centred on a point that is measured from the bottom left. Nothing for a NULL text.
void write_label(const struct canvas *canvas, const char *text, double x, double y,
                 const char *more);

void write_axis(FILE *out, const char *name, const struct axis *axis, int max_tics);
void write_rows(const struct canvas *canvas);
void write_plot(const struct canvas *canvas, int panel, const struct axis *x);

#endif
