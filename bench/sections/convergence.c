// Under drag few methods are exact: the error against the step, and against the time that it costs.
#include "bench/sections/curves.h"
#include "bench/sections/figures.h"
#include "bench/study/order.h"

#define ROUNDING_FLOOR 1e-14 // of the height
#define MAX_NAMED 8
#define COST_REPEATS 7
#define ERROR_AXIS ((struct axis){.label = "height error at the apex (height units)", .log = true})

struct convergence {
    struct series *series;
    size_t count, curves_a_panel;
    struct values steps;
    double floor;
    struct plan plan;
};

// The user's drag, or as much as shows on this jump's time scale.
static struct forces forces_for(const struct jump *jump) {
    bool usual_shows = ORDER_DRAG * jump->time > 0.05 && ORDER_DRAG * jump->time < 5;
    double drag = forces_have_drag(&jump->forces) ? jump->forces.drag
                  : usual_shows                   ? ORDER_DRAG
                                                  : 0.5 / jump->time;
    return (struct forces){drag, jump->forces.quadratic_drag, 1};
}

// Rounding would hide the order, so each runs in its own precision, at the origin.
static struct plan plan_under_drag(const struct context *context) {
    const struct jump *jump = &context->settings.jump;
    struct plan plan = context_costed_plan(context);
    plan_use_jump(&plan, jump->height, jump->time);
    plan.settings.jump.forces = forces_for(jump);
    plan.settings.ground = 0;
    plan.precision_count = 0;
    return plan;
}

struct settings convergence_settings(const struct context *context) {
    struct plan plan = plan_under_drag(context);
    return plan_first_variant(&plan);
}

static const char *title_with_drag(struct figure *figure, const struct convergence *convergence,
                                   const char *title) {
    const struct forces *forces = &convergence->plan.settings.jump.forces;
    return figure_keep(figure,
                       text_create("%s under %s = %.4g", title,
                                   forces->drag > 0 ? "linear drag, k" : "quadratic drag, q",
                                   forces->drag + forces->quadratic_drag));
}

static struct convergence set_up(const struct context *context, struct figure *figure) {
    struct plan plan = plan_under_drag(context);
    struct convergence convergence = {.floor = ROUNDING_FLOOR * context->settings.jump.height,
                                      .plan = plan};
    struct settings settings = plan.settings;
    struct error too_strong;
    if (!plan_variant(&plan, 0, &settings, &too_strong))
        return convergence;
    convergence.series = plan_all_series(&plan);
    convergence.count = plan_series_per_variant(&plan);
    convergence.curves_a_panel = figure_split_panels(figure, convergence.count);
    order_add_steps(&convergence.steps, &settings.jump);
    return convergence;
}

// `scale` turns a step into x; a negative one, its reciprocal.
static void add_curve(struct figure *figure, const struct convergence *convergence, size_t index,
                      double scale) {
    const struct series *series = &convergence->series[index];
    curves_add_series(figure, (int)(index / convergence->curves_a_panel), MARK_LINE, series);
    for (const double *dt = convergence->steps.items;
         dt < convergence->steps.items + convergence->steps.count; dt++)
        figure_add_point(figure,
                         (struct point){.x = scale < 0 ? -scale / *dt : scale * *dt,
                                        .y = curves_above_floor(order_position_error(series, *dt),
                                                                convergence->floor)});
}

static void finish(struct figure *figure, struct convergence *convergence) {
    curves_add_floor(figure, convergence->floor);
    curves_tell_gaps(figure);
    values_free(&convergence->steps);
    free(convergence->series);
}

