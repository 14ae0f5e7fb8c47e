#include "bench/cli/commands/brief.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"
#include "bench/cli/notes.h"

#include <stdlib.h>
#include <string.h>

// 0 for a flag that every figure takes.
static unsigned aspect_of(enum flag_id flag) {
    static const unsigned aspects[FLAG_COUNT] = {[FLAG_INTEGRATOR] = ASPECT_LOOP,
                                                 [FLAG_PLUGIN] = ASPECT_LOOP,
                                                 [FLAG_RULE] = ASPECT_LOOP,
                                                 [FLAG_GAME] = ASPECT_LOOP,
                                                 [FLAG_BUTTON] = ASPECT_LOOP,
                                                 [FLAG_STEP] = ASPECT_LOOP,
                                                 [FLAG_SET] = ASPECT_LOOP,
                                                 [FLAG_HZ] = ASPECT_RATE,
                                                 [FLAG_DT] = ASPECT_RATE,
                                                 [FLAG_PRECISION] = ASPECT_PRECISION,
                                                 [FLAG_CORRECTION] = ASPECT_CORRECTION,
                                                 [FLAG_TRIALS] = ASPECT_TRIALS,
                                                 [FLAG_SEED] = ASPECT_UNEVEN,
                                                 [FLAG_MIN_APEX] = ASPECT_APEX_BOUNDS,
                                                 [FLAG_MAX_APEX] = ASPECT_APEX_BOUNDS,
                                                 [FLAG_MIN_DISTANCE] = ASPECT_REACH,
                                                 [FLAG_WITHIN] = ASPECT_TOLERANCE};
    if ((int)flag < SETTING_COUNT)
        return figures_aspect_of((enum setting_id)flag);
    return flag >= FLAG_FRAMES && flag <= FLAG_FRAMES_KIND ? ASPECT_UNEVEN : aspects[flag];
}

static enum flag_id flag_of_loops(const struct arguments *arguments) {
    static const enum flag_id flags[] = {FLAG_INTEGRATOR, FLAG_RULE, FLAG_STEP, FLAG_PLUGIN};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (given(arguments, flags[i]))
            return flags[i];
    return FLAG_PRECISION;
}

void figure_notes_tell(const struct context *context, const struct figure_maker *maker,
                       const struct arguments *arguments) {
    if (maker->make != recommendation_make)
        notes_tell_idle(arguments, (struct idle_flag){FLAG_MAX_DISTANCE, "no figure draws it"});
    const struct plan *plan = context->brief->plan;
    unsigned aspects = figures_aspects(context, maker);
    char *reason = text_create("%s leaves it out", maker->name);
    if (plan->settings.schedule.log && aspects & ASPECT_UNEVEN) {
        notes_tell_idle(arguments, (struct idle_flag){FLAG_SEED, "nothing in a log is random"});
        aspects &= aspects & ASPECT_TICK
                       ? aspects
                       : ~(unsigned)ASPECT_RATE; // a tick takes its rate from them
    }
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (aspect_of(flag) && !(aspects & aspect_of(flag)))
            notes_tell_idle(arguments, (struct idle_flag){flag, reason});
    bool holds_only_for_cut = (aspects & (ASPECT_LOOP | ASPECT_RISE)) == ASPECT_RISE;
    if (holds_only_for_cut && !given(arguments, FLAG_CUT))
        notes_tell_idle(arguments, (struct idle_flag){FLAG_HOLD, reason});
    free(reason);

    if (context->brief->gsl_tolerances->count > 1 && maker->make != convergence_make_by_cost &&
        aspects & ASPECT_LOOP)
        notes_tell_idle(arguments, (struct idle_flag){FLAG_GSL_TOLERANCE,
                                                      "only error-against-cost takes a list"});
    enum flag_id rates = plan->rates_are_dt ? FLAG_DT : FLAG_HZ;
    if (given(arguments, rates) && plan->rates.count > 1 && aspects & ASPECT_RATE &&
        !(aspects & ASPECT_ALL_RATES))
        console_note("--%s: %s takes one of these rates; give just one to choose it",
                     flags_get(rates).name, maker->name);
    for (size_t i = 0; i < plan->integrators.count && maker->make == rounding_make; i++) {
        const struct integrator *loop = plan->integrators.items[i];
        const char *own_flag = loop->rule ? "rule" : "plugin";
        if (!integrator_has(loop, JUMPBENCH_F32))
            console_note("--%s: rounding leaves out %s, which has no f32",
                         loop->is_users ? own_flag : "integrator", loop->method.name);
    }
    bool is_chosen = given(arguments, FLAG_INTEGRATOR) || given(arguments, FLAG_PLUGIN) ||
                     arguments_have_rule(arguments) || plan->precision_count > 1;
    if (is_chosen && plan_series_per_variant(&context->even) > 1 && aspects & ASPECT_LOOP &&
        !(aspects & ASPECT_ALL_LOOPS))
        console_note("--%s: %s shows one loop, here %s; draw each of the others on its own",
                     flags_get(flag_of_loops(arguments)).name, maker->name,
                     context->subject.integrator->method.name);
}

static bool shows_text(const struct figure *figure, const char *text) {
    bool is_shown = figure->caption && strstr(figure->caption, text);
    for (size_t i = 0; i < figure_curve_count(figure); i++)
        is_shown |= strstr(figure_curve(figure, i)->label, text) != NULL;
    for (size_t i = 0; i < BUFFER_COUNT(figure->rows, struct figure_row); i++)
        is_shown |= strstr(BUFFER_ITEMS(figure->rows, struct figure_row)[i].name, text) != NULL;
    return is_shown;
}

void figure_notes_tell_unused_words(const struct figure *figure,
                                    const struct arguments *arguments) {
    if (!figure->has_unit)
        notes_tell_idle(arguments,
                        (struct idle_flag){FLAG_UNIT, "no axis of this figure is a length"});
    for (const struct repeated *item = arguments->repeated;
         item < arguments->repeated + arguments->repeated_count; item++)
        if (item->flag == FLAG_LABEL && !shows_text(figure, strchr(item->text, '=') + 1))
            console_note("--label %.80s has no effect here: that integrator is not in the figure",
                         item->text);
}
