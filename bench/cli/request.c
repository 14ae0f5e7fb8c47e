#include "bench/cli/request.h"

#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/selection.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/sweep.h"
#include "bench/core/study/verify.h"

#include <ctype.h>
#include <string.h>

#define DEFAULT_HEIGHT 3
#define DEFAULT_TIME 0.4
#define USUAL_GSL_TOLERANCES "1e-12:1e-1:log12"
#define MAX_THREADS 1024

struct tolerance request_tolerance(const struct arguments *arguments) {
    const char *text = arguments->text[FLAG_WITHIN];
    return (struct tolerance){arguments_number(arguments, FLAG_WITHIN, SHARE, ABOVE_ZERO, 0.01),
                              !text || text[strlen(text) - 1] == '%', text != NULL};
}

bool request_has_no_tick(const struct arguments *arguments) {
    return given(arguments, FLAG_TICK) && strcasecmp(arguments->text[FLAG_TICK], NO_TICK) == 0;
}

static struct bounds read_bounds(const struct arguments *arguments) {
    struct bounds bounds = NO_BOUNDS;
    for (enum bound bound = MIN_APEX; bound <= MAX_DISTANCE; bound++) {
        enum flag_id flag = (enum flag_id)(FLAG_MIN_APEX + bound);
        if (given(arguments, flag))
            bounds_set(&bounds, bound,
                       arguments_number(arguments, flag, PLAIN_NUMBER,
                                        bound == MIN_DISTANCE ? ABOVE_ZERO : ZERO_OR_MORE, 0));
        bool is_upper = bound == MAX_APEX || bound == MAX_DISTANCE;
        if (is_upper && given(arguments, flag) && bounds.limits[bound - 1] > bounds.limits[bound])
            arguments_refuse(arguments, flag - 1, "must not be above --%s %.10g",
                             bound_names[bound], bounds.limits[bound]);
    }
    return bounds;
}

static int largest_first(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a < b) - (a > b);
}

static void read_axis(struct request *request, const struct arguments *arguments, int axis,
                      enum flag_id flag, const char *text) {
    struct setting setting =
        axis < SETTING_COUNT ? setting_table[axis] : (struct setting){.domain = ANY_SIGN};
    struct plan *plan = &request->plan;
    double *field = settings_field(&plan->settings, axis);
    bool takes_list = axis == SETTING_HOLD ? request->options.has_hold_list
                                           : axis == SETTING_TICK && request->options.has_tick_list;
    if (!request->options.has_axes && !takes_list) {
        *field = arguments_value(arguments, flag, text, setting.quantity, setting.domain);
        return;
    }
    plan->axes[axis] = arguments_values(arguments, flag, text, setting.quantity, setting.domain);
    if (!request->options.has_axes && axis == SETTING_HOLD)
        qsort(plan->axes[axis].items, plan->axes[axis].count, sizeof(double), largest_first);
    *field = plan->axes[axis].items[0];
    if (!plan_varies(plan, axis))
        values_free(&plan->axes[axis]);
}

// One tolerance is a setting as well. A list is not, so other figures take fixed steps.
static void read_tolerances(struct request *request, const struct arguments *arguments) {
    const char *text = arguments->text[FLAG_GSL_TOLERANCE];
    struct values *list = &request->gsl_tolerances;
    *list = arguments_values(arguments, FLAG_GSL_TOLERANCE, text ? text : USUAL_GSL_TOLERANCES,
                             PLAIN_NUMBER, ABOVE_ZERO);
    qsort(list->items, list->count, sizeof(double), largest_first);
    if (list->count == 1)
        request->plan.settings.gsl_tolerance = list->items[0];
}

void request_read_settings(struct request *request, const struct arguments *arguments,
                           const struct request_options *options) {
    *request = (struct request){.plan = plan_default(),
                                .bounds = read_bounds(arguments),
                                .tolerance = request_tolerance(arguments),
                                .options = *options};
    for (enum flag_id flag = 0; (int)flag < SETTING_COUNT; flag++)
        if (flag == FLAG_GSL_TOLERANCE && options->has_tolerance_list)
            read_tolerances(request, arguments);
        else if (given(arguments, flag) && !(flag == FLAG_TICK && request_has_no_tick(arguments)))
            read_axis(request, arguments, (int)flag, flag, arguments->text[flag]);
    request->plan.settings.uses_native_tick =
        options->uses_native_tick && !given(arguments, FLAG_TICK);
    if (!given(arguments, FLAG_DRAG) && !given(arguments, FLAG_QUADRATIC_DRAG))
        request->plan.settings.jump.forces.drag = options->drag;
}