// Under the middle of the first curve of its panel that has that order, with a dash of its own.
static void add_slope(struct figure *figure, const struct convergence *convergence,
                      const double *orders, size_t index) {
    static const int dashes[] = {LONG_DASH_DOT, DASHED, DASH_DOT, LONG_DASH_DOT, SOLID};
    const struct curve *curve = figure_curve(figure, index);
    double order = round(orders[index]), lowest = HUGE_VAL;
    bool is_new = order >= 1 && order < 100 && (size_t)order < COUNT_OF(dashes) &&
                  fabs(orders[index] - order) < 0.2;
    size_t first = index - index % convergence->curves_a_panel, from = curve->count / 4,
           to = 3 * curve->count / 4;
    for (size_t i = first; i < first + convergence->curves_a_panel && i < convergence->count; i++) {
        is_new &= i >= index || round(orders[i]) != order;
        if (round(orders[i]) == order)
            lowest = fmin(lowest, figure_point(figure, figure_curve(figure, i), from)->y);
    }
    struct point start = {.x = figure_point(figure, curve, from)->x, .y = lowest / 8},
                 end = {.x = figure_point(figure, curve, to)->x};
    end.y = start.y * pow(end.x / start.x, order);
    if (is_new)
        figure_add_line(figure, curve->panel, MARK_GUIDE, dashes[(int)order],
                        figure_keep(figure, text_create("slope %.0f", order)), start, end);
}

void convergence_make_by_step(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"dt_ms", "absolute_error"},
        .panels[0] = {.x = {.label = STEP_AXIS.label, .log = true}, .y = ERROR_AXIS}};
    struct convergence convergence = set_up(context, figure);
    figure->title = title_with_drag(figure, &convergence, "Convergence");
    figure->caption =
        text_create("Each integrator runs in its own precision with the ground at 0, at steps that "
                    "divide the time to the apex, so no sampling error hides its own.");
    double *orders = memory_allocate(convergence.count, sizeof *orders);
    size_t fitted = 0;
    for (size_t i = 0; i < convergence.count; i++) {
        add_curve(figure, &convergence, i, 1000);
        orders[i] = order_fit(&convergence.series[i], &convergence.steps).order;
        if (!isnan(orders[i]) && fitted++ < MAX_NAMED)
            text_append(&figure->caption, "%s%.1f for %s",
                        fitted == 1 ? " The fitted slope, or order, is " : ", ", orders[i],
                        figure_curve(figure, i)->label);
    }
    text_append(&figure->caption, "%s", fitted > MAX_NAMED ? ", among others." : fitted ? "." : "");
    if (fitted < convergence.count)
        text_append(&figure->caption, " No slope fits %zu of the %zu.", convergence.count - fitted,
                    convergence.count);
    for (size_t i = 0; i < convergence.count; i++)
        add_slope(figure, &convergence, orders, i);
    free(orders);
    finish(figure, &convergence);
}

static void tell_cheapest(struct figure *figure, size_t curves, double share, double height) {
    const struct curve *cheapest = NULL;
    double cost = HUGE_VAL;
    for (size_t c = 0; c < curves; c++) {
        const struct curve *curve = figure_curve(figure, c);
        for (size_t i = 0; i < curve->count; i++)
            if (figure_point(figure, curve, i)->y <= share * height &&
                figure_point(figure, curve, i)->x < cost)
                cheapest = curve, cost = figure_point(figure, curve, i)->x;
    }
    if (cheapest)
        text_append(&figure->caption,
                    " The cheapest point within %g of the height is one of %s, at %.0f ns.", share,
                    cheapest->label, cost);
}

void convergence_make_by_cost(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"cost_ns", "absolute_error"},
        .panels[0] = {.x = {.label = "processor time to reach the apex (ns)", .log = true},
                      .y = ERROR_AXIS}};
    struct convergence convergence = set_up(context, figure);
    figure->title = title_with_drag(figure, &convergence, "Error against cost");
    // A step costs more under drag, so it is timed under the same.
    struct timings timings =
        convergence.count
            ? timing_measure(convergence.plan, convergence.steps.items[convergence.steps.count / 4],
                             COST_REPEATS)
            : (struct timings){0};
    for (size_t i = 0; i < convergence.count; i++)
        add_curve(figure, &convergence, i,
                  -timing_find(&timings, &convergence.series[i])->median *
                      context->settings.jump.time);
    free(timings.items);
    figure->caption =
        text_create("The errors of the convergence figure, against the number of steps times the "
                    "cost of one under the same drag; lower and further left is better.");
    tell_cheapest(figure, convergence.count, 1e-3, context->settings.jump.height);
    tell_cheapest(figure, convergence.count, 1e-9, context->settings.jump.height);
    finish(figure, &convergence);
}
