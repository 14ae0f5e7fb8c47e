// A figure as data. It is written as a CSV file and a gnuplot script that draws from that file.
#ifndef REPORT_PLOT_FIGURE_H
#define REPORT_PLOT_FIGURE_H

#include "report/format/buffer.h"
#include "report/plot/style.h"

#include <stdio.h>

#define MAX_PANELS 2
#define LONGEST_LABEL 52
#define LABEL_BYTES (LONGEST_LABEL + sizeof "...")

enum picture { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF, PICTURE_COUNT };
extern const char *const picture_extensions[PICTURE_COUNT];

// What a curve draws for each of its points.
enum mark {
    MARK_LINE,  // through x and y, with a marker now and then
    MARK_GUIDE, // a line to compare with, which never widens the axes
    MARK_DOTS,  // a marker at each x and y
    MARK_BAND,  // fills from y to a
    MARK_SHADE, // a band to compare with
    MARK_BAR,   // from 0 to x, on row y
    MARK_RANGE, // a marker at x on row y, with whiskers from a to b
    MARK_HEAT,  // a cell of an even grid, coloured by a
};

// A NaN leaves a gap.
struct point {
    double x, y, a, b;
};

struct curve {
    char label[LABEL_BYTES];
    int panel;
    enum mark mark;
    struct style style;
    size_t first, count; // of the figure's points
};

// Leave `least` and `most` equal to fit the data.
struct axis {
    const char *label;
    bool log;
    double min, max;
};

struct panel {
    const char *title;
    struct axis x, y, heat;
};

// A figure with rows has them in place of a y axis, from the top down.
struct figure_row {
    char name[LABEL_BYTES], remark[LABEL_BYTES];
};

struct figure {
    const char *name; // of its files
    const char *title;
    const char *columns[4]; // what x, y, a and b are called in the CSV file; NULL if unused
    struct panel panels[MAX_PANELS]; // a panel exists if its x axis has a label
    struct buffer curves, points, rows;
};

// Later points belong to this curve.
void figure_add_curve(struct figure *figure, int panel, enum mark mark, struct style style,
                      const char *label);
// NULL if there is none.
struct curve *figure_last_curve(struct figure *figure);
void figure_add_point(struct figure *figure, struct point point);
// Returns its y.
double figure_add_row(struct figure *figure, const char *name, const char *remark);
void figure_free(struct figure *figure);

#define FIGURE_ITEMS(buffer, type) ((type *)(void *)(buffer).bytes)
#define FIGURE_COUNT(buffer, type) ((buffer).length / sizeof(type))

static inline const struct point *point_of(const struct figure *figure, const struct curve *curve,
                                           size_t index) {
    return &FIGURE_ITEMS(figure->points, struct point)[curve->first + index];
}

static inline bool curve_is_reference(const struct curve *curve) {
    return curve->mark == MARK_GUIDE || curve->mark == MARK_SHADE;
}

bool figure_curve_is_empty(const struct figure *figure, const struct curve *curve);
// Among the figure's points: this curve's that is nearest to a share of the way along the axis.
size_t figure_point_nearest(const struct figure *figure, const struct curve *curve,
                            const struct axis *x, double share);
// Whether any measurement, as opposed to a guide, would be drawn.
bool figure_has_data(const struct figure *figure);
// The panel with each open range fitted to its data.
struct panel figure_fitted_panel(const struct figure *figure, int index);

// False if memory ran out at any time since the figure began.
bool figure_write_csv(const struct figure *figure, FILE *out);
// `pictures` has bit n set for `enum picture` n.
void figure_write_script(const struct figure *figure, unsigned pictures, FILE *out);

#endif
