#include "bench/advice/diagnose/check.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/model/button.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/target.h"

#include <stdlib.h>

#define AIRTIME_BOUND 0.1
#define DISTANCE_BOUNDS 3 // times the apex's

#define JITTER_TRIALS 64
#define HITCH_PLACES 3 // the hitch is on each of the first frames in turn
#define FEW_RATES 24
#define RUNS_AT_ONCE 256
// A loop that takes this many times the design's frames is bad enough, when edits are only
// compared.
#define BRIEF_PATIENCE 8
#define WORST_LOG_ERROR 3

const char *const measure_names[MEASURE_COUNT] = {"apex", "airtime", "distance"};

// A game's scripts may read its physics rate, so where the rates are ticks `hz` sets that too.
static struct series series_at(const struct check *check, const struct integrator *loop,
                               struct schedule schedule, double hold, double hz) {
    struct settings settings = check->settings;
    if (check->rates_are_ticks)
        settings.physics_hz = hz;
    settings.schedule = schedule;
    settings.hold = hold;
    struct series series;
    run_init_series(&series, &settings, loop, check->precision, CORRECTION(NO_CORRECTION),
                    (double)NAN);
    return series;
}

static struct series series_for(const struct check *check, const struct integrator *loop,
                                struct schedule schedule, double hold) {
    return series_at(check, loop, schedule, hold, check->settings.design_hz);
}

static void take_measures(const struct run *run, double *measures) {
    measures[APEX] = run_apex(run);
    measures[AIRTIME] = run_airtime(run);
    measures[DISTANCE] = run_distance(run);
    if (fabs(measures[DISTANCE]) <= SAME_JUMP * SAME_JUMP * measures[APEX])
        measures[DISTANCE] = 0; // what is left is rounding
}

enum status check_run(struct check *check, const struct integrator *loop, double hz, double hold,
                      double *measures) {
    struct series series = series_at(check, loop, check->settings.schedule, hold, hz);
    struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
    take_measures(&run, measures);
    return run.status;
}

static void keep_height(void *context, struct flight *flight, uint32_t frame,
                        struct body_state body) {
    (void)flight, (void)frame;
    values_add(context, body.y);
}

const struct hop *check_hop(struct check *check, double hold) {
    budget_charge(check->budget, (double)check->hops.count);
    for (size_t i = 0; i < check->hops.count; i++)
        if (check->hops.items[i]->hold == hold)
            return check->hops.items[i];
    struct hop *hop = memory_allocate(1, sizeof *hop);
    struct series series = series_for(check, &check->design, check->settings.schedule, hold);
    values_add(&hop->heights, 0);
    struct run run = run_once(&series, rate_from_hz(check->settings.design_hz), 0,
                              &(struct observer){keep_height, &hop->heights});
    hop->hold = hold;
    hop->status = run.status;
    hop->launch = run.flight.launch;
    hop->gravity = run.flight.gravity;
    take_measures(&run, hop->measures);
    hop->tick_hz = series.settings.schedule.tick_hz;
    APPEND(&check->hops, hop);
    return hop;
}

static double design_frame(const struct check *check) {
    return schedule_clamp(&check->settings.schedule, 1 / check->settings.design_hz);
}

double check_step_rate(const struct check *check) {
    double frame = design_frame(check), hz = check->settings.design_hz;
    return (frame == 1 / hz ? hz : 1 / frame) * check->settings.substeps;
}

struct integrator check_loop_of(const struct check *check, struct rule *rule) {
    struct integrator loop = kernels_describe_rule(check->design.method.name, rule);
    loop.budget = check->budget;
    return loop;
}

static double full_height(const struct check *check) {
    return check->fall > 0 ? check->fall : check->hops.items[0]->measures[APEX];
}

static double bound_of(const struct check *check, enum measure measure, double height) {
    if (measure == AIRTIME && check->fall == 0)
        return AIRTIME_BOUND;
    if (check->fall > 0)
        height = check->fall;
    return (measure == DISTANCE ? DISTANCE_BOUNDS : 1) *
           tolerance_length(check->tolerance, height) / height;
}

