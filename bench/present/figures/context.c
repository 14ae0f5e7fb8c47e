#include "bench/present/figures/context.h"
#include "bench/base/memory.h"

// At 30, 60 and 120 Hz a round jump peaks on a frame, which hides the sampling error.
#define DENSE_RATES 1000
#define CROWDED_RATES 300 // where the lines share small panels
#define COMMON_HZ 60

void context_say(struct context *context, enum block block, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    page_block(&context->page, block, text);
    free(text);
}

void context_tell(struct context *context, enum block block, const char *words) {
    char *spelt = words ? context->brief->spell_settings(text_create("%s", words)) : NULL;
    page_block(&context->page, block, spelt);
    free(spelt);
}

void context_add_trouble(struct context *context, char *text) {
    if (text)
        text_append(&context->trouble, "%s%s", context->trouble ? "; " : "", text);
    free(text);
}

struct plan context_asked_plan(const struct context *context) {
    struct plan asked = *context->brief->plan;
    bool rates_are_dt = asked.rates_are_dt;
    plan_use_even_rates(&asked, &context->brief->plan->rates);
    asked.rates_are_dt = rates_are_dt;
    asked.progress = context->progress;
    return asked;
}

void context_use_corrections(const struct context *context, struct plan *plan) {
    const struct plan *asked = context->brief->plan;
    for (plan->correction_count = 0; plan->correction_count < asked->correction_count;
         plan->correction_count++)
        plan->corrections[plan->correction_count] = asked->corrections[plan->correction_count];
}

struct plan context_corrected_plan(const struct context *context) {
    struct plan plan = context->even;
    context_use_corrections(context, &plan);
    return plan;
}

struct plan context_subject_plan(const struct context *context, enum correction_kind correction) {
    struct plan plan = context->even;
    plan_use_one(&plan, &context->subject);
    plan_use_correction(&plan, CORRECTION(correction));
    return plan;
}

// Of the first order, the fourth and the eighth.
struct plan context_costed_plan(const struct context *context) {
    static const char *const telling[] = {"gsl-rk1imp", "gsl-rk4", "gsl-rk8pd"};
    struct plan plan = context->even;
    for (size_t i = 0; i < COUNT_OF(telling) && !context->brief->integrators_given; i++)
        catalog_select(&plan.integrators, catalog_find(context->brief->catalog, telling[i]));
    return plan;
}

struct plan context_choice_plan(const struct context *context) {
    struct plan plan = *context->brief->plan;
    plan.progress = context->progress;
    if (!context->brief->integrators_given)
        catalog_select_group(context->brief->catalog, &plan.integrators, GROUP_EXTRA);
    return plan;
}

const struct choice *context_choice(struct context *context) {
    const struct brief *brief = context->brief;
    if (context->choice_plans)
        return &context->choice;
    struct requirements all = {memory_allocate(brief->requirements.count, sizeof *all.items),
                               brief->requirements.count};
    context->choice_plans = memory_allocate(all.count, sizeof *context->choice_plans);
    for (size_t i = 0; i < all.count; i++) {
        context->choice_plans[i] = *brief->requirements.items[i].plan;
        context->choice_plans[i].integrators = context_choice_plan(context).integrators;
        all.items[i] = brief->requirements.items[i];
        all.items[i].plan = &context->choice_plans[i];
    }
    context->choice = choose_among((struct question){all, brief->tolerance,
                                                     brief->trials ? brief->trials : USUAL_TRIALS,
                                                     !brief->corrections_given},
                                   context->progress);
    return &context->choice;
}

unsigned context_repeats(const struct context *context) {
    return context->even.integrators.count > CROWD ? 9 : USUAL_REPEATS;
}

const struct timings *context_timings(struct context *context) {
    if (!context->timings.items) {
        struct plan plan = context_choice_plan(context), costed = context_costed_plan(context);
        for (size_t i = 0; i < costed.integrators.count; i++)
            catalog_select(&plan.integrators, costed.integrators.items[i]);
        context->timings = timing_measure(plan, 1 / context->typical_hz, context_repeats(context));
    }
    return &context->timings;
}

