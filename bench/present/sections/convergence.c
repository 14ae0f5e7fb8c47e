// Under drag few methods are exact: the error against the step, and against the time that it costs.
#include "bench/core/study/order.h"
#include "bench/present/sections/curves.h"
#include "bench/present/sections/figures.h"

#define ROUNDING_FLOOR 1e-14 // of the height
#define MAX_NAMED 8
#define MAX_SLOPE 4
#define LONGEST_SOLVE_NS 2e7 // a tighter tolerance would only take longer
#define ERROR_AXIS ((struct axis){.label = "height error at the apex (height units)", .log = true})

struct convergence {
    struct series *series;
    size_t count, curves_a_panel;
    struct values steps;
    double floor;
    struct plan plan;
};

// The user's drag, or as much as shows on this jump's time scale.
static struct forces forces_for(const struct context *context) {
    const struct jump *jump = &context->settings.jump;
    bool usual_shows = ORDER_DRAG * jump->time > 0.05 && ORDER_DRAG * jump->time < 5;
    double drag = usual_shows ? ORDER_DRAG : 0.5 / jump->time;
    if (forces_have_drag(&jump->forces) || context->brief->drag_given)
        drag = jump->forces.drag;
    struct forces forces = PLAIN_GRAVITY;
    forces.drag = drag;
    forces.quadratic_drag = jump->forces.quadratic_drag;
    return forces;
}

// Rounding would hide the order, so each runs in its own precision, at the origin.
static struct plan plan_under_drag(const struct context *context) {
    const struct jump *jump = &context->settings.jump;
    struct plan plan = context_costed_plan(context);
    plan_use_jump(&plan, jump->height, jump->time);
    plan.settings.jump.forces = forces_for(context);
    plan.settings.ground = 0;
    plan.settings.cut = 1;
    plan.precision_count = 0;
    context_use_corrections(context, &plan);
    return plan;
}

struct settings convergence_settings(const struct context *context) {
    struct plan plan = plan_under_drag(context);
    return plan_first_variant(&plan);
}

static const char *title_with_drag(struct figure *figure, const struct convergence *convergence,
                                   const char *title) {
    const struct forces *forces = &convergence->plan.settings.jump.forces;
    if (!forces_have_drag(forces))
        return figure_keep(figure, text_create("%s with no drag", title));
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
    figure->panels[0].y.floor = convergence.floor;
    convergence.series = plan_all_series(&plan);
    convergence.count = plan_series_per_variant(&plan);
    convergence.curves_a_panel = figure_split_panels(figure, convergence.count);
    order_add_steps(&convergence.steps, convergence.series);
    return convergence;
}

static void start_curve(struct figure *figure, const struct convergence *convergence,
                        size_t index) {
    curves_add_series(figure, (int)(index / convergence->curves_a_panel), MARK_LINE,
                      &convergence->series[index]);
}

static void add_errors_by_step(struct figure *figure, const struct convergence *convergence,
                               size_t index) {
    start_curve(figure, convergence, index);
    for (size_t i = 0; i < convergence->steps.count; i++) {
        double dt = convergence->steps.items[i];
        figure_add_point(
            figure,
            (struct point){.x = 1000 * dt,
                           .y = fabs(order_position_error(&convergence->series[index], dt))});
    }
}

static void finish(struct figure *figure, struct convergence *convergence) {
    text_append(&figure->caption, " Errors below %.2g are drawn as that.", convergence->floor);
    curves_tell_gaps(figure);
    values_free(&convergence->steps);
    free(convergence->series);
}

// Under the middle of the first curve of its panel that has that order.
static void add_slope(struct figure *figure, const struct convergence *convergence,
                      const double *orders, size_t index) {

    const struct curve *curve = figure_curve(figure, index);
    double order = round(orders[index]), lowest = HUGE_VAL;
    bool is_new = order >= 1 && order <= MAX_SLOPE && fabs(orders[index] - order) < 0.2;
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
    if (!is_new)
        return;
    figure_add_line(figure, curve->panel, MARK_GUIDE, DASHED,
                    figure_keep(figure, text_create("slope %.0f", order)), end, start);
    figure_curve(figure, figure_curve_count(figure) - 1)->has_own_label = true;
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
        add_errors_by_step(figure, &convergence, i);
        orders[i] = order_fit(&convergence.series[i], &convergence.steps).order;
        if (!isnan(orders[i]) && fitted++ < MAX_NAMED)
            text_append(&figure->caption, "%s%.1f for %s",
                        fitted == 1 ? " The fitted slope, or order, is " : ", ", orders[i],
                        figure_curve(figure, i)->label);
    }
    if (fitted)
        text_append(&figure->caption, "%s.", fitted > MAX_NAMED ? ", among others" : "");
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

// A GSL stepper gets the whole rise as one frame, and picks its own steps.
static void add_solves_by_tolerance(struct figure *figure, struct series series,
                                    const struct values *tolerances) {
    double rise = series.settings.jump.time, cost = 0;
    for (size_t i = 0; i < tolerances->count && cost < LONGEST_SOLVE_NS; i++) {
        series.settings.gsl_tolerance = tolerances->items[i];
        double error = fabs(run_step_n(&series, rise, 1, 1) - series.settings.jump.height);
        cost = isnan(error) ? error : timing_of_solve(&series, rise, 1);
        if (!isnan(error))
            figure_add_point(figure,
                             (struct point){cost, error, (double)NAN, tolerances->items[i]});
    }
}

static void add_solves_by_step(struct figure *figure, const struct series *series,
                               const struct values *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        double dt = steps->items[i], error = fabs(order_position_error(series, dt));
        double cost =
            isnan(error)
                ? error
                : timing_of_solve(series, dt, (uint32_t)round(series->settings.jump.time / dt));
        figure_add_point(figure, (struct point){cost, error, 1000 * dt, (double)NAN});
    }
}

void convergence_make_by_cost(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"cost_ns", "absolute_error", "dt_ms", "tolerance"},
        .panels[0] = {.x = {.label = "processor time to reach the apex (ns)", .log = true},
                      .y = ERROR_AXIS}};
    struct convergence convergence = set_up(context, figure);
    figure->title = title_with_drag(figure, &convergence, "Error against cost");
    const struct values *tolerances = context->brief->gsl_tolerances;
    bool has_adaptive = false;
    for (size_t i = 0; i < convergence.count; i++) {
        const struct series *series = &convergence.series[i];
        bool adapts = series->integrator->can_adapt && series->correction.kind == NO_CORRECTION;
        has_adaptive |= adapts;
        start_curve(figure, &convergence, i);
        if (adapts)
            add_solves_by_tolerance(figure, *series, tolerances);
        else
            add_solves_by_step(figure, series, &convergence.steps);
    }
    figure->caption = text_create(
        "Each point is one solve from the launch to the apex, timed on its own without lanes; "
        "lower and further left is better. A method with fixed steps has a point for each step.");
    if (has_adaptive)
        text_append(&figure->caption,
                    " GSL's steppers pick their own steps, and have a point for each tolerance "
                    "from %g to %g that they reach in about %.0f ms.",
                    values_max(tolerances), values_min(tolerances), LONGEST_SOLVE_NS / 1e6);
    tell_cheapest(figure, convergence.count, 1e-3, context->settings.jump.height);
    tell_cheapest(figure, convergence.count, 1e-9, context->settings.jump.height);
    finish(figure, &convergence);
}
