#include "report/plot/style.h"

// Okabe and Ito's palette for colour-blind readers, without its faint yellow.
static const char *const colours[] = {"#E69F00", "#0072B2", "#009E73", "#CC79A7",
                                      "#D55E00", "#56B4E9", "#000000"};
// Filled shapes, then open ones.
static const int markers[] = {9, 7, 5, 13, 11, 15, 8, 6, 4, 12, 10};
static const int dashes[] = {SOLID, SOLID, SOLID, DASHED, DOTTED};

#define CYCLE(array, number) ((array)[(number) % (sizeof(array) / sizeof *(array))])

// The three lengths share no factor, so no style repeats within 385 integrators.
struct style style_of(size_t number) {
    return (struct style){.colour = CYCLE(colours, number),
                          .marker = CYCLE(markers, number),
                          .dash = CYCLE(dashes, number)};
}
