// Tics are chosen here, as many as there is room for.
#include "report/format/escape.h"
#include "report/plot/canvas.h"

#include <math.h>
#include <string.h>

#define MAX_TICS 64
#define MIN_LOG_DECADES 0.5 // a shorter axis would have no tics to read, so it is drawn linear
// In ems.
#define MIN_TIC_PITCH 2.1
#define TIC_LABEL_GAP 1.3

struct tics {
    double values[MAX_TICS];
    int count;
    bool as_powers;
};

static void add_tic(struct tics *tics, const struct axis *axis, double value) {
    double slack = 1e-9 * (axis->log ? value : axis->max - axis->min);
    if (value >= axis->min - slack && value <= axis->max + slack && tics->count < MAX_TICS)
        tics->values[tics->count++] = value + 0.0;
}

// Each level has fewer than the one before.
static struct tics linear_tics(const struct axis *axis, int level) {
    static const double steps[] = {1, 2, 5};
    int power = (int)floor(log10((axis->max - axis->min) / 12)) + level / 3;
    double step = steps[level % 3] * pow(10, power), first = ceil(axis->min / step - 1e-9);
    struct tics tics = {0};
    for (int i = 0; i < MAX_TICS; i++)
        add_tic(&tics, axis, (first + i) * step);
    return tics;
}

static struct tics log_tics(const struct axis *axis, int level) {
    static const double mantissas[3][8] = {{1, 1.5, 2, 3, 4, 5, 6, 8}, {1, 2, 5}, {1}};
    int gap = level < 3 ? 1 : level - 1;
    const double *chosen = mantissas[level < 3 ? level : 2];
    struct tics tics = {.as_powers = level >= 2 && (axis->min < 5e-4 || axis->max > 2e5)};
    for (int power = gap * (int)floor(log10(axis->min) / gap); pow(10, power) <= axis->max * 1.001;
         power += gap)
        for (int i = 0; i < 8 && chosen[i] > 0; i++)
            add_tic(&tics, axis, chosen[i] * pow(10, power));
    return tics;
}

static double widest_label(const struct tics *tics) {
    double widest = 0;
    for (int i = 0; i < tics->count; i++) {
        widest =
            fmax(widest, label_width(figure_write_number(tics->values[i], tics->as_powers).text));
    }
    return widest;
}

// As a share of the axis.
static double least_pitch(const struct tics *tics, const struct axis *axis, bool is_log) {
    double pitch = HUGE_VAL;
    for (int i = 1; i < tics->count; i++) {
        double a = tics->values[i - 1], b = tics->values[i];
        pitch = fmin(pitch, is_log ? log(b / a) / log(axis->max / axis->min)
                                   : (b - a) / (axis->max - axis->min));
    }
    return pitch;
}

double axes_write(const struct canvas *canvas, const char *name, const struct axis *axis,
                  double length) {
    bool is_log = axis->log && log10(axis->max) - log10(axis->min) > MIN_LOG_DECADES,
         is_across = strcmp(name, "x") == 0;
    struct tics tics = {0};
    for (int level = 0;; level++) {
        struct tics fewer = is_log ? log_tics(axis, level) : linear_tics(axis, level);
        if (level > 0 && fewer.count < 2)
            break;
        tics = fewer;
        double needed = is_across
                            ? fmax(widest_label(&tics) + TIC_LABEL_GAP, 2 * MIN_TIC_PITCH * !is_log)
                            : MIN_TIC_PITCH;
        if (tics.count <= 12 && least_pitch(&tics, axis, is_log) * length >= needed * canvas->em)
            break;
    }
    FILE *out = canvas->out;
    if (out) {
        fprintf(out, "unset logscale %s; set %srange [%.15e:%.15e]\n", name, name, axis->min,
                axis->max);
        if (is_log)
            fprintf(out, "set logscale %s; unset m%stics\n", name, name);
        fprintf(out, "set %stics (", name);
        for (int i = 0; i < tics.count; i++)
            fprintf(out, "%s\"%s\" %.11e", i ? ", " : "",
                    figure_write_number(tics.values[i], tics.as_powers).text, tics.values[i]);
        fputs(")\n", out);
    }
    return widest_label(&tics) * canvas->em;
}

// As labels, since gnuplot reads the text of a tic as a format.
void axes_write_rows(const struct canvas *canvas) {
    const struct box *plot = &canvas->plots[0];
    double span = (double)canvas->row_count + 0.4, gap = 0.6 * canvas->em;
    fprintf(canvas->out, "unset ytics; set yrange [%g:-0.7]\n", span - 0.7);
    for (size_t i = 0; i < canvas->row_count; i++) {
        bool above = canvas->names_above_rows;
        double y =
            plot->top + (plot->bottom - plot->top) * ((double)i + (above ? 0.42 : 0.7)) / span;
        // Under a name, a bar is nearly as close to the next one, so a rule parts the rows.
        if (above && i > 0)
            fprintf(
                canvas->out,
                "set arrow from graph 0, first %g to graph 1, first %g nohead back lc rgb \"%s\"\n",
                (double)i - 0.55, (double)i - 0.55,
                style_colour(COLOUR_GRID, canvas->style->is_dark));
        label_write(canvas, canvas->rows[i].name, above ? plot->left + gap / 2 : plot->left - gap,
                    y, above ? "left" : "right");
        label_write(canvas, canvas->rows[i].remark, above ? plot->right : plot->right + gap, y,
                    above ? "right" : "left");
    }
}
