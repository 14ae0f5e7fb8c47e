#include "bench/present/sections/report.h"
#include "bench/base/machine.h"
#include "bench/present/figures/figures.h"
#include "bench/present/sections/sections.h"
#include "bench/present/tables/studies.h"
#include "report/files/program.h"
#include "version.h"

static void write_law(struct context *context) {
    page_heading(&context->page, "The u·dt/2 law");
    context_say(
        context, BLOCK_TEXT,
        "Under constant gravity, each textbook method puts the frame at time t on y = u·t − "
        "g·t²/2 − lag·g·dt·t. At the apex g·t = u, so the apex error is −lag·u·dt. The lag is "
        "1/2 for semi-implicit Euler, −1/2 for explicit Euler, and 0 for Verlet and RK4.%s",
        context_is_paced(context) ? " From here on, a figure at even steps leaves out your "
                                    "clamp or tick, so that it shows every length of step."
                                  : "");
    page_figure_show(context, "apex-error");
    page_heading(&context->page, "The half step");
    page_figure_show(context, "corrections");
}

static void write_bounds(struct context *context) {
    page_heading(&context->page, "The bounds");
    recommendation_write_rulings(context);
    if (!context_has_distance(context))
        context_say(context, BLOCK_TEXT,
                    context->brief->plan->settings.schedule.log
                        ? "The figure replays the frames of your log."
                        : "Real frames are uneven, so in the figure the frames jitter.");
    page_figure_show(context, context_has_distance(context) ? "reach" : "misses");
}

static void write_convergence(struct context *context) {
    page_heading(&context->page, "Convergence and cost");
    context_say(context, BLOCK_TEXT,
                "Under constant gravity Verlet and RK4 are exact, so a plain jump cannot rank "
                "them. Drag shows their order.");
    page_figure_show(context, "convergence");
    page_figure_show(context, "error-against-cost");
}

static void open_appendix(struct context *context) {
    page_open_appendix(&context->page, "Appendix: the tables, and the other figures");
}

static void write_frames(struct context *context) {
    page_heading(&context->page, "Frame by frame");
    page_figure_show(context, "trajectory");
    if (context->makes_own_jump)
        return;
    if (!context->has_diagnosis && context_is_paced(context))
        page_figure_show(context, "apex-rate");
    page_figure_show(context, "absolute-error");
    page_figure_show(context, "heat-map");
    page_figure_show(context, "rounding");
}

static void write_cost(struct context *context) {
    page_heading(&context->page, "The cost of a step");
    page_figure_show(context, "step-cost");
    struct layout layout = studies_timing_layout(context->brief->plan, FORMAT_CSV);
    FILE *file = folder_create(context->folder, "time.csv");
    studies_write_timings(file, &layout, context_timings(context));
    folder_close(context->folder, file);
    page_file(
        &context->page, "time.csv",
        "every step timing in this report, with its spread and the force evaluations a step.");
    page_figure_show(context, "sweep-cost");
    if (context->hyperfine)
        page_file(&context->page, "hyperfine.csv", "each command, with its timings in seconds.");
}

// Each share is a rough part of the whole time, for the progress line.
static const struct {
    const char *label;
    double share;
    void (*write)(struct context *context);
    bool needs_exact_jump;
} sections[] = {
    {"measuring", 0.05, opening_write, false},
    {"choosing", 0.25, recommendation_write, false},
    {"checking the law", 0.05, write_law, true},
    {"checking the bounds", 0.1, write_bounds, false},
    {"fitting the order", 0.08, write_convergence, true},
    {"sweeping", 0, open_appendix, false},
    {"sweeping", 0.03, recommendation_write_ranking, false},
    {"sweeping", 0.02, recommendation_write_apexes, false},
    {"tracing the arc", 0.07, write_frames, false},
    {"running the engines", 0.03, engines_write, true},
    {"replaying uneven frames", 0.02, uneven_write, false},
    {"timing", 0.3, write_cost, true},
};

static char *describe_subject(const struct context *context) {
    const struct series *subject = &context->subject;
    if (subject->reference.is_exact) {
        struct settings settings = plan_first_variant(context->brief->plan);
        char *text = settings_describe(&settings, 0);
        text_append(&text, ".");
        return text;
    }
    char *text =
        text_create("The rule %s, with its own constants", subject->integrator->method.name);
    char *settings = settings_describe(&context->brief->plan->settings,
                                       context->brief->plan->assumes_jump ? METRIC_COUNT : 0);
    text_append(&text, "%s%s.", settings ? ": " : "", settings ? settings : "");
    free(settings);
    return text;
}

static void write_closing(struct context *context) {
    char *machine = machine_describe();
    page_close_appendix(&context->page);
    page_heading(&context->page, "How this was made");
    context_say(context, BLOCK_TEXT,
                "Every apex comes from stepping, and every prediction from the formula alone. Only "
                "the timings change from run to run. To redraw a figure, run gnuplot on its script "
                "in this folder.");
    page_block(&context->page, BLOCK_CODE, context->brief->command);
    context_say(context, BLOCK_ASIDE, "jumpbench " JUMPBENCH_VERSION " on %s, %s%s%s.", machine,
                context->gnuplot ? context->gnuplot : "no gnuplot", context->hyperfine ? ", " : "",
                context->hyperfine ? context->hyperfine : "");
    if (context->trouble)
        context_say(context, BLOCK_LEAD, "This report is not complete: %s.", context->trouble);
    free(machine);
}

char *report_write(const struct brief *brief, struct folder *folder) {
    FILE *file = folder_create(folder, "index.html");
    struct context context;
    context_open(&context, brief, folder);
    context.gnuplot = program_version("gnuplot", "gnuplot-nox", &context.trouble);
    page_begin(&context.page);
    double done = 0;
    for (size_t i = 0; i < COUNT_OF(sections) && !folder->error; i++) {
        context.progress = progress_part(brief->plan->progress, done, done + sections[i].share);
        done += sections[i].share;
        progress_name(context.progress, sections[i].label);
        progress_set(context.progress, 0);
        if (!sections[i].needs_exact_jump || !context.makes_own_jump)
            sections[i].write(&context);
    }
    write_closing(&context);
    char *subtitle = describe_subject(&context);
    const char *usual_title = context.makes_own_jump ? "Does this jump hold at every frame rate?"
                                                     : "How far does this jump miss?";
    enum theme theme = brief->style.is_dark ? THEME_DARK : THEME_LIGHT;
    page_end(&context.page, brief->title ? brief->title : usual_title, subtitle,
             brief->theme_given ? theme : THEME_OF_READER, file);
    folder_close(folder, file);
    free(subtitle);
    context_close(&context);
    return context.trouble;
}
