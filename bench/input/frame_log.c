#include "bench/input/frame_log.h"

#include "bench/base/text.h"
#include "bench/input/rows.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

// The medians that tell a unit. They span less than a factor of 1,000, so at most one unit fits.
#define SHORTEST_MEDIAN 0.001
#define LONGEST_MEDIAN 0.2
// Frame times wander, so this many that never fall are hardly frame times.
#define SUSPICIOUS_RISE 20
#define CLOCK_GROWTH 16
#define SAMPLING_GAP 1.2
#define FEWER_SIMULATED 1.4
#define MIN_SUMMED_FRAMES 10

static const double per_second[UNKNOWN_UNIT] = {1, 1e3, 1e6, 1e9};
static const char *const unit_names[UNKNOWN_UNIT] = {"s", "ms", "us", "ns"};

struct reading {
    const struct log_options *options;
    struct shape shape;
    struct track *track;
    enum log_kind kind;
    enum log_unit unit;
    const char *unit_source;
    size_t zeros, restarts;
    double mean; // of the frames, in seconds
};

PRINTF_LIKE(2) static void warn(struct frame_log *log, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    text_append(&log->warning, "%s%s", log->warning ? "; also, " : "", text);
    free(text);
}

// Frame lengths fall as often as they rise. A clock rises for long stretches, or starts from zero.
static bool is_restarting_clock(const struct track *track) {
    size_t rises = track->rises, falls = track->falls;
    return falls > 0 && rises >= SUSPICIOUS_RISE / 2 && 2 * rises > track->times.count &&
           (rises >= SUSPICIOUS_RISE * falls ||
            (rises >= 3 * falls && 2 * track->restarts > falls));
}

// A clock that counts from the start ends far above its first value; deltas do not.
static enum log_kind guess_kind(const struct track *track, enum role role) {
    const struct values *times = &track->times;
    double first = times->items[0], last = times->items[times->count - 1];
    double middle = values_quantile(times, 0.5);
    if (role != PRESENT_INTERVAL && is_restarting_clock(track))
        return TIMESTAMPS;
    if (role == CLOCK || role == ELAPSED) {
        // A game may call its deltas "time". They go up and down, or never move.
        bool wanders = track->falls > 1 && 10 * track->falls > times->count;
        return wanders || (first == last && times->count > 1) ? DELTAS : TIMESTAMPS;
    }
    bool rises = track->falls == 0 && times->count >= SUSPICIOUS_RISE &&
                 values_quantile(times, 0.25) < middle && middle < values_quantile(times, 0.75);
    if (!rises || role == PRESENT_INTERVAL)
        return DELTAS;
    bool counts_frames = last - first == (double)times->count - 1;
    if (last > CLOCK_GROWTH * first)
        return role == FRAME_TIME || counts_frames ? UNKNOWN_KIND : TIMESTAMPS;
    return role == FRAME_TIME ? DELTAS : UNKNOWN_KIND;
}

// After a restart the clock goes on from there. A garbled time is one that it leaps back from.
static bool only_restarts(const struct values *times) {
    for (size_t i = 1; i + 1 < times->count; i++)
        if (times->items[i] < times->items[i - 1] &&
            (times->items[i + 1] >= times->items[i - 1] ||
             (i > 1 && times->items[i] > times->items[i - 2])))
            return false;
    return true;
}

static bool settle_kind(struct reading *reading, struct error *error) {
    const struct track *track = reading->track;
    bool told = reading->kind != UNKNOWN_KIND;
    if (!told)
        reading->kind = guess_kind(track, reading->shape.time_meaning.role);
    if (reading->kind == UNKNOWN_KIND)
        return FAIL(error,
                    "its times only ever rise; say what they are with %s timestamps or %s deltas",
                    KIND_OPTION, KIND_OPTION);
    if (reading->kind == DELTAS || track->falls == 0 || (told && only_restarts(&track->times)))
        return true;
    if (is_restarting_clock(track) && only_restarts(&track->times))
        return FAIL(error,
                    "line %zu: its times rise like a clock that restarts here; add %s timestamps "
                    "to join the parts, or %s deltas if they are frame lengths",
                    track->first_fall_line, KIND_OPTION, KIND_OPTION);
    return FAIL(error,
                "line %zu: the cumulative time goes backwards, which makes a negative frame; mend "
                "that line, or add %s deltas",
                track->first_fall_line, KIND_OPTION);
}

