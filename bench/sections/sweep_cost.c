// hyperfine times a whole process that sweeps with each integrator.
#include "bench/base/progress.h"
#include "bench/log/cells.h"
#include "bench/sections/section.h"
#include "report/files/program.h"
#include "report/format/escape.h"

#include <string.h>

// A process takes a millisecond or two to start, so each gets tens of them in work.
#define WORK_SECONDS 0.04
#define RATES 128
#define MAX_HEIGHTS 100000
#define RUNS "7"
#define EXPORT "hyperfine-export.csv"

enum statistic { MEAN, STDDEV, MEDIAN, MIN, MAX, STATISTIC_COUNT };
static const char *const statistic_names[STATISTIC_COUNT] = {"mean", "stddev", "median", "min",
                                                             "max"};

static const struct column columns[] = {
    {"integrator", STYLE_TEXT, NULL}, {"precision", STYLE_TEXT, NULL},
    {"jumps", STYLE_NUMBER, NULL},    {"mean_s", STYLE_BRIEF, NULL},
    {"stddev_s", STYLE_BRIEF, NULL},  {"median_s", STYLE_BRIEF, NULL},
    {"min_s", STYLE_BRIEF, NULL},     {"max_s", STYLE_BRIEF, NULL},
    {"arguments", STYLE_TEXT, NULL},
};

// hyperfine splits a command on shell quotes even when it runs no shell.
static void append_word(char **command, const char *before, const char *word) {
    char *quoted = text_create_escaped(word, AS_SHELL);
    text_append(command, "%s%s", before, quoted);
    free(quoted);
}

// How many heights make the sweep last long enough; 0 if it has no results to time.
static size_t heights_for(const struct report *report, const struct series *series) {
    struct plan plan = report->even;
    struct values rates = {0};
    values_add_log_range(&rates, report->slowest, report->fastest, RATES);
    plan_use_one(&plan, series);
    plan.rates = rates;
    plan.threads = 1;
    size_t passes = 0;
    double start = seconds_now();
    while (seconds_now() - start < WORK_SECONDS &&
           sweep_summarise(plan, &NO_BOUNDS, NULL).apexes > 0)
        passes++;
    values_free(&rates);
    return passes < MAX_HEIGHTS ? passes : MAX_HEIGHTS;
}

static char *sweep_arguments(const struct report *report, const struct series *series,
                             size_t heights) {
    const struct jump *jump = &report->jump;
    const struct world *world = &report->even.setup.world;
    char *text = text_create("sweep --summary --threads 1 --height %.9g", jump->height);
    if (heights > 1)
        text_append(&text, ":%.9g:log%zu", 1.001 * jump->height, heights);
    text_append(&text,
                " --time %.9g --hz %.9g:%.9g:log%d --drag %.9g --quadratic-drag %.9g "
                "--fall-gravity %.9g --ground %.9g --precision %s",
                jump->time, report->slowest, report->fastest, RATES, jump->forces.drag,
                jump->forces.quadratic_drag, jump->forces.fall_gravity, world->ground,
                precision_names[series->precision]);
    if (world->gsl_tolerance > 0)
        text_append(&text, " --gsl-tolerance %.9g", world->gsl_tolerance);
    append_word(&text, " --integrator=", series->integrator->method.name);
    if (series->integrator->plugin_path)
        append_word(&text, " --plugin=", series->integrator->plugin_path);
    return text;
}

static bool read_export(const char *path, double seconds[STATISTIC_COUNT]) {
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    struct cells rows[2];
    for (int row = 0; row < 2; row++) {
        char line[1024] = "";
        cells_init(&rows[row]);
        if (fgets(line, sizeof line, file))
            cells_split(&rows[row], line, strcspn(line, "\r\n"), ',');
    }
    fclose(file);
    int found = 0;
    for (size_t column = 0; column < rows[0].count; column++)
        for (int i = 0; i < STATISTIC_COUNT; i++)
            found += strcmp(cell_at(&rows[0], column), statistic_names[i]) == 0 &&
                     cells_read_number(cell_at(&rows[1], column), &seconds[i]);
    cells_free(&rows[0]);
    cells_free(&rows[1]);
    return found == STATISTIC_COUNT;
}

