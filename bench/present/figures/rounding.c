// Single precision, at the origin and far from it: where a smaller step makes things worse.
#include "bench/core/run/outcome.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#define RATES 36
#define FEWEST_FRAMES 20.3
#define MAX_FRAMES_SHOWN 2e5
#define FAR_HEIGHTS 300
#define MAX_SEARCHED_RATES 2000
#define SEARCHED_SPAN 4 // lines whose plotted loss is within this factor of the first are searched
#define ROUNDING_FLOOR 1e-8 // of the height

static struct point error_by_rate(const struct run *run, const void *unused) {
    (void)unused;
    return (struct point){.x = run->hz, .y = fabs(run_apex_error(run))};
}

// The figure's lowest rate at which a line is back above `limit`, past the rate of its least error.
static double plotted_loss(const struct figure *figure, const struct curve *curve, double limit) {
    struct point best = curves_extremes(figure, curve).lowest;
    for (size_t i = 0; i < curve->count && best.y < limit; i++)
        if (figure_point(figure, curve, i)->x > best.x && figure_point(figure, curve, i)->y > limit)
            return figure_point(figure, curve, i)->x;
    return HUGE_VAL;
}

// Rounding errors jump about, so the figure's few rates can pass over the first loss. This tries
// them all, and counts a miss only if the law does not account for half of it.
static double first_loss(const struct series *series, double from, double to, double step,
                         double limit) {
    struct values hz = {0};
    for (size_t i = 0; ceil(from) + (double)i * step < to; i++)
        values_add(&hz, ceil(from) + (double)i * step);
    struct run *runs = series_run_at(series, &hz);
    for (size_t i = hz.count; i-- > 0;) {
        double error = run_apex_error(&runs[i]),
               by_law = outcome_predict(&runs[i]).first_order_error;
        bool is_rounding = isnan(by_law) ? i > 0 && fabs(run_apex_error(&runs[i / 2])) < limit / 2
                                         : fabs(error - by_law) > limit / 2;
        if (fabs(error) > limit && is_rounding)
            to = hz.items[i];
    }
    free(runs);
    values_free(&hz);
    return to;
}

static void tell_first_loss(struct figure *figure, size_t first, const struct plan *plan,
                            double limit) {
    double ground = plan->settings.ground, plotted = HUGE_VAL, hz = HUGE_VAL;
    for (size_t c = first; c < figure_curve_count(figure); c++)
        plotted = fmin(plotted, plotted_loss(figure, figure_curve(figure, c), limit));
    double step = ceil(plotted / MAX_SEARCHED_RATES);
    const struct curve *found = NULL;
    struct series *series = plan_all_series(plan);
    for (size_t c = first; c < figure_curve_count(figure) && isfinite(plotted); c++) {
        double its = plotted_loss(figure, figure_curve(figure, c), limit);
        if (its < SEARCHED_SPAN * plotted) {
            double loss =
                first_loss(&series[c - first], plan->rates.items[0], fmin(its, hz), step, limit);
            if (loss < hz)
                found = figure_curve(figure, c), hz = loss;
        }
    }
    free(series);
    if (found)
        text_append(&figure->caption,
                    " With the ground at %.7g, the error first passes 1%% of the height at %.0f "
                    "Hz, for %s (searched in steps of %.0f Hz).",
                    ground, hz, found->label, step);
    else
        text_append(&figure->caption,
                    " With the ground at %.7g, no line climbs back above 1%% of the height.",
                    ground);
}

// A game that rounds to its own units loses any other jump long before single precision does.
static bool is_out_of_its_units(const struct context *context, const struct integrator *engine) {
    return engine->native_gravity > 0 && engine->native_gravity != context->settings.jump.gravity;
}

static struct selection single_precision_loops(const struct context *context, bool in_their_units) {
    struct selection loops = {0};
    for (size_t i = 0; i < context->even.integrators.count; i++) {
        const struct integrator *loop = context->even.integrators.items[i];
        if (integrator_has(loop, JUMPBENCH_F32) &&
            is_out_of_its_units(context, loop) != in_their_units)
            catalog_select(&loops, loop);
    }
    return loops;
}

static void tell_left_out(const struct context *context, struct figure *figure) {
    struct selection left_out = single_precision_loops(context, false);
    for (size_t i = 0; i < left_out.count && single_precision_loops(context, true).count > 0; i++)
        text_append(&figure->caption, " %s is left out, as it makes sense only at g = %g.",
                    label_of_integrator(left_out.items[i]), left_out.items[i]->native_gravity);
}

struct plan rounding_plan(const struct context *context) {
    struct plan plan = context->even;
    plan.integrators = single_precision_loops(context, true);
    if (plan.integrators.count == 0)
        plan.integrators = single_precision_loops(context, false);
    plan.precisions[0] = F32;
    plan.precision_count = 1;
    return plan;
}

void rounding_make(struct context *context, struct figure *figure) {
    const struct jump *jump = &context->settings.jump;
    struct plan plan = rounding_plan(context);
    const double grounds[] = {0, plan.settings.ground != 0
                                     ? plan.settings.ground
                                     : pow(10, round(log10(FAR_HEIGHTS * jump->height)))};
    plan.rates = (struct values){0};
    values_add_log_range(
        &plan.rates, FEWEST_FRAMES / jump->airtime,
        fmax(2 * FEWEST_FRAMES, MAX_FRAMES_SHOWN / plan.settings.substeps) / jump->airtime, RATES);
    double floor = ROUNDING_FLOOR * jump->height;
    struct panel panel = {
        .x = {"frame rate (Hz)", true, plan.rates.items[0] / 1.3, plan.rates.items[RATES - 1] * 1.3,
              0, false},
        .y = {"absolute apex error", true, floor / 2, 10 * jump->height, floor, true}};
    *figure = (struct figure){.title = "The rounding floor of single precision",
                              .columns = {"hz", "absolute_error"}};
    figure->caption = text_create("The apex error in single precision (f32). Where a line turns "
                                  "upwards, a smaller step makes things worse.");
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
            (struct placement){error_by_rate, NULL, side, 2, (count + pairs - 1) / pairs});
        tell_first_loss(figure, first, &plan, jump->height / 100);
    }

    curves_tell_gaps(figure);
    tell_left_out(context, figure);
    values_free(&plan.rates);
}
