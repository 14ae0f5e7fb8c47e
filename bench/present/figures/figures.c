#include "bench/present/figures/figures.h"

#include "bench/core/run/series.h"
#include "report/plot/extent.h"

#include <ctype.h>
#include <string.h>

#define MAX_NAMED 8

enum {
    STEPPED = ASPECT_JUMP | ASPECT_RISE | ASPECT_GROUND | ASPECT_SUBSTEPS,
    OF_ONE_LOOP = STEPPED | ASPECT_LOOP | ASPECT_PRECISION | ASPECT_RATE,
    BY_RATE = OF_ONE_LOOP | ASPECT_ALL_LOOPS | ASPECT_ALL_RATES | ASPECT_CORRECTION,
    PACED = ASPECT_TICK | ASPECT_CLAMP,
    ON_UNEVEN_FRAMES = OF_ONE_LOOP | ASPECT_ALL_LOOPS | ASPECT_CORRECTION | ASPECT_OWN_CORRECTIONS |
                       ASPECT_UNEVEN | ASPECT_TRIALS | PACED | ASPECT_APEX_BOUNDS |
                       ASPECT_TOLERANCE,
    AT_OWN_STEPS = ASPECT_JUMP | ASPECT_SUBSTEPS | ASPECT_LOOP | ASPECT_ALL_LOOPS,
};

const struct figure_maker figures_makers[] = {
    {"apex-rate", "the apex against the frame rate, with a rule's mend", apex_rate_make, false,
     BY_RATE | PACED | ASPECT_TOLERANCE},
    {"apex-error", "the apex error against the step, beside the law", law_make_signed_error, true,
     BY_RATE},
    {"corrections", "what each launch correction leaves", law_make_corrections, true,
     OF_ONE_LOOP | ASPECT_ALL_RATES | ASPECT_CORRECTION | ASPECT_OWN_CORRECTIONS},
    {"absolute-error", "the size of the apex error, on log axes", law_make_error_size, true,
     BY_RATE},
    {"trajectory", "the frames of a jump", arc_make, false,
     OF_ONE_LOOP | ASPECT_ALL_LOOPS | ASPECT_CORRECTION | ASPECT_FALL},
    {"reach", "who clears a gap, and who falls in", reach_make, false,
     OF_ONE_LOOP | ASPECT_ALL_RATES | ASPECT_CORRECTION | ASPECT_FALL | ASPECT_REACH | PACED |
         ASPECT_TOLERANCE},
    {"heat-map", "the error over the frame rate and the time to the apex", heat_map_make, true,
     OF_ONE_LOOP | ASPECT_ALL_RATES | ASPECT_OWN_CORRECTIONS},
    {"engines", "each engine's miss, and its fix", engines_make, true,
     STEPPED | ASPECT_RATE | ASPECT_OWN_CORRECTIONS},
    {"frame-times", "the jittered or logged frames", uneven_make_frame_times, false,
     ASPECT_RATE | ASPECT_UNEVEN | ASPECT_CLAMP},
    {"apex-distribution", "where jumps peak on those frames", uneven_make_distribution, false,
     ON_UNEVEN_FRAMES},
    {"misses", "the share of them that miss the ledge", uneven_make_misses, false,
     ON_UNEVEN_FRAMES},
    {"convergence", "the error against the step, under drag", convergence_make_by_step, false,
     AT_OWN_STEPS | ASPECT_CORRECTION},
    {"error-against-cost", "the same error against processor time", convergence_make_by_cost, true,
     AT_OWN_STEPS | ASPECT_CORRECTION},
    {"rounding", "the error of single precision at high rates", rounding_make, true,
     AT_OWN_STEPS | ASPECT_GROUND | ASPECT_RISE | ASPECT_FALL},
    {"step-cost", "the time for one step", cost_make_step, false,
     OF_ONE_LOOP | ASPECT_ALL_LOOPS | ASPECT_FALL},
    {"sweep-cost", "the time for a jump in a whole sweep, by hyperfine", cost_make_sweep, true,
     AT_OWN_STEPS | ASPECT_GROUND | ASPECT_PRECISION | ASPECT_FALL | ASPECT_RISE},
    {"recommendation", "the loop that choose recommends, beside yours", recommendation_make, true,
     BY_RATE | PACED | ASPECT_FALL | ASPECT_OWN_CORRECTIONS | ASPECT_TOLERANCE |
         ASPECT_APEX_BOUNDS},
    {0},
};