// The highest point of the design arc that these frames would show.
static double sampled_apex(const struct check *check, const struct hop *hop,
                           const struct schedule *schedule, const struct timeline *timeline) {
    double apex = 0, place = 0;
    for (uint32_t frame = 0; frame < MAX_FRAMES; frame++) {
        place += schedule_step(schedule, timeline, frame) /
                 (hop->tick_hz > 0 ? 1 / hop->tick_hz : design_frame(check));
        if (place >= (double)hop->heights.count - 1)
            break;
        const double *around = &hop->heights.items[(size_t)place];
        apex = fmax(apex, around[0] + (around[1] - around[0]) * (place - floor(place)));
    }
    return apex;
}

// The apex may lie half a step from the nearest frame, which loses g·dt²/8. The second difference
// of the design's own heights there is its g·dt².
double check_most_sampling_loss(const struct check *check, double hz) {
    const struct hop *hop = check->hops.items[0];
    const double *heights = hop->heights.items;
    double bend = 0, steps = (hop->tick_hz > 0 ? hop->tick_hz : 1 / design_frame(check)) / hz;
    for (size_t i = 1; i + 1 < hop->heights.count; i++)
        if (fmax(heights[i], fmax(heights[i - 1], heights[i + 1])) == hop->measures[APEX])
            bend = fmax(bend, 2 * heights[i] - heights[i - 1] - heights[i + 1]);
    return bend * steps * steps / 8 / hop->measures[APEX];
}

static size_t band_of(struct check *check, const struct run *run, const struct hop **band) {
    const struct settings *settings = &run->series->settings;
    band[0] = check_hop(check, settings->hold);
    if (!check->design.reads_button || !(settings->hold < band[0]->measures[AIRTIME] + HITCH))
        return 1;
    double holds[BAND_HOLDS];
    target_band_of_holds(run, check->rates_are_ticks || check->may_stray, holds);
    for (int i = 1; i < BAND_HOLDS; i++)
        band[i] = check_hop(check, holds[i]);
    return BAND_HOLDS;
}

// As a share of the band's nearest edge; or of the height, if that edge is 0. A measure that the
// design lacks has no error.
static double error_of(const struct check *check, double measured, const double *edges,
                       size_t count) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        if (isnan(edges[i]) && (i == 0 || isnan(measured)))
            return 0;
        low = fmin(low, edges[i]), high = fmax(high, edges[i]);
    }
    double nearest = fmin(fmax(measured, low), high);
    if (measured == nearest)
        return 0;
    return nearest == 0 ? fabs(measured) / full_height(check) : measured / nearest - 1;
}

// In logarithms, half the height is as far off as twice.
static double score_of(double error, double bound) {
    return fmin(fabs(log1p(error)), WORST_LOG_ERROR) / bound;
}

// With `allows_sampling`, the apex may be as low as these frames would show the design's own arc.
static double error_in_band(const struct check *check, const struct run *run,
                            const struct hop *const *band, size_t count, enum measure measure,
                            enum frames frames, bool allows_sampling) {
    double measured[MEASURE_COUNT], edges[2 * BAND_HOLDS + 1];
    size_t edge_count = 0;
    // Frames of our own choosing only ask whether the loop keeps its own jump.
    double wanted_height = frames == EVEN || frames == GIVEN ? check->wanted_height : 0;
    take_measures(run, measured);
    for (size_t i = 0; i < count; i++) {
        bool is_stated =
            measure == APEX && wanted_height > 0 && band[i]->measures[APEX] == full_height(check);
        edges[edge_count++] = is_stated ? wanted_height : band[i]->measures[measure];
        if (allows_sampling && !is_stated && measured[APEX] < band[i]->measures[APEX])
            edges[edge_count++] = sampled_apex(check, band[i], &run->series->settings.schedule,
                                               &run->flight.timeline);
    }
    if (count > 1 && band[SHORTEST_HOLD]->hold < 0)
        edges[edge_count++] = 0;
    return error_of(check, measured[measure], edges, edge_count);
}

