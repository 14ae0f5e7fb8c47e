// Single precision, at the origin and far from it: where a smaller step makes things worse.
#include "bench/sections/curves.h"
#include "bench/sections/figures.h"

#define RATES 36
#define FEWEST_FRAMES 20.3
#define MAX_FRAMES_SHOWN 2e5
#define FAR_HEIGHTS 300
#define ROUNDING_FLOOR 1e-8 // of the height

static struct point error_by_rate(const struct run *run, const void *floor) {
    return (struct point){.x = run->hz,
                          .y = curves_above_floor(run_apex_error(run), *(const double *)floor)};
}

// The lowest rate, past that of its least error, at which some line is off by `limit`.
static void tell_first_loss(struct figure *figure, size_t first, double ground, double limit) {
    const struct curve *found = NULL;
    double hz = HUGE_VAL;
    for (size_t c = first; c < figure_curve_count(figure); c++) {
        const struct curve *curve = figure_curve(figure, c);
        struct point best = curves_extremes(figure, curve).lowest;
        for (size_t i = 0; i < curve->count; i++) {
            const struct point *point = figure_point(figure, curve, i);
            if (best.y < limit && point->x > best.x && point->y > limit && point->x < hz)
                found = curve, hz = point->x;
        }
    }
    if (found)
        text_append(&figure->caption,
                    " With the ground at %.7g, the first line to climb back above 1%% of the "
                    "height is %s, at %.0f Hz.",
                    ground, found->label, hz);
    else
        text_append(&figure->caption,
                    " With the ground at %.7g, no line climbs back above 1%% of the height.",
                    ground);
}

static struct plan single_precision_plan(const struct context *context) {
    struct plan plan = context->even;
    plan.integrators.count = 0;
    for (size_t i = 0; i < context->even.integrators.count; i++)
        if (integrator_has(context->even.integrators.items[i], JUMPBENCH_F32))
            catalog_select(&plan.integrators, context->even.integrators.items[i]);
    plan.precisions[0] = F32;
    plan.precision_count = 1;
    return plan;
}

void rounding_make(struct context *context, struct figure *figure) {
    const struct jump *jump = &context->settings.jump;
    struct plan plan = single_precision_plan(context);
    const double grounds[] = {0, plan.settings.ground != 0
                                     ? plan.settings.ground
                                     : pow(10, round(log10(FAR_HEIGHTS * jump->height)))};
    plan.rates = (struct values){0};
    values_add_log_range(
        &plan.rates, FEWEST_FRAMES / jump->airtime,
        fmax(2 * FEWEST_FRAMES, MAX_FRAMES_SHOWN / plan.settings.substeps) / jump->airtime, RATES);
    double floor = ROUNDING_FLOOR * jump->height;
    struct panel panel = {
        .x = {"frame rate (Hz)", true, plan.rates.items[0] / 1.3,
              plan.rates.items[RATES - 1] * 1.3},
        .y = {"absolute apex error (height units)", true, floor / 2, 10 * jump->height}};
    *figure = (struct figure){.title = "The rounding floor of single precision",
                              .columns = {"hz", "absolute_error"}};
    figure->caption = text_create(
        "The apex error in f32. Where a line turns upwards, a smaller step makes things worse.");
    size_t count = plan.integrators.count,
           pairs = (size_t)fmin(MAX_PANELS / 2.0, ceil((double)count / SERIES_COLOURS));
    figure->has_key_a_panel = pairs > 1;
    for (int side = 0; side < 2 && pairs > 0; side++) {
        panel.title = figure_keep(figure, text_create("Ground at %.7g", grounds[side]));
        for (size_t pair = 0; pair < pairs; pair++)
            figure->panels[2 * pair + (size_t)side] = panel;
        plan.settings.ground = grounds[side];
        size_t first = figure_curve_count(figure);
        curves_add_sweep(
            figure, plan,
            (struct placement){error_by_rate, &floor, side, 2, (count + pairs - 1) / pairs});
        tell_first_loss(figure, first, grounds[side], jump->height / 100);
    }
    curves_add_floor(figure, floor);
    curves_tell_gaps(figure);
    values_free(&plan.rates);
}
