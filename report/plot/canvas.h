// A figure laid out for one style, and the writers of the parts of its script. Everything is placed
// by hand: gnuplot's own places differ between terminals, and can leave the picture.
// Lengths are in pixels, from the top left.
#pragma once

#include "report/plot/extent.h"
#include "report/plot/script.h"

// In ems.
#define LINE_HEIGHT 1.4
#define TITLE_SIZE 1.15
#define EDGE 0.6
#define TIC_LABELS_HEIGHT 1.9

#define ALL_PANELS (-1)

struct box {
    double left, top, right, bottom;
};

struct canvas {
    const struct figure *figure;
    const struct figure_style *style;
    double em, height;
    int panel_count;
    struct panel panels[MAX_PANELS];                 // fitted
    struct box cells[MAX_PANELS], plots[MAX_PANELS]; // a cell has a plot, its labels and any key
    double key_top;                                  // of a key for all panels
    const struct figure_row *rows;
    size_t row_count;
    bool names_above_rows; // for lack of room beside them
    FILE *out;             // NULL while it is only measured
};

struct canvas canvas_lay_out(const struct figure *figure, const struct figure_style *style);

// In ems, for the widest of the usual sans-serif faces.
double label_width(const char *text);
// `more` is the rest of gnuplot's command: its alignment, say.
void label_write(const struct canvas *canvas, const char *text, double x, double y,
                 const char *more);
// Centred lines that start at `edge`, wrapped to `room`; turned, if they run upwards. Returns how
// much of the page they take across their lines, which is 0 for a NULL text.
double label_write_wrapped(const struct canvas *canvas, const char *text, double size,
                           double middle, double edge, double room, bool upwards);
void label_write_place(const struct canvas *canvas, const char *before, double x, double y);

// Each returns the width of its widest label.
double axes_write(const struct canvas *canvas, const char *name, const struct axis *axis,
                  double length);
void axes_write_rows(const struct canvas *canvas);

// Returns its height.
double key_write(const struct canvas *canvas, int panel, struct box box);

// From "lc rgb" on.
void marks_write_stroke(const struct canvas *canvas, const struct curve *curve);
void marks_write_marker(const struct canvas *canvas, const struct curve *curve, double largest);
void marks_write_plot(const struct canvas *canvas, int panel);
