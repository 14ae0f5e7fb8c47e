// The subject's error over the time to the apex and the frame rate.
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#define HEAT_LABEL "error (% of height)"
#define TIMES 48
#define RATES 72
// The sampling error swings faster than the cells change, and one run a cell would draw moiré.
#define SAMPLES_A_SIDE 5
#define MIN_PERCENT 1e-3
// A correction that does less than this would look like none on a log scale.
#define VISIBLE_GAIN 3

struct map {
    size_t samples; // along each side of a cell
    size_t runs;
    double worst[TIMES][RATES];
    struct point lowest, highest;
};

static void take_run(void *context, const struct run *run) {
    struct map *map = context;
    size_t time = map->runs / (RATES * map->samples), rate = map->runs % (RATES * map->samples);
    double *worst = &map->worst[time / map->samples][rate / map->samples];
    *worst =
        values_worse(*worst, fabs(100 * run_apex_error(run) / run->series->settings.jump.height));
    map->runs++;
}

// The middle of one of `count` equal parts of a range.
static double middle_of(const struct axis *axis, size_t part, size_t count) {
    return axis->min + (axis->max - axis->min) * ((double)part + 0.5) / (double)count;
}

static struct point cell_of(const struct map *map, const struct panel *panel, size_t cell) {
    return (struct point){.x = middle_of(&panel->x, cell % RATES, RATES),
                          .y = middle_of(&panel->y, cell / RATES, TIMES),
                          .a = map->runs ? map->worst[cell / RATES][cell % RATES] : (double)NAN};
}

static void measure_map(struct map *map, const struct context *context, const struct panel *panel,
                        enum correction_kind correction) {
    struct plan plan = context_subject_plan(context, correction);
    *map = (struct map){.samples = catalog_is_costly(&plan.integrators) ? 1 : SAMPLES_A_SIDE,
                        .lowest.a = HUGE_VAL};
    struct values *times = &plan.axes[SETTING_TIME];
    plan_use_jump(&plan, context->settings.jump.height, panel->y.min);
    plan.rates = (struct values){0};
    for (size_t i = 0; i < TIMES * map->samples; i++)
        values_add(times, middle_of(&panel->y, i, TIMES * map->samples));
    for (size_t i = 0; i < RATES * map->samples; i++)
        values_add(&plan.rates, middle_of(&panel->x, i, RATES * map->samples));
    sweep_each(plan, take_run, map);
    values_free(times);
    values_free(&plan.rates);
    for (size_t i = 0; i < (size_t)TIMES * RATES; i++) {
        struct point cell = cell_of(map, panel, i);
        if (cell.a < map->lowest.a)
            map->lowest = cell;
        if (cell.a > map->highest.a)
            map->highest = cell;
    }
}

static void add_map(struct figure *figure, int panel, const struct map *map,
                    enum correction_kind correction) {
    figure_add_curve(figure, panel, MARK_HEAT, SHADE_STYLE, run_correction_names[correction]);
    for (size_t i = 0; i < (size_t)TIMES * RATES; i++)
        figure_add_point(figure, cell_of(map, &figure->panels[panel], i));
}

void heat_map_make(struct context *context, struct figure *figure) {
    double time = context->settings.jump.time;
    struct panel panel = {"No correction",
                          {"frame rate (Hz)", .min = context->slowest, .max = context->fastest},
                          {"time to the apex (s)", .min = time / 2, .max = 2 * time},
                          {HEAT_LABEL, .log = true}};
    *figure = (struct figure){.columns = {"hz", "time", "error_percent"}, .panels[0] = panel};
    figure->title =
        figure_keep(figure, text_create("Apex error of %.40s, in percent of the height",
                                        figure_keep(figure, label_of_series(&context->subject))));
    struct map *plain = memory_allocate(2, sizeof *plain), *matched = plain + 1;
    measure_map(plain, context, &panel, NO_CORRECTION);
    add_map(figure, 0, plain, NO_CORRECTION);
    figure->caption = text_create(
        "The apex error of jumps of this height, where each cell shows its worst run and brighter "
        "is worse. "
        "With no correction it ranges from %s to %s, and is worst near %.3g Hz and %.2g s.",
        text_percent(plain->lowest.a / 100).text, text_percent(plain->highest.a / 100).text,
        plain->highest.x, plain->highest.y);
    double lowest = plain->lowest.a;
    if (fabs(context->subject.lag) > 0)
        measure_map(matched, context, &panel, MATCHED);
    if (matched->highest.a > 0)
        text_append(&figure->caption, " With the matched correction the worst is %s",
                    text_percent(matched->highest.a / 100).text);
    if (matched->highest.a > 0 && VISIBLE_GAIN * matched->highest.a < plain->highest.a) {
        figure->panels[1] = panel;
        figure->panels[1].title = "Matched correction";
        add_map(figure, 1, matched, MATCHED);
        lowest = fmin(lowest, matched->lowest.a);
        text_append(&figure->caption, ".");
    } else if (matched->highest.a > 0) {
        text_append(&figure->caption, ", which is too close to that to draw.");
    }
    if (lowest <= MIN_PERCENT)
        text_append(&figure->caption, " The colours stop at %g%%.", MIN_PERCENT);
    lowest = fmax(lowest, MIN_PERCENT);
    figure->panels[0].heat = figure->panels[1].heat = (struct axis){
        HEAT_LABEL, true, lowest, fmax(plain->highest.a, 1.01 * lowest), MIN_PERCENT, false};
    free(plain);
}
