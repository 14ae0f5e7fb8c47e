#include "bench/core/study/order.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/core/run/series.h"
#include "bench/present/tables/series_columns.h"

#include <stdlib.h>

static const struct column columns[] = {{"integrator", STYLE_TEXT, NULL},
                                        {"declared_order", STYLE_NUMBER, NULL},
                                        {"observed_order", STYLE_HUNDREDTHS, NULL},
                                        {"correction", STYLE_TEXT, NULL}};

static const struct column step_columns[] = {{"integrator", STYLE_TEXT, NULL},
                                             {"hz", STYLE_NUMBER, NULL},
                                             {"dt", STYLE_NUMBER, NULL},
                                             {"error", STYLE_BRIEF, NULL},
                                             {"local_order", STYLE_HUNDREDTHS, NULL},
                                             {"correction", STYLE_TEXT, NULL}};

// The local order is the slope from the step before, where both errors are above the rounding
// floor.
static void add_each_step(struct table *table, const struct series *series,
                          const struct values *steps) {
    double last = (double)NAN;
    for (size_t i = 0; i < steps->count; i++) {
        double dt = steps->items[i], error = fabs(order_position_error(series, dt));
        double clear = error > order_rounding_floor(series, dt) ? error : (double)NAN;
        table_add(table,
                  (struct cell[]){
                      text_cell(series->integrator->method.name),
                      number_cell(values_round(1 / dt, 15)), number_cell(dt), number_cell(error),
                      number_cell(log(last / clear) / log(steps->items[i - (i > 0)] / dt)),
                      series_columns_correction(series->correction)});
        last = clear;
    }
}

static struct values steps_of(const struct plan *plan, const struct series *series,
                              const struct arguments *arguments) {
    struct values steps = {0};
    if (!given(arguments, FLAG_HZ) && !given(arguments, FLAG_DT))
        order_add_steps(&steps, series);
    else
        for (size_t i = 0; i < plan->rates.count; i++)
            values_add(&steps, plan_rate(plan, i, 0).dt);
    return steps;
}

static void refuse_changes_of_gravity(const struct arguments *arguments, const struct plan *plan) {
    for (enum flag_id flag = FLAG_CUT; flag >= FLAG_FALL_GRAVITY; flag--)
        if (settings_is_set(&plan->settings, (int)flag))
            arguments_refuse(arguments, flag,
                             "a sudden change costs every method a first-order error, so order "
                             "cannot use it; leave it out");
}

// The drag that is given to the others by default is no part of such a loop.
static void use_own_forces(struct series *series, const struct arguments *arguments) {
    struct settings settings = series->settings;
    if (!given(arguments, FLAG_DRAG))
        settings.jump.forces.drag = 0;
    *series = series_of(&settings, series->integrator, series->precision, series->correction);
    console_note("%s has its own constants, so each run is compared with one at half its step",
                 series->integrator->method.name);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    bool has_pieces = given(arguments, FLAG_HANG) || given(arguments, FLAG_MAX_FALL);
    struct request request;
    request_read(&request, arguments, inputs,
                 &(struct request_options){
                     .rates = "1", .drag = has_pieces ? 0 : ORDER_DRAG, .one_precision = true});
    const struct plan *plan = &request.plan;
    const struct forces *forces = &plan->settings.jump.forces;
    refuse_changes_of_gravity(arguments, plan);
    bool has_each_step = given(arguments, FLAG_EACH_STEP);
    struct layout layout = has_each_step ? LAYOUT_OF(step_columns, output_format(arguments))
                                         : LAYOUT_OF(columns, output_format(arguments));
    layout_hide_if(&layout, layout_find(&layout, "correction"), !given(arguments, FLAG_CORRECTION));
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell(&request, arguments, inputs);
    if (forces->drag > 0 && !given(arguments, FLAG_DRAG) && plan_needs_jump(plan))
        console_note("no drag given: using --drag %g, since most methods are exact without it",
                     forces->drag);
    if (forces->quadratic_drag > 0)
        console_note(
            "v*|v| has a kink at the apex, which can hide an order above 2; --drag is smooth");

    struct progress progress = console_watch("fitting", !output.path);
    struct series *series = plan_all_series(plan);
    struct table table;
    table_begin(&table, output.stream, &layout);
    uint64_t count = plan_series_per_variant(plan);
    for (uint64_t i = 0; i < count; i++) {
        const struct integrator *integrator = series[i].integrator;
        if (!series[i].reference.is_exact)
            use_own_forces(&series[i], arguments);
        struct values steps = steps_of(plan, &series[i], arguments);
        struct order_fit fit = order_fit(&series[i], &steps);
        bool lacks_usual_drag = integrator->is_users && series[i].unsupported_reason &&
                                series[i].reference.is_exact && forces->drag > 0;
        if (fit.why_not)
            console_note("no order for %s: %s%s", integrator->method.name, fit.why_not,
                         lacks_usual_drag ? "; try --drag 0" : "");
        if (has_each_step)
            add_each_step(&table, &series[i], &steps);
        else
            table_add(&table, (struct cell[]){text_cell(integrator->method.name),
                                              number_cell(integrator_order(integrator)),
                                              number_cell(fit.order),
                                              series_columns_correction(series[i].correction)});
        values_free(&steps);
        progress_set(progress, (double)(i + 1) / (double)count);
    }
    table_end(&table);
    output_close(&output);
    free(series);
    request_free(&request);
    return EXIT_DONE;
}

const struct command order_command = {
    .name = "order",
    .summary = "measure each method's order of convergence",
    .description = "Fits the slope of the height error against the step, near the apex and above "
                   "the rounding floor. The default is --drag 1, with steps from a quarter to a "
                   "thousandth of the time to the apex. Where too few errors lie above the floor, "
                   "or they do not lie on a line, it says so and gives no number. A rule with its "
                   "own constants is compared with itself at half the step.",
    .scopes = LOOP_SCOPES,
    .flags = FLAGS(LOOP_FLAGS, FLAG_CORRECTION, FLAG_EACH_STEP, TABLE_FLAGS),
    .idle = IDLE(ON_ONE_THREAD, WITHOUT_DISTANCE),
    .use = FOR_VALIDATING,
    .everyday = FLAGS(FLAG_INTEGRATOR, FLAG_RULE, FLAG_DRAG),
    .examples = {{"The built-in methods", ""},
                 {"GSL, under stronger drag", "--integrator gsl --drag 3"},
                 {"The textbook's table", "--integrator rk4 --each-step --hz 10,20,40,80"}},
    .run = run,
};
