#include "bench/core/run/plan.h"

#include "bench/base/text.h"
#include "bench/core/run/lag.h"

#include <math.h>

#define VARIANTS_A_REPORT 4096 // of progress

static uint64_t at_least_one(size_t count) {
    return count ? count : 1;
}

struct plan plan_default(void) {
    return (struct plan){.settings = settings_default(), .correction_count = 1, .trials = 1};
}

bool plan_needs_jump(const struct plan *plan) {
    bool needed = plan->integrators.count == 0;
    for (size_t i = 0; i < plan->integrators.count; i++)
        needed |= !plan->integrators.items[i]->brings_constants;
    return needed;
}

bool plan_has_distance(const struct plan *plan, const struct integrator *integrator) {
    return integrator->moves_sideways || plan_sets(plan, SETTING_SPEED) ||
           (plan_sets(plan, SETTING_APEX_DISTANCE) && !integrator->brings_constants);
}

bool plan_varies(const struct plan *plan, int axis) {
    return plan->axes[axis].count > 1;
}

bool plan_sets(const struct plan *plan, int axis) {
    return plan_varies(plan, axis) || settings_is_set(&plan->settings, axis);
}

bool plan_has_trials(const struct plan *plan) {
    return plan->settings.schedule.log || plan_sets(plan, SETTING_JITTER) ||
           plan_sets(plan, SETTING_HITCH);
}

static uint64_t count_from_axis(const struct plan *plan, int first) {
    uint64_t count = 1;
    for (int axis = first; axis < settings_axis_count(&plan->settings); axis++)
        count *= at_least_one(plan->axes[axis].count);
    return count;
}

uint64_t plan_variant_count(const struct plan *plan) {
    return count_from_axis(plan, 0);
}

uint64_t plan_series_per_variant(const struct plan *plan) {
    return plan->integrators.count * at_least_one(plan->precision_count) * plan->correction_count;
}

uint64_t plan_rate_count(const struct plan *plan) {
    return plan->settings.schedule.log ? 1 : plan->rates.count;
}

uint64_t plan_runs_per_series(const struct plan *plan) {
    return plan_rate_count(plan) * plan->trials;
}

bool plan_variant(const struct plan *plan, uint64_t index, struct settings *settings,
                  struct error *error) {
    struct schedule *schedule = &settings->schedule;
    double clamp_before = schedule->max_dt;
    settings->jump = plan->settings.jump;
    for (int axis = settings_axis_count(settings) - 1; axis >= 0; axis--) {
        const struct values *list = &plan->axes[axis];
        if (list->count > 0) {
            *settings_field(settings, axis) = list->items[index % list->count];
            index /= list->count;
        }
    }
    if (schedule->log && schedule->max_dt != clamp_before)
        schedule_use_log(schedule, schedule->log);
    struct jump *jump = &settings->jump;
    if (jump->forces.drag > 0 && jump->forces.quadratic_drag > 0)
        return FAIL(error,
                    SETTING_MARK "drag %.10g: cannot go with " SETTING_MARK
                                 "quadratic-drag %.10g; use one or the other",
                    jump->forces.drag, jump->forces.quadratic_drag);
    if (jump_metric_count(jump) < 2 && !plan_needs_jump(plan)) {
        for (int metric = 0; metric < METRIC_COUNT; metric++)
            jump->given |= (unsigned)settings_is_set(settings, metric) << metric;
        return true;
    }
    bool solved = jump_solve(jump, error);
    if (plan->assumes_jump)
        jump->given = 0;
    return solved;
}

struct settings plan_first_variant(const struct plan *plan) {
    struct settings settings = plan->settings;
    struct error checked_before;
    plan_variant(plan, 0, &settings, &checked_before);
    return settings;
}

void plan_init_series(const struct plan *plan, const struct settings *settings, uint64_t index,
                      struct series *series) {
    uint64_t precisions = at_least_one(plan->precision_count);
    uint64_t loop = index / plan->correction_count;
    const struct integrator *integrator =
        plan->integrators.items[loop / precisions % plan->integrators.count];
    enum precision precision = plan->precision_count ? plan->precisions[loop % precisions]
                                                     : integrator_precision(integrator);
    run_init_series(series, settings, integrator, precision,
                    plan->corrections[index % plan->correction_count],
                    lag_under(integrator, settings));
    series->lanes = plan->lanes;
    series->watch = plan->watch;
    series->index = index;
}

uint64_t plan_world_of(const struct plan *plan, uint64_t variant) {
    return variant % count_from_axis(plan, METRIC_COUNT);
}

struct series *plan_all_series(const struct plan *plan) {
    struct settings settings = plan_first_variant(plan);
    size_t count = plan_series_per_variant(plan);
    struct series *series = memory_allocate(count, sizeof *series);
    for (size_t i = 0; i < count; i++)
        plan_init_series(plan, &settings, i, &series[i]);
    return series;
}

