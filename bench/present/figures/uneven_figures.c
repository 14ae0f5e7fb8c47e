// The frame times, the apexes that they lead to, and the share that miss.
#include "bench/base/memory.h"
#include "bench/present/figures/figures.h"

#define JITTERED_FRAMES 120
#define MAX_FRAME_POINTS 800
#define BINS 220
#define RIDGE_HEIGHT 0.8
#define RIDGE_BASE 0.35

// A long log is drawn as the shortest and longest frame of each stretch, so that no hitch is lost.
void uneven_make_frame_times(struct context *context, struct figure *figure) {
    struct uneven uneven = uneven_set_up(context);
    const struct schedule *schedule = &uneven.schedule;
    struct timeline timeline = schedule_timeline(schedule, uneven.nominal_dt, 0);
    size_t frames = schedule->log ? schedule->log->count : JITTERED_FRAMES;
    size_t stretch = (frames + MAX_FRAME_POINTS - 1) / MAX_FRAME_POINTS;
    *figure = (struct figure){.title = schedule->log ? "The logged frame times"
                                                     : "The frame times of one trial",
                              .columns = {"frame", "dt_ms"},
                              .panels[0] = {.x.label = "frame", .y.label = "frame time (ms)"}};
    figure_add_curve(figure, 0, MARK_LINE, (struct style){.colour = 1, .dash = SOLID},
                     "frame time");
    figure_curve(figure, 0)->takes_capital = true;
    double longest = 0;
    for (size_t first = 0; first < frames; first += stretch) {
        double min = HUGE_VAL, max = 0;
        for (size_t frame = first; frame < first + stretch && frame < frames; frame++) {
            min = fmin(min, 1000 * schedule_frame(schedule, &timeline, frame));
            max = fmax(max, 1000 * schedule_frame(schedule, &timeline, frame));
        }
        if (stretch > 1)
            figure_add_point(figure, (struct point){.x = (double)first, .y = min});
        figure_add_point(figure, (struct point){.x = (double)first, .y = max});
        longest = fmax(longest, max);
    }
    figure->panels[0].y.max = 1.1 * longest;
    double nominal = 1000 * schedule_typical_frame(schedule, uneven.nominal_dt);
    figure_add_line(
        figure, 0, MARK_GUIDE, DASHED, schedule->log ? "nominal dt: the mean" : "nominal dt",
        (struct point){.y = nominal}, (struct point){.x = (double)frames, .y = nominal});
    figure->caption = text_create(
        "The length of each of %zu frames. The longest here is %.4g ms, against a nominal %.4g "
        "ms.%s",
        frames, longest, nominal,
        stretch > 1 ? " Each stretch of the log is drawn from its shortest to its longest frame."
                    : "");
}

static void add_ridge(struct figure *figure, const struct loop_result *loop,
                      const struct axis *axis) {
    double base =
        figure_add_row(figure, loop->label, loop->apexes.count ? "" : "no result") + RIDGE_BASE;
    if (loop->apexes.count == 0)
        return;
    double width = (axis->max - axis->min) / BINS, counts[BINS] = {0}, tallest = 0;
    for (size_t i = 0; i < loop->apexes.count; i++) {
        size_t bin = (size_t)fmin(BINS - 1, (loop->apexes.items[i] - axis->min) / width);
        tallest = fmax(tallest, ++counts[bin]);
    }
    figure_add_curve(figure, 0, MARK_BAND, style_of(loop->style), loop->name);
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
    // In a piece for each row, so that it crosses no name that stands above one.
    figure_add_curve(figure, 0, MARK_GUIDE, style_of_guide(dash),
                     figure_keep(figure, text_create("%s, %.6g", name, level)));
    for (size_t row = 0; row < uneven->count; row++) {
        figure_add_point(figure, (struct point){.x = level, .y = (double)row - 0.1});
        figure_add_point(figure, (struct point){.x = level, .y = (double)row + 0.45});
        figure_add_point(figure, (struct point){.x = level, .y = (double)NAN});
    }
}

// NaN if there is no such bound.
static double level_of(const struct uneven *uneven, enum bound bound) {
    return bounds_have(&uneven->bounds, bound) ? uneven->bounds.limits[bound] : (double)NAN;
}

static struct axis apex_axis(const struct uneven *uneven) {
    struct axis axis = {.label = "apex",
                        .min = 0.995 * uneven->height,
                        .max = 1.005 * uneven->height,
                        .is_length = true};
    for (size_t i = 0; i < uneven->count; i++) {
        const struct summary *summary = &uneven->items[i].summary;
        if (summary->apexes)
            axis.min = fmin(axis.min, summary->min_apex);
        if (summary->apexes)
            axis.max = fmax(axis.max, summary->max_apex);
    }
    for (enum bound bound = MIN_APEX; bound <= MAX_APEX; bound++) {
        axis.min = fmin(axis.min, level_of(uneven, bound));
        axis.max = fmax(axis.max, level_of(uneven, bound));
    }
    double padding = axis.max > axis.min ? 0.03 * (axis.max - axis.min) : 1;
    axis.min -= padding;
    axis.max += padding;
    return axis;
}

