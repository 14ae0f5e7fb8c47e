// Under drag no method is exact: the error against the step, and against the time that it costs.
#include "bench/sections/section.h"
#include "bench/study/order.h"

#define TIMING_REPEATS 7
#define ROUNDING_FLOOR 1e-14 // of the height
#define ERROR_AXIS ((struct axis){.label = "height error at the apex (height units)", .log = true})

// The user's linear drag, or as much as shows on this jump's time scale. v·|v| has a kink.
static double drag_for(const struct jump *jump) {
    bool usual_shows = ORDER_DRAG * jump->time > 0.05 && ORDER_DRAG * jump->time < 5;
    return jump->forces.drag > 0 ? jump->forces.drag : usual_shows ? ORDER_DRAG : 0.5 / jump->time;
}

// Each starts a little below the built-in of that order, on the longest step.
static void add_slopes(struct figure *figure, const struct jump *jump, const struct setup *setup,
                       const struct values *steps) {
    static const struct {
        const char *method, *label;
        int dash;
    } slopes[] = {{"semi-implicit-euler", "slope 1", DASHED},
                  {"velocity-verlet", "slope 2", DASH_DOT},
                  {"rk4", "slope 4", SOLID}};
    double longest = values_max(steps), shortest = values_min(steps);
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        const struct integrator *method = catalog_find(slopes[i].method);
        struct series series = series_of(setup, jump, method, F64, NO_CORRECTION);
        double start = fabs(order_position_error(&series, longest)) / 5;
        add_guide(figure, 0, slopes[i].dash, slopes[i].label,
                  (struct point){.x = 1000 * longest, .y = start},
                  (struct point){.x = 1000 * shortest,
                                 .y = start * pow(shortest / longest, method->method.order)});
    }
}

static void draw(struct report *report, const struct setup *setup, const struct jump *jump) {
    size_t count = even_series_count(report);
    struct series *series = memory_allocate(count, sizeof *series);
    struct timing *timings = memory_allocate(count, sizeof *timings);
    for (size_t i = 0; i < count; i++) {
        struct series plain = even_series(report, i);
        series[i] = series_of(setup, jump, plain.integrator, plain.precision, NO_CORRECTION);
    }
    struct values steps = {0};
    order_add_steps(&steps, jump);
    timing_measure(series, count, values_quantile(&steps, 0.7), TIMING_REPEATS, timings);

    char *title = text_create("Convergence under linear drag, k = %.4g", jump->forces.drag);
    struct figure by_step = {
        .name = "convergence",
        .title = title,
        .columns = {"dt_ms", "absolute_error"},
        .panels[0] = {.x = {.label = STEP_AXIS.label, .log = true}, .y = ERROR_AXIS}};
    struct figure by_cost = {
        .name = "error-against-cost",
        .title = "Error against cost, under the same drag",
        .columns = {"cost_ns", "absolute_error"},
        .panels[0] = {.x = {.label = "processor time to reach the apex (ns)", .log = true},
                      .y = ERROR_AXIS}};
    double floor = ROUNDING_FLOOR * jump->height;
    for (size_t i = 0; i < count; i++) {
        add_series_curve(&by_step, 0, MARK_LINE, &series[i]);
        add_series_curve(&by_cost, 0, MARK_LINE, &series[i]);
        for (const double *dt = steps.items; dt < steps.items + steps.count; dt++) {
            double error = size_above_floor(order_position_error(&series[i], *dt), floor);
            figure_add_point(&by_step, (struct point){.x = 1000 * *dt, .y = error});
            figure_add_point(&by_cost,
                             (struct point){.x = timings[i].median * jump->time / *dt, .y = error});
        }
    }
    add_slopes(&by_step, jump, setup, &steps);
    add_floor(&by_step, 0, floor);
    add_floor(&by_cost, 0, floor);
    publish(report, &by_step,
            "Every step here divides the time to the apex, so no sampling error hides the method's "
            "own. A curve's slope is its order: halving the step divides the error by 2, 4 or 16, "
            "until rounding takes over.");
    publish(report, &by_cost,
            "The same errors, with the step turned into measured time; lower and further left is "
            "better. A higher order soon repays its dearer step. A game's step is set by its frame "
            "rate, though, so there the simplest method within the tolerance is the one to take.");
    free(title);
    values_free(&steps);
    free(timings);
    free(series);
}

void write_convergence(struct report *report) {
    say(report, BLOCK_HEADING, "Where the methods part");
    say(report, BLOCK_TEXT,
        "Under constant gravity Verlet and RK4 are exact, so a plain jump cannot rank them. Drag "
        "shows their order, and single precision shows their rounding.");
    struct setup setup = report->even.setup;
    setup.world.forces = (struct forces){.drag = drag_for(&report->jump), .fall_gravity = 1};
    struct metrics metrics = {
        .value = {[HEIGHT] = report->jump.height, [TIME] = report->jump.time}};
    struct jump jump;
    struct error error;
    if (jump_solve(&jump, &metrics, &setup.world.forces, &error))
        draw(report, &setup, &jump);
    else
        say(report, BLOCK_ASIDE, "No convergence figures: %s.", error.text);
}
