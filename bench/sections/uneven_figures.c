// The frame times, the apexes that they lead to, and the share that miss.
#include "bench/sections/uneven.h"

#define JITTERED_FRAMES 120
#define MAX_FRAME_POINTS 800
#define BINS 220
#define RIDGE_HEIGHT 0.8
#define RIDGE_BASE 0.35

// A long log is drawn as the shortest and longest frame of each stretch, so that no hitch is lost.
void draw_frame_times(struct report *report, const struct uneven *uneven) {
    const struct schedule *schedule = &uneven->schedule;
    struct timeline timeline = timeline_of(schedule, uneven->nominal_dt, 0);
    size_t frames = schedule->log ? schedule->log->count : JITTERED_FRAMES;
    size_t stretch = (frames + MAX_FRAME_POINTS - 1) / MAX_FRAME_POINTS;
    struct figure figure = {.name = "frame-times",
                            .title = schedule->log ? "The logged frame times"
                                                   : "The frame times of one trial",
                            .columns = {"frame", "dt_ms"},
                            .panels[0] = {.x.label = "frame", .y.label = "frame time (ms)"}};
    figure_add_curve(&figure, 0, MARK_LINE, guide_style(SOLID), "frame time");
    double longest = 0;
    for (size_t first = 0; first < frames; first += stretch) {
        double min = HUGE_VAL, max = 0;
        for (size_t frame = first; frame < first + stretch && frame < frames; frame++) {
            min = fmin(min, 1000 * schedule_frame(schedule, &timeline, frame));
            max = fmax(max, 1000 * schedule_frame(schedule, &timeline, frame));
        }
        if (stretch > 1)
            figure_add_point(&figure, (struct point){.x = (double)first, .y = min});
        figure_add_point(&figure, (struct point){.x = (double)first, .y = max});
        longest = fmax(longest, max);
    }
    figure.panels[0].y.max = 1.1 * longest;
    double nominal = 1000 * schedule_typical_frame(schedule, uneven->nominal_dt);
    add_guide(&figure, 0, DASHED, schedule->log ? "nominal dt: the mean" : "nominal dt",
              (struct point){.y = nominal}, (struct point){.x = (double)frames, .y = nominal});
    publish(report, &figure,
            "A lagging method loses lag·g·dt² on each frame, so one long frame costs more than two "
            "short ones. The longest here is %.4g ms, against a nominal %.4g ms.%s",
            longest, nominal,
            stretch > 1
                ? " Each stretch of the log is drawn from its shortest to its longest frame."
                : "");
}

static void add_ridge(struct figure *figure, const struct loop_result *loop,
                      const struct axis *axis) {
    double base =
        figure_add_row(figure, loop->name, loop->apexes.count ? "" : "no result") + RIDGE_BASE;
    if (loop->apexes.count == 0)
        return;
    double width = (axis->max - axis->min) / BINS, counts[BINS] = {0}, tallest = 0;
    for (size_t i = 0; i < loop->apexes.count; i++) {
        size_t bin = (size_t)fmin(BINS - 1, (loop->apexes.items[i] - axis->min) / width);
        tallest = fmax(tallest, ++counts[bin]);
    }
    figure_add_curve(figure, 0, MARK_BAND, style_of(loop->integrator->index), loop->name);
    for (int bin = 0; bin < BINS; bin++) {
        // A rare hitch is the point of the figure, so a bin with any jump in it stays visible.
        double height = counts[bin] > 0 ? RIDGE_HEIGHT * fmax(0.08, counts[bin] / tallest) : 0;
        for (int edge = bin; edge <= bin + 1; edge++)
            figure_add_point(figure, (struct point){axis->min + width * edge, base, base - height,
                                                    counts[bin] / (double)loop->apexes.count});
    }
}

static void add_level(struct figure *figure, const struct uneven *uneven, int dash,
                      const char *name, double level) {
    char *label = text_create("%s, %.6g", name, level);
    add_guide(figure, 0, dash, label, (struct point){.x = level, .y = -1},
              (struct point){.x = level, .y = (double)uneven->count});
    free(label);
}

void draw_apex_distribution(struct report *report, const struct uneven *uneven) {
    double height = report->jump.height;
    struct axis axis = {.label = "apex", .min = 0.995 * height, .max = 1.005 * height};
    for (size_t i = 0; i < uneven->count; i++) {
        const struct summary *summary = &uneven->loops[i].summary;
        axis.min = summary->apexes ? fmin(axis.min, summary->min_apex) : axis.min;
        axis.max = summary->apexes ? fmax(axis.max, summary->max_apex) : axis.max;
    }
    axis.min =
        isfinite(uneven->bounds.min_apex) ? fmin(axis.min, uneven->bounds.min_apex) : axis.min;
    axis.max =
        isfinite(uneven->bounds.max_apex) ? fmax(axis.max, uneven->bounds.max_apex) : axis.max;
    double padding = 0.03 * (axis.max - axis.min);
    axis.min -= padding;
    axis.max += padding;
    struct figure figure = {.name = "apex-distribution",
                            .title = "Where the jumps peak on uneven frames",
                            .columns = {"apex", "row_base", "row_top", "share_in_bin"},
                            .panels[0].x = axis};
    add_level(&figure, uneven, DOTTED, "the wanted height", height);
    add_level(&figure, uneven, DASHED, "the ledge", uneven->bounds.min_apex);
    add_level(&figure, uneven, DASH_DOT, "the ceiling", uneven->bounds.max_apex);
    for (size_t i = 0; i < uneven->count; i++)
        add_ridge(&figure, &uneven->loops[i], &axis);
    publish(
        report, &figure,
        "Each row is a histogram, scaled to its own peak. A correction moves the middle to the "
        "wanted height, but the spread stays: the launch frame's dt adds its own noise to it. A "
        "fixed tick, or a method without lag, gives nearly the same jump every time.");
}

void draw_miss_shares(struct report *report, const struct uneven *uneven) {
    const struct bounds *bounds = &uneven->bounds;
    char *title = text_create("Jumps that peak");
    if (isfinite(bounds->min_apex))
        text_append(&title, " below %.6g%s", bounds->min_apex,
                    isfinite(bounds->max_apex) ? " or" : "");
    if (isfinite(bounds->max_apex))
        text_append(&title, " above %.6g", bounds->max_apex);
    struct figure figure = {.name = "misses",
                            .title = title,
                            .columns = {"miss_percent", "row"},
                            .panels[0].x = {.label = "share of jumps that miss (%)", .max = 100}};
    for (const struct loop_result *loop = uneven->loops; loop < uneven->loops + uneven->count;
         loop++) {
        double percent = 100 * (double)loop->summary.misses / (double)loop->summary.runs;
        char *remark =
            loop->summary.apexes ? text_create("%.3g%%", percent) : text_create("no result");
        double row = figure_add_row(&figure, loop->name, remark);
        figure_add_curve(&figure, 0, MARK_BAR, style_of(loop->integrator->index), loop->name);
        figure_add_point(&figure, (struct point){.x = percent, .y = row});
        free(remark);
    }
    publish(report, &figure,
            "How often a player would miss, with each loop; shorter is better.%s%s",
            isfinite(bounds->max_apex)
                ? ""
                : " A loop that jumps too high never misses a ledge, though it is just as wrong.",
            bounds_are_set(&report->brief->bounds)
                ? ""
                : " The ledge here is the height less the tolerance; --min-apex sets your own.");
    free(title);
}
