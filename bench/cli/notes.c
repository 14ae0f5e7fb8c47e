#include "bench/cli/notes.h"

#include "bench/advice/choose/choose.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"

#include <string.h>

// No game takes a step this long, or holds a button for this long, in seconds.
#define LONG_STEP 2
#define LONG_PHASE 30
#define LIKELY_MILLISECONDS 1e5

static void doubt_comma(const char *flag, const char *whole, const char *text,
                        enum quantity quantity) {
    int before = (int)strcspn(text, ",");
    if (values_may_be_decimal(text, quantity))
        console_note("--%s %s is a list of two values; for the one number, write %.*s.%s", flag,
                     whole, before, text, text + before + 1);
}

// Each value has its own unit, and one without is in seconds.
char *notes_doubt_seconds(enum flag_id flag, const char *text) {
    double longest = flag == FLAG_TIME || flag == FLAG_HOLD ? LONG_PHASE : LONG_STEP;
    char *copy = text_create("%s", text), *doubt = NULL;
    bool has_milliseconds = strcasestr(text, "ms") != NULL;
    for (char *rest = copy; rest && !doubt && flags_quantity(flag) == DURATION;) {
        const char *item = text_trim(strsep(&rest, ",:"));
        double value;
        struct error not_a_time;
        if (values_parse_one(item, DURATION, &value, &not_a_time) && !values_has_unit(item) &&
            value >= (has_milliseconds ? 1 : longest) && value <= LIKELY_MILLISECONDS)
            doubt =
                text_create("%s has no unit, so it is %s s; for milliseconds write %sms%s", item,
                            item, item, strpbrk(text, ",:") ? ", and so on for each value" : "");
    }
    free(copy);
    return doubt;
}

void notes_tell_typed_values(const struct arguments *arguments) {
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        const char *text = arguments->text[flag], *name = flags_get(flag).name;
        bool is_setting = (int)flag < SETTING_COUNT;
        if (!text || !(is_setting || flag == FLAG_HZ || flag == FLAG_DT || flag == FLAG_CORRECTION))
            continue;
        if (!is_setting || setting_table[flag].domain != SMALL_COUNT)
            doubt_comma(name, text, text, flags_quantity(flag));
        char *doubt = notes_doubt_seconds(flag, text);
        if (doubt)
            console_note("--%s %s: %s", name, text, doubt);
        free(doubt);
    }
    for (const struct repeated *item = arguments->repeated;
         item < arguments->repeated + arguments->repeated_count; item++)
        if (item->flag == FLAG_SET)
            doubt_comma("set", item->text, strchr(item->text, '=') + 1, PLAIN_NUMBER);
}

// What some part of the requests makes use of.
struct uses {
    bool correction, randomness, tolerance, button, design_rate, exact_jump, clamp, trials;
    bool hang, release;
    bool groups[GROUP_COUNT];
};

static bool is_clamp_reached(const struct plan *plan, double added_jitter) {
    const struct schedule *schedule = &plan->settings.schedule;
    double slowest, fastest;
    plan_rate_range(plan, &slowest, &fastest);
    double longest = schedule->log ? values_max(schedule->log)
                                   : (1 + fmax(schedule->jitter, added_jitter)) / slowest;
    return plan_varies(plan, SETTING_MAX_DT) || plan_varies(plan, SETTING_HITCH) ||
           schedule->hitch > schedule->max_dt || plan_varies(plan, SETTING_JITTER) ||
           longest > schedule->max_dt;
}

static void add_uses(struct uses *uses, const struct request *request,
                     const struct arguments *arguments) {
    const struct plan *plan = &request->plan;
    bool compares = request->options.adds_jitter;
    for (size_t i = 0; i < plan->correction_count; i++)
        uses->correction |= plan->corrections[i].kind != NO_CORRECTION ||
                            (compares && !given(arguments, FLAG_CORRECTION));
    uses->randomness |= compares || plan_sets(plan, SETTING_JITTER) ||
                        !command_takes(arguments->command, FLAG_JITTER);
    uses->trials |= compares || plan_sets(plan, SETTING_JITTER) || plan->settings.schedule.log;
    uses->clamp |= is_clamp_reached(plan, compares ? CHOICE_JITTER : 0) ||
                   arguments->command->makes_own_trials;
    uses->design_rate |= arguments->command->makes_own_trials;
    uses->hang |= plan_sets(plan, SETTING_HANG);
    uses->release |= plan_sets(plan, SETTING_HOLD) || arguments->command->makes_own_trials ||
                     given(arguments, FLAG_LANGUAGE);
    for (size_t i = 0; i < plan->integrators.count; i++) {
        const struct integrator *integrator = plan->integrators.items[i];
        uses->tolerance |=
            integrator->can_adapt || (compares && !given(arguments, FLAG_INTEGRATOR) &&
                                      command_takes(arguments->command, FLAG_SIZE));
        uses->button |= integrator->reads_button || plan_sets(plan, SETTING_CUT);
        uses->design_rate |= integrator->brings_constants || (compares && integrator->is_users);
        uses->exact_jump |=
            !integrator->brings_constants || jump_metric_count(&plan->settings.jump) > 1;
        uses->groups[integrator->group] = true;
    }
}

