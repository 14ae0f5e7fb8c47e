// How a curve looks. Colour never carries a meaning alone: the marker and the dashes repeat it.
#ifndef REPORT_PLOT_STYLE_H
#define REPORT_PLOT_STYLE_H

#include <stddef.h>

// Markers and dashes are gnuplot's numbers.
struct style {
    const char *colour;
    int marker, dash;
    double size; // of the marker; 0 for the usual one
};

enum { SOLID = 1, DASHED, DOTTED, DASH_DOT };
enum { MARKER_CROSS = 2, MARKER_RING = 6 };

// The same for the same number, in every figure.
struct style style_of(size_t number);

static inline struct style guide_style(int dash) {
    return (struct style){.colour = "#444444", .dash = dash};
}

#define SHADE_STYLE ((struct style){.colour = "#999999", .dash = SOLID})

#endif
