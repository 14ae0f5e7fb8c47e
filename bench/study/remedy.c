#include "bench/study/remedy.h"

#include "bench/base/text.h"

#define MAX_SEARCHED_FRAMES 5e4
#define OCTAVE_RATES 24

static bool check_meets(struct tip *tip, const struct plan *plan, double height, double tolerance,
                        double *error) {
    struct summary summary = tip_set_check(tip, plan, height, tolerance);
    *error = summary_worst_of_all(&summary) / height;
    if (fabs(summary_worst_of_all(&summary)) <= tolerance)
        return true;
    tip_free(tip);
    return false;
}

static void append_error(struct tip *tip, double error) {
    text_append(&tip->words, ": ");
    text_append_owned(&tip->words, plan_describe_frames(&tip->check));
    text_append(&tip->words, " its apex is off by at most %s.", text_percent(error).text);
}

bool remedy_smaller_units(struct tip *tip, const struct choice *choice) {
    const struct series *first = &choice->items[0].series;
    double height = first->settings.jump.height, scale = pow(10, ceil(log10(height)));
    for (const struct candidate *candidate = choice->items;
         candidate < choice->items + choice->count; candidate++) {
        const struct series *series = &candidate->series;
        if (!candidate->capped || series->integrator != first->integrator ||
            !series->reference.is_exact)
            continue;
        struct plan plan = choose_plan_of(choice, series);
        plan_use_jump(&plan, values_round(height / scale, 12), series->settings.jump.time);
        plan.settings.jump.forces.quadratic_drag *= scale;
        plan.settings.launch /= scale;
        plan.settings.ground /= scale;
        double error;
        if (!check_meets(tip, &plan, height / scale, candidate->tolerance / scale, &error))
            continue;
        tip->words = text_create("Use smaller units, and divide every length by %.0f", scale);
        if (series->correction.factor != 0) {
            text_append(&tip->words, ", then launch with ");
            text_append_owned(&tip->words, tip_launch_formula(series->correction.factor,
                                                              series->settings.correction_dt));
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
bool remedy_other_method(struct tip *tip, const struct choice *choice,
                         const struct catalog *catalog) {
    const struct candidate *nearest = &choice->items[0];
    struct settings settings = plan_first_variant(choice->question.plan);
    for (const struct integrator *other = catalog->items; other < catalog->items + catalog->count;
         other++) {
        bool is_method = other->kernels && !other->rule && integrator_lag(other) == 0;
        if ((!is_method && other->default_tolerance == 0) || is_candidate(choice, other))
            continue;
        struct series series = series_plain(&settings, other);
        struct plan plan = choose_plan_of(choice, &series);
        plan.settings.launch = 0;
        double error;
        if (!check_meets(tip, &plan, settings.jump.height, nearest->tolerance, &error))
            continue;
        tip->words = text_create("Use %s%s", other->method.name,
                                 is_method ? "" : ", which subdivides each frame");
        tip->code = tip_rule_of(&series);
        append_error(tip, error);
        return true;
    }
    return false;
}

struct failures {
    double tolerance, highest_hz;
};

static void note_failure(void *context, const struct run *run) {
    struct failures *failures = context;
    if (!(fabs(run_apex_error(run)) <= failures->tolerance))
        failures->highest_hz = fmax(failures->highest_hz, run->hz);
}

// 0 if none misses. It frees the rates.
static double highest_miss(struct plan *plan, struct values hz, double tolerance) {
    struct failures failures = {.tolerance = tolerance};
    plan->rates = hz;
    plan->rates_are_dt = false;
    bool swept = sweep_each(*plan, note_failure, &failures);
    values_free(&hz);
    return swept ? failures.highest_hz : HUGE_VAL;
}

static struct values rates_between(double first, double last, double step) {
    struct values hz = {0};
    for (size_t i = 0; first + (double)i * step <= last; i++)
        values_add(&hz, first + (double)i * step);
    return hz;
}

// Where the first octave starts in which it meets the tolerance. Infinite if none does before
// `limit`.
static double working_octave(struct plan probe, double slowest, double limit, double tolerance) {
    for (int octaves = 1; ldexp(slowest, octaves) <= limit; octaves++) {
        double start = ldexp(slowest, octaves);
        struct values octave = {0};
        values_add_log_range(&octave, start, 2 * start, OCTAVE_RATES);
        if (highest_miss(&probe, octave, tolerance) == 0)
            return start;
    }
    return HUGE_VAL;
}

// The error swings with the rate, so they start above the last miss below a working octave.
static struct values working_rates(struct plan probe, double slowest, double fastest, double octave,
                                   double tolerance) {
    double top = fmax(2 * octave, fastest);
    double step =
        pow(10, fmax(0, ceil(log10(top / (catalog_is_costly(&probe.integrators) ? 100 : 1000)))));
    double miss =
        highest_miss(&probe, rates_between(ceil(slowest / step) * step, top, step / 4), tolerance);
    double lowest = (floor(fmax(miss, slowest) / step) + 1) * step;
    return rates_between(lowest, fmin(top, fmax(2 * lowest, fastest)), step);
}

// A tick makes the jump that even frames at its rate would.
static struct plan probe_for(const struct choice *choice, const struct candidate *candidate,
                             bool by_tick) {
    struct plan probe = choose_plan_of(choice, &candidate->series);
    if (by_tick) {
        probe.settings.schedule = (struct schedule){0};
        probe.trials = 1;
    }
    return probe;
}

bool remedy_higher_rate(struct tip *tip, const struct choice *choice) {
    const struct schedule *schedule = &choice->question.plan->settings.schedule;
    bool by_tick = schedule->log || schedule->tick_hz > 0;
    double slowest, fastest, error;
    plan_rate_range(choice->question.plan, &slowest, &fastest);
    if (by_tick)
        slowest = fastest = schedule->tick_hz > 0 ? schedule->tick_hz : 1 / schedule->log_longest;
    const struct candidate *best = NULL;
    double octave = MAX_SEARCHED_FRAMES / choice->question.plan->mean_airtime;
    for (const struct candidate *candidate = choice->items;
         candidate < choice->items + choice->count; candidate++) {
        double its = candidate->series.unsupported_reason
                         ? HUGE_VAL
                         : working_octave(probe_for(choice, candidate, by_tick), slowest,
                                          best ? octave / 2 : octave, candidate->tolerance);
        if (isfinite(its))
            best = candidate, octave = its;
    }
    if (!best)
        return false;
    tip->rates =
        working_rates(probe_for(choice, best, by_tick), slowest, fastest, octave, best->tolerance);
    struct plan plan = choose_plan_of(choice, &best->series);
    double lowest = tip->rates.count ? tip->rates.items[0] : HUGE_VAL;
    if (by_tick)
        plan.settings.schedule.tick_hz = lowest;
    else
        plan.rates = tip->rates, plan.rates_are_dt = false;
    if (isinf(lowest) ||
        !check_meets(tip, &plan, best->series.settings.jump.height, best->tolerance, &error))
        return false;
    tip->words = text_create("Use ");
    text_append_owned(&tip->words, tip_name_of(&best->series));
    text_append(&tip->words, "%s %s %.6g Hz or more",
                best->series.correction.factor != 0 ? "," : "",
                by_tick ? "on a fixed tick of" : "at", lowest);
    tip->code = best == choice->items ? NULL : tip_rule_of(&best->series);
    append_error(tip, error);
    return true;
}
