#include "report/plot/canvas.h"

#include <math.h>

#define MAX_LOG_TICS 9
#define POWERS_ONLY_DECADES 2.5
#define LEAST_LOG_DECADES 0.5 // a shorter axis would have no tics to read, so it is drawn linear

// gnuplot's own tics leave a short log axis bare, and can miss the powers of ten on a long one.
static void write_log_tics(FILE *out, const char *name, const struct axis *axis, double decades) {
    // Ordered so that the first one, three or all of them are evenly spread.
    static const double steps[] = {1, 2, 5, 1.5, 3, 4, 6, 8};
    size_t step_count = decades > POWERS_ONLY_DECADES ? 1
                        : decades > 1.2               ? 3
                                                      : sizeof steps / sizeof *steps;
    int gap = (int)ceil(decades / MAX_LOG_TICS);
    const char *separator = " (";
    fprintf(out, "set %stics", name);
    for (int power = gap * (int)floor(log10(axis->min) / gap); pow(10, power) <= axis->max;
         power += gap) {
        for (size_t i = 0; i < step_count; i++) {
            fprintf(out, "%s%.1e", separator, steps[i] * pow(10, power));
            separator = ", ";
        }
    }
    fputs(")\n", out);
}

void write_axis(FILE *out, const char *name, const struct axis *axis, int max_tics) {
    fprintf(out, "unset logscale %s; set %srange [%.15e:%.15e]\n", name, name, axis->min,
            axis->max);
    double decades = axis->log ? log10(axis->max) - log10(axis->min) : 0;
    bool as_powers = decades > POWERS_ONLY_DECADES && axis->min < 5e-5;
    fprintf(out, "set format %s \"%s\"\n", name, as_powers ? "%.0e" : "%.9g");
    if (decades > LEAST_LOG_DECADES) {
        fprintf(out, "set logscale %s; unset m%stics\n", name, name);
        write_log_tics(out, name, axis, decades);
        return;
    }
    double min_step = (axis->max - axis->min) / max_tics;
    double unit = pow(10, floor(log10(min_step)));
    double step = min_step <= 2 * unit ? 2 : min_step <= 5 * unit ? 5 : 10;
    fprintf(out, "set %stics autofreq %.0e\n", name, step * unit);
}

// As labels, since gnuplot reads the text of a tic as a format.
void write_rows(const struct canvas *canvas) {
    FILE *out = canvas->out;
    fprintf(out, "unset ytics; set yrange [%g:-0.7]\n", (double)canvas->row_count - 0.3);
    for (size_t i = 0; i < canvas->row_count; i++) {
        write_text(out, "set label ", canvas->rows[i].name, "");
        fprintf(out, " at graph 0, first %zu right offset -1, 0\n", i);
        write_text(out, "set label ", canvas->rows[i].remark, "");
        fprintf(out, " at graph 1, first %zu left offset 1, 0\n", i);
    }
}