void plan_rate_range(const struct plan *plan, double *slowest_hz, double *fastest_hz) {
    const struct schedule *schedule = &plan->settings.schedule;
    if (schedule->log) {
        *slowest_hz = *fastest_hz = 1 / schedule->log_mean;
        return;
    }
    double min = values_min(&plan->rates), max = values_max(&plan->rates);
    *slowest_hz = plan->rates_are_dt ? 1 / max : min;
    *fastest_hz = plan->rates_are_dt ? 1 / min : max;
}

char *plan_describe_rates(size_t count, double slowest_hz, double fastest_hz) {
    return slowest_hz == fastest_hz
               ? text_create("at %.6g Hz", slowest_hz)
               : text_create("at %zu rates from %.6g to %.6g Hz", count, slowest_hz, fastest_hz);
}

char *plan_describe_frames(const struct plan *plan) {
    const struct schedule *schedule = &plan->settings.schedule;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    char *text = schedule->log ? text_create("on the logged frames")
                               : plan_describe_rates(plan->rates.count, slowest, fastest);
    if (schedule->jitter > 0)
        text_append(&text, " with %.3g%% jitter", 100 * schedule->jitter);
    if (schedule->hitch > 0)
        text_append(&text, " with a hitch of %.4g ms", 1000 * schedule->hitch);
    if (schedule->max_dt > 0)
        text_append(&text, " with a clamp of %.4g ms", 1000 * schedule->max_dt);
    if (schedule->tick_hz > 0)
        text_append(&text, " on a %.6g Hz tick", schedule->tick_hz);
    return text;
}

void plan_use_even_rates(struct plan *plan, const struct values *hz) {
    struct schedule *schedule = &plan->settings.schedule;
    *schedule = schedule_made_even(schedule);
    plan->rates = *hz;
    plan->rates_are_dt = false;
    plan->first_trial = 0;
    plan->trials = 1;
}

struct plan plan_simplest(const struct plan *plan) {
    struct plan simplest = *plan;
    simplest.axes[SETTING_HOLD] = (struct values){0};
    simplest.trials = plan_sets(plan, SETTING_HITCH) ? 1 : plan->trials;
    simplest.settings.schedule.hitch = 0;
    return simplest;
}

void plan_use_one(struct plan *plan, const struct series *series) {
    plan->integrators.items[0] = series->integrator;
    plan->precisions[0] = series->precision;
    plan->integrators.count = 1;
    plan->precision_count = series->precision != integrator_precision(series->integrator);
    plan_use_correction(plan, series->correction);
    if (plan->settings.uses_native_tick && !plan_sets(plan, SETTING_TICK))
        plan->settings.schedule.tick_hz = series->integrator->native_tick;
}

void plan_use_correction(struct plan *plan, struct correction correction) {
    plan->corrections[0] = correction;
    plan->correction_count = 1;
}

void plan_use_jump(struct plan *plan, double height, double time) {
    plan->settings.jump =
        (struct jump){.height = height, .time = time, .forces = plan->settings.jump.forces};
    plan->assumes_jump = false;
}

static bool check_run_count(const struct plan *plan, struct error *error) {
    // In doubles, since so many lists can overflow any integer.
    double runs = (double)plan_series_per_variant(plan) * (double)plan_runs_per_series(plan);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        runs *= (double)at_least_one(plan->axes[axis].count);
    return runs <= MAX_RUNS ||
           FAIL(error,
                "this sweep has %.4g runs, and the limit is 1e9 runs; use shorter lists "
                "(" SETTING_MARK "hz, " SETTING_MARK "height, ...) or fewer " SETTING_MARK "trials",
                runs);
}

// Frames also pass while the accumulator waits for the landing tick and the one after.
static double duration_of(const struct schedule *schedule, double airtime) {
    return airtime + (schedule->tick_hz > 0 ? 2 / schedule->tick_hz : 0);
}

static double frame_count(const struct settings *settings, double airtime, double fastest) {
    const struct schedule *schedule = &settings->schedule;
    return duration_of(schedule, airtime) /
           fmin(schedule_typical_frame(schedule, 1 / fastest),
                schedule_typical_step(schedule, 1 / fastest) / settings->substeps);
}

