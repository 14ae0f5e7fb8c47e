#include "bench/advice/choose/advice.h"

#include "bench/base/text.h"
#include "bench/core/run/target.h"

#define MAX_SEARCHED_FRAMES 5e4
#define OCTAVE_RATES 24

// Its error is a share of the height.
struct outcome {
    double error;
    uint64_t runs;
};

static bool check_meets(struct tip *tip, const struct plan *plan, const struct bounds *bounds,
                        struct outcome *outcome) {
    struct candidate result = tip_set_sweep(tip, plan, bounds);
    *outcome = (struct outcome){result.worst_error / result.height, result.verdict.runs};
    if (!result.meets)
        tip_free(tip);
    return result.meets;
}

static struct bounds scaled_down(struct bounds bounds, double scale) {
    for (enum bound bound = 0; bound < (bounds.within_is_share ? WITHIN : BOUND_COUNT); bound++)
        bounds.limits[bound] /= scale;
    return bounds;
}

static const struct plan *asked_plan(const struct choice *choice) {
    return choice->items[0].requirement->plan;
}

static void append_error(struct tip *tip, struct outcome outcome) {
    text_append(&tip->words, ": ");
    text_append_owned(&tip->words, plan_describe_frames(&tip->sweep));
    text_append_owned(&tip->words, tip_worst_of(&tip->sweep, outcome.runs));
    text_append(&tip->words, "%s.", text_percent(outcome.error).text);
}

bool fallback_smaller_units(struct tip *tip, const struct choice *choice) {
    const struct series *first = &choice->items[0].series;
    double height = first->settings.jump.height, scale = pow(10, ceil(log10(height)));
    FOR_EACH (candidate, choice) {
        const struct series *series = &candidate->series;
        if (!candidate->capped || series->integrator != first->integrator ||
            !series->reference.is_exact)
            continue;
        struct plan plan = candidate_plan(candidate);
        plan_use_jump(&plan, values_round(height / scale, 12), series->settings.jump.time);
        plan.settings.jump.forces.quadratic_drag *= scale;
        plan.settings.launch /= scale;
        plan.settings.ground /= scale;
        plan.settings.land_at /= scale;
        plan.settings.jump.speed =
            isnan(series->settings.jump.speed) ? 0 : series->settings.jump.speed / scale;
        struct bounds bounds = scaled_down(candidate->requirement->bounds, scale);
        struct outcome error;
        if (!check_meets(tip, &plan, &bounds, &error))
            continue;
        tip->words = text_create("Use smaller units, and divide every length by %.0f", scale);
        if (series->correction.factor != 0) {
            text_append(&tip->words, ", then launch with ");
            text_append_owned(&tip->words, tip_launch_of(series));
        }
        append_error(tip, error);
        return true;
    }
    return false;
}

static bool is_candidate(const struct choice *choice, const struct integrator *integrator) {
    for (size_t i = 0; i < choice->count; i++)
        if (choice->items[i].series.integrator == integrator)
            return true;
    return false;
}

// The methods that can be typed in come first, and then those that pick their own steps.
bool fallback_other_method(struct tip *tip, const struct choice *choice,
                           const struct catalog *catalog) {
    const struct candidate *nearest = &choice->items[0];
    struct settings settings = plan_first_variant(asked_plan(choice));
    for (const struct integrator *other = catalog->items; other < catalog->items + catalog->count;
         other++) {
        bool is_method = other->kernels && !other->rule && integrator_lag(other) == 0;
        if ((!is_method && other->default_tolerance == 0) || is_candidate(choice, other))
            continue;
        struct series series = series_plain(&settings, other);
        struct plan plan = *nearest->requirement->plan;
        plan_use_one(&plan, &series);
        plan.settings.launch = 0;
        struct outcome error;
        if (!check_meets(tip, &plan, &nearest->requirement->bounds, &error))
            continue;
        tip->words = text_create("Use %s%s", other->method.name,
                                 is_method ? "" : ", which subdivides each frame");
        tip_set_rule(tip, &series);
        append_error(tip, error);
        return true;
    }
    return false;
}

// 0 if none misses. It frees the rates.
static double highest_miss(struct plan *plan, struct values hz, const struct bounds *bounds) {
    plan->rates = hz;
    plan->rates_are_dt = false;
    struct verdict verdict = sweep_judge(*plan, bounds);
    values_free(&hz);
    return verdict.runs > 0 ? verdict.highest_missed_hz : HUGE_VAL;
}

static struct values rates_between(double first, double last, double step) {
    struct values hz = {0};
    for (size_t i = 0; first + (double)i * step <= last; i++)
        values_add(&hz, first + (double)i * step);
    return hz;
}

// Where the first octave starts in which it meets the tolerance. Infinite if none does before
// `limit`.
static double working_octave(struct plan probe, double slowest, double limit,
                             const struct bounds *bounds) {
    for (int octaves = 1; ldexp(slowest, octaves) <= limit; octaves++) {
        double start = ldexp(slowest, octaves);
        struct values octave = {0};
        values_add_log_range(&octave, start, 2 * start, OCTAVE_RATES);
        if (highest_miss(&probe, octave, bounds) == 0)
            return start;
    }
    return HUGE_VAL;
}