// A spreadsheet's sum need have no label.
static bool check_last_frame(const struct reading *reading, struct error *error) {
    const struct values *times = &reading->track->times;
    if (reading->kind != DELTAS || times->count <= MIN_SUMMED_FRAMES)
        return true;
    size_t count = times->count - 1;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += times->items[i];
    return !(fabs(times->items[count] / sum - 1) < 1e-4) ||
           FAIL(error,
                "line %zu holds the total of the times above it, not a frame; remove that line",
                reading->track->last_line);
}

// In place, so that the track's memory becomes the log's.
static void take_frames(struct reading *reading, struct frame_log *log) {
    struct values times = reading->track->times;
    size_t count = times.count - (reading->kind == TIMESTAMPS), kept = 0;
    for (size_t i = 0; i < count; i++) {
        double frame =
            reading->kind == TIMESTAMPS ? times.items[i + 1] - times.items[i] : times.items[i];
        if (frame > 0)
            times.items[kept++] = frame;
        reading->restarts += frame < 0;
    }
    reading->zeros = count - kept - reading->restarts;
    reading->track->times = (struct values){0};
    log->frames = times;
    log->frames.count = kept;
}

// The unit in which `value` is between `min` and `max` seconds.
static enum log_unit unit_that_fits(double value, double min, double max) {
    for (enum log_unit unit = SECONDS; unit <= MICROSECONDS; unit++)
        if (value / per_second[unit] >= min && value / per_second[unit] <= max)
            return unit;
    return UNKNOWN_UNIT;
}

static bool settle_unit(struct reading *reading, struct frame_log *log, struct error *error) {
    const struct values *products = &reading->track->rate_products;
    double median = values_quantile(&log->frames, 0.5);
    bool has_rates = products->count > 0 && reading->kind == DELTAS;
    const struct {
        enum log_unit unit;
        const char *source;
    } clues[] = {
        {reading->unit, ""},
        {reading->shape.time_meaning.unit, ""},
        {has_rates ? unit_that_fits(values_quantile(products, 0.5), 0.5, 2) : UNKNOWN_UNIT,
         " (told by its fps)"},
        {unit_that_fits(median, SHORTEST_MEDIAN, LONGEST_MEDIAN), " (told by the median)"},
    };
    size_t clue = 0;
    while (clue < COUNT_OF(clues) && clues[clue].unit == UNKNOWN_UNIT)
        clue++;
    if (clue == COUNT_OF(clues))
        return FAIL(error,
                    "no unit puts its median time, %.6g, between 1 and 200 ms; name the unit with "
                    "%s s, ms, us or ns",
                    median, UNIT_OPTION);
    reading->unit = clues[clue].unit;
    reading->unit_source = clues[clue].source;
    for (size_t i = 0; i < log->frames.count; i++)
        log->frames.items[i] /= per_second[reading->unit];
    median /= per_second[reading->unit];
    if (median < SHORTEST_MEDIAN / 10 || median > LONGEST_MEDIAN * 5)
        warn(log, "the median frame lasts %.4g ms; if the unit is wrong, set %s", 1e3 * median,
             UNIT_OPTION);
    return true;
}