static bool refuse_frame_count(const struct plan *plan, const struct settings *settings,
                               double airtime, double fastest, struct error *error) {
    const struct schedule *schedule = &settings->schedule;
    double frame = schedule_typical_frame(schedule, 1 / fastest),
           step = schedule_typical_step(schedule, 1 / fastest);
    double duration = duration_of(schedule, airtime),
           frames = frame_count(settings, airtime, fastest);
    const char *cause = plan->rates_are_dt ? "dt" : "hz";
    double value = plan->rates_are_dt ? 1 / fastest : fastest;
    if (frames / settings->substeps <= MAX_FRAMES)
        cause = "substeps", value = settings->substeps;
    else if (step < frame || airtime / frame <= MAX_FRAMES)
        cause = "tick", value = schedule->tick_hz;
    else if (frame == schedule->max_dt)
        cause = "max-dt", value = frame;
    else if (schedule->log)
        cause = "frames with a mean of", value = frame;
    return FAIL(error,
                SETTING_MARK "%s %.10g makes a jump of %.4g s take %.4g frames, and the limit is "
                             "1e7 frames; use steps of at least %.3g s, or a shorter jump",
                cause, value, duration, frames, 1.005 * duration / MAX_FRAMES);
}

// The flight with the most frames so far.
struct longest_flight {
    struct settings settings;
    double airtime, frames;
};

static void offer_flight(struct longest_flight *longest, const struct settings *settings,
                         double airtime, double fastest) {
    double frames = frame_count(settings, airtime, fastest);
    if (frames > longest->frames)
        *longest = (struct longest_flight){*settings, airtime, frames};
}

// Adds the variant to the plan's least height and mean airtime.
static bool measure_variant(struct plan *plan, const struct settings *settings, double fastest,
                            struct longest_flight *longest, struct error *error) {
    double airtime = 0;
    bool has_plain = false;
    for (size_t i = 0; i < plan->integrators.count; i++) {
        // Those with an exact jump and no tick of their own all fly as the first does.
        const struct integrator *integrator = plan->integrators.items[i];
        bool is_plain = !integrator->brings_constants && !integrator->has_tick;
        if (is_plain && has_plain)
            continue;
        has_plain |= is_plain;
        struct series series;
        run_init_series(&series, settings, integrator, integrator_precision(integrator),
                        CORRECTION(NO_CORRECTION), (double)NAN);
        if (integrator->has_tick && series.settings.schedule.tick_hz == 0)
            return FAIL(
                error,
                "%s: the rate of its tick must be a number above 0, which does not follow u or g",
                integrator->method.name);
        airtime = fmax(airtime, series.reference.flight_time);
        offer_flight(longest, &series.settings, series.reference.flight_time, fastest);
        if (series.settings.jump.height > 0)
            plan->min_height = fmin(plan->min_height, series.settings.jump.height);
    }
    plan->mean_airtime += airtime / (double)plan_variant_count(plan);
    return true;
}

bool plan_check(struct plan *plan, struct error *error) {
    if (!check_run_count(plan, error))
        return false;
    double slowest, fastest;
    struct longest_flight longest = {0};
    plan_rate_range(plan, &slowest, &fastest);
    uint64_t variants = plan_variant_count(plan);
    struct settings settings = plan->settings;
    plan->mean_airtime = 0;
    plan->min_height = HUGE_VAL;
    for (uint64_t i = 0; i < variants; i++) {
        if (!plan_variant(plan, i, &settings, error) ||
            !measure_variant(plan, &settings, fastest, &longest, error))
            return false;
        if (i % VARIANTS_A_REPORT == VARIANTS_A_REPORT - 1)
            progress_set(plan->progress, (double)i / (double)variants);
    }
    return longest.frames <= MAX_FRAMES ||
           refuse_frame_count(plan, &longest.settings, longest.airtime, fastest, error);
}

// 0 if one of them lands in it.
static double airtime_past_log(const struct plan *plan, const struct settings *settings) {
    double airtime = HUGE_VAL;
    for (uint64_t i = 0; i < plan_series_per_variant(plan); i++) {
        struct series series;
        plan_init_series(plan, settings, i, &series);
        uint32_t trial = plan->first_trial;
        if (run_once(&series, plan_rate(plan, 0, trial), trial, NULL).status != PAST_LOG)
            return 0;
        airtime = fmin(airtime, series.reference.flight_time);
    }
    return airtime;
}

bool plan_fits_log(const struct plan *plan, struct error *error) {
    struct settings settings = plan->settings;
    const struct schedule *schedule = &settings.schedule;
    for (uint64_t i = 0; schedule->log && i < plan_variant_count(plan); i++) {
        if (!plan_variant(plan, i, &settings, error))
            return false;
        double airtime = airtime_past_log(plan, &settings);
        if (airtime == 0)
            continue;
        uint64_t frames = schedule_frames_left(schedule, plan->first_trial);
        return FAIL(
            error,
            SETTING_MARK
            "frames: the log is too short for one jump to land: it has %llu frames (%.4g s), and "
            "this jump needs %.4g s and a step or two, about %.0f such frames; record for longer",
            (unsigned long long)frames, (double)frames * schedule->log_mean, airtime,
            ceil((airtime + 2 * schedule_typical_step(schedule, 0)) / schedule->log_mean));
    }
    return true;
}