enum aspect figures_aspect_of(enum setting_id setting) {
    static const enum aspect aspects[SETTING_COUNT] = {[SETTING_SPEED] = ASPECT_REACH,
                                                       [SETTING_LAND_AT] = ASPECT_REACH,
                                                       [SETTING_FALL_GRAVITY] = ASPECT_FALL,
                                                       [SETTING_HANG] = ASPECT_RISE,
                                                       [SETTING_HANG_GRAVITY] = ASPECT_RISE,
                                                       [SETTING_MAX_FALL] = ASPECT_FALL,
                                                       [SETTING_CUT] = ASPECT_RISE,
                                                       [SETTING_GROUND] = ASPECT_GROUND,
                                                       [SETTING_JITTER] = ASPECT_UNEVEN,
                                                       [SETTING_TICK] = ASPECT_TICK,
                                                       [SETTING_MAX_DT] = ASPECT_CLAMP,
                                                       [SETTING_GSL_TOLERANCE] = ASPECT_LOOP,
                                                       [SETTING_SUBSTEPS] = ASPECT_SUBSTEPS,
                                                       [SETTING_HOLD] = ASPECT_LOOP | ASPECT_RISE,
                                                       [SETTING_DESIGN_HZ] = ASPECT_LOOP,
                                                       [SETTING_LAUNCH] = ASPECT_CORRECTION,
                                                       [SETTING_CORRECTION_DT] =
                                                           ASPECT_OWN_CORRECTIONS};
    return aspects[setting] ? aspects[setting] : ASPECT_JUMP;
}

unsigned figures_aspects(const struct context *context, const struct figure_maker *maker) {
    const struct bounds *bounds = &context->brief->bounds;
    unsigned aspects = maker->aspects;
    if (maker->make == arc_make && context->makes_own_jump)
        aspects = (aspects & ~(unsigned)ASPECT_ALL_LOOPS) | ASPECT_ALL_RATES;
    if (aspects & ASPECT_CORRECTION && context->brief->corrections_given)
        aspects |= ASPECT_OWN_CORRECTIONS;
    // The tolerance stands in for a bound that was not given, or decides on a mend.
    bool has_bound = aspects & ASPECT_REACH
                         ? bounds_have(bounds, MIN_DISTANCE)
                         : aspects & ASPECT_APEX_BOUNDS && bounds_limit_apex(bounds);
    if (maker->make == apex_rate_make ? !context->has_diagnosis : has_bound)
        aspects &= ~(unsigned)ASPECT_TOLERANCE;
    return aspects;
}

void figures_state_setting(struct figure *figure, const struct plan *plan,
                           const struct settings *settings, unsigned aspects) {
    struct settings shown = *settings, usual = settings_default();
    for (int axis = 0; axis < SETTING_COUNT; axis++)
        if (!(aspects & figures_aspect_of((enum setting_id)axis)) || plan_varies(plan, axis) ||
            (axis == SETTING_APEX_DISTANCE && !(aspects & ASPECT_REACH)))
            *settings_field(&shown, axis) = settings_value(&usual, axis);
    shown.overrides.count *= (aspects & ASPECT_LOOP) != 0;
    char *text =
        settings_describe(&shown, plan->assumes_jump && !plan_needs_jump(plan) ? METRIC_COUNT : 0);
    if (aspects & ASPECT_JUMP && plan_needs_jump(plan) && !forces_have_drag(&shown.jump.forces) &&
        !plan_varies(plan, SETTING_DRAG) && !plan_varies(plan, SETTING_QUADRATIC_DRAG))
        text_append(&text, "%sno drag", text ? ", " : "");
    if (text)
        text_append(&figure->caption, "%s%c%s.", figure->caption ? " " : "",
                    toupper((unsigned char)*text), text + 1);
    free(text);
    size_t count = aspects & ASPECT_LOOP ? plan->integrators.count : 0,
           named = count > MAX_NAMED ? MAX_NAMED - 1 : count;
    for (size_t i = 0; i < named; i++)
        text_append(&figure->caption, "%s%s", i ? text_list_separator(i, count) : " Stepped by ",
                    label_of_integrator(plan->integrators.items[i]));
    if (named < count)
        text_append(&figure->caption, " and %zu more", count - named);
    text_append(&figure->caption, "%s", count ? "." : "");
}

