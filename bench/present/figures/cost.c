// What one step costs a game, and what a jump costs in a sweep.
#include "bench/base/machine.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"
#include "bench/present/tables/labels.h"
#include "bench/present/tables/studies.h"
#include "report/files/hyperfine.h"
#include "report/files/paths.h"
#include "report/files/program.h"
#include "report/plot/extent.h"

#define WIDEST_LINEAR_SPAN 20
// A process takes a few ms to start, and a run about 100 ns to set up. Both must be small beside
// the steps.
#define WORK_SECONDS 0.025
#define FRAMES_A_JUMP 4000
#define LANE_RATES 128
#define COSTLY_RATES 2
#define MAX_HEIGHTS 100000

static const struct column columns[] = {
    {"integrator", STYLE_TEXT, NULL}, {"precision", STYLE_TEXT, NULL},
    {"jumps", STYLE_NUMBER, NULL},    {"mean_s", STYLE_BRIEF, NULL},
    {"stddev_s", STYLE_BRIEF, NULL},  {"median_s", STYLE_BRIEF, NULL},
    {"min_s", STYLE_BRIEF, NULL},     {"max_s", STYLE_BRIEF, NULL},
    {"arguments", STYLE_TEXT, NULL},
};

// A row with a time in ns at x, and whiskers from a to b.
static void add_cost_row(struct figure *figure, const struct series *series, struct point cost) {
    char *name = label_capitalised(label_of_series(series), series->integrator);
    text_append(&name, "%s", series->integrator->rule ? " (interpreted)" : "");
    char *remark;
    if (isnan(cost.x))
        remark = text_create("no result");
    else
        remark = text_create(cost.x < 100 ? "%.3g ns" : "%.0f ns", cost.x);
    cost.y = figure_add_row(figure, name, remark);
    curves_add_series(figure, 0, MARK_RANGE, series);
    figure_curve(figure, figure_curve_count(figure) - 1)->is_unranked =
        series->integrator->rule != NULL;
    figure_add_point(figure, cost);
    free(remark);
    free(name);
}

// The axis starts from zero, unless the costs differ too much for that.
static void finish_costs(struct figure *figure) {
    struct axis fitted = extent_fit_panel(figure, 0).x;
    if (fitted.max < WIDEST_LINEAR_SPAN * fitted.min)
        figure->panels[0].x = (struct axis){.label = fitted.label, .max = fitted.max};
    const struct curve *cheapest = NULL, *dearest = NULL;
    for (size_t i = 0; i < figure_curve_count(figure); i++) {
        const struct curve *curve = figure_curve(figure, i);
        double cost = curve->is_unranked ? (double)NAN : figure_point(figure, curve, 0)->x;
        if (!isnan(cost) && (!cheapest || cost < figure_point(figure, cheapest, 0)->x))
            cheapest = curve;
        if (!isnan(cost) && (!dearest || cost > figure_point(figure, dearest, 0)->x))
            dearest = curve;
    }
    if (cheapest && dearest && cheapest != dearest)
        text_append(
            &figure->caption, " The slowest, %s, takes %.5g times as long as the fastest, %s.",
            dearest->label,
            values_round(figure_point(figure, dearest, 0)->x / figure_point(figure, cheapest, 0)->x,
                         2),
            cheapest->label);
}

static void append_note(struct figure *figure, const char *label, char *note) {
    if (note)
        text_append(&figure->caption, " %s: %s.", label, note);
    free(note);
}

void cost_make_step(struct context *context, struct figure *figure) {
    const struct timings *timings = context_timings(context);
    struct plan plan = context_costed_plan(context);
    struct series *series = plan_all_series(&plan);
    *figure = (struct figure){.title = "Cost of one step",
                              .columns = {"ns_per_step", "row", "min_ns", "max_ns"},
                              .panels[0].x = {.label = "time for a step (ns)", .log = true}};
    for (size_t i = 0; i < plan_series_per_variant(&plan); i++) {
        const struct timing *timing = timing_find(timings, &series[i]);
        add_cost_row(figure, &series[i],
                     (struct point){.x = timing->median, .a = timing->min, .b = timing->max});
    }
    free(series);
    figure->caption = text_create(
        "The processor time of one step in a scalar loop. Each marker is the median of %u samples, "
        "with whiskers from the fastest to the slowest. A frame at %.6g Hz lasts %.3g ms.",
        context_repeats(context), context->typical_hz, 1e3 / context->typical_hz);
    finish_costs(figure);
    append_note(figure, "Note", timing_interpreter_note(timings, label_of_integrator));
    append_note(figure, "Warning", timing_noise_warning(timings, label_of_integrator));
}

// How many times over the plan must be swept to last long enough; 0 if it has no results to time.
static size_t passes_for(const struct plan *plan) {
    size_t passes = 0;
    double start = machine_thread_seconds();
    while (machine_thread_seconds() - start < WORK_SECONDS / 4 &&
           sweep_summarise(*plan, &NO_BOUNDS, NULL).apexes > 0)
        passes++;
    return (size_t)fmin(MAX_HEIGHTS,
                        ceil((double)passes * WORK_SECONDS / (machine_thread_seconds() - start)));
}

struct timed_sweep {
    struct timed_command timed;
    char *arguments;
    size_t jumps; // 0 if it has no results to time
};