bool context_has_distance(const struct context *context) {
    return plan_has_distance(context->brief->plan, context->subject.integrator);
}

bool context_is_paced(const struct context *context) {
    const struct schedule *schedule = &context->brief->plan->settings.schedule;
    return schedule->max_dt > 0 || schedule->tick_hz > 0;
}

// One rate, or a narrow range, gets an octave on each side so that there is a curve to see.
static void choose_rates(struct context *context) {
    struct plan *even = &context->even;
    *even = context_asked_plan(context);
    plan_rate_range(even, &context->slowest, &context->fastest);
    double usual = plan_needs_jump(even) ? COMMON_HZ : even->settings.design_hz;
    context->typical_hz =
        context->slowest <= usual && usual <= context->fastest ? usual : context->slowest;
    if (context->fastest < 1.5 * context->slowest) {
        context->slowest /= 2;
        context->fastest =
            fmax(context->fastest,
                 fmin(2 * context->fastest,
                      0.99 * MAX_FRAMES / (even->mean_airtime * even->settings.substeps)));
    }
    values_add_log_range(&context->dense_rates, context->slowest, context->fastest,
                         even->integrators.count > CROWD ? CROWDED_RATES : DENSE_RATES);
    even->settings.schedule = (struct schedule){0};
    even->progress = (struct progress){0};
    even->settings.land_at = 0;
    plan_use_even_rates(even, &context->dense_rates);
    plan_use_correction(even, CORRECTION(NO_CORRECTION));
}

// The user's own loop comes first, and then the Euler that most games have.
static int interest_of(const struct series *series, double hz) {
    struct run run = run_once(series, rate_from_hz(hz), 0, NULL);
    return 64 * series->integrator->moves_sideways + 32 * !series->reference.is_exact +
           16 * run_has_apex(&run) + 8 * (run_has_apex(&run) && !run.flight.capped) +
           4 * series->integrator->is_users + 2 * (series->lag > 0) + (series->lag < 0);
}

static void choose_subject(struct context *context) {
    struct series *series = plan_all_series(&context->even);
    int best = -1;
    for (size_t i = 0; i < plan_series_per_variant(&context->even); i++) {
        int interest = interest_of(&series[i], context->typical_hz);
        if (interest > best)
            best = interest, context->subject = series[i];
    }
    free(series);
}

static void diagnose_subject(struct context *context) {
    const struct series *subject = &context->subject;
    bool is_rule = subject->integrator->rule != NULL;
    struct plan asked = context_asked_plan(context);
    struct error no_jump;
    context->makes_own_jump = !subject->reference.is_exact;
    if (!subject->integrator->is_users || !(is_rule || isnan(subject->lag)) ||
        !diagnose_loop(&context->diagnosis, &asked, subject, context->brief->tolerance, &no_jump))
        return;
    context->has_diagnosis = is_rule || cause_is_misplaced_dt(context->diagnosis.items[0].cause);
    context->makes_own_jump |= context->has_diagnosis && isnan(subject->lag);
}

void context_open(struct context *context, const struct brief *brief, struct folder *folder) {
    *context = (struct context){
        .brief = brief, .folder = folder, .progress = progress_part(brief->plan->progress, 0, 0)};
    choose_rates(context);
    context->settings = plan_first_variant(&context->even);
    choose_subject(context);
    diagnose_subject(context);
}

void context_close(struct context *context) {
    diagnosis_free(&context->diagnosis);
    uneven_free(context->uneven);
    free(context->engines);
    free(context->choice.items);
    free(context->choice.question.requirements.items);
    free(context->choice_plans);
    values_free(&context->dense_rates);
    free(context->timings.items);
    free(context->gnuplot);
    free(context->hyperfine);
}

double context_wanted_apex(const struct context *context) {
    const struct settings *settings = &context->subject.settings;
    if (settings_have_cut(settings) && context->subject.reference.is_exact)
        return jump_cut(&settings->jump, settings->hold, settings->cut).height;
    return settings->jump.height;
}
