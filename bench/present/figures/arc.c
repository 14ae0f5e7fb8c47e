// The frames of each integrator over the exact arc; or those of a rule, at a few rates.
#include "bench/core/run/trace.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#define ARC_POINTS 200
#define MAX_DOTS 40
#define MAX_LINE_POINTS 1200
#define LARGEST_DOT 3
#define CLOSE_UP_FRAMES 2.6

struct tracer {
    struct figure *figure;
    double from, to;
    uint32_t every;
};

static void add_dot(void *context, const struct run *run, const struct frame *frame) {
    const struct tracer *tracer = context;
    (void)run;
    if (frame->time >= tracer->from && frame->time <= tracer->to &&
        frame->number % tracer->every == 0)
        figure_add_point(tracer->figure, (struct point){.x = frame->time, .y = frame->y});
}

// Two with the same lag left over after their corrections share their frames, but for drag.
static size_t count_twins(const struct series *series, size_t from, size_t to,
                          const struct series *other) {
    size_t count = 0;
    for (size_t i = from; i < to; i++)
        count +=
            series[i].lag - series[i].correction.factor == other->lag - other->correction.factor;
    return count;
}

// Those that have a result. If there are more than colours, just one of each lag.
static size_t keep_telling(struct series *series, size_t count, double hz) {
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < SERIES_COLOURS; i++) {
        struct run run = run_once(&series[i], rate_from_hz(hz), 0, NULL);
        if (!run_has_apex(&run) ||
            (count > SERIES_COLOURS && count_twins(series, 0, kept, &series[i]) > 0))
            continue;
        series[kept++] = series[i];
    }
    return kept;
}

// Methods with one lag share their frames, so each is drawn larger than those that come on top.
static void add_panel(struct figure *figure, int panel, const struct series *series, size_t count,
                      double hz, double from, double to) {
    const struct jump *jump = &series->settings.jump;
    figure_add_curve(figure, panel, MARK_MODEL, style_of_guide(SOLID), "the exact arc");
    for (int i = 0; i <= ARC_POINTS; i++) {
        double time = from + (fmin(to, jump->airtime) - from) * i / ARC_POINTS;
        figure_add_point(figure, (struct point){.x = time, .y = jump_height_at(jump, time)});
    }
    struct tracer tracer = {figure, from, to,
                            (uint32_t)ceil((fmin(to, jump->airtime) - from) * hz / MAX_DOTS)};
    if (tracer.every > 1)
        text_append(&figure->caption, " The whole jump shows one frame in %u.", tracer.every);
    for (size_t i = 0; i < count; i++) {
        curves_add_series(figure, panel, MARK_DOTS, &series[i]);
        double twins = (double)count_twins(series, i + 1, count, &series[i]);
        // Dots have no dash, so a corrected one is drawn hollow beside its plain self.
        struct style *style = &figure_curve(figure, figure_curve_count(figure) - 1)->style;
        bool is_second = i > 0 && series[i].integrator == series[i - 1].integrator;
        style->size = (panel ? 1 : 0.6) *
                      fmin(LARGEST_DOT, 1 + (forces_have_drag(&jump->forces) ? 0.25 : 0.6) * twins);
        if (is_second)
            *style = style_hollow(*style);
        trace_each_frame(&series[i], rate_from_hz(hz), 0, add_dot, &tracer);
    }
}

static void tell_furthest(struct figure *figure, struct series *series, size_t count, double hz) {
    size_t furthest = 0;
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        series[i].watch = WATCH_ARC;
        double error = run_once(&series[i], rate_from_hz(hz), 0, NULL).arc_error;
        if (error > largest)
            largest = error, furthest = i;
    }
    if (largest < 1e-9 * series->settings.jump.height)
        text_append(&figure->caption, " Every frame is on the exact arc.");
    else
        text_append(&figure->caption,
                    " The frames of %s stray furthest from the exact arc, by up to %.3g.",
                    figure_keep(figure, label_with_correction(&series[furthest])), largest);
}

static void make_over_exact_arc(const struct context *context, struct figure *figure) {
    const struct jump *jump = &context->settings.jump;
    double hz, fastest;
    struct plan asked = context_asked_plan(context);
    plan_rate_range(&asked, &hz, &fastest);
    double reach = CLOSE_UP_FRAMES / hz;
    figure->title = figure_keep(figure, text_create("Frames over the exact arc at %.4g Hz", hz));
    figure->panels[1] = figure->panels[0];
    figure->panels[0].title = figure_keep(figure, text_create("The whole jump at %.4g Hz", hz));
    figure->panels[1].title = "Close-up of the apex";
    struct plan plan = context_corrected_plan(context);
    struct series *series = plan_all_series(&plan);
    size_t all = plan_series_per_variant(&plan), count = keep_telling(series, all, hz);
    figure->caption = text_create(
        "Each marker is a frame at %.4g Hz. Those that coincide are drawn one inside another.", hz);
    add_panel(figure, 0, series, count, hz, 0, 1.5 * jump->airtime + 2 / hz);
    add_panel(figure, 1, series, count, hz, fmax(0, jump->time - reach), jump->time + reach);

    tell_furthest(figure, series, count, hz);
    if (count < all)
        text_append(&figure->caption, " It shows %zu of the %zu integrators%s.", count, all,
                    all > SERIES_COLOURS ? ", no two with the same lag"
                                         : ": the rest have no result");
    free(series);
}

static void make_at_rates(const struct context *context, struct figure *figure) {
    const double rates[] = {context->slowest, context->typical_hz, context->fastest};
    figure->title =
        figure_keep(figure, text_create("The jump of %.40s at each end of the rates",
                                        label_of_integrator(context->subject.integrator)));
    figure->caption = text_create("Each line joins the frames of one jump.");
    struct series series =
        series_of(&context->settings, context->subject.integrator, context->subject.precision,
                  context->brief->plan->corrections[0]);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct run run = run_once(&series, rate_from_hz(rates[i]), 0, NULL);
        if (!run_has_apex(&run) || (i > 0 && rates[i] == rates[i - 1]))
            continue;
        figure_add_curve(figure, 0, MARK_LINE, style_of(i),
                         figure_keep(figure, text_create("%.4g Hz", rates[i])));
        trace_each_frame(
            &series, rate_from_hz(rates[i]), 0, add_dot,
            &(struct tracer){figure, 0, HUGE_VAL, 1 + run.flight.frames / MAX_LINE_POINTS});
        text_append(&figure->caption, " At %.4g Hz it peaks at %.5g, and is down after %.3g s.",
                    rates[i], run.flight.apex, run.flight.frames / rates[i]);
    }
}

void arc_make(struct context *context, struct figure *figure) {
    *figure = (struct figure){.columns = {"t", "y"},
                              .panels[0] = {.x.label = "time (s)", .y = LENGTH_AXIS("height")}};
    (context->makes_own_jump ? make_at_rates : make_over_exact_arc)(context, figure);
}