static void add_run(struct check *check, struct drift *drift, const struct run *run,
                    enum frames frames) {
    const struct hop *band[BAND_HOLDS];
    size_t count = band_of(check, run, band);
    double score = 0;
    bool has_log = run->series->settings.schedule.log != NULL, is_off = false;
    for (enum measure measure = APEX; measure < (has_log ? AIRTIME : MEASURE_COUNT); measure++) {
        double error = error_in_band(check, run, band, count, measure, frames,
                                     measure == APEX && (has_log || frames == VERY_SLOW));
        double bound = bound_of(check, measure,
                                measure == APEX ? band[0]->measures[APEX] : full_height(check));
        struct miss *worst = &drift->worst[measure];
        if (values_keep_larger(&worst->error, error) || drift->runs == 0)
            *worst = (struct miss){error, run->hz, band[0]->hold, run->status,
                                   run->series->settings.schedule.phase};
        // An apex that falls between two frames is no line's fault.
        if (measure == APEX && error < -bound && !(check->counts_sampling && frames == EVEN) &&
            error_is_within(error_in_band(check, run, band, count, APEX, frames, true),
                            bound / 2)) {
            drift->sampling_loss = fmax(drift->sampling_loss, -error);
            continue;
        }
        drift->is_off[measure] |= !error_is_within(error, bound);
        is_off |= !error_is_within(error, bound);
        score += score_of(error, bound);
    }
    if (is_off && frames == EVEN && check->failing_hz)
        values_add(check->failing_hz, run->hz);
    if (count > 1)
        drift->input_timing =
            fmax(drift->input_timing, fabs(run_apex(run) / band[0]->measures[APEX] - 1));
    drift->score += (score - drift->score) / (double)++drift->runs;
}

// Which runs to make for each hold.
struct course {
    enum frames frames;
    struct schedule schedule;
    struct values hz;
    uint32_t trials;
    bool is_brief;
};

static void add_series(struct check *check, struct drift *drift, const struct series *series,
                       const struct course *course) {
    struct run *runs = memory_allocate(RUNS_AT_ONCE, sizeof *runs);
    struct flight *flights[RUNS_AT_ONCE];
    uint64_t total = (uint64_t)course->hz.count * course->trials;
    for (uint64_t next = 0; next < total;) {
        size_t count = 0;
        for (; count < RUNS_AT_ONCE && next < total; count++, next++) {
            run_prepare(&runs[count], series, rate_from_hz(course->hz.items[next / course->trials]),
                        (uint32_t)(next % course->trials));
            struct flight *flight = flights[count] = &runs[count].flight;
            if (course->is_brief && flight->frame_limit / BRIEF_PATIENCE > flight->expected_frames)
                flight->frame_limit = BRIEF_PATIENCE * (flight->expected_frames + 1);
        }
        if (!series->unsupported_reason)
            run_simulate(flights, count, NULL, NULL);
        for (size_t i = 0; i < count; i++)
            if (runs[i].status != PAST_LOG || course->frames != GIVEN)
                add_run(check, drift, &runs[i], course->frames);
        if (budget_is_spent(check->budget))
            break;
    }
    free(runs);
}

static void add_phases(struct check *check, struct drift *drift, struct series series,
                       const struct course *course) {
    size_t phases = series_phase_count(&series);
    if (course->is_brief && phases > EXTREME_PHASES)
        phases = EXTREME_PHASES;
    // Every machine has these lanes, so the budget runs out at the same place on each.
    series.lanes = course->hz.count * course->trials > 1 ? LANES_PORTABLE : LANES_SCALAR;
    for (size_t i = 0; i < phases; i++) {
        series.settings.schedule.phase = schedule_phases[i];
        add_series(check, drift, &series, course);
    }
}

static void run_course(struct check *check, struct survey *survey, const struct integrator *loop,
                       struct course course) {
    // Each physics rate of a game has constants of its own, and so needs a series of its own.
    struct values rates = course.hz;
    size_t at_once = check->rates_are_ticks && loop->is_game ? 1 : rates.count;
    for (size_t i = 0; i < check->judged_holds; i++) {
        for (size_t first = 0; first < rates.count && !budget_is_spent(check->budget);
             first += at_once) {
            course.hz = (struct values){.items = rates.items + first, .count = at_once};
            add_phases(check, &survey->on[course.frames],
                       series_at(check, loop, course.schedule, check->hold_times.items[i],
                                 rates.items[first]),
                       &course);
        }
    }
}

static double gap_between(double measured, double wanted) {
    bool are_alike = measured == wanted || (isnan(measured) && isnan(wanted));
    return are_alike ? 0 : fabs(measured / wanted - 1);
}

