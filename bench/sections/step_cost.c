// What one step costs a game.
#include "bench/sections/section.h"

#define WIDEST_LINEAR_SPAN 20

void add_cost_row(struct figure *figure, const struct series *series, struct point cost) {
    char *name = series_name(series);
    char *remark = isnan(cost.x) ? text_create("no result")
                                 : text_create(cost.x < 100 ? "%.3g ns" : "%.0f ns", cost.x);
    cost.y = figure_add_row(figure, name, remark);
    add_series_curve(figure, 0, MARK_RANGE, series);
    figure_add_point(figure, cost);
    free(remark);
    free(name);
}

void fit_cost_axis(struct figure *figure) {
    struct axis fitted = figure_fitted_panel(figure, 0).x;
    if (fitted.max < WIDEST_LINEAR_SPAN * fitted.min)
        figure->panels[0].x = (struct axis){.label = fitted.label, .max = fitted.max};
}

void write_step_cost(struct report *report) {
    size_t count = even_series_count(report);
    struct series *series = plan_all_series(&report->even, &report->jump);
    struct timing *timings = memory_allocate(count, sizeof *timings);
    timing_measure(series, count, 1 / report->typical_hz, USUAL_REPEATS, timings);

    struct figure figure = {.name = "step-cost",
                            .title = "Cost of one step",
                            .columns = {"ns_per_step", "row", "min_ns", "max_ns"},
                            .panels[0].x = {.label = "time for a step (ns)", .log = true}};
    for (size_t i = 0; i < count; i++)
        add_cost_row(
            &figure, &series[i],
            (struct point){.x = timings[i].median, .a = timings[i].min, .b = timings[i].max});
    fit_cost_axis(&figure);
    say(report, BLOCK_HEADING, "Cost");
    publish(
        report, &figure,
        "The median of %d interleaved samples of a scalar loop, as a game would run it, with "
        "whiskers from the fastest to the slowest. A frame at %.6g Hz lasts %.0f ns, so for one "
        "jumper the cost rarely decides.",
        USUAL_REPEATS, report->typical_hz, 1e9 / report->typical_hz);
    FILE *file = folder_create(report->folder, "time.csv");
    write_timings(file, FORMAT_CSV, series, timings, count);
    folder_close(report->folder, file);
    page_file(report->page, "time.csv",
              "these timings, with their spread and the force evaluations a step.");
    free(timings);
    free(series);
}
