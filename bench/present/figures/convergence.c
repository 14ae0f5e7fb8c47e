// Under drag few methods are exact: the error against the step, and against the time that it costs.
#include "bench/core/study/order.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#include <string.h>

#define ROUNDING_FLOOR 1e-14 // of the height
#define MAX_NAMED 8
#define MAX_SLOPE 4
#define GUIDE_STEPS 5        // that a slope's guide spans
#define GUIDE_GAP 3          // as a factor, from its curves
#define LONGEST_SOLVE_NS 2e7 // a tighter tolerance would only take longer
#define ERROR_AXIS                                                                                 \
    ((struct axis){.label = "height error at the apex", .log = true, .is_length = true})

struct convergence {
    struct series *series;
    size_t count, curves_a_panel;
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

static bool takes_usual_drag(const struct series *series) {
    return !series->integrator->is_users ||
           (series->reference.is_exact && !series->unsupported_reason);
}

struct settings convergence_settings(const struct context *context) {
    struct plan plan = plan_under_drag(context);
    struct settings settings = plan_first_variant(&plan);
    bool has_drag = context->brief->drag_given;
    for (size_t i = 0; i < plan.integrators.count; i++) {
        struct series series = series_plain(&settings, plan.integrators.items[i]);
        has_drag |= takes_usual_drag(&series);
    }
    return has_drag ? settings : plan_first_variant(context->brief->plan);
}

// The drag that is given to the others by default is no part of a loop that has none.
static void drop_usual_drag(const struct context *context, struct series *series) {
    if (takes_usual_drag(series))
        return;
    struct settings settings = context->settings;
    settings.ground = 0;
    size_t index = series->index;
    *series = series_of(&settings, series->integrator, series->precision, series->correction);
    series->index = index;
}

static bool has_any_drag(const struct convergence *convergence) {
    bool has_drag = convergence->count == 0;
    for (size_t i = 0; i < convergence->count; i++)
        has_drag |= forces_have_drag(&convergence->series[i].settings.jump.forces);
    return has_drag;
}

static const char *title_with_drag(struct figure *figure, const struct convergence *convergence,
                                   const char *title) {
    const struct forces *forces = &convergence->plan.settings.jump.forces;
    if (!has_any_drag(convergence))
        return title;
    return figure_keep(figure,
                       text_create("%s under %s = %.4g", title,
                                   forces->drag > 0 ? "linear drag, k" : "quadratic drag, q",
                                   forces->drag + forces->quadratic_drag));
}

static bool reaches_floor(const struct figure *figure, double floor) {
    for (size_t i = 0; i < figure_curve_count(figure); i++)
        for (size_t j = 0; j < figure_curve(figure, i)->count; j++)
            if (figure_point(figure, figure_curve(figure, i), j)->y < floor)
                return true;
    return false;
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
    for (size_t i = 0; i < convergence.count && !context->brief->drag_given; i++)
        drop_usual_drag(context, &convergence.series[i]);
    return convergence;
}

static struct values steps_of(const struct series *series) {
    struct values steps = {0};
    order_add_steps(&steps, series);
    return steps;
}

static void start_curve(struct figure *figure, const struct convergence *convergence,
                        size_t index) {
    curves_add_series(figure, (int)(index / convergence->curves_a_panel), MARK_LINE,
                      &convergence->series[index]);
}

static void add_errors_by_step(struct figure *figure, const struct convergence *convergence,
                               size_t index) {
    start_curve(figure, convergence, index);
    struct values steps = steps_of(&convergence->series[index]);
    for (size_t i = 0; i < steps.count; i++) {
        double dt = steps.items[i];
        figure_add_point(
            figure,
            (struct point){.x = 1000 * dt,
                           .y = fabs(order_position_error(&convergence->series[index], dt))});
    }
    values_free(&steps);
}

static void finish(struct figure *figure, struct convergence *convergence) {
    for (size_t i = 0; i < convergence->count; i++) {
        const struct series *series = &convergence->series[i];
        if (!series->reference.is_exact)
            text_append(
                &figure->caption,
                " As %s has its own constants, its error is the gap to a run at half the step.",
                figure_curve(figure, i)->label);
        else if (has_any_drag(convergence) && !forces_have_drag(&series->settings.jump.forces))
            text_append(&figure->caption, " As %s has no drag, it runs without.",
                        figure_curve(figure, i)->label);
    }
    if (reaches_floor(figure, convergence->floor))
        text_append(&figure->caption, " Errors below %s are drawn on the floor.",
                    figure_write_number(values_round(convergence->floor, 2), false).text);
    curves_tell_gaps(figure);
    free(convergence->series);
}

// By the curves of its panel that have that order, at short steps, where the orders lie far apart.
// That of the lowest order goes above its curves, and any other below.
static void add_slope(struct figure *figure, const struct convergence *convergence,
                      const double *orders, size_t index) {
    const struct curve *curve = figure_curve(figure, index);
    double order = round(orders[index]), lowest = HUGE_VAL, highest = 0;
    bool is_new = order >= 1 && order <= MAX_SLOPE && fabs(orders[index] - order) < 0.2,
         is_above = true;
    size_t first = index - index % convergence->curves_a_panel, to = curve->count - 2;
    while (to > GUIDE_STEPS && !(figure_point(figure, curve, to)->y > 1e3 * convergence->floor))
        to--;
    struct point start = *figure_point(figure, curve, to),
                 end = *figure_point(figure, curve, to - GUIDE_STEPS);
    for (size_t i = first; i < first + convergence->curves_a_panel && i < convergence->count; i++) {
        is_new &= i >= index || round(orders[i]) != order;
        is_above &= !(round(orders[i]) < order);
        if (round(orders[i]) != order)
            continue;
        const struct point *own = figure_point(figure, figure_curve(figure, i), to);
        lowest = fmin(lowest, own->y * pow(start.x / own->x, order));
        highest = fmax(highest, own->y * pow(start.x / own->x, order));
    }
    if (!is_new)
        return;
    start.y = is_above ? highest * GUIDE_GAP : lowest / GUIDE_GAP;
    end.y = start.y * pow(end.x / start.x, order);
    figure_add_line(figure, curve->panel, MARK_GUIDE, DASHED,
                    figure_keep(figure, text_create("slope %.0f", order)), start, end);
    figure_curve(figure, figure_curve_count(figure) - 1)->label_place =
        is_above ? ABOVE_LINE : BELOW_LINE;
}

static void tell_no_slope(struct figure *figure, size_t index, const char *why_not) {
    const struct curve *curve = figure_curve(figure, index);
    if (curves_extremes(figure, curve).count == 0)
        figure->remark =
            figure_keep(figure, text_create("%s has no error to draw: %s", curve->label, why_not));
    else if (strstr(why_not, "rounding"))
        text_append(&figure->caption, " The error of %s is mostly rounding, so it has no slope.",
                    curve->label);
    else
        text_append(&figure->caption, " No slope is given for %s: %s.", curve->label, why_not);
}

void convergence_make_by_step(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"dt_ms", "absolute_error"},
        .panels[0] = {.x = {.label = STEP_AXIS.label, .log = true}, .y = ERROR_AXIS}};
    struct convergence convergence = set_up(context, figure);
    figure->title = title_with_drag(figure, &convergence, "Convergence");
    figure->caption = text_create("The error in height at the time of the apex, against the step "
                                  "dt. Each step divides that time, so that no "
                                  "error of sampling is added. Each integrator runs in its own "
                                  "precision, with the ground at 0.");
    const char **reasons = memory_allocate(convergence.count, sizeof *reasons);
    double *orders = memory_allocate(convergence.count, sizeof *orders);
    size_t fitted = 0;
    for (size_t i = 0; i < convergence.count; i++) {
        add_errors_by_step(figure, &convergence, i);
        struct values steps = steps_of(&convergence.series[i]);
        struct order_fit fit = order_fit(&convergence.series[i], &steps);
        values_free(&steps);
        orders[i] = fit.order;
        reasons[i] = fit.why_not;
        if (!isnan(orders[i]) && fitted++ < MAX_NAMED)
            text_append(&figure->caption, "%s%.1f for %s",
                        fitted == 1 ? " The fitted slope, or order, is " : ", ", orders[i],
                        figure_curve(figure, i)->label);
    }
    if (fitted)
        text_append(&figure->caption, "%s.", fitted > MAX_NAMED ? ", among others" : "");
    for (size_t i = 0, told = 0; i < convergence.count; i++)
        if (isnan(orders[i]) && told++ < MAX_NAMED)
            tell_no_slope(figure, i, reasons[i]);
    free(reasons);
    for (size_t i = 0; i < convergence.count; i++)
        add_slope(figure, &convergence, orders, i);
    free(orders);
    finish(figure, &convergence);
}