static struct timed_sweep sweep_to_time(const struct context *context,
                                        const struct series *series) {
    const struct jump *jump = &context->settings.jump;
    struct plan plan = context->even;
    plan_use_one(&plan, series);
    plan_use_jump(&plan, jump->height, jump->time);
    plan.threads = 1;
    plan.rates = (struct values){0};
    double hz = values_round(fmax(100, FRAMES_A_JUMP / plan.settings.substeps) / jump->airtime, 3);
    values_add_log_range(&plan.rates, hz, values_round(1.01 * hz, 5),
                         series->integrator->kernels ? LANE_RATES : COSTLY_RATES);
    size_t heights = passes_for(&plan);
    if (heights > 1)
        values_add_log_range(&plan.axes[SETTING_HEIGHT], jump->height, 1.001 * jump->height,
                             heights);
    // hyperfine works in another folder, so a rule goes by its text.
    struct integrator loop = *series->integrator;
    if (loop.rule)
        loop.path = NULL;
    plan.integrators.items[0] = &loop;
    char *self = paths_absolute("/proc/self/exe");
    struct timed_sweep sweep = {.timed.command = escape_copy(self ? self : "jumpbench", AS_SHELL),
                                .arguments = context->brief->spell_sweep(context->brief, &plan),
                                .jumps = heights * plan.rates.count};
    text_append(&sweep.timed.command, " %s", sweep.arguments);
    for (int i = 0; i < STATISTIC_COUNT; i++)
        sweep.timed.seconds[i] = (double)NAN;
    free(self);
    values_free(&plan.axes[SETTING_HEIGHT]);
    values_free(&plan.rates);
    return sweep;
}

static void add_sweep(struct figure *figure, struct table *table, const struct series *series,
                      const struct timed_sweep *sweep) {
    const double *seconds = sweep->timed.seconds, scale = 1e9 / (double)sweep->jumps;
    add_cost_row(figure, series,
                 (struct point){.x = scale * seconds[STATISTIC_MEDIAN],
                                .a = scale * seconds[STATISTIC_MIN],
                                .b = scale * seconds[STATISTIC_MAX]});
    struct cell cells[COUNT_OF(columns)] = {text_cell(series->integrator->method.name),
                                            text_cell(run_precision_names[series->precision]),
                                            count_cell(sweep->jumps),
                                            [3 + STATISTIC_COUNT] = text_cell(sweep->arguments)};
    for (int i = 0; i < STATISTIC_COUNT; i++)
        cells[3 + i] = number_cell(seconds[i]);
    if (table)
        table_add(table, cells);
}

static int runs_of_each(const struct context *context) {
    return context->even.integrators.count > CROWD ? 3 : 5;
}

// Returns the trouble, or NULL.
static char *time_batch(struct context *context, const struct series *series, size_t count,
                        struct figure *figure, struct table *table) {
    struct timed_sweep sweeps[MAX_TIMED_COMMANDS];
    struct timed_command *commands[MAX_TIMED_COMMANDS];
    size_t timed = 0;
    for (size_t i = 0; i < count; i++) {
        sweeps[i] = sweep_to_time(context, &series[i]);
        if (sweeps[i].jumps > 0)
            commands[timed++] = &sweeps[i].timed;
    }
    char *trouble =
        timed ? hyperfine_time(context->folder, commands, timed, runs_of_each(context)) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!trouble)
            add_sweep(figure, table, &series[i], &sweeps[i]);
        free(sweeps[i].timed.command);
        free(sweeps[i].arguments);
    }
    return trouble;
}

static void time_sweeps(struct context *context, struct figure *figure, struct table *table) {
    struct plan plan = context_costed_plan(context);
    struct series *series = plan_all_series(&plan);
    size_t count = plan_series_per_variant(&plan);
    char *trouble = NULL;
    for (size_t i = 0; i < count && !trouble; i += MAX_TIMED_COMMANDS) {
        progress_set(context->progress, (double)i / (double)count);
        trouble = time_batch(context, &series[i],
                             count - i < MAX_TIMED_COMMANDS ? count - i : MAX_TIMED_COMMANDS,
                             figure, table);
    }
    context_add_trouble(context, trouble);
    free(series);
}

// On a page it also leaves each command and its timings in a file.
void cost_make_sweep(struct context *context, struct figure *figure) {
    *figure =
        (struct figure){.title = "Cost of a jump in a sweep, timed by hyperfine",
                        .columns = {"ns_per_jump", "row", "min_ns", "max_ns"},
                        .panels[0].x = {.label = "process time for a jump (ns)", .log = true}};
    char *trouble = NULL;
    context->hyperfine = program_version("hyperfine", "hyperfine", &trouble);
    context_add_trouble(context, trouble);
    if (context->hyperfine && context->page.body) {
        struct layout layout = LAYOUT_OF(columns, FORMAT_CSV);
        struct table table;
        table_begin(&table, folder_create(context->folder, "hyperfine.csv"), &layout);
        time_sweeps(context, figure, &table);
        table_end(&table);
        folder_close(context->folder, table.out);
    } else if (context->hyperfine) {
        time_sweeps(context, figure, NULL);
    }
    figure->caption = text_create("The time that a sweep takes for each jump, on one thread. Each "
                                  "marker is the median of %d runs of the whole process, "
                                  "with whiskers from the fastest to the slowest. Each jump has "
                                  "about %d steps, so that stepping outweighs setting up. "
                                  "Built-in methods and rules step many jumps at once, in vector "
                                  "lanes, while GSL and plugins step one at a time. "
                                  "So this is the cost of a sweep, and not what a game pays.",
                                  runs_of_each(context), FRAMES_A_JUMP);
    finish_costs(figure);
}
