#include "bench/base/machine.h"
#include "bench/base/progress.h"
#include "bench/sections/section.h"
#include "report/files/program.h"
#include "version.h"

#include <string.h>

// At 30, 60 and 120 Hz a round jump peaks on a frame, which hides the sampling error.
#define DENSE_RATES 1000
#define COMMON_HZ 60

// Each share is a rough part of the whole time, for the progress line.
static const struct {
    const char *label;
    double share;
    void (*write)(struct report *report);
} sections[] = {
    {"measuring", 0.01, write_finding},
    {"choosing", 0.13, write_recommendation},
    {"sweeping", 0.02, write_apexes},
    {"checking the law", 0.06, write_law},
    {"tracing the arc", 0.02, write_arc},
    {"mapping the error", 0.04, write_heat_map},
    {"running the engines", 0.02, write_engines},
    {"replaying uneven frames", 0.06, write_uneven_frames},
    {"fitting the order", 0.08, write_convergence},
    {"rounding", 0.03, write_rounding},
    {"timing steps", 0.08, write_step_cost},
    {"timing sweeps with hyperfine", 0.45, write_sweep_cost},
};

static char *version_of(struct report *report, const char *program, const char *package,
                        const char *loss) {
    struct program_result result = program_run(".", (const char *[]){program, "--version", NULL});
    if (result.succeeded)
        return text_create("%.*s", (int)strcspn(result.output, "\n"), result.output);
    add_trouble(report, "%s %s, so %s; install the package %s", program,
                result.started ? "does not run" : "is missing", loss, package);
    return NULL;
}

// One rate, or a narrow range, gets an octave on each side so that there is a curve to see.
static void choose_rates(struct report *report, struct values *dense) {
    struct plan *even = &report->even;
    *even = asked_plan(report);
    plan_rate_range(even, &report->slowest, &report->fastest);
    bool spans_common = report->slowest <= COMMON_HZ && COMMON_HZ <= report->fastest;
    report->typical_hz = spans_common ? COMMON_HZ : report->slowest;
    if (report->fastest < 1.5 * report->slowest) {
        report->slowest /= 2;
        report->fastest = fmax(report->fastest,
                               fmin(2 * report->fastest, 0.99 * MAX_FRAMES / report->jump.airtime));
    }
    values_add_log_range(dense, report->slowest, report->fastest, DENSE_RATES);
    plan_use_even_rates(even, dense);
    plan_use_corrections(even, 1, (enum correction[]){NO_CORRECTION});
}

// The user's own loop comes first, and then the Euler that most games have.
static int interest_of(const struct series *series, double hz) {
    struct run run = run_once(series, rate_from_hz(hz), 0, NULL);
    return 16 * run_has_apex(&run) + 8 * (run_has_apex(&run) && !run.flight.capped) +
           4 * (series->integrator->group == GROUP_PLUGINS) + 2 * (series->lag > 0) +
           (series->lag < 0);
}

static void choose_subject(struct report *report) {
    int best = -1;
    for (size_t i = 0; i < even_series_count(report); i++) {
        struct series series = even_series(report, i);
        int interest = interest_of(&series, report->typical_hz);
        if (interest > best)
            best = interest, report->subject = series;
    }
}

static char *describe_jump(const struct report *report) {
    const struct jump *jump = &report->jump;
    const struct world *world = &report->brief->plan->setup.world;
    char *text =
        text_create("Height h = %.7g, time to the apex T = %.7g s, launch velocity u = %.7g, "
                    "gravity g = %.7g",
                    jump->height, jump->time, jump->velocity, jump->gravity);
    const struct {
        const char *name;
        double value, unused;
    } settings[] = {{"drag", jump->forces.drag, 0},
                    {"quadratic drag", jump->forces.quadratic_drag, 0},
                    {"fall gravity ×", jump->forces.fall_gravity, 1},
                    {"ground at", world->ground, 0},
                    {"GSL tolerance", world->gsl_tolerance, 0}};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i].value != settings[i].unused)
            text_append(&text, ", %s %.7g", settings[i].name, settings[i].value);
    text_append(&text, ".");
    return text;
}

static void write_closing(struct report *report) {
    char *machine = machine_describe();
    say(report, BLOCK_HEADING, "How this was made");
    say(report, BLOCK_TEXT,
        "Every apex comes from stepping, and every prediction from the formula alone. Only the "
        "timings change from run to run. To redraw a figure, run gnuplot on its script in this "
        "folder.");
    say(report, BLOCK_ASIDE, "jumpbench " JUMPBENCH_VERSION " on %s, %s, %s.", machine,
        report->gnuplot ? report->gnuplot : "no gnuplot",
        report->hyperfine ? report->hyperfine : "no hyperfine");
    if (report->trouble)
        say(report, BLOCK_LEAD, "This report is not complete: %s.", report->trouble);
    free(machine);
}

char *write_report(const struct brief *brief, struct folder *folder) {
    struct report report = {
        .brief = brief, .folder = folder, .page = folder_create(folder, "index.html")};
    report.gnuplot = version_of(&report, "gnuplot", "gnuplot-nox", "the figures are not drawn");
    report.hyperfine = version_of(&report, "hyperfine", "hyperfine", "whole sweeps are not timed");
    struct error checked_before;
    plan_jump(brief->plan, 0, &report.jump, &checked_before);
    struct values dense = {0};
    choose_rates(&report, &dense);
    choose_subject(&report);

    char *subtitle = describe_jump(&report);
    page_begin(report.page, brief->title ? brief->title : "How far does this jump miss?", subtitle);
    struct progress_span whole = progress_current_span();
    double done = 0;
    for (size_t i = 0; i < COUNT_OF(sections) && !folder->error; i++) {
        progress_name(sections[i].label);
        progress_enter(whole, done, done + sections[i].share);
        sections[i].write(&report);
        done += sections[i].share;
    }
    write_closing(&report);
    page_end(report.page);
    folder_close(folder, report.page);

    free(subtitle);
    values_free(&dense);
    free(report.gnuplot);
    free(report.hyperfine);
    return report.trouble;
}
