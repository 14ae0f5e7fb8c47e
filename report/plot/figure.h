// A figure as data. It is written as a CSV file and a gnuplot script that draws from that file.
#pragma once

#include "report/format/buffer.h"
#include "report/plot/style.h"

#define MAX_PANELS 12
#define LONGEST_LABEL 64
#define LABEL_BYTES (LONGEST_LABEL + sizeof "...")

// What a curve draws for each of its points.
enum mark {
    MARK_LINE,  // through x and y, with a marker now and then
    MARK_MODEL, // a line that the data should follow
    MARK_GUIDE, // a line to compare with, which never widens the axes
    MARK_DOTS,  // a marker at each x and y
    MARK_BAND,  // fills from y, which is the same throughout, to a, which starts and ends there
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
    char name[LABEL_BYTES];  // in the CSV file
    char label[LABEL_BYTES]; // in the key
    int panel;
    enum mark mark;
    struct style style;
    size_t first, count; // of the figure's points
    enum { IN_KEY, ABOVE_LINE, BELOW_LINE } label_place;
    bool takes_capital; // in the key
    bool is_unranked;   // so a caption does not compare it with the others
};

// Leave `min` and `max` equal to fit the data.
struct axis {
    const char *label;
    bool log;
    double min, max;
    double floor;   // above 0 on a log axis: smaller values are drawn there, and keep their own in
                    // the CSV
    bool is_length; // so it takes the author's unit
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
    const char *name, *title;
    char *caption;          // which it owns
    const char *columns[4]; // what x, y, a and b are called in the CSV file; NULL if unused
    struct panel panels[MAX_PANELS]; // a panel exists if its x axis has a label
    const char *remark;              // why it is empty, or NULL
    bool has_key_a_panel, has_unit;
    struct buffer curves, points, rows, texts;
};

// Takes a text, for a title or a label, and frees it with the figure.
const char *figure_keep(struct figure *figure, char *text);

// Repeats the first panel, so that each has no more of these curves than there are colours.
// Returns how many go in each.
size_t figure_split_panels(struct figure *figure, size_t curves);
int figure_panel_count(const struct figure *figure);

// Later points belong to this curve.
void figure_add_curve(struct figure *figure, int panel, enum mark mark, struct style style,
                      const char *label);
// The latest curve is shown under another label than its name.
struct curve *figure_label_curve(struct figure *figure, const char *label);
void figure_add_point(struct figure *figure, struct point point);
// A straight curve.
void figure_add_line(struct figure *figure, int panel, enum mark mark, int dash, const char *label,
                     struct point from, struct point to);
// Returns its y.
double figure_add_row(struct figure *figure, const char *name, const char *remark);
// Changes any colour that two entries of one key share.
void figure_tell_curves_apart(struct figure *figure);

// On each axis that is a length. The unit may be NULL.
void figure_put_unit(struct figure *figure, const char *unit);

// A very small or large number as a power of ten, such as 3×10⁻¹⁴. With `is_power`, any number.
struct written_number {
    char text[40];
};
struct written_number figure_write_number(double number, bool is_power);

void figure_free(struct figure *figure);

static inline size_t figure_curve_count(const struct figure *figure) {
    return BUFFER_COUNT(figure->curves, struct curve);
}

static inline struct curve *figure_curve(const struct figure *figure, size_t index) {
    return &BUFFER_ITEMS(figure->curves, struct curve)[index];
}

static inline const struct point *figure_point(const struct figure *figure,
                                               const struct curve *curve, size_t index) {
    return &BUFFER_ITEMS(figure->points, struct point)[curve->first + index];
}

// NaN stays NaN.
static inline double axis_drawn_value(const struct axis *axis, double value) {
    return axis->floor > 0 && value < axis->floor ? axis->floor : value;
}

static inline bool figure_keys_curve(const struct figure *figure, const struct curve *curve) {
    bool is_named_by_row =
        figure->rows.length > 0 && curve->mark != MARK_GUIDE && curve->mark != MARK_DOTS;
    return !is_named_by_row && curve->label_place == IN_KEY && curve->mark != MARK_HEAT;
}

static inline bool curve_is_reference(const struct curve *curve) {
    return curve->mark == MARK_MODEL || curve->mark == MARK_GUIDE || curve->mark == MARK_SHADE;
}