static void state_setting(const struct context *context, const struct figure_maker *maker,
                          struct figure *figure) {
    unsigned aspects = figures_aspects(context, maker);
    bool is_costed = maker->make == cost_make_step || maker->make == cost_make_sweep,
         is_converging =
             maker->make == convergence_make_by_step || maker->make == convergence_make_by_cost;
    struct plan plan =
        is_costed || is_converging ? context_costed_plan(context) : *context->brief->plan;
    struct settings settings =
        is_converging ? convergence_settings(context) : plan_first_variant(context->brief->plan);
    if (maker->make == rounding_make)
        plan.integrators = rounding_plan(context).integrators;
    if (!(aspects & ASPECT_ALL_LOOPS))
        plan_use_one(&plan, &context->subject);
    figures_state_setting(figure, &plan, &settings,
                          maker->make == recommendation_make ? aspects & ~(unsigned)ASPECT_LOOP
                                                             : aspects);
}

const struct figure_maker *figures_find(const char *name) {
    const struct figure_maker *maker = figures_makers;
    while (maker->name && strcmp(maker->name, name) != 0)
        maker++;
    return maker->name ? maker : NULL;
}

// The likeliest cause is a force that none of its integrators has.
static bool refuse_empty(const struct context *context, const struct figure_maker *maker,
                         struct error *error) {
    const struct integrator *loop =
        maker->make == engines_make ? context->engines[0].model : context->subject.integrator;
    const char *lacks = series_plain(&context->settings, loop).unsupported_reason;
    char *setting = text_create("%s", lacks ? lacks : "");
    text_replace(setting, ' ', '-');
    error_set(error, "no run of these integrators has a result for %s", maker->name);
    for (int id = SETTING_DRAG; id <= SETTING_CUT; id++)
        if (strcmp(setting, setting_table[id].name) == 0)
            error_set(error,
                      SETTING_MARK
                      "%s %.10g: %s has no %s, and no other run has a result for %s; leave it out",
                      setting, settings_value(&context->settings, id), loop->method.name, lacks,
                      maker->name);
    free(setting);
    return false;
}

bool figures_make(struct context *context, const struct figure_maker *maker, struct figure *figure,
                  struct error *error) {
    *figure = (struct figure){0};
    if (maker->needs_exact_jump && !context->subject.reference.is_exact)
        return FAIL(
            error,
            "%s compares with an exact jump, and %s brings its own constants; draw apex-rate",
            maker->name, context->subject.integrator->method.name);
    if (maker->make == reach_make &&
        !plan_has_distance(context->brief->plan, context->subject.integrator))
        return FAIL(error,
                    "reach needs a distance; give " SETTING_MARK "speed, or a rule that moves x");
    maker->make(context, figure);
    figure->name = maker->name;
    state_setting(context, maker, figure);
    figure_tell_curves_apart(figure);
    figure_put_unit(figure, context->brief->unit);
    if (!extent_has_data(figure) && maker->make == convergence_make_by_step && figure->remark)
        return FAIL(error, "%s", figure->remark);
    return extent_has_data(figure) || refuse_empty(context, maker, error);
}
