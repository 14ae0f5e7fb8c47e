// Who clears the gap: the ground, the ledge, and the subject's arcs at a few rates.
#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/run/series.h"
#include "bench/core/run/trace.h"
#include "bench/present/figures/figures.h"

#include <stdlib.h>

#define MAX_ARCS 5
#define MAX_POINTS 600
#define PIT_DEPTH 0.3   // of the height, below the lower of the two sides
#define SIDE_WIDTH 0.12 // of the gap

struct scene {
    double gap, ledge, bottom;
    double direction; // 1, or -1 for a jump to the left, which is drawn mirrored
};

struct tracer {
    struct figure *figure;
    const struct scene *scene;
    uint32_t every;
    struct point last;
    bool has_ended;
};

static struct point between(struct point a, struct point b, double share) {
    return (struct point){.x = a.x + share * (b.x - a.x), .y = a.y + share * (b.y - a.y)};
}

// An arc ends on the ledge, at the wall below it, or at the bottom of the picture.
static void add_frame(void *context, const struct run *run, const struct frame *frame) {
    struct tracer *tracer = context;
    const struct scene *scene = tracer->scene;
    struct point last = tracer->last, point = {.x = scene->direction * frame->x, .y = frame->y};
    (void)run;
    if (tracer->has_ended)
        return;
    tracer->last = point;
    struct point on_ledge = between(last, point, (last.y - scene->ledge) / (last.y - point.y));
    bool lands = last.y > scene->ledge && point.y <= scene->ledge && on_ledge.x >= scene->gap,
         hits_wall = last.x < scene->gap && point.x >= scene->gap && point.y < scene->ledge;
    if (lands)
        point = on_ledge;
    else if (hits_wall)
        point = between(last, point, (scene->gap - last.x) / (point.x - last.x));
    if (point.y < scene->bottom)
        point = between(last, point, (last.y - scene->bottom) / (last.y - point.y));
    tracer->has_ended = lands || hits_wall || frame->y < scene->bottom;
    if (tracer->has_ended || frame->number % tracer->every == 0)
        figure_add_point(tracer->figure, point);
}

static void add_arc(struct figure *figure, const struct scene *scene, struct series series,
                    struct rate rate, size_t number) {
    struct run run = run_once(&series, rate, 0, NULL);
    if (!run_has_apex(&run))
        return;
    double distance = fabs(run_distance(&run));
    char *name = text_create("%.4g Hz", rate.hz);
    if (series.correction.kind != NO_CORRECTION)
        text_append(&name, " with %s", series_correction_text(series.correction).text);
    figure_keep(figure, name);
    figure_add_curve(
        figure, 0, MARK_LINE, style_of(number),
        figure_keep(figure,
                    text_create("%s: %s", name,
                                margin_passes(distance - scene->gap) ? "clears it" : "falls in")));
    if (isnan(distance))
        text_append(&figure->caption, " At %s it never gets above the ledge.", name);
    else
        text_append(&figure->caption, " At %s it reaches %.5g, and %s.", name, distance,
                    margin_passes(distance - scene->gap) ? "clears the gap" : "falls in");
    // A rule that has a ground of its own never gets below it.
    struct series deeper = series;
    deeper.settings.land_at = scene->bottom;
    struct tracer tracer = {figure, scene, .every = 1 + run.flight.frames / MAX_POINTS};
    trace_each_frame(run_once(&deeper, rate, 0, NULL).status == OK ? &deeper : &series, rate, 0,
                     add_frame, &tracer);
}

static void add_side(struct figure *figure, const struct scene *scene, double from, double to,
                     double height) {
    figure_add_curve(figure, 0, MARK_SHADE, SHADE_STYLE, "the ground and the ledge");
    figure_add_point(figure, (struct point){.x = from, .y = height, .a = scene->bottom});
    figure_add_point(figure, (struct point){.x = to, .y = height, .a = scene->bottom});
}

// The user's rates if they are few; or else their two ends, and the typical one.
static size_t pick_rates(const struct context *context, const struct plan *plan,
                         struct rate *rates) {
    size_t count = 0;
    for (; plan->rates.count <= MAX_ARCS && count < plan->rates.count; count++)
        rates[count] = plan_rate(plan, count, 0);
    const double usual[] = {context->slowest, context->typical_hz, context->fastest};
    for (size_t i = 0; i < COUNT_OF(usual) && plan->rates.count > MAX_ARCS; i++)
        if (i == 0 || usual[i] != usual[i - 1])
            rates[count++] = rate_from_hz(usual[i]);
    return count;
}

void reach_make(struct context *context, struct figure *figure) {
    const struct brief *brief = context->brief;
    struct plan plan = context_asked_plan(context);
    struct settings settings = plan_first_variant(&plan);
    struct series series = series_of(&settings, context->subject.integrator,
                                     context->subject.precision, plan.corrections[0]);
    double reach = fabs(series.reference.distance), height = series.settings.jump.height;
    struct scene scene = {.gap = brief->bounds.limits[MIN_DISTANCE],
                          .ledge = settings.land_at,
                          .bottom = fmin(0, settings.land_at) - PIT_DEPTH * height,
                          .direction = series.reference.distance < 0 ? -1 : 1};
    if (scene.gap == 0)
        scene.gap = reach * (1 - tolerance_length(brief->tolerance, height) / height);
    *figure =
        (struct figure){.columns = {"x", "y", "bottom"},
                        .panels[0] = {.x = LENGTH_AXIS("distance"), .y = LENGTH_AXIS("height")}};
    if (!(scene.gap > 0))
        return;
    figure->title = figure_keep(
        figure, text_create("The reach of %.50s", figure_keep(figure, label_of_series(&series))));
    figure->caption = text_create("The gap is %.5g wide, and the ledge is at a height of %.5g.",
                                  scene.gap, scene.ledge);
    if (!bounds_have(&brief->bounds, MIN_DISTANCE))
        text_append(&figure->caption, " No gap was given, so it is the reach less the tolerance.");
    if (!isnan(reach))
        text_append(&figure->caption, " The %s jump reaches %.5g.",
                    series.reference.is_exact ? "exact" : "designed", reach);
    struct rate rates[MAX_ARCS];
    size_t count = pick_rates(context, &plan, rates);
    for (size_t i = 0; i < count * plan.correction_count; i++)
        add_arc(
            figure, &scene,
            series_of(&settings, series.integrator, series.precision, plan.corrections[i / count]),
            rates[i % count], i);
    double right = scene.gap;
    for (size_t i = 0; i < BUFFER_COUNT(figure->points, struct point); i++)
        right = fmax(right, BUFFER_ITEMS(figure->points, struct point)[i].x);
    add_side(figure, &scene, -SIDE_WIDTH * scene.gap, 0, 0);
    add_side(figure, &scene, scene.gap, right + SIDE_WIDTH * scene.gap, scene.ledge);
}