static double design_gap(struct check *check, const struct integrator *loop,
                         struct schedule schedule) {
    double gap = 0, measured[MEASURE_COUNT];
    for (size_t i = 0; i < check->hold_times.count && !isnan(gap); i++) {
        const struct hop *hop = check_hop(check, check->hold_times.items[i]);
        struct series series = series_for(check, loop, schedule, hop->hold);
        struct run run = run_once(&series, rate_from_hz(check->settings.design_hz), 0, NULL);
        take_measures(&run, measured);
        for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
            if (!isnan(hop->measures[measure]))
                gap = values_worse(gap, gap_between(measured[measure], hop->measures[measure]));
    }
    return gap;
}

#define RATES(...)                                                                                 \
    ((struct values){.items = (double[]){__VA_ARGS__},                                             \
                     .count = sizeof((double[]){__VA_ARGS__}) / sizeof(double)})

// Trial n starts n frames into the log, and so meets the hitch n frames sooner.
static void run_hitches(struct check *check, struct survey *survey, const struct integrator *loop,
                        struct schedule schedule) {
    double hz = check->settings.design_hz;
    struct values log = {0};
    double frames =
        fmin(MAX_FRAMES,
             4 * BRIEF_PATIENCE *
                 (check->hops.items[0]->measures[AIRTIME] / design_frame(check) + HITCH_PLACES));
    while ((double)log.count < frames)
        values_add(&log, log.count == HITCH_PLACES - 1 ? fmax(HITCH, 1 / hz) : 1 / hz);
    schedule_use_log(&schedule, &log);
    run_course(check, survey, loop,
               (struct course){HITCHED, schedule, RATES(hz), HITCH_PLACES, false});
    values_free(&log);
}

struct survey check_loop(struct check *check, const struct integrator *loop, double tick_hz,
                         enum depth depth) {
    struct schedule even = check->settings.schedule, jittered, given = check->given;
    if (tick_hz > 0)
        even.tick_hz = tick_hz;
    given.tick_hz = even.tick_hz;
    struct survey survey = {.design_gap = design_gap(check, loop, even)};
    survey.keeps_design = survey.design_gap <= (check->may_stray ? AIRTIME_BOUND : SAME_JUMP);
    bool is_brief = depth == BRIEFLY;
    if (depth == AT_DESIGN_RATE || (is_brief && !survey.keeps_design))
        return survey;
    run_course(check, &survey, loop,
               (struct course){EVEN, even, is_brief ? check->few_hz : check->hz, 1, is_brief});
    if (depth == ON_EVEN_FRAMES || check->rates_are_ticks)
        return survey;
    double hz = check->settings.design_hz;
    jittered = even;
    jittered.jitter = USUAL_JITTER;
    run_course(check, &survey, loop,
               (struct course){JITTERED, jittered, RATES(hz), is_brief ? FEW_RATES : JITTER_TRIALS,
                               is_brief});
    run_hitches(check, &survey, loop, even);
    if (is_brief)
        return survey;
    if (!schedule_has_even_frames(&given))
        run_course(check, &survey, loop,
                   (struct course){GIVEN, given,
                                   given.log
                                       ? RATES(1 / given.log_mean)
                                       : RATES(values_min(&check->hz), hz, values_max(&check->hz)),
                                   check->given_trials, false});
    run_course(check, &survey, loop, (struct course){VERY_SLOW, even, RATES(10), 1, false});
    run_course(check, &survey, loop, (struct course){VERY_FAST, even, RATES(1000), 1, false});
    return survey;
}

struct survey check_rule(struct check *check, struct rule *rule, enum depth depth) {
    if (!rule)
        return (struct survey){.design_gap = (double)NAN};
    struct integrator loop = check_loop_of(check, rule);
    return check_loop(check, &loop, 0, depth);
}

bool survey_is_enough(const struct survey *survey, enum measure last) {
    bool enough = survey->keeps_design;
    for (enum frames frames = EVEN; frames < VERY_SLOW; frames++)
        for (enum measure measure = APEX; measure <= last; measure++)
            enough &= !survey->on[frames].is_off[measure];
    return enough;
}

