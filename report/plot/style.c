#include "report/plot/style.h"

#define PRINT_SCALE (300 / PIXELS_AN_INCH)

struct figure_style style_of_size(enum size size) {
    static const struct figure_style sizes[SIZE_COUNT] = {
        [SIZE_WEB] = {900, 0, 13, 2, false, true},
        [SIZE_COLUMN] = {3.4 * PIXELS_AN_INCH, 0, 8 * PIXELS_A_POINT, PRINT_SCALE, false, true},
        [SIZE_PAGE] = {6.5 * PIXELS_AN_INCH, 0, 9 * PIXELS_A_POINT, PRINT_SCALE, false, true},
        [SIZE_SLIDE] = {1280, 720, 16 * PIXELS_A_POINT, 1.5, false, true},
        [SIZE_PHONE] = {380, 0, 12, 2, false, true},
    };
    return sizes[size];
}

// Okabe and Ito's palette for colour-blind readers, with a purple for its faint yellow.
const char *style_colour(int colour, bool is_dark) {
    static const char *const colours[2][COLOUR_COUNT] = {
        {"#E69F00", "#0072B2", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#6F4CA8", "#222222",
         "#88CC33", "#882255", "#117777", "#EE3377", "#555555", "#A0522D", "#3B5B92", "#1c1c1c",
         "#999999", "#e8e8e8", "#ffffff"},
        {"#F0B429", "#3D8FE0", "#2CC49A", "#E092BE", "#F4772E", "#9BDCF8", "#A98BE8", "#f0f0f0",
         "#A6D854", "#D16BA5", "#4DD0D0", "#FF6B9A", "#b4b4b4", "#D9A066", "#8FA8D8", "#e6e6e6",
         "#8a8a8a", "#30343b", "#16181d"}};
    return colours[is_dark][colour];
}

#define CYCLE(array, number) ((array)[(number) % (sizeof(array) / sizeof *(array))])

// The three lengths share no factor, so no style repeats within 440 curves.
struct style style_of(size_t number) {
    static const int markers[] = {9, 7, 5, 13, 11, 15, 8, 6, 4, 12, 10}; // filled, then open
    static const int dashes[] = {SOLID, SOLID, SOLID, DASHED, DOTTED};
    return (struct style){.colour = (int)(number % SERIES_COLOURS),
                          .marker = CYCLE(markers, number),
                          .dash = CYCLE(dashes, number)};
}
