#include "bench/cli/spelling.h"

#include "bench/advice/rewrite/print.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/request.h"
#include "report/files/paths.h"
#include "report/format/escape.h"

#include <string.h>

#define MIN_RANGE 4 // values; fewer are listed

static void append_word(char **text, const char *value) {
    bool is_plain =
        *value &&
        !value[strspn(value,
                      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_.,:/=")];
    text_append_owned(text, is_plain ? text_create("%s", value) : escape_copy(value, AS_SHELL));
}

static void append_flag(char **text, enum flag_id flag, const char *value) {
    text_append(text, " --%s%s", flags_get(flag).name, strncmp(value, "--", 2) == 0 ? "=" : " ");
    append_word(text, value);
}

char *spelling_of_command(const struct arguments *typed) {
    char *text = text_create("jumpbench %s", typed->command->name);
    for (char *const *word = typed->words; *word; word++) {
        text_append(&text, " ");
        append_word(&text, *word);
    }
    return text;
}

static void append_owned_flag(char **text, enum flag_id flag, char *value) {
    append_flag(text, flag, value);
    free(value);
}

// How many values from the first would a range with this step give, to the bit.
static size_t linear_length(const double *items, size_t count, double step) {
    size_t length = 1;
    while (length < count && step > 0 && items[length] == items[0] + (double)length * step)
        length++;
    return length;
}

static size_t log_length(const double *items, size_t count) {
    size_t length = 2;
    while (length < count &&
           fabs(items[length] / items[length - 1] / (items[1] / items[0]) - 1) < 1e-12)
        length++;
    if (length < MIN_RANGE || !(items[0] > 0) || items[1] <= items[0])
        return 1;
    struct values again = {0};
    values_add_log_range(&again, items[0], items[length - 1], length);
    bool is_same = true;
    for (size_t i = 0; i < length; i++)
        is_same &= again.items[i] == items[i];
    values_free(&again);
    return is_same ? length : 1;
}

static char *spell_values(const struct values *values) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0, length; i < values->count; i += length) {
        const double *items = values->items + i;
        size_t left = values->count - i;
        double step = left > 1 ? values_round(items[1] - items[0], 10) : 0;
        size_t linear = linear_length(items, left, step);
        length = linear >= MIN_RANGE ? linear : log_length(items, left);
        fprintf(out, "%s%s", i ? "," : "", text_exact(items[0]).text);
        if (length > 1)
            fprintf(out, ":%s", text_exact(items[length - 1]).text);
        if (linear >= MIN_RANGE && step != 1)
            fprintf(out, ":%s", text_exact(step).text);
        else if (linear < MIN_RANGE && length > 1)
            fprintf(out, ":log%zu", length);
    }
    fclose(out);
    return text;
}

static bool has_override(const struct plan *plan, const char *name) {
    const struct rule *rule = plan->integrators.items[0]->rule;
    return rule && rule_find_constant(rule, name);
}

static void append_settings(char **text, const struct plan *plan) {
    const struct settings *settings = &plan->settings;
    const struct integrator *integrator = plan->integrators.items[0];
    for (int axis = 0; axis < settings_axis_count(settings); axis++) {
        const char *constant =
            axis >= SETTING_COUNT ? settings->overrides.names[axis - SETTING_COUNT] : NULL;
        bool is_idle =
            (axis < METRIC_COUNT && plan->assumes_jump && integrator->brings_constants) ||
            (axis == SETTING_LAUNCH && plan->corrections[0].kind != GIVEN_LAUNCH) ||
            (axis == SETTING_CORRECTION_DT && (plan->corrections[0].kind == NO_CORRECTION ||
                                               plan->corrections[0].kind == GIVEN_LAUNCH)) ||
            (constant && !has_override(plan, constant));
        if (!plan_sets(plan, axis) || is_idle)
            continue;
        char *value = text_create("%s%s", constant ? constant : "", constant ? "=" : "");
        text_append_owned(&value,
                          plan_varies(plan, axis)
                              ? spell_values(&plan->axes[axis])
                              : text_create("%s", text_exact(settings_value(settings, axis)).text));
        append_owned_flag(text, constant ? FLAG_SET : (enum flag_id)axis, value);
    }
}

// A rule is spelt out if it has no file to be read again, as when it came through a pipe.
static void append_loop(char **text, const struct plan *plan) {
    const struct integrator *integrator = plan->integrators.items[0];
    struct correction correction = plan->corrections[0];
    char *path = integrator->path ? paths_absolute(integrator->path) : NULL;
    bool is_own_rule = integrator->is_users && integrator->rule;
    if (is_own_rule && path)
        append_flag(text, integrator->is_game ? FLAG_GAME : FLAG_RULE, integrator->path);
    else if (is_own_rule)
        append_owned_flag(text, FLAG_STEP, print_rule(integrator->rule, true));
    else
        append_flag(text, FLAG_INTEGRATOR, integrator->method.name);
    if (!is_own_rule && path)
        append_flag(text, FLAG_PLUGIN, path);
    free(path);
    if (plan->precision_count > 0)
        append_flag(text, FLAG_PRECISION, run_precision_names[plan->precisions[0]]);
    if (correction.kind != NO_CORRECTION && correction.kind != GIVEN_LAUNCH)
        append_flag(text, FLAG_CORRECTION, series_correction_text(correction).text);
}