static void add_gap(const struct check *check, struct harm *harm, enum measure *nearest,
                    enum measure measure, double gap, double hold) {
    double bound = bound_of(check, measure, full_height(check)),
           longest = check->hold_times.items[0];
    if (isnan(gap))
        gap = HUGE_VAL;
    harm->harms[measure] |= gap > bound;
    harm->harms_longest |= gap > bound && hold == longest;
    if (harm->harms_longest || gap / bound > harm->size)
        harm->hold = harm->harms_longest ? longest : hold;
    if (gap / bound > harm->size)
        harm->size = gap / bound, *nearest = measure;
    harm->share = fmax(harm->share, gap);
}

struct harm check_harm(struct check *check, struct rule *with, struct rule *without) {
    struct harm harm = {.hold = check->hold_times.items[0]};
    enum measure nearest = APEX;
    double hz = check->settings.design_hz,
           rates[] = {fmin(values_min(&check->hz), hz / 2), fmax(values_max(&check->hz), 2 * hz)};
    for (size_t i = 0; i < 2 * check->judged_holds && with && without; i++) {
        double hold = check->hold_times.items[i / 2], measured[2][MEASURE_COUNT];
        for (int side = 0; side < 2; side++) {
            struct integrator loop = check_loop_of(check, side ? with : without);
            check_run(check, &loop, rates[i % 2], hold, measured[side]);
        }
        for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
            add_gap(check, &harm, &nearest, measure,
                    gap_between(measured[1][measure], measured[0][measure]), hold);
    }
    harm.harms[nearest] = true;
    return harm;
}

struct harm check_harm_of(const struct check *check, const struct drift *drift) {
    struct harm harm = {.hold = check->hold_times.items[0]};
    enum measure nearest = APEX;
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
        add_gap(check, &harm, &nearest, measure, fabs(drift->worst[measure].error),
                drift->worst[measure].hold);
    harm.harms[nearest] = true;
    return harm;
}

char *harm_describe(const struct harm *harm, const char *last_separator, const char *separator) {
    char *text = NULL;
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
        if (harm->harms[measure]) {
            bool is_last = measure != AIRTIME || !harm->harms[DISTANCE];
            if (text)
                text_append(&text, "%s", is_last ? last_separator : separator);
            text_append(&text, "%s", measure_names[measure]);
        }
    return text;
}

static bool leaves_ground(const struct hop *hop) {
    return hop->status == OK || hop->status == SHORT;
}

// An early and a late release on the way up. Each is an even number of frames, and so whole at half
// the rate too.
static void add_short_holds(struct check *check) {
    static const double shares[] = {0.25, 0.6};
    const struct hop *held = check_hop(check, HUGE_VAL);
    size_t rise = 0;
    while (leaves_ground(held) && held->heights.items[rise] < held->measures[APEX])
        rise++;
    struct schedule paced =
        series_for(check, &check->design, check->settings.schedule, HUGE_VAL).settings.schedule;
    double frames = (double)rise * schedule_typical_step(&paced, 1 / check->settings.design_hz) /
                    design_frame(check),
           last = 0;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double hold = fmax(4, 2 * round(shares[i] * frames / 2)) * design_frame(check);
        const struct hop *hop = check_hop(check, values_round(hold, 12));
        bool differs = false;
        for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
            differs |= gap_between(hop->measures[measure], held->measures[measure]) != 0;
        if (hold > last && leaves_ground(hop) && differs)
            values_add(&check->hold_times, hop->hold);
        last = hold;
    }
}

static void choose_rates(struct check *check, const struct plan *plan) {
    for (size_t i = 0; i < plan->rates.count; i++)
        values_add(&check->hz,
                   plan->rates_are_dt ? 1 / plan->rates.items[i] : plan->rates.items[i]);
    // Denser at the start, where a range of rates has its longest frames.
    for (size_t i = 0; i < FEW_RATES && i < check->hz.count; i++) {
        double along = pow((double)i / (FEW_RATES - 1), 3);
        values_add(
            &check->few_hz,
            check->hz.items[check->hz.count <= FEW_RATES
                                ? i
                                : i + (size_t)(along * (double)(check->hz.count - FEW_RATES))]);
    }
}

