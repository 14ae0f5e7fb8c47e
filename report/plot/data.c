// A figure's points as a CSV file that gnuplot can read.
#include "report/format/digits.h"
#include "report/format/escape.h"
#include "report/plot/figure.h"

#include <math.h>

// gnuplot's quoting is not RFC 4180, so a label loses whatever would need quotes.
static void write_plain_label(FILE *out, const char *label) {
    char plain[LABEL_BYTES];
    size_t length = 0;
    for (; *label; label++)
        if (*label != ',' && *label != '"' && (unsigned char)*label >= ' ')
            plain[length++] = *label;
    plain[length] = '\0';
    escape_print(out, plain, AS_CSV);
}

// Versions of gnuplot differ on an empty cell, and agree on NaN.
static void write_point(const struct figure *figure, const struct point *point, FILE *out) {
    const double values[] = {point->x, point->y, point->a, point->b};
    for (int i = 0; i < 4 && figure->columns[i]; i++) {
        char text[MAX_DIGITS] = "NaN";
        if (isfinite(values[i]))
            *digits_write_shortest(text, values[i] + 0.0) = '\0';
        fprintf(out, ",%s", text);
    }
    fputc('\n', out);
}

bool figure_write_csv(const struct figure *figure, FILE *out) {
    fputs("curve,label", out);
    for (int i = 0; i < 4 && figure->columns[i]; i++)
        fprintf(out, ",%s", figure->columns[i]);
    fputc('\n', out);
    for (size_t c = 0; c < FIGURE_COUNT(figure->curves, struct curve); c++) {
        const struct curve *curve = &FIGURE_ITEMS(figure->curves, struct curve)[c];
        for (size_t i = 0; i < curve->count; i++) {
            fprintf(out, "%zu,", c + 1);
            write_plain_label(out, curve->label);
            write_point(figure, point_of(figure, curve, i), out);
        }
    }
    return !figure->curves.failed && !figure->points.failed && !figure->rows.failed;
}
