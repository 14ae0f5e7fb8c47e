// Runs each method, and each way of fixing the subject, on jittered or logged frames.
#include "bench/present/figures/figures.h"

#include "bench/advice/choose/choose.h"
#include "bench/core/run/kernels.h"

#define MANY_TRIALS 4000
#define FEWER_TRIALS 400
#define MAX_FIXES 5

struct fix {
    struct correction correction;
    double correction_dt, tick_hz;
};

// It frees the detail.
static void run_loop(const struct context *context, const struct series *series, struct fix fix,
                     char *detail) {
    struct uneven *uneven = context->uneven;
    struct plan plan = context->even;
    plan_use_one(&plan, series);
    plan_use_correction(&plan, fix.correction);
    plan.rates = (struct values){.items = &uneven->nominal_dt, .count = 1};
    plan.rates_are_dt = true;
    plan.trials = uneven->trials;
    plan.settings.correction_dt = fix.correction_dt;
    plan.settings.schedule = uneven->schedule;
    plan.settings.schedule.tick_hz = fix.tick_hz;
    double share = 1 / (double)(plan_series_per_variant(&context->even) + MAX_FIXES);
    plan.progress = progress_part(context->progress, share * (double)uneven->count,
                                  share * (double)(uneven->count + 1));

    struct loop_result loop = {.name = series_name(series),
                               .style = series->integrator->index,
                               .height = series->settings.jump.height};
    loop.label = label_capitalised(label_of_series(series), series->integrator);
    if (detail) {
        text_append(&loop.label, "%s", detail);
        text_append_owned(&loop.name, detail);
    }
    loop.summary = sweep_summarise(plan, &uneven->bounds, &loop.apexes);
    APPEND(uneven, loop);
}

static void run_subject(const struct context *context) {
    struct uneven *uneven = context->uneven;
    const struct series *subject = &context->subject;
    const struct settings *asked = &context->brief->plan->settings;
    bool lags = fabs(subject->lag) > 0;
    const char *label = subject->lag == 0.5 ? " + half step" : " + matched";
    double baked = asked->correction_dt > 0
                       ? asked->correction_dt
                       : schedule_typical_frame(&uneven->schedule, uneven->nominal_dt);
    double tick = asked->schedule.tick_hz;
    if (!(tick > 0))
        tick = context->makes_own_jump ? asked->design_hz : context->typical_hz;
    run_loop(context, subject, (struct fix){0}, NULL);
    for (size_t i = 0; i < context->brief->plan->correction_count; i++) {
        struct correction own = context->brief->plan->corrections[i];
        if (own.kind != NO_CORRECTION)
            run_loop(context, subject, (struct fix){own, asked->correction_dt, 0},
                     text_create(" + %s", own.kind == GIVEN_LAUNCH
                                              ? "given launch"
                                              : series_correction_text(own).text));
    }
    if (lags) {
        uneven->first_fix = uneven->count;
        run_loop(context, subject, (struct fix){.correction.kind = MATCHED},
                 text_create("%s, launch dt", label));
        run_loop(context, subject, (struct fix){CORRECTION(MATCHED), baked, 0},
                 text_create("%s, nominal dt", label));
    } else if (context->has_diagnosis && diagnosis_has_mend(&context->diagnosis)) {
        struct integrator mended =
            kernels_describe_rule(subject->integrator->method.name, context->diagnosis.mended);
        struct series series = *subject;
        mended.index = subject->integrator->index;
        mended.label = subject->integrator->label;
        series.integrator = &mended;
        run_loop(context, &series, (struct fix){0}, text_create(", mended"));
    }
    run_loop(context, subject, (struct fix){.tick_hz = tick}, text_create(", %.4g Hz tick", tick));
    if (lags)
        run_loop(context, subject, (struct fix){CORRECTION(MATCHED), 0, tick},
                 text_create("%s, %.4g Hz tick", label, tick));
}

struct uneven uneven_set_up(const struct context *context) {
    const struct brief *brief = context->brief;
    bool is_own = context->makes_own_jump && context->has_diagnosis;
    struct uneven uneven = {.schedule = brief->plan->settings.schedule,
                            .nominal_dt = 1 / context->typical_hz,
                            .height =
                                is_own ? context->diagnosis.apex : context_wanted_apex(context),
                            .trials = brief->plan->trials,
                            .bounds = brief->bounds};
    uneven.schedule.tick_hz = 0;
    if (!uneven.schedule.log) {
        if (uneven.schedule.jitter == 0)
            uneven.schedule.jitter = CHOICE_JITTER;
        uint32_t usual = catalog_is_costly(&brief->plan->integrators) ? FEWER_TRIALS : MANY_TRIALS;
        uneven.trials = brief->trials ? brief->trials : usual;
    }
    uneven.bounds.given &= 1U << MIN_APEX | 1U << MAX_APEX; // these figures are of the apex
    if (!bounds_limit_apex(&uneven.bounds))
        bounds_set(&uneven.bounds, MIN_APEX,
                   uneven.height - tolerance_length(brief->tolerance, uneven.height));
    return uneven;
}

const struct uneven *uneven_measure(struct context *context) {
    if (context->uneven)
        return context->uneven;
    context->uneven = memory_allocate(1, sizeof *context->uneven);
    *context->uneven = uneven_set_up(context);
    run_subject(context);
    struct series *series = plan_all_series(&context->even);
    for (size_t i = 0; i < plan_series_per_variant(&context->even); i++)
        if (i != context->subject.index &&
            (!context->makes_own_jump || series[i].integrator->is_users))
            run_loop(context, &series[i], (struct fix){0}, NULL);
    free(series);
    return context->uneven;
}
