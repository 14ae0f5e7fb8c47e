#include "bench/study/order.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"

static const struct column columns[] = {{"integrator", STYLE_TEXT, NULL},
                                        {"declared_order", STYLE_NUMBER, NULL},
                                        {"observed_order", STYLE_HUNDREDTHS, NULL}};

static struct values steps_of(const struct request *request, const struct arguments *arguments) {
    struct values steps = {0};
    if (!given(arguments, FLAG_HZ) && !given(arguments, FLAG_DT))
        order_add_steps(&steps, &request->jump);
    else
        for (size_t i = 0; i < request->plan.rates.count; i++)
            values_add(&steps, plan_rate(&request->plan, i, 0).dt);
    return steps;
}

static enum exit_code run(const struct arguments *arguments) {
    struct request request;
    request_read(&request, arguments,
                 &(struct request_rules){.rates = "1", .drag = ORDER_DRAG, .one_precision = true});
    const struct forces *forces = &request.jump.forces;
    if (forces->fall_gravity != 1)
        arguments_refuse(arguments, FLAG_FALL_GRAVITY,
                         "the change of gravity costs every method a first-order error, so order "
                         "cannot use it; leave it out");
    struct output output;
    output_open(&output, arguments);
    request_announce(&request);
    if (forces->drag > 0 && !given(arguments, FLAG_DRAG))
        console_note("no drag given: using --drag %g, since most methods are exact without it",
                     forces->drag);
    if (forces->quadratic_drag > 0)
        console_note(
            "v*|v| has a kink at the apex, which can hide an order above 2; --drag is smooth");

    struct values steps = steps_of(&request, arguments);
    struct table table;
    table_begin(&table, output.stream, LAYOUT_OF(columns, output.format));
    uint64_t count = plan_series_per_jump(&request.plan);
    progress_name("fitting");
    for (uint64_t i = 0; i < count; i++) {
        struct series series = plan_series(&request.plan, &request.jump, i);
        const char *name = series.integrator->method.name;
        struct order_fit fit = order_fit(&series, &steps);
        if (fit.why_not)
            console_note("no order for %s: %s", name, fit.why_not);
        table_add(&table,
                  (struct cell[]){text_cell(name), number_cell(declared_order(series.integrator)),
                                  number_cell(fit.order)});
        progress_set((double)(i + 1) / (double)count);
    }
    finish_sheet(&table);
    output_close(&output);
    values_free(&steps);
    request_free(&request);
    return EXIT_DONE;
}

const struct command order_command = {
    .name = "order",
    .summary = "measure each method's order of convergence",
    .description = "Fits the slope of the height error against the step, near the apex and above "
                   "the rounding floor. The default is --drag 1, with steps from a quarter to a "
                   "thousandth of the time to the apex. Where too few errors lie above the floor, "
                   "it says so and gives no number.",
    .flags = LOOP_FLAGS | TABLE_FLAGS,
    .examples = {{"The built-in methods", ""},
                 {"GSL, under stronger drag", "--integrator gsl --drag 3"}},
    .run = run,
};
