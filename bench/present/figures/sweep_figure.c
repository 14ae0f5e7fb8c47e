#include "bench/present/figures/sweep_figure.h"

#include "bench/base/text.h"
#include "bench/present/tables/labels.h"
#include "report/plot/extent.h"

#include <ctype.h>
#include <string.h>

#define MAX_CURVES ((size_t)MAX_PANELS * SERIES_COLOURS)
#define ALONG_RATES (-1)
#define ALONG_TRIALS (-2)

struct trail {
    char *label;
    const struct integrator *loop;
    size_t integrator; // its place in the catalog
    struct point *items;
    size_t count, capacity;
};

struct gatherer {
    const struct plan *plan;
    const struct sweep_axes *axes;
    struct layout layout; // with x and y alone
    int along;            // the axis that a curve runs along
    struct trail trails[MAX_CURVES];
    size_t count;
    bool has_too_many, has_negative[2];
};

static const char *name_of(const struct sweep_axes *axes, size_t column) {
    const struct column *about = &axes->layout->columns[column];
    return about->name ? about->name : about->heading;
}

// x itself, if it varies; else what x follows from: a metric, the rate, or the innermost axis.
static int axis_along(const struct plan *plan, const struct sweep_axes *axes) {
    int own = (int)axes->x - FIRST_SETTING_COLUMN, last = ALONG_RATES;
    const char *name = name_of(axes, axes->x);
    if (strcmp(name, "launch") == 0)
        own = SETTING_LAUNCH;
    if (own < AXIS_COUNT && plan_varies(plan, own))
        return own;
    if (strcmp(name, "trial") == 0)
        return ALONG_TRIALS;
    for (int axis = 0; axis < (own < METRIC_COUNT ? METRIC_COUNT : AXIS_COUNT); axis++)
        if (plan_varies(plan, axis))
            last = axis;
    bool is_rate = strcmp(name, "hz") == 0 || strcmp(name, "dt") == 0;
    return is_rate || (own >= METRIC_COUNT && plan_rate_count(plan) > 1) ? ALONG_RATES : last;
}

PRINTF_LIKE(2) static void append_part(char **label, const char *format, ...) {
    FORMATTED_TEXT(part, format);
    text_append(label, "%s%s", *label ? ", " : "", part);
    free(part);
}

static char *label_of(const struct gatherer *gatherer, const struct run *run) {
    const struct plan *plan = gatherer->plan;
    const struct series *series = run->series;
    char *label = NULL;
    if (plan->integrators.count > 1)
        append_part(&label, "%s", series->integrator->method.name);
    if (plan->precision_count > 1)
        append_part(&label, "%s", run_precision_names[series->precision]);
    if (plan->correction_count > 1 && series->correction.kind == GIVEN_FACTOR)
        append_part(&label, "c = %.9g", series->correction.factor);
    else if (plan->correction_count > 1)
        append_part(&label, "%s", run_correction_names[series->correction.kind]);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (plan_varies(plan, axis) && axis != gatherer->along)
            append_part(&label, "%s %.9g", gatherer->axes->traits->columns[axis],
                        settings_value(&series->settings, axis));
    if (gatherer->along != ALONG_RATES && plan_rate_count(plan) > 1)
        append_part(&label, "%.9g Hz", run->hz);
    return label ? label : text_create("%s", series->integrator->method.name);
}

static struct trail *trail_of(struct gatherer *gatherer, const struct run *run) {
    char *label = label_of(gatherer, run);
    size_t index = gatherer->count;
    while (index > 0 && strcmp(gatherer->trails[index - 1].label, label) != 0)
        index--;
    if (index == 0 && gatherer->count < MAX_CURVES) {
        gatherer->trails[gatherer->count] =
            (struct trail){.label = label,
                           .loop = run->series->integrator,
                           .integrator = run->series->integrator->index};
        return &gatherer->trails[gatherer->count++];
    }
    free(label);
    gatherer->has_too_many |= index == 0;
    return index ? &gatherer->trails[index - 1] : NULL;
}

static double number_in(const struct cell *cell) {
    if (cell->kind == CELL_NUMBER)
        return cell->number;
    return cell->kind == CELL_COUNT ? (double)cell->count : (double)NAN;
}

static void gather(void *context, const struct run *run) {
    struct gatherer *gatherer = context;
    const struct sweep_axes *axes = gatherer->axes;
    struct trail *trail = gatherer->has_too_many ? NULL : trail_of(gatherer, run);
    if (!trail)
        return;
    struct cell cells[MAX_COLUMNS];
    runs_fill(cells, &gatherer->layout, axes->traits, run);
    double x = number_in(&cells[axes->x]), y = number_in(&cells[axes->y]);
    gatherer->has_negative[0] |= x < 0 && axes->log_x;
    gatherer->has_negative[1] |= y < 0 && axes->log_y;
    APPEND(trail, (struct point){.x = axes->log_x ? fabs(x) : x, .y = axes->log_y ? fabs(y) : y});
}

