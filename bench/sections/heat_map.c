// The subject's error over the time to the apex and the frame rate.
#include "bench/run/lag.h"
#include "bench/sections/section.h"

#define TIMES 48
#define RATES 72
// The sampling error swings faster than the cells change, and one run a cell would draw moiré.
#define SAMPLES_A_SIDE 5
#define LEAST_PERCENT 1e-3

struct map {
    size_t samples; // along each side of a cell
    size_t runs;
    double worst[TIMES][RATES];
};

static void take_run(void *context, const struct run *run) {
    struct map *map = context;
    size_t time = map->runs / (RATES * map->samples), rate = map->runs % (RATES * map->samples);
    double *worst = &map->worst[time / map->samples][rate / map->samples];
    *worst = worse_of(*worst, fabs(100 * error_or_gap(run) / run->series->jump.height));
    map->runs++;
}

// The middle of one of `count` equal parts of a range.
static double middle_of(double first, double last, size_t part, size_t count) {
    return first + (last - first) * ((double)part + 0.5) / (double)count;
}

static void add_map(struct figure *figure, int panel, const struct report *report,
                    enum correction correction) {
    struct plan plan = subject_plan(report, correction);
    struct map map = {.samples = is_costly(&plan.integrators) ? 1 : SAMPLES_A_SIDE};
    double height = report->jump.height, shortest = report->jump.time / 2,
           longest = 2 * report->jump.time;
    struct values times = {0}, rates = {0};
    for (size_t i = 0; i < TIMES * map.samples; i++)
        values_add(&times, middle_of(shortest, longest, i, TIMES * map.samples));
    for (size_t i = 0; i < RATES * map.samples; i++)
        values_add(&rates, middle_of(report->slowest, report->fastest, i, RATES * map.samples));
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        plan.metrics[metric] = (struct values){0};
    plan.metrics[HEIGHT] = (struct values){.items = &height, .count = 1};
    plan.metrics[TIME] = times;
    plan.rates = rates;
    struct error past_a_limit;
    if (plan_check(&plan, &past_a_limit))
        sweep_each(&plan, take_run, &map);
    values_free(&times);
    values_free(&rates);

    figure->panels[panel].x =
        (struct axis){"frame rate (Hz)", false, report->slowest, report->fastest};
    figure->panels[panel].y = (struct axis){"time to the apex (s)", false, shortest, longest};
    figure_add_curve(figure, panel, MARK_HEAT, SHADE_STYLE, correction_names[correction]);
    for (size_t time = 0; time < TIMES && map.runs > 0; time++)
        for (size_t rate = 0; rate < RATES; rate++)
            figure_add_point(
                figure,
                (struct point){.x = middle_of(report->slowest, report->fastest, rate, RATES),
                               .y = middle_of(shortest, longest, time, TIMES),
                               .a = size_above_floor(map.worst[time][rate], LEAST_PERCENT)});
}

void write_heat_map(struct report *report) {
    bool lags = fabs(report->subject.lag) > 0;
    char *name = series_name(&report->subject);
    char *title = text_create("Apex error of %.40s, in percent of the height", name);
    struct panel panel = {.title = "No correction", .heat = {.label = "", .log = true}};
    struct figure figure = {.name = "heat-map",
                            .title = title,
                            .columns = {"hz", "time", "error_percent"},
                            .panels[0] = panel};
    add_map(&figure, 0, report, NO_CORRECTION);
    if (lags) {
        figure.panels[1] = panel;
        figure.panels[1].title = "Matched correction";
        add_map(&figure, 1, report, MATCHED);
    }
    struct axis scale = {"", true, LEAST_PERCENT,
                         fmax(1, figure_fitted_panel(&figure, 0).heat.max)};
    figure.panels[0].heat = figure.panels[1].heat = scale;
    publish(report, &figure,
            "Each cell is the worst run in it, and brighter is worse; errors below %g%% are drawn "
            "as that. The height is fixed, so the error depends on the number of frames to the "
            "apex: quick jumps at low rates suffer most.",
            LEAST_PERCENT);
    free(title);
    free(name);
}