static const char *describe_frames(struct figure *figure, const struct uneven *uneven) {
    if (uneven->schedule.log)
        return "on the frames of the log";
    return figure_keep(figure, text_create("on frames that jitter by up to %s around %.6g Hz",
                                           text_percent(uneven->schedule.jitter).text,
                                           1 / uneven->nominal_dt));
}

static double spread_of(const struct loop_result *loop) {
    return loop->summary.max_apex - loop->summary.min_apex;
}

static double mean_of(const struct loop_result *loop) {
    return summary_mean_apex(&loop->summary, loop->height);
}

void uneven_make_distribution(struct context *context, struct figure *figure) {
    const struct uneven *uneven = uneven_measure(context);
    struct axis axis = apex_axis(uneven);
    *figure = (struct figure){.title = "Where the jumps peak on uneven frames",
                              .columns = {"apex", "row_base", "row_top", "share_in_bin"},
                              .panels[0].x = axis};
    add_level(figure, uneven, DOTTED,
              context->makes_own_jump ? "the designed height" : "the wanted height",
              uneven->height);
    add_level(figure, uneven, DASHED, "the ledge", level_of(uneven, MIN_APEX));
    add_level(figure, uneven, DASH_DOT, "the ceiling", level_of(uneven, MAX_APEX));
    const struct loop_result *widest = NULL, *narrowest = NULL,
                             *fix = &uneven->items[uneven->first_fix];
    FOR_EACH (loop, uneven) {
        add_ridge(figure, loop, &axis);
        if (loop->summary.apexes && (!widest || spread_of(loop) > spread_of(widest)))
            widest = loop;
        if (loop->summary.apexes && (!narrowest || spread_of(loop) < spread_of(narrowest)))
            narrowest = loop;
    }
    figure->caption =
        text_create("Where jumps peak %s. Each row is a histogram, scaled to its own peak.",
                    describe_frames(figure, uneven));
    if (uneven->first_fix && uneven->items[0].summary.apexes && fix->summary.apexes)
        text_append(&figure->caption,
                    " The correction moves the mean apex from %.4g to %.4g, where %.6g is wanted.",
                    mean_of(uneven->items), mean_of(fix), uneven->height);
    if (widest && narrowest && widest != narrowest)
        text_append(&figure->caption,
                    " The widest spread is %.2g (%s), and the narrowest %.2g (%s).",
                    spread_of(widest), widest->label, spread_of(narrowest), narrowest->label);
}

void uneven_make_misses(struct context *context, struct figure *figure) {
    const struct uneven *uneven = uneven_measure(context);
    const struct bounds *bounds = &uneven->bounds;
    char *title = text_create("Jumps that peak");
    if (bounds_have(bounds, MIN_APEX))
        text_append(&title, " below %.6g%s", bounds->limits[MIN_APEX],
                    bounds_have(bounds, MAX_APEX) ? " or" : "");
    if (bounds_have(bounds, MAX_APEX))
        text_append(&title, " above %.6g", bounds->limits[MAX_APEX]);
    *figure = (struct figure){.title = title,
                              .columns = {"miss_percent", "row"},
                              .panels[0].x = {.label = "share of jumps that miss (%)", .max = 100}};
    figure_keep(figure, title);
    size_t never = 0, always = 0;
    FOR_EACH (loop, uneven) {
        double percent = 100 * (double)loop->summary.misses / (double)loop->summary.runs;
        never += percent == 0;
        always += percent == 100;
        double row = figure_add_row(figure, loop->label,
                                    loop->summary.apexes
                                        ? figure_keep(figure, text_create("%.3g%%", percent))
                                        : "no result");
        figure_add_curve(figure, 0, MARK_BAR, style_of(loop->style), loop->name);
        figure_add_point(figure, (struct point){.x = percent, .y = row});
    }
    figure->caption =
        text_create("%s, %s. Of these %zu loops, %zu never miss and %zu always do.%s%s", title,
                    describe_frames(figure, uneven), uneven->count, never, always,
                    bounds_have(bounds, MAX_APEX)
                        ? ""
                        : " With no ceiling, a jump that is too high does not count as a miss.",
                    bounds_limit_apex(&context->brief->bounds)
                        ? ""
                        : " No ledge was given, so it is the height less the tolerance.");
}