// A check of a jump that the user never named would pass or fail for nothing.
static void assume_jump(struct request *request, const struct arguments *arguments) {
    struct plan *plan = &request->plan;
    plan->assumes_jump =
        !request->options.needs_metrics && !request->bounds.given && plan_needs_jump(plan);
    for (enum flag_id flag = FLAG_HEIGHT; flag <= FLAG_APEX_DISTANCE; flag++)
        plan->assumes_jump &= !given(arguments, flag);
    if (plan->assumes_jump) {
        plan->settings.jump.height = DEFAULT_HEIGHT;
        plan->settings.jump.time = DEFAULT_TIME;
    }
}

void request_check_constant(const struct arguments *arguments, enum flag_id flag,
                            const struct selection *integrators, const char *name) {
    char *known = NULL;
    for (size_t i = 0; i < integrators->count; i++) {
        const struct rule *rule = integrators->items[i]->rule;
        if (rule && rule_find_constant(rule, name)) {
            free(known);
            return;
        }
        for (size_t c = 0; rule && c < rule->program.constants.count; c++) {
            if (c == 0)
                text_append(&known, "%s%s has ", known ? "; " : "",
                            integrators->items[i]->method.name);
            text_append(&known, "%s%s", c ? ", " : "", rule->program.constants.items[c].name);
        }
    }
    arguments_refuse(arguments, flag, "there is no constant '%.80s'; %s", name,
                     known ? known : "a rule names its constants with const, and these have none");
}

static void read_overrides(struct request *request, const struct arguments *all) {
    struct overrides *overrides = &request->plan.settings.overrides;
    struct arguments arguments = *all;
    overrides->names = (const char *const *)request->override_names;
    for (const struct repeated *item = all->repeated; item < all->repeated + all->repeated_count;
         item++) {
        if (item->flag != FLAG_SET)
            continue;
        arguments.text[FLAG_SET] = item->text;
        const char *equals = strchr(item->text, '=');
        if (!equals || equals == item->text || !equals[1])
            arguments_refuse(&arguments, FLAG_SET,
                             "write a name and its values, as in jump=400,450");
        if (overrides->count == MAX_OVERRIDES)
            arguments_refuse(&arguments, FLAG_SET, "the limit is %d constants", MAX_OVERRIDES);
        char *name = text_create("%.*s", (int)strcspn(item->text, " ="), item->text);
        if (settings_find_override(overrides, name) >= 0)
            arguments_refuse(&arguments, FLAG_SET, "%s is set twice; join a list with commas",
                             name);
        request_check_constant(&arguments, FLAG_SET, &request->plan.integrators, name);
        request->override_names[overrides->count++] = name;
        read_axis(request, &arguments, SETTING_COUNT + (int)overrides->count - 1, FLAG_SET,
                  equals + 1);
    }
}

static void add_correction(struct plan *plan, const struct arguments *arguments,
                           struct correction correction) {
    for (size_t i = 0; i < plan->correction_count; i++)
        if (plan->corrections[i].kind == correction.kind &&
            plan->corrections[i].factor == correction.factor)
            return;
    if (plan->correction_count == MAX_CORRECTIONS)
        arguments_refuse(arguments, FLAG_CORRECTION, "the limit is %d corrections",
                         MAX_CORRECTIONS);
    plan->corrections[plan->correction_count++] = correction;
}