static void describe(const struct reading *reading, const struct tracks *tracks,
                     struct frame_log *log) {
    const struct track *track = reading->track;
    const struct shape *shape = &reading->shape;
    size_t count = log->frames.count, skipped = track->missing + reading->zeros;
    char *text = text_create("read %zu frames", count);
    if (*track->application || *track->process_id)
        text_append(&text, " of ");
    track_append_name(&text, track);
    if (shape->time_name)
        text_append(&text, " from column %s", shape->time_name);
    else
        text_append(&text, " from column %zu", shape->time_column + 1);
    text_append(&text, ", %sin %s%s: mean %.4f ms, longest %.4f ms",
                reading->kind == TIMESTAMPS ? "cumulative, " : "", unit_names[reading->unit],
                reading->unit_source, 1e3 * reading->mean, 1e3 * values_max(&log->frames));
    if (skipped)
        text_append(&text, "; skipped %zu that were NA, empty or zero", skipped);
    if (track->generated)
        text_append(&text, "; folded %zu generated frames into the real ones", track->generated);
    if (track->repeated)
        text_append(&text, "; skipped %zu generated frames that repeat a real one's time",
                    track->repeated);
    if (tracks->summary_rows)
        text_append(&text, "; skipped %zu summary row%s ('%s')", tracks->summary_rows,
                    tracks->summary_rows > 1 ? "s" : "", tracks->first_summary);
    if (reading->restarts)
        text_append(&text, "; joined %zu parts where the clock restarts, first on line %zu",
                    reading->restarts + 1, track->first_fall_line);
    if (shape->has_numeric_process)
        text_append(&text, "; its process column holds numbers, which count as ids only with %s",
                    PROCESS_OPTION);
    char *others = tracks_describe(tracks, track);
    if (others)
        text_append(&text, "; other frames (see %s): %s", PROCESS_OPTION, others);
    free(others);
    log->description = text;
}

static void warn_of_other_frames(const struct reading *reading, struct frame_log *log) {
    const struct track *track = reading->track;
    size_t count = log->frames.count;
    double mean = reading->mean;
    double simulated_ms = track->simulated_ms / (double)track->simulated_frames;
    if (simulated_ms > FEWER_SIMULATED * 1e3 * mean)
        warn(log,
             "the game simulated a frame every %.3g ms and presented one every %.3g ms, so many of "
             "these may be generated; for its own frames, add %s MsBetweenSimulationStart",
             simulated_ms, 1e3 * mean, COLUMN_OPTION);

    // MangoHud's clock is in ns. Its span leaves out the first frame.
    double span = (track->last_elapsed - track->first_elapsed) / per_second[NANOSECONDS];
    if (span > SAMPLING_GAP * mean * (double)count)
        warn(
            log,
            "the rows are samples, not consecutive frames: they cover %.3g s of %.3g s, so hitches "
            "may be missing; record every frame (MangoHud: log_interval=0)",
            mean * (double)count, span);
}

static bool interpret(struct reading *reading, const struct tracks *tracks, struct frame_log *log,
                      struct error *error) {
    reading->track = tracks_pick(tracks, reading->options, error);
    if (!reading->track || !settle_kind(reading, error) || !check_last_frame(reading, error))
        return false;
    take_frames(reading, log);
    if (log->frames.count == 0)
        return FAIL(error, "no frame times found: every one is NA, empty or zero");
    if (!settle_unit(reading, log, error))
        return false;
    if (!reading->options->process && track_is_desktop(reading->track))
        warn(log, "dwm.exe is the desktop, and no game is in this log");
    reading->mean = gsl_stats_mean(log->frames.items, 1, log->frames.count);
    describe(reading, tracks, log);
    warn_of_other_frames(reading, log);
    return true;
}

bool frame_log_read(struct frame_log *log, FILE *in, const struct log_options *options,
                    struct error *error) {
    *log = (struct frame_log){0};
    struct reading reading = {.options = options, .kind = options->kind, .unit = options->unit};
    struct tracks tracks = {0};
    struct lines lines;
    lines_open(&lines, in, BY_MARK, options->progress, error);
    bool read = (capframex_is_json(&lines) ? capframex_read : rows_read)(&lines, options,
                                                                         &reading.shape, &tracks);
    if (!read)
        decoder_explain(lines.decoder, error);
    lines_free(&lines);
    read = read && interpret(&reading, &tracks, log, error);
    free(reading.shape.time_name);
    tracks_free(&tracks);
    return read;
}

void frame_log_free(struct frame_log *log) {
    values_free(&log->frames);
    free(log->description);
    free(log->warning);
    *log = (struct frame_log){0};
}