static void append_frames(char **text, const struct plan *plan, const struct arguments *typed) {
    const struct schedule *schedule = &plan->settings.schedule;
    if (!schedule->log)
        append_owned_flag(text, plan->rates_are_dt ? FLAG_DT : FLAG_HZ, spell_values(&plan->rates));
    for (enum flag_id flag = FLAG_FRAMES; schedule->log && flag <= FLAG_FRAMES_KIND; flag++)
        if (given(typed, flag))
            append_flag(text, flag, typed->text[flag]);
    if (schedule->log ? plan->trials < schedule->log->count
                      : schedule->jitter > 0 && plan->trials != USUAL_TRIALS)
        append_owned_flag(text, FLAG_TRIALS, text_create("%u", plan->trials));
    if (schedule->jitter > 0 && schedule->seed != 0)
        append_owned_flag(text, FLAG_SEED, text_create("%llu", (unsigned long long)schedule->seed));
}

static char *spell_plan(const char *command, const struct plan *plan,
                        const struct arguments *typed) {
    char *text = text_create("%s", command);
    append_settings(&text, plan);
    append_loop(&text, plan);
    if (given(typed, FLAG_BUTTON) && plan->integrators.items[0]->is_game)
        append_flag(&text, FLAG_BUTTON, typed->text[FLAG_BUTTON]);
    append_frames(&text, plan, typed);
    if (plan->threads > 0)
        append_owned_flag(&text, FLAG_THREADS, text_create("%d", plan->threads));
    return text;
}

char *spelling_of_sweep(const struct plan *plan, const struct arguments *typed) {
    char *text = spell_plan("sweep", plan, typed);
    text_append(&text, " --summary");
    return text;
}

static void append_bound(char **text, const struct bounds *bounds, enum bound bound) {
    bool is_share = bound == WITHIN && bounds->within_is_share;
    double limit = is_share ? values_round(100 * bounds->limits[bound], 15) : bounds->limits[bound];
    if (bounds_have(bounds, bound))
        text_append(text, " --%s %s%s", bound_names[bound], text_exact(limit).text,
                    is_share ? "%" : "");
}

// Each row has settings of its own, so the sheet and the typed flags are named again.
static char *spell_sheet_check(const struct tip *tip, const struct arguments *typed) {
    char *text = text_create("check");
    for (enum flag_id flag = 0; flag < FLAG_WITHIN; flag++) {
        bool names_loop = flag == FLAG_INTEGRATOR || flag == FLAG_STEP || flag == FLAG_GAME ||
                          flag == FLAG_PRECISION || flag == FLAG_CORRECTION ||
                          flags_get(flag).is_repeatable;
        bool is_idle =
            flag == FLAG_TRIALS && !given(typed, FLAG_JITTER) && !given(typed, FLAG_FRAMES);
        if (given(typed, flag) && !names_loop && !is_idle)
            append_flag(&text, flag, typed->text[flag]);
    }
    if (tip->adds_tick)
        append_flag(&text, FLAG_TICK, text_exact(tip->sweep.settings.schedule.tick_hz).text);
    for (size_t i = 0; i < typed->repeated_count; i++)
        if (typed->repeated[i].flag == FLAG_SET)
            append_flag(&text, FLAG_SET, typed->repeated[i].text);
    if (!given(typed, FLAG_HZ) && !given(typed, FLAG_DT) && !given(typed, FLAG_FRAMES))
        append_flag(&text, FLAG_HZ, CHOICE_RATES);
    append_loop(&text, &tip->sweep);
    append_bound(&text, &tip->bounds, WITHIN);
    return text;
}

char *spelling_of_tip(const struct tip *tip, const struct arguments *typed) {
    char *text = text_create("%s: jumpbench ", tip_sweep_label(tip));
    if (!tip->bounds.given) {
        text_append_owned(&text, spelling_of_sweep(&tip->sweep, typed));
    } else if (tip->covers_sheet) {
        text_append_owned(&text, spell_sheet_check(tip, typed));
    } else {
        text_append_owned(&text, spell_plan("check", &tip->sweep, typed));
        if (tip->sweep.integrators.items[0]->native_tick > 0 &&
            !plan_sets(&tip->sweep, SETTING_TICK))
            append_flag(&text, FLAG_TICK, NO_TICK);
        for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
            append_bound(&text, &tip->bounds, bound);
    }
    return text;
}
