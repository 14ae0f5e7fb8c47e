// The apex error against the step: signed, corrected, and on log axes.
#include "bench/sections/section.h"

#define ENVELOPE_POINTS 40
#define ERROR_LABEL "apex error (height units)"
#define ENVELOPE_LABEL "sampling limit, g·dt²/8"

static double sampling_limit(const struct report *report, double dt) {
    return report->jump.gravity * dt * dt / 8;
}

static void add_law_line(struct figure *figure, const struct report *report, double sign) {
    double from = 1 / report->fastest, to = 1 / report->slowest,
           slope = sign * report->jump.velocity / 2;
    add_guide(figure, 0, DASHED, figure->panels[0].y.log ? "the law, u·dt/2" : "the law, ±u·dt/2",
              (struct point){.x = 900 * from, .y = 0.9 * slope * from},
              (struct point){.x = 1100 * to, .y = 1.1 * slope * to});
}

static struct point signed_error(const struct run *run, const void *context) {
    (void)context;
    return (struct point){.x = 1000 * run->flight.timeline.dt, .y = error_or_gap(run)};
}

static void write_signed_error(struct report *report) {
    struct figure figure = {.name = "apex-error",
                            .title = "Apex error against the step",
                            .columns = {"dt_ms", "apex_error"},
                            .panels[0] = {.x = STEP_AXIS, .y.label = ERROR_LABEL}};
    plot_sweep(&figure, 0, report->even, signed_error, NULL);
    add_law_line(&figure, report, 1);
    add_law_line(&figure, report, -1);
    publish(report, &figure,
            "A method that accelerates before it moves follows the lower dashed line, and one that "
            "moves first follows the upper. A method without lag stays at zero. %s",
            has_drag(&report->jump.forces)
                ? "The lines are the law without drag, so here they are only a guide."
                : "The ripple comes from the apex falling between frames.");
}

static void add_correction(struct figure *figure, int panel, const struct report *report,
                           enum correction correction) {
    static const int dashes[CORRECTION_COUNT] = {DASHED, SOLID, DOTTED, DASH_DOT, DASH_DOT};
    plot_sweep(figure, panel, subject_plan(report, correction), signed_error, NULL);
    struct curve *curve = figure_last_curve(figure);
    if (curve && curve->mark == MARK_LINE) {
        snprintf(curve->label, sizeof curve->label, "%s", correction_names[correction]);
        curve->style.dash = dashes[correction];
    }
}

static void write_corrections(struct report *report) {
    double lag = report->subject.lag;
    enum correction fix = lag == 0.5 ? HALF_STEP : fabs(lag) > 0 ? MATCHED : NO_CORRECTION;
    char *name = series_name(&report->subject);
    char *title = text_create("Launch corrections for %.50s", name);
    char *close_up = text_create("Close-up of %s", correction_names[fix]);
    struct figure figure = {
        .name = "corrections",
        .title = title,
        .columns = {"dt_ms", "apex_error", "envelope"},
        .panels = {{.title = "Each correction", .x = STEP_AXIS, .y.label = ERROR_LABEL},
                   {.title = close_up, .x = STEP_AXIS}}};
    figure_add_curve(&figure, 1, MARK_SHADE, SHADE_STYLE, ENVELOPE_LABEL);
    for (int i = 0; i <= ENVELOPE_POINTS; i++) {
        double dt =
            1 / report->fastest + (1 / report->slowest - 1 / report->fastest) * i / ENVELOPE_POINTS;
        figure_add_point(&figure, (struct point){.x = 1000 * dt, .a = -sampling_limit(report, dt)});
    }
    for (enum correction correction = NO_CORRECTION; correction <= FULL_STEP; correction++)
        add_correction(&figure, 0, report, correction);
    if (fix == MATCHED)
        add_correction(&figure, 0, report, MATCHED);
    if (report->brief->plan->corrections[0] == GIVEN_LAUNCH)
        add_correction(&figure, 0, report, GIVEN_LAUNCH);
    add_correction(&figure, 1, report, fix);
    publish(
        report, &figure,
        "A correction adds c·g·dt to the launch, which tilts the error by c·u·dt: half-step has "
        "c = 1/2, and full-step c = 1. %s",
        isnan(lag) ? "This method has no defined lag, so no correction matches it."
        : has_drag(&report->jump.forces)
            ? "Under drag even the right one leaves a first-order error, so it can leave the "
              "shaded band."
            : "With c equal to the lag, every frame is on the true arc. What is left, on the "
              "right, is at most g·dt²/8, and is zero whenever a frame falls on the apex.");
    free(close_up);
    free(title);
    free(name);
}

static struct point error_size(const struct run *run, const void *floor) {
    struct point point = signed_error(run, NULL);
    point.y = size_above_floor(point.y, *(const double *)floor);
    return point;
}

static void write_error_size(struct report *report) {
    double from = 1 / report->fastest, to = 1 / report->slowest;
    double min = pow(10, floor(log10(sampling_limit(report, from))) - 2);
    struct figure figure = {.name = "absolute-error",
                            .title = "Size of the apex error",
                            .columns = {"dt_ms", "absolute_error"},
                            .panels[0] = {.x = {.label = STEP_AXIS.label, .log = true},
                                          .y = {.label = "absolute " ERROR_LABEL, .log = true}}};
    plot_sweep(&figure, 0, report->even, error_size, &min);
    add_law_line(&figure, report, 1);
    add_guide(&figure, 0, DASH_DOT, ENVELOPE_LABEL,
              (struct point){.x = 1000 * from, .y = sampling_limit(report, from)},
              (struct point){.x = 1000 * to, .y = sampling_limit(report, to)});
    add_floor(&figure, 0, min);
    publish(report, &figure,
            "Halving the step halves the error of a method that lags. One that is exact on every "
            "frame still misses the top by up to g·dt²/8, because no frame falls on it; such "
            "methods share one curve, and their markers take turns along it. Errors below the "
            "floor are drawn on it.");
}

void write_law(struct report *report) {
    say(report, BLOCK_HEADING, "The u·dt/2 law");
    say(report, BLOCK_TEXT,
        "Under constant gravity, a linear method puts the frame at time t on y = u·t − g·t²/2 − "
        "lag·g·dt·t. At the apex g·t = u, so it misses by lag·u·dt. The lag is 1/2 for "
        "semi-implicit Euler, −1/2 for explicit Euler, and 0 for Verlet and RK4.");
    write_signed_error(report);
    write_corrections(report);
    write_error_size(report);
}
