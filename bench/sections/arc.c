// The frames of each integrator over the true arc.
#include "bench/run/trace.h"
#include "bench/sections/section.h"

#define ARC_POINTS 200
#define MAX_DOTS 120
#define LARGEST_DOT 3
#define CLOSE_UP_FRAMES 2.6

struct tracer {
    struct figure *figure;
    double from, to;
    uint32_t stride;
};

static void add_dot(void *context, const struct run *run, const struct frame *frame) {
    const struct tracer *tracer = context;
    (void)run;
    if (frame->time >= tracer->from && frame->time <= tracer->to &&
        frame->number % tracer->stride == 0)
        figure_add_point(tracer->figure, (struct point){.x = frame->time, .y = frame->y});
}

// Methods with one lag share their frames, so each is drawn larger than those that come on top.
static double later_twins(const struct report *report, const struct series *series) {
    double twins = 0;
    for (size_t i = series->index + 1; i < even_series_count(report); i++)
        twins += even_series(report, i).lag == series->lag;
    return twins;
}

static void add_panel(struct figure *figure, int panel, const struct report *report, double hz,
                      double from, double to) {
    const struct jump *jump = &report->jump;
    figure_add_curve(figure, panel, MARK_LINE, guide_style(SOLID), "the true arc");
    for (int i = 0; i <= ARC_POINTS; i++) {
        double time = from + (fmin(to, jump->airtime) - from) * i / ARC_POINTS;
        figure_add_point(figure, (struct point){.x = time, .y = jump_height_at(jump, time)});
    }
    struct tracer tracer = {figure, from, to, (uint32_t)ceil((to - from) * hz / MAX_DOTS)};
    for (size_t i = 0; i < even_series_count(report); i++) {
        struct series series = even_series(report, i);
        struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
        if (!run_has_apex(&run))
            continue;
        char *name = series_name(&series);
        struct style style = style_of(series.integrator->index);
        style.size = (panel ? 1 : 0.6) * fmin(LARGEST_DOT, 1 + 0.6 * later_twins(report, &series));
        figure_add_curve(figure, panel, MARK_DOTS, style, name);
        free(name);
        trace_each_frame(&series, rate_from_hz(hz), 0, add_dot, &tracer);
    }
}

void write_arc(struct report *report) {
    double hz = report->slowest, top = report->jump.time, reach = CLOSE_UP_FRAMES / hz;
    char *title = text_create("Frames over the true arc at %.4g Hz", hz);
    struct figure figure = {
        .name = "trajectory",
        .title = title,
        .columns = {"t", "y"},
        .panels = {{.title = "The whole jump", .x.label = "time (s)", .y.label = "height"},
                   {.title = "Close-up of the apex", .x.label = "time (s)"}}};
    add_panel(&figure, 0, report, hz, 0, 1.5 * report->jump.airtime + 2 / hz);
    add_panel(&figure, 1, report, hz, fmax(0, top - reach), top + reach);
    publish(report, &figure,
            "Each marker is a frame. A method that lags drifts from the arc by the same amount on "
            "every frame, so its landing moves too. Markers that coincide are drawn one inside "
            "another.");
    free(title);
}