// A failing command leaves a partial export, so the exit status counts too.
static bool run_hyperfine(struct report *report, const char *arguments, const char *export,
                          double seconds[STATISTIC_COUNT]) {
    char *self = realpath("/proc/self/exe", NULL), *command = NULL;
    append_word(&command, "", self ? self : "jumpbench");
    text_append(&command, " %s", arguments);
    struct program_result result = program_run(
        report->folder->stage,
        (const char *[]){"hyperfine", "-N", "--style", "none", "--warmup", "1", "--runs", RUNS,
                         "--command-name", "sweep", "--export-csv", EXPORT, command, NULL});
    bool timed = result.succeeded && read_export(export, seconds);
    if (!timed)
        add_trouble(report, "hyperfine could not time a sweep: %.300s",
                    *result.output ? result.output : "it left no result");
    free(command);
    free(self);
    return timed;
}

static bool time_series(struct report *report, const struct series *series, const char *export,
                        struct figure *figure, struct table *table) {
    size_t heights = heights_for(report, series), jumps = heights * RATES;
    double seconds[STATISTIC_COUNT] = {(double)NAN, (double)NAN, (double)NAN, (double)NAN,
                                       (double)NAN};
    char *arguments = sweep_arguments(report, series, heights);
    bool timed = heights == 0 || run_hyperfine(report, arguments, export, seconds);
    if (timed) {
        double scale = 1e9 / (double)jumps;
        add_cost_row(figure, series,
                     (struct point){.x = scale * seconds[MEDIAN],
                                    .a = scale * seconds[MIN],
                                    .b = scale * seconds[MAX]});
        table_add(table,
                  (struct cell[]){text_cell(series->integrator->method.name),
                                  text_cell(precision_names[series->precision]), count_cell(jumps),
                                  number_cell(seconds[MEAN]), number_cell(seconds[STDDEV]),
                                  number_cell(seconds[MEDIAN]), number_cell(seconds[MIN]),
                                  number_cell(seconds[MAX]), text_cell(arguments)});
    }
    free(arguments);
    return timed;
}

void write_sweep_cost(struct report *report) {
    if (!report->hyperfine)
        return;
    char *export = folder_expect(report->folder, EXPORT);
    folder_discard(report->folder, EXPORT);
    struct figure figure = {.name = "sweep-cost",
                            .title = "Cost of a whole sweep, timed by hyperfine",
                            .columns = {"ns_per_jump", "row", "min_ns", "max_ns"},
                            .panels[0].x = {.label = "process time for a jump (ns)", .log = true}};
    FILE *file = folder_create(report->folder, "hyperfine.csv");
    struct table table;
    table_begin(&table, file, LAYOUT_OF(columns, FORMAT_CSV));
    struct progress_span whole = progress_current_span();
    size_t count = even_series_count(report);
    bool timed = true;
    for (size_t i = 0; i < count && timed; i++) {
        struct series series = even_series(report, i);
        progress_enter(whole, (double)i / (double)count, (double)i / (double)count);
        timed = time_series(report, &series, export, &figure, &table);
    }
    finish_sheet(&table);
    folder_close(report->folder, file);
    fit_cost_axis(&figure);
    publish(report, &figure,
            "The median of " RUNS " runs of a whole process on one thread, divided by its jumps, "
            "with whiskers from the fastest to the slowest. Built-in methods step many jumps at "
            "once in vector lanes, so this is what a sweep costs you, not what a game pays.");
    page_file(report->page, "hyperfine.csv", "each command, with its timings in seconds.");
    free(export);
}