// The error swings with the rate, so they start above the last miss below a working octave.
static struct values working_rates(struct plan probe, double slowest, double fastest, double octave,
                                   const struct bounds *bounds) {
    double top = fmax(2 * octave, fastest);
    double step =
        pow(10, fmax(0, ceil(log10(top / (catalog_is_costly(&probe.integrators) ? 100 : 1000)))));
    double miss =
        highest_miss(&probe, rates_between(ceil(slowest / step) * step, top, step / 4), bounds);
    double lowest = (floor(fmax(miss, slowest) / step) + 1) * step;
    return rates_between(lowest, fmin(top, fmax(2 * lowest, fastest)), step);
}

static void start_words(struct tip *tip, const struct choice *choice,
                        const struct candidate *best) {
    tip->words = text_create("Use ");
    text_append_owned(&tip->words, tip_name_of(&best->series));
    text_append(&tip->words, "%s ", best->series.correction.factor != 0 ? "," : "");
    tip_set_rule(tip, &best->series);
    if (best == choice->items) { // whose rule is shown already
        free(tip->code);
        tip->code = NULL;
    }
}

static bool try_higher_rate(struct tip *tip, const struct choice *choice) {
    double slowest, fastest, octave = MAX_SEARCHED_FRAMES / asked_plan(choice)->mean_airtime;
    plan_rate_range(asked_plan(choice), &slowest, &fastest);
    const struct candidate *best = NULL;
    FOR_EACH (candidate, choice) {
        double start = best ? octave / 2 : octave, its = HUGE_VAL;
        if (!candidate->series.unsupported_reason)
            its = working_octave(candidate_plan(candidate), slowest, start,
                                 &candidate->requirement->bounds);
        if (isfinite(its))
            best = candidate, octave = its;
    }
    if (!best)
        return false;
    struct plan plan = candidate_plan(best);
    plan.rates = tip->rates =
        working_rates(plan, slowest, fastest, octave, &best->requirement->bounds);
    plan.rates_are_dt = false;
    struct outcome outcome;
    if (plan.rates.count == 0 || !check_meets(tip, &plan, &best->requirement->bounds, &outcome))
        return false;
    start_words(tip, choice, best);
    text_append(&tip->words, "at %.6g Hz or more", plan.rates.items[0]);
    append_error(tip, outcome);
    return true;
}

static void keep_worst_shown(void *worst, const struct run *run) {
    values_keep_larger(worst, run_shown_apex(run) - target_of(run).height);
}

// A player sees the drawn frames, so those must meet the tolerance as well as the ticks.
static bool try_pacing(struct tip *tip, const struct choice *choice, double tick_hz,
                       double max_dt) {
    FOR_EACH (candidate, choice) {
        struct plan plan = candidate_plan(candidate);
        struct schedule *schedule = &plan.settings.schedule;
        double height = candidate->series.settings.jump.height, shown = 0;
        const struct bounds *bounds = &candidate->requirement->bounds;
        struct outcome outcome;
        schedule->tick_hz = tick_hz;
        schedule->max_dt = max_dt;
        if (schedule->log)
            schedule_use_log(schedule, schedule->log);
        struct series even = series_of(&candidate->series.settings, candidate->series.integrator,
                                       candidate->series.precision, candidate->series.correction);
        even.settings.schedule = (struct schedule){.tick_hz = tick_hz};
        struct run probe =
            run_once(&even, rate_from_dt(tick_hz > 0 ? 1 / tick_hz : max_dt), 0, NULL);
        if (!verdict_passes_run(bounds, &probe) || !check_meets(tip, &plan, bounds, &outcome))
            continue;
        plan.watch = WATCH_DRAWING;
        sweep_each_case(plan, keep_worst_shown, &shown);
        if (bounds_have(bounds, WITHIN) && !error_is_within(shown, candidate->tolerance)) {
            tip_free(tip);
            return false; // the frames hide the top, whatever steps it
        }
        start_words(tip, choice, candidate);
        if (tick_hz > 0)
            text_append(&tip->words, "on a fixed tick of %.6g Hz%s", tick_hz,
                        max_dt != asked_plan(choice)->settings.schedule.max_dt ? ", " : "");
        if (max_dt != asked_plan(choice)->settings.schedule.max_dt)
            text_append(
                &tip->words,
                "with frames clamped to 1/%.0f s, so that the game slows down through a hitch",
                1 / max_dt);
        outcome.error = fmax(fabs(outcome.error), fabs(shown) / height);
        append_error(tip, outcome);
        return true;
    }
    return false;
}

bool fallback_other_frames(struct tip *tip, const struct choice *choice) {
    static const double ticks[] = {30, 50, 60, 64, 100, 120, 128, 240},
                        clamps[] = {1.0 / 20, 1.0 / 30, 1.0 / 60};
    const struct schedule *schedule = &asked_plan(choice)->settings.schedule;
    double longest = schedule->log ? schedule->log_longest : schedule->hitch;
    if (longest == 0 && schedule->tick_hz == 0)
        return try_higher_rate(tip, choice);
    for (size_t clamp = 0; clamp <= (longest > 0 ? COUNT_OF(clamps) : 0); clamp++) {
        double max_dt = clamp ? clamps[clamp - 1] : schedule->max_dt;
        if (clamp && (max_dt >= longest || (schedule->max_dt > 0 && max_dt >= schedule->max_dt)))
            continue;
        if (clamp && try_pacing(tip, choice, schedule->tick_hz, max_dt))
            return true;
        for (size_t i = 0; i < COUNT_OF(ticks); i++)
            if (ticks[i] > schedule->tick_hz && try_pacing(tip, choice, ticks[i], max_dt))
                return true;
    }
    return false;
}