static int by_x(const void *first, const void *second) {
    const struct point *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

// A log axis shows the size of what is negative.
static struct axis axis_for(struct figure *figure, const char *name, bool log, bool has_negative) {
    static const char *const units[][2] = {
        {"hz", "frame rate (Hz)"},  {"dt", "step dt (s)"}, {"time", "time to the apex (s)"},
        {"airtime", "airtime (s)"}, {"hold", "hold (s)"},  {"tick", "tick (Hz)"}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(name, units[i][0]) == 0)
            name = units[i][1];
    char *label = text_create("%s%s", has_negative ? "size of " : "", name);
    if (strncmp(name, "set_", 4) != 0)
        text_replace(label, '_', ' ');
    return (struct axis){.label = figure_keep(figure, label), .log = log};
}

// Its name starts with that of its integrator, if it has that at all.
static void label_trail(struct figure *figure, const struct gatherer *gatherer,
                        const struct trail *trail) {
    const char *name = trail->loop->method.name;
    if (gatherer->plan->integrators.count == 1 && strcmp(trail->label, name) != 0)
        return;
    char *label =
        text_create("%s%s", label_of_integrator(trail->loop), trail->label + strlen(name));
    figure_label_curve(figure, figure_keep(figure, label_capitalised(label, trail->loop)));
}

static bool is_length(const struct sweep_axes *axes, size_t column) {
    enum column_style style = axes->layout->columns[column].style;
    const char *name = name_of(axes, column);
    return style == STYLE_LENGTH || style == STYLE_ERROR ||
           text_is_listed(" height jump_distance apex_distance land_at ground ", name,
                          strlen(name));
}

static void add_trails(struct figure *figure, struct gatherer *gatherer) {
    const struct sweep_axes *axes = gatherer->axes;
    struct panel *panel = &figure->panels[0];
    panel->x = axis_for(figure, name_of(axes, axes->x), axes->log_x, gatherer->has_negative[0]);
    panel->y = axis_for(figure, name_of(axes, axes->y), axes->log_y, gatherer->has_negative[1]);
    panel->x.is_length = is_length(axes, axes->x);
    panel->y.is_length = is_length(axes, axes->y);
    char *title = text_create("%s against %s", panel->y.label, panel->x.label);
    if (gatherer->plan->integrators.count == 1)
        text_append(&title, ", for %.50s",
                    label_of_integrator(gatherer->plan->integrators.items[0]));
    title[0] = (char)toupper((unsigned char)title[0]);
    figure->title = figure_keep(figure, title);
    size_t each = figure_split_panels(figure, gatherer->count);
    bool is_scattered = gatherer->plan->trials > 1 && gatherer->along != ALONG_TRIALS;
    for (size_t i = 0; i < gatherer->count; i++) {
        struct trail *trail = &gatherer->trails[i];
        // Colours tell integrators apart; with only one, they are free for whatever else varies.
        size_t earlier = 0;
        for (size_t j = 0; j < i; j++)
            earlier += gatherer->trails[j].integrator == trail->integrator;
        bool has_one = gatherer->plan->integrators.count == 1;
        struct style style = style_of(trail->integrator + (has_one ? earlier : 0));
        if (!has_one)
            style.dash = SOLID + (int)(((size_t)style.dash - SOLID + earlier) % LONG_DASH_DOT);
        style.size = is_scattered ? 0.4 : 0;
        if (axes->x < SERIES_COLUMN_COUNT || gatherer->along == ALONG_RATES)
            qsort(trail->items, trail->count, sizeof *trail->items, by_x);
        figure_add_curve(figure, (int)(i / each), is_scattered ? MARK_DOTS : MARK_LINE, style,
                         trail->label);
        label_trail(figure, gatherer, trail);
        for (size_t j = 0; j < trail->count; j++)
            figure_add_point(figure, trail->items[j]);
        free(trail->items);
        free(trail->label);
    }
}

bool sweep_figure_make(const struct plan *plan, const struct sweep_axes *axes,
                       struct figure *figure, struct error *error) {
    *figure = (struct figure){.name = "sweep",
                              .columns = {name_of(axes, axes->x), name_of(axes, axes->y)}};
    double runs = (double)(plan_variant_count(plan) * plan_series_per_variant(plan) *
                           plan_runs_per_series(plan));
    if (runs > MAX_FIGURE_RUNS)
        return FAIL(
            error, "this sweep has %.4g runs, and the limit for a figure is 1e6; use shorter lists",
            runs);
    struct gatherer gatherer = {
        .plan = plan, .axes = axes, .layout = *axes->layout, .along = axis_along(plan, axes)};
    gatherer.layout.shown_count = 0;
    layout_show(&gatherer.layout, axes->x);
    layout_show(&gatherer.layout, axes->y);
    if (axes->x < SERIES_COLUMN_COUNT && gatherer.along < 0)
        return FAIL(error, "%s has one value in this sweep; give it a list or a range",
                    figure->columns[0]);
    struct plan watched = *plan;
    watched.watch = WATCH_DRAWING;
    sweep_each(watched, gather, &gatherer);
    add_trails(figure, &gatherer);
    if (gatherer.has_too_many)
        return FAIL(error,
                    "this sweep has more than %zu curves, which is the limit for a figure; use "
                    "shorter lists",
                    MAX_CURVES);
    return extent_has_data(figure) ||
           FAIL(error, "no run has both %s and %s%s", figure->columns[0], figure->columns[1],
                axes->log_x || axes->log_y ? ", other than 0" : "");
}