// A rule's time is the interpreter's, so it is not ranked.
static void tell_cheapest(struct figure *figure, const struct convergence *convergence,
                          double share, double height) {
    const struct curve *cheapest = NULL;
    double cost = HUGE_VAL;
    for (size_t c = 0; c < convergence->count; c++) {
        const struct curve *curve = figure_curve(figure, c);
        for (size_t i = 0; i < curve->count && !convergence->series[c].integrator->rule; i++) {
            const struct point *point = figure_point(figure, curve, i);
            if (point->y <= share * height && point->x < cost) {
                cheapest = curve;
                cost = point->x;
            }
        }
    }
    if (cheapest)
        text_append(&figure->caption,
                    " The fastest to come within %s of the height is %s, in %.0f ns.",
                    figure_write_number(share, true).text, cheapest->label, cost);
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

static void add_solves_by_step(struct figure *figure, const struct series *series) {
    struct values steps = steps_of(series);
    for (size_t i = 0; i < steps.count; i++) {
        double dt = steps.items[i], error = fabs(order_position_error(series, dt));
        double cost =
            isnan(error)
                ? error
                : timing_of_solve(series, dt, (uint32_t)round(series->settings.jump.time / dt));
        figure_add_point(figure, (struct point){cost, error, 1000 * dt, (double)NAN});
    }
    values_free(&steps);
}

void convergence_make_by_cost(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"cost_ns", "absolute_error", "dt_ms", "tolerance"},
        .panels[0] = {.x = {.label = "processor time to reach the apex (ns)", .log = true},
                      .y = ERROR_AXIS}};
    struct convergence convergence = set_up(context, figure);
    figure->title = title_with_drag(figure, &convergence, "Error against cost");
    const struct values *tolerances = context->brief->gsl_tolerances;
    bool has_adaptive = false, has_rule = false, has_plugin = false;
    for (size_t i = 0; i < convergence.count; i++) {
        const struct series *series = &convergence.series[i];
        bool adapts = series->integrator->can_adapt && series->correction.kind == NO_CORRECTION;
        has_adaptive |= adapts;
        has_rule |= series->integrator->rule != NULL;
        has_plugin |= series->integrator->group == GROUP_PLUGINS;
        start_curve(figure, &convergence, i);
        if (series->integrator->rule)
            figure_label_curve(figure,
                               figure_keep(figure, text_create("%s (interpreted)",
                                                               figure_curve(figure, i)->label)));
        if (adapts)
            add_solves_by_tolerance(figure, *series, tolerances);
        else
            add_solves_by_step(figure, series);
    }
    figure->caption = text_create("The error against the processor time of one solve, from the "
                                  "launch to the apex. Lower and further left is better. "
                                  "A method with fixed steps has a point for each length of step.");
    if (has_rule)
        text_append(&figure->caption, " An interpreted rule takes longer than the same step in C, "
                                      "so its time is not the method's, and is not ranked.");
    if (has_plugin)
        text_append(&figure->caption,
                    " A plugin is timed as it was built, with a call for each step.");
    if (has_adaptive)
        text_append(&figure->caption,
                    " GSL's steppers pick their own steps, and have a point for each tolerance "
                    "from %s to %s that they reach in about %.0f ms.",
                    figure_write_number(values_max(tolerances), false).text,
                    figure_write_number(values_min(tolerances), false).text,
                    LONGEST_SOLVE_NS / 1e6);
    tell_cheapest(figure, &convergence, 1e-3, context->settings.jump.height);
    tell_cheapest(figure, &convergence, 1e-9, context->settings.jump.height);
    finish(figure, &convergence);
}