static void read_corrections(struct plan *plan, const struct arguments *arguments) {
    arguments_refuse_together(arguments, FLAG_LAUNCH, FLAG_CORRECTION);
    arguments_refuse_together(arguments, FLAG_LAUNCH, FLAG_CORRECTION_DT);
    if (given(arguments, FLAG_LAUNCH))
        plan_use_correction(plan, CORRECTION(GIVEN_LAUNCH));
    if (!given(arguments, FLAG_CORRECTION))
        return;
    plan->correction_count = 0;
    char *copy = text_create("%s", arguments->text[FLAG_CORRECTION]);
    for (char *rest = copy; rest;) {
        const char *word = text_trim(strsep(&rest, ","));
        struct values factors = {0};
        if (isdigit((unsigned char)word[strspn(word, "+-.")]))
            factors = arguments_values(arguments, FLAG_CORRECTION, word, PLAIN_NUMBER, ANY_SIGN);
        else
            add_correction(plan, arguments,
                           CORRECTION((enum correction_kind)arguments_find_choice(
                               arguments, FLAG_CORRECTION, word)));
        for (size_t i = 0; i < factors.count; i++)
            add_correction(plan, arguments, (struct correction){GIVEN_FACTOR, factors.items[i]});
        values_free(&factors);
    }
    free(copy);
}

static void read_precisions(struct request *request, const struct arguments *arguments) {
    struct plan *plan = &request->plan;
    int chosen[PRECISION_COUNT] = {0};
    plan->precision_count = arguments_choices(arguments, FLAG_PRECISION, chosen);
    if (request->options.one_precision && plan->precision_count > 1)
        arguments_refuse(arguments, FLAG_PRECISION, "%s takes one precision, f64 or f32",
                         arguments->command->name);
    for (size_t i = 0; i < plan->precision_count; i++)
        plan->precisions[i] = (enum precision)chosen[i];
}

static void read_rates(struct request *request, const struct arguments *arguments) {
    struct plan *plan = &request->plan;
    arguments_refuse_together(arguments, FLAG_HZ, FLAG_DT);
    if (!request->options.rates_beside_log) {
        arguments_refuse_together(arguments, FLAG_HZ, FLAG_FRAMES);
        arguments_refuse_together(arguments, FLAG_DT, FLAG_FRAMES);
    }
    plan->rates_are_dt = given(arguments, FLAG_DT);
    enum flag_id flag = plan->rates_are_dt ? FLAG_DT : FLAG_HZ;
    plan->rates = arguments_values(
        arguments, flag, given(arguments, flag) ? arguments->text[flag] : request->options.rates,
        flags_quantity(flag), ABOVE_ZERO);
}

static void read_frames(struct plan *plan, const struct arguments *arguments,
                        struct inputs *inputs) {
    struct schedule *schedule = &plan->settings.schedule;
    if (plan_sets(plan, SETTING_JITTER))
        arguments_refuse_together(arguments, FLAG_JITTER, FLAG_FRAMES);
    if (plan_sets(plan, SETTING_JITTER))
        arguments_refuse_together(arguments, FLAG_HITCH, FLAG_JITTER);
    arguments_refuse_together(arguments, FLAG_HITCH, FLAG_FRAMES);
    schedule->seed = arguments_count(arguments, FLAG_SEED, 0, UINT64_MAX, 0);
    if (given(arguments, FLAG_FRAMES))
        schedule_use_log(schedule, inputs_frames(inputs, arguments));
    for (enum flag_id flag = FLAG_PROCESS; flag <= FLAG_FRAMES_KIND && !schedule->log; flag++)
        if (given(arguments, flag))
            arguments_refuse(arguments, flag, "describes a log; add --frames FILE");
}