bool check_open(struct check *check, const struct plan *plan, const struct series *series,
                struct tolerance tolerance, struct budget *budget, struct error *error) {
    *check = (struct check){.settings = plan_first_variant(plan),
                            .design = *series->integrator,
                            .precision = series->precision,
                            .tolerance = tolerance,
                            .budget = budget,
                            .given = plan->settings.schedule,
                            .given_trials = plan->trials};
    check->design.budget = budget;
    check->design.reads_button |= check->settings.cut != 1;
    check->settings.schedule = schedule_made_even(&check->given);
    choose_rates(check, plan);
    const struct values *times = &plan->axes[SETTING_HOLD];
    for (size_t i = 0; i < times->count || i == 0; i++)
        values_add(&check->hold_times, times->count ? times->items[i] : check->settings.hold);
    check->judged_holds = check->design.reads_button ? check->hold_times.count : 1;

    const char *name = series->integrator->method.name;
    const char *lacks =
        series_for(check, &check->design, check->settings.schedule, HUGE_VAL).unsupported_reason;
    if (lacks)
        return FAIL(error, "%s has no %s, so it makes no jump to keep", name, lacks);
    const struct hop *longest = check_hop(check, check->hold_times.items[0]);
    if (longest->status == GROUNDED && check->settings.land_at < 0 &&
        longest->measures[AIRTIME] > 0) {
        check->fall = -check->settings.land_at;
        check->judged_holds = check->hold_times.count = 1;
        return true;
    }
    for (size_t i = 0; i < check->judged_holds; i++) {
        const struct hop *hop = check_hop(check, check->hold_times.items[i]);
        if (i == 0 ? hop->status != OK : !leaves_ground(hop))
            return FAIL(error,
                        "%s makes no jump to keep at " SETTING_MARK
                        "design-hz %.7g%s%s: its run there is %s",
                        name, check->settings.design_hz,
                        isfinite(hop->hold) ? " with " SETTING_MARK "hold " : "",
                        isfinite(hop->hold) ? text_exact(hop->hold).text : "",
                        run_status_names[hop->status]);
    }
    if (!check->design.reads_button)
        return true;
    bool has_own_holds = isfinite(check->hold_times.items[0]);
    if (has_own_holds && leaves_ground(check_hop(check, HUGE_VAL)))
        values_add(&check->hold_times, HUGE_VAL);
    add_short_holds(check);
    if (!has_own_holds)
        check->judged_holds = check->hold_times.count;
    return true;
}

bool check_open_like(struct check *check, const struct check *like, struct rule *rule,
                     enum depth depth) {
    *check = (struct check){.settings = like->settings,
                            .precision = like->precision,
                            .tolerance = like->tolerance,
                            .budget = like->budget,
                            .hz = values_copy(depth == IN_FULL ? &like->hz : &like->few_hz),
                            .given = like->given,
                            .given_trials = like->given_trials,
                            .rates_are_ticks = like->rates_are_ticks,
                            .fall = like->fall,
                            .few_hz = values_copy(&like->few_hz),
                            .hold_times = values_copy(&like->hold_times),
                            .judged_holds = like->judged_holds};
    if (!rule)
        return false;
    check->design = check_loop_of(like, rule);
    check->design.reads_button |= check->settings.cut != 1;
    bool all_jump = true;
    for (size_t i = 0; i < check->judged_holds; i++) {
        const struct hop *hop = check_hop(check, check->hold_times.items[i]);
        all_jump = all_jump && (check->fall > 0 ? hop->measures[AIRTIME] > 0 : leaves_ground(hop));
    }
    return all_jump;
}

static void free_hops(struct check *check) {
    for (size_t i = 0; i < check->hops.count; i++) {
        values_free(&check->hops.items[i]->heights);
        free(check->hops.items[i]);
    }
    free(check->hops.items);
}

struct drift check_without_hang(const struct check *check) {
    struct check plain = *check;
    plain.settings.jump.forces.hang = 0;
    plain.hops.items = NULL;
    plain.hops.count = plain.hops.capacity = 0;
    check_hop(&plain, plain.hold_times.items[0]);
    struct drift drift = check_loop(&plain, &plain.design, 0, ON_EVEN_FRAMES).on[EVEN];
    free_hops(&plain);
    return drift;
}

void check_close(struct check *check) {
    free_hops(check);
    values_free(&check->hz);
    values_free(&check->few_hz);
    values_free(&check->hold_times);
    *check = (struct check){0};
}