void notes_tell_idle(const struct arguments *arguments, struct idle_flag idle) {
    // With a distance to the apex, the speed gives the time.
    if (given(arguments, idle.flag) &&
        !(idle.flag == FLAG_SPEED && given(arguments, FLAG_APEX_DISTANCE)))
        console_note("--%s has no effect here: %s", flags_get(idle.flag).name, idle.reason);
}

void notes_tell_idle_flags(const struct request *requests, size_t count,
                           const struct arguments *arguments) {
    struct uses uses = {0};
    for (size_t i = 0; i < count; i++)
        add_uses(&uses, &requests[i], arguments);
    bool is_shipped = given(arguments, FLAG_FROM);
    const struct {
        enum flag_id flag;
        bool is_used;
        const char *reason;
    } flags[] = {
        {FLAG_CORRECTION_DT, uses.correction, "there is no --correction"},
        {FLAG_SEED, uses.randomness, "nothing is random without --jitter"},
        {FLAG_TRIALS, uses.trials, "even steps make every trial the same"},
        {FLAG_MAX_DT, uses.clamp, "no frame is longer than that"},
        {FLAG_GSL_TOLERANCE, uses.tolerance || is_shipped, "no GSL stepper is chosen"},
        {FLAG_HOLD, uses.button || is_shipped, "no chosen loop reads the button"},
        {FLAG_HANG_GRAVITY, uses.hang, "there is no --hang"},
        {FLAG_CUT, uses.release, "without --hold the button never comes up"},
        {FLAG_DESIGN_HZ, uses.design_rate, "no chosen rule brings its own constants"},
        {FLAG_TIME, uses.exact_jump, "the rule brings its own constants"},
        {FLAG_GRAVITY, uses.exact_jump, "the rule does not read g"},
        {FLAG_PLUGIN, uses.groups[GROUP_PLUGINS] || is_shipped,
         "no plugin is among the integrators; add plugins to --integrator"},
        {FLAG_RULE, uses.groups[GROUP_RULES] || is_shipped,
         "no rule is among the integrators; add rules to --integrator"},
        {FLAG_GAME, uses.groups[GROUP_RULES] || is_shipped,
         "no rule is among the integrators; add rules to --integrator"},
        {FLAG_STEP, uses.groups[GROUP_RULES] || is_shipped,
         "no rule is among the integrators; add step to --integrator"},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (!flags[i].is_used)
            notes_tell_idle(arguments, (struct idle_flag){flags[i].flag, flags[i].reason});
    for (const struct idle_flag *idle = arguments->command->idle; idle && idle->reason; idle++)
        notes_tell_idle(arguments, *idle);
}

// With the same launch and gravity, since those are what a game sets.
static void append_damped_apex(char **text, const struct plan *plan,
                               const struct integrator *engine) {
    struct settings settings = plan_first_variant(plan);
    settings.schedule = (struct schedule){0};
    double slowest, fastest, apexes[2];
    plan_rate_range(plan, &slowest, &fastest);
    double hz = slowest <= 60 && 60 <= fastest ? 60 : slowest;
    for (int damped = 0; damped < 2; damped++) {
        settings.jump.forces.drag = damped ? engine->default_drag : 0;
        struct series series = series_plain(&settings, engine);
        struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
        apexes[damped] = run_apex(&run);
    }
    if (!*text)
        text_append(text,
                    "no --drag given, but a real engine is damped by default: with --velocity %.7g "
                    "--gravity %.7g at %.6g Hz,",
                    settings.jump.velocity, settings.jump.gravity, hz);
    else
        text_append(text, ";");
    text_append(text, " %s has --drag %g", engine->method.name, engine->default_drag);
    if (!isnan(apexes[0] + apexes[1]))
        text_append(text, " and peaks at %.5g, not %.5g", apexes[1], apexes[0]);
}

static void tell_default_damping(const struct request *requests, size_t count,
                                 const struct arguments *arguments) {
    char *text = NULL;
    for (size_t jump = 0; jump < count && !text && !given(arguments, FLAG_DRAG); jump++) {
        const struct plan *plan = &requests[jump].plan;
        for (size_t i = 0;
             i < plan->integrators.count && !forces_have_drag(&plan->settings.jump.forces); i++)
            if (plan->integrators.items[i]->default_drag > 0 &&
                !plan->integrators.items[i]->brings_constants)
                append_damped_apex(&text, plan, plan->integrators.items[i]);
    }
    if (text)
        console_note("%s", text);
    free(text);
}

// What a flag takes the place of in a rule.
static void tell_replaced(const struct request *requests, size_t count) {
    bool told_x[MAX_INTEGRATORS] = {0}, told_tick[MAX_INTEGRATORS] = {0};
    for (const struct request *request = requests; request < requests + count; request++) {
        const struct plan *plan = &request->plan;
        for (size_t i = 0; i < plan->integrators.count; i++) {
            const struct integrator *rule = plan->integrators.items[i];
            struct integrator without_x = {.brings_constants = rule->brings_constants};
            bool hides_x = rule->moves_sideways && plan_has_distance(plan, &without_x),
                 hides_tick = rule->has_tick && plan_sets(plan, SETTING_TICK) &&
                              !(request->options.has_tick_list && plan_varies(plan, SETTING_TICK));
            bool is_on_frames = rule->is_game && !rule->has_tick && plan_sets(plan, SETTING_TICK);
            if (hides_x && !told_x[rule->index])
                console_note("%s: its x was not used, since with --speed the distance is the "
                             "airtime times the speed",
                             rule->method.name);
            if (hides_tick && !told_tick[rule->index])
                console_note(rule->is_game ? "%s: --tick replaces the project's physics rate"
                                           : "%s: --tick replaces the rate of its tick block",
                             rule->method.name);
            if (is_on_frames && !told_tick[rule->index])
                console_note("%s: --tick sets the project's physics rate, but this jump is stepped "
                             "on the drawn frames",
                             rule->method.name);
            told_x[rule->index] |= hides_x;
            told_tick[rule->index] |= hides_tick || is_on_frames;
        }
    }
}

static void tell_native_ticks(const struct plan *plan, const struct arguments *arguments) {
    if (given(arguments, FLAG_TICK) || !command_takes(arguments->command, FLAG_TICK))
        return;
    char *ticks = NULL;
    for (size_t i = 0; i < plan->integrators.count; i++) {
        const struct integrator *engine = plan->integrators.items[i];
        if (engine->native_tick > 0)
            text_append(&ticks, "%s%s at %.4g Hz", ticks ? ", " : "", engine->method.name,
                        engine->native_tick);
    }
    if (ticks && plan->settings.uses_native_tick)
        console_note("an engine steps on its own tick: %s. For steps at the frame rate, give "
                     "--tick " NO_TICK,
                     ticks);
    else if (ticks)
        console_note("each step here is one frame, but a real engine has its own tick: %s. To "
                     "step on that, give --tick",
                     ticks);
    free(ticks);
}

void notes_tell_all(const struct request *requests, size_t count, const struct arguments *arguments,
                    const struct inputs *inputs) {
    const struct jump *jump = &requests->plan.settings.jump;
    if (requests->plan.assumes_jump)
        console_note("no jump given: using --height %g --time %g", jump->height, jump->time);
    if (inputs->log.description)
        console_note("%s", inputs->log.description);
    if (inputs->log.warning)
        console_note("warning: %s", inputs->log.warning);
    if (requests->rule_note)
        console_note("%s", requests->rule_note);
    notes_tell_typed_values(arguments);
    notes_tell_idle_flags(requests, count, arguments);
    tell_replaced(requests, count);
    tell_native_ticks(&requests->plan, arguments);
    tell_default_damping(requests, count, arguments);
}

void notes_tell(const struct request *request, const struct arguments *arguments,
                const struct inputs *inputs) {
    notes_tell_all(request, 1, arguments, inputs);
}