static void read_trials(struct request *request, const struct arguments *arguments) {
    struct plan *plan = &request->plan;
    const struct values *log = plan->settings.schedule.log;
    bool uneven = given(arguments, FLAG_JITTER) || log || request->options.adds_jitter ||
                  given(arguments, FLAG_JUMPS);
    enum flag_id counter = given(arguments, FLAG_TRIAL) ? FLAG_TRIAL : FLAG_TRIALS;
    if (given(arguments, FLAG_HITCH) && request->options.trials) {
        plan->first_trial =
            (uint32_t)arguments_count(arguments, FLAG_TRIAL, 0, (uint64_t)MAX_FRAMES, 1);
        plan->trials =
            (uint32_t)arguments_count(arguments, FLAG_TRIALS, 1, (uint64_t)MAX_FRAMES, 1);
        return;
    }
    if (!request->options.adds_jitter)
        arguments_refuse_together(arguments, FLAG_TRIALS, FLAG_HITCH);
    if (given(arguments, counter) && !uneven)
        arguments_refuse(arguments, counter,
                         "even steps make every trial the same; add --jitter or --frames");
    uint64_t available = log ? log->count : (uint64_t)MAX_RUNS;
    uint64_t usual = log ? available : USUAL_TRIALS;
    if (request->options.trials)
        usual = request->options.trials;
    uint64_t trials = arguments_count(arguments, FLAG_TRIALS, 1, (uint64_t)MAX_RUNS, usual);
    plan->first_trial = (uint32_t)arguments_count(arguments, FLAG_TRIAL, 0, available - 1, 0);
    available -= plan->first_trial;
    request->jitter_trials = log ? USUAL_TRIALS : (uint32_t)trials;
    plan->trials = 1;
    if (log || plan_sets(plan, SETTING_JITTER))
        plan->trials = (uint32_t)(trials < available ? trials : available);
}

static void check_distance_bound(const struct plan *plan, const struct arguments *arguments) {
    enum flag_id flag = given(arguments, FLAG_MIN_DISTANCE) ? FLAG_MIN_DISTANCE : FLAG_MAX_DISTANCE;
    for (size_t i = 0; i < plan->integrators.count && given(arguments, flag); i++)
        if (!plan_has_distance(plan, plan->integrators.items[i]))
            arguments_refuse(arguments, flag,
                             "%s has no distance to check; give --speed, or a rule that moves x",
                             plan->integrators.items[i]->method.name);
}

static void check_no_tick(const struct plan *plan, const struct arguments *arguments) {
    for (size_t i = 0; i < plan->integrators.count && request_has_no_tick(arguments); i++)
        if (plan->integrators.items[i]->has_tick)
            arguments_refuse(arguments, FLAG_TICK,
                             "%s has lines that run on a tick, so it needs one; give a rate",
                             plan->integrators.items[i]->method.name);
}

static void check(struct request *request) {
    struct plan *plan = &request->plan;
    struct error error;
    plan->progress = console_watch("solving the jumps", false);
    bool sound =
        plan_check(plan, &error) &&
        (request->options.takes_any_launch || launch_check(plan, &request->rule_note, &error)) &&
        plan_fits_log(plan, &error);
    if (sound && !request->options.trials && plan_sets(plan, SETTING_HITCH)) {
        sweep_place_hitches(plan);
        sound = plan_check(plan, &error);
    }
    if (sound && request->options.adds_jitter) {
        struct plan jittered = *plan;
        jittered.trials = request->jitter_trials;
        sound = plan_check(&jittered, &error);
    }
    if (!sound)
        console_refuse_error(&error);
    console_unwatch();
    plan->progress = (struct progress){0};
}

void request_read(struct request *request, const struct arguments *arguments, struct inputs *inputs,
                  const struct request_options *options) {
    request_read_settings(request, arguments, options);
    struct plan *plan = &request->plan;
    plan->lanes = (enum lanes)arguments_choice(arguments, FLAG_LANES, LANES_FASTEST);
    if (!kernels_are_available(plan->lanes))
        arguments_refuse(arguments, FLAG_LANES, "this processor lacks it; use auto");
    plan->threads = (int)arguments_count(arguments, FLAG_THREADS, 1, MAX_THREADS, 0);
    read_precisions(request, arguments);
    read_corrections(plan, arguments);
    read_rates(request, arguments);
    selection_read(&plan->integrators, arguments, inputs->catalog,
                   options->groups ? options->groups : USUAL_GROUPS);
    read_overrides(request, arguments);
    assume_jump(request, arguments);
    check_distance_bound(plan, arguments);
    check_no_tick(plan, arguments);
    read_frames(plan, arguments, inputs);
    read_trials(request, arguments);
    check(request);
}

void request_free(struct request *request) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        values_free(&request->plan.axes[axis]);
    for (size_t i = 0; i < MAX_OVERRIDES; i++)
        free(request->override_names[i]);
    values_free(&request->plan.rates);

    values_free(&request->gsl_tolerances);
    free(request->rule_note);
}
