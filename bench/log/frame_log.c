#include "bench/log/frame_log.h"

#include "bench/base/memory.h"
#include "bench/log/rows.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

// The medians that tell a unit. They span less than a factor of 1,000, so at most one unit fits.
#define SHORTEST_MEDIAN 0.001
#define LONGEST_MEDIAN 0.2
// Frame times wander, so this many that never fall are hardly frame times.
#define SUSPICIOUS_RISE 20
#define CLOCK_GROWTH 16
#define SAMPLING_GAP 1.2

static const double per_second[UNKNOWN_UNIT] = {1, 1e3, 1e6, 1e9};
static const char *const unit_names[UNKNOWN_UNIT] = {"s", "ms", "us", "ns"};

struct reading {
    struct shape shape;
    struct track *track;
    enum log_kind kind;
    enum log_unit unit;
    const char *unit_source;
    size_t zeros;
};

PRINTF_LIKE(2) static void warn(struct frame_log *log, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    text_append(&log->warning, "%s%s", log->warning ? "; also, " : "", text);
    free(text);
}

// A clock that counts from the start ends far above its first value; deltas do not.
static enum log_kind guess_kind(const struct track *track, enum role role) {
    const struct values *times = &track->times;
    double first = times->items[0], last = times->items[times->count - 1];
    double middle = values_quantile(times, 0.5);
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

static bool settle_kind(struct reading *reading, struct error *error) {
    const struct track *track = reading->track;
    if (reading->kind == UNKNOWN_KIND)
        reading->kind = guess_kind(track, reading->shape.time_meaning.role);
    if (reading->kind == UNKNOWN_KIND)
        return FAIL(error, "its times only ever rise; say what they are with --frames-kind "
                           "timestamps or --frames-kind deltas");
    if (reading->kind == TIMESTAMPS && track->falls > 0)
        return FAIL(error,
                    "line %zu: the cumulative time goes backwards, which makes a negative frame; "
                    "mend that line, or add --frames-kind deltas",
                    track->first_fall_line);
    return true;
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
    }
    reading->zeros = count - kept;
    reading->track->times = (struct values){0};
    log->frames = times;
    log->frames.count = kept;
}

// The unit in which `value` is between `least` and `most` seconds.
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
                    "--frames-unit s, ms or us",
                    median);
    reading->unit = clues[clue].unit;
    reading->unit_source = clues[clue].source;
    for (size_t i = 0; i < log->frames.count; i++)
        log->frames.items[i] /= per_second[reading->unit];
    median /= per_second[reading->unit];
    if (median < SHORTEST_MEDIAN / 10 || median > LONGEST_MEDIAN * 5)
        warn(log, "the median frame lasts %.4g ms; if the unit is wrong, set --frames-unit",
             1e3 * median);
    return true;
}

static void describe(const struct reading *reading, const struct tracks *tracks,
                     struct frame_log *log) {
    const struct track *track = reading->track;
    const struct shape *shape = &reading->shape;
    size_t count = log->frames.count, skipped = track->missing + reading->zeros;
    double mean = gsl_stats_mean(log->frames.items, 1, count);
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
                reading->unit_source, 1e3 * mean, 1e3 * values_max(&log->frames));
    if (skipped)
        text_append(&text, "; skipped %zu that were NA, empty or zero", skipped);
    if (track->generated)
        text_append(&text, "; folded %zu generated frames into the real ones", track->generated);
    char *others = tracks_describe(tracks, track);
    if (others)
        text_append(&text, "; other frames (see --process): %s", others);
    free(others);
    log->description = text;

    // MangoHud's clock is in ns. Its span leaves out the first frame.
    double span = (track->last_elapsed - track->first_elapsed) / per_second[NANOSECONDS];
    if (span > SAMPLING_GAP * mean * (double)count)
        warn(
            log,
            "the rows are samples, not consecutive frames: they cover %.3g s of %.3g s, so hitches "
            "may be missing; record every frame (MangoHud: log_interval=0)",
            mean * (double)count, span);
}

static bool interpret(struct reading *reading, const struct tracks *tracks, const char *process,
                      struct frame_log *log, struct error *error) {
    reading->track = tracks_pick(tracks, process, error);
    if (!reading->track || !settle_kind(reading, error))
        return false;
    take_frames(reading, log);
    if (log->frames.count == 0)
        return FAIL(error, "no frame times found: every one is NA, empty or zero");
    if (!settle_unit(reading, log, error))
        return false;
    if (!process && track_is_desktop(reading->track))
        warn(log, "dwm.exe is the desktop, and no game is in this log");
    describe(reading, tracks, log);
    return true;
}

bool frame_log_read(struct frame_log *log, FILE *in, const struct log_options *options,
                    struct error *error) {
    *log = (struct frame_log){0};
    struct reading reading = {.kind = options->kind, .unit = options->unit};
    struct tracks tracks = {0};
    bool read = rows_read(in, options, &reading.shape, &tracks, error) &&
                interpret(&reading, &tracks, options->process, log, error);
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
