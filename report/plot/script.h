// A figure's two files: its points, and the gnuplot script that draws them.
#pragma once

#include "report/plot/figure.h"

#include <stdio.h>

// How each file starts.
#define SCRIPT_DATA_OPENING "curve,label"
#define SCRIPT_OPENING "# Run gnuplot on this file"

enum picture { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF, PICTURE_COUNT };
extern const char *const script_picture_extensions[PICTURE_COUNT];

// Both names are without their extension, and relative to the folder that gnuplot runs in.
struct drawing {
    const char *data, *picture;
    unsigned pictures; // bit n is set for `enum picture` n
    struct figure_style style;
};

void script_write_data(const struct figure *figure, FILE *out);
// Returns the height that it needed, which is more than the style's if that was too little.
double script_write(const struct figure *figure, const struct drawing *drawing, FILE *out);
