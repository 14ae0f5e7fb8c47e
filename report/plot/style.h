// How a figure and its curves look. Markers and dashes repeat whatever a colour means.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PIXELS_AN_INCH 96.0
#define PIXELS_A_POINT (PIXELS_AN_INCH / 72)

// Lengths are in the pixels of an SVG.
struct figure_style {
    double width, height; // no height for one that suits the figure
    double font_size;
    double png_scale; // its pixels for each of these
    bool is_dark, has_title;
};

enum size { SIZE_WEB, SIZE_COLUMN, SIZE_PAGE, SIZE_SLIDE, SIZE_PHONE, SIZE_COUNT };
struct figure_style style_of_size(enum size size);

enum {
    SERIES_COLOURS = 8,
    FIRST_GUIDE_COLOUR = SERIES_COLOURS + 4, // after spares, for a panel with more curves than that
    COLOUR_GUIDE = FIRST_GUIDE_COLOUR,
    COLOUR_INK = FIRST_GUIDE_COLOUR + 3,
    COLOUR_SHADE,
    COLOUR_GRID,
    COLOUR_PAPER,
    COLOUR_COUNT
};
const char *style_colour(int colour, bool is_dark);

// Markers and dashes are gnuplot's numbers.
struct style {
    int colour, marker, dash;
    double size; // of the marker; 0 for the usual one
};

enum { SOLID = 1, DASHED, DOTTED, DASH_DOT, LONG_DASH_DOT };
enum { MARKER_CROSS = 2, MARKER_RING = 6 };

// Any SERIES_COLOURS numbers in a row differ in both colour and marker.
struct style style_of(size_t number);

// With the outline of its marker, or the filling if that is an outline.
static inline struct style style_hollow(struct style style) {
    style.marker += style.marker % 2 ? -1 : 1;
    return style;
}

static inline struct style style_of_guide(int dash) {
    return (struct style){.colour = COLOUR_GUIDE, .dash = dash};
}

#define SHADE_STYLE ((struct style){.colour = COLOUR_SHADE, .dash = SOLID})
