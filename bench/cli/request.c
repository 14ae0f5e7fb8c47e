#include "bench/cli/request.h"

#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/selection.h"

#define DEFAULT_HEIGHT 3
#define DEFAULT_TIME 0.4
#define MAX_THREADS 1024

static struct forces read_forces(const struct arguments *arguments, double default_drag) {
    bool chosen = given(arguments, FLAG_DRAG) || given(arguments, FLAG_QUADRATIC_DRAG);
    struct forces forces = {
        .drag = arguments_number(arguments, FLAG_DRAG, PLAIN_NUMBER, ZERO_OR_MORE,
                                 chosen ? 0 : default_drag),
        .quadratic_drag =
            arguments_number(arguments, FLAG_QUADRATIC_DRAG, PLAIN_NUMBER, ZERO_OR_MORE, 0),
        .fall_gravity = arguments_number(arguments, FLAG_FALL_GRAVITY, PLAIN_NUMBER, ABOVE_ZERO, 1),
    };
    if (forces.drag > 0 && forces.quadratic_drag > 0)
        arguments_refuse_together(arguments, FLAG_DRAG, FLAG_QUADRATIC_DRAG);
    return forces;
}

static struct bounds read_bounds(const struct arguments *arguments) {
    struct bounds bounds = {
        .min_apex =
            arguments_number(arguments, FLAG_MIN_APEX, PLAIN_NUMBER, ZERO_OR_MORE, -HUGE_VAL),
        .max_apex =
            arguments_number(arguments, FLAG_MAX_APEX, PLAIN_NUMBER, ZERO_OR_MORE, HUGE_VAL),
    };
    if (bounds.min_apex > bounds.max_apex)
        arguments_refuse(arguments, FLAG_MIN_APEX, "must not be above --max-apex %.10g",
                         bounds.max_apex);
    return bounds;
}

void request_read_jumps(struct request *request, const struct arguments *arguments,
                        const struct request_rules *rules) {
    *request = (struct request){.bounds = read_bounds(arguments)};
    struct values *metrics = request->plan.metrics;
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        enum flag_id flag = (enum flag_id)(FLAG_HEIGHT + metric);
        enum quantity quantity = metric == TIME ? DURATION : PLAIN_NUMBER;
        enum domain domain = metric == VELOCITY || metric == GRAVITY ? NOT_ZERO : ABOVE_ZERO;
        if (rules->many_jumps)
            metrics[metric] = arguments_numbers(arguments, flag, quantity, domain);
        else if (given(arguments, flag))
            values_add(&metrics[metric], arguments_number(arguments, flag, quantity, domain, 0));
    }
    request->plan.setup.world.forces = read_forces(arguments, rules->drag);

    // A check of a jump that the user never named would pass or fail for nothing.
    request->default_jump = !rules->needs_metrics && !bounds_are_set(&request->bounds);
    for (int metric = HEIGHT; metric <= APEX_DISTANCE; metric++)
        request->default_jump &= metrics[metric].count == 0;
    if (request->default_jump) {
        values_add(&metrics[HEIGHT], DEFAULT_HEIGHT);
        values_add(&metrics[TIME], DEFAULT_TIME);
    }
    struct error error;
    if (!plan_jump(&request->plan, 0, &request->jump, &error))
        console_refuse("%s", error.text);
}

static void read_variants(struct plan *plan, const struct arguments *arguments,
                          const struct request_rules *rules) {
    int chosen[CORRECTION_COUNT] = {0};
    plan->precision_count = arguments_choices(arguments, FLAG_PRECISION, chosen);
    if (rules->one_precision && plan->precision_count > 1)
        arguments_refuse(arguments, FLAG_PRECISION, "%s takes one precision, f64 or f32",
                         arguments->command->name);
    for (size_t i = 0; i < plan->precision_count; i++)
        plan->precisions[i] = (enum precision)chosen[i];

    arguments_refuse_together(arguments, FLAG_LAUNCH, FLAG_CORRECTION);
    arguments_refuse_together(arguments, FLAG_LAUNCH, FLAG_CORRECTION_DT);
    plan->setup.launch = fabs(arguments_number(arguments, FLAG_LAUNCH, PLAIN_NUMBER, NOT_ZERO, 0));
    plan->setup.correction_dt =
        arguments_number(arguments, FLAG_CORRECTION_DT, DURATION, ABOVE_ZERO, 0);
    plan->correction_count = arguments_choices(arguments, FLAG_CORRECTION, chosen);
    for (size_t i = 0; i < plan->correction_count; i++)
        plan->corrections[i] = (enum correction)chosen[i];
    if (plan->correction_count > 0)
        return;
    if (given(arguments, FLAG_LAUNCH))
        plan_use_corrections(plan, 1, (enum correction[]){GIVEN_LAUNCH});
    else
        plan_use_corrections(plan, rules->chooses ? 2 : 1,
                             (enum correction[]){NO_CORRECTION, MATCHED});
}

static void read_rates(struct plan *plan, const struct arguments *arguments,
                       const struct request_rules *rules) {
    arguments_refuse_together(arguments, FLAG_HZ, FLAG_DT);
    if (!rules->rates_beside_log) {
        arguments_refuse_together(arguments, FLAG_HZ, FLAG_FRAMES);
        arguments_refuse_together(arguments, FLAG_DT, FLAG_FRAMES);
    }
    plan->rates_are_dt = given(arguments, FLAG_DT);
    plan->rates = plan->rates_are_dt ? arguments_numbers(arguments, FLAG_DT, DURATION, ABOVE_ZERO)
                                     : arguments_numbers(arguments, FLAG_HZ, RATE, ABOVE_ZERO);
    struct error none;
    if (plan->rates.count == 0)
        values_parse(rules->rates, RATE, &plan->rates, &none);
}

void request_read(struct request *request, const struct arguments *arguments,
                  const struct request_rules *rules) {
    request_read_jumps(request, arguments, rules);
    struct plan *plan = &request->plan;
    struct setup *setup = &plan->setup;
    setup->world.ground = arguments_number(arguments, FLAG_GROUND, PLAIN_NUMBER, ANY_SIGN, 0);
    setup->world.gsl_tolerance =
        arguments_number(arguments, FLAG_GSL_TOLERANCE, PLAIN_NUMBER, ABOVE_ZERO, 0);
    setup->lanes = (enum lanes)arguments_choice(arguments, FLAG_LANES, LANES_FASTEST);
    if (!lanes_are_available(setup->lanes))
        arguments_refuse(arguments, FLAG_LANES, "this processor lacks it; use auto");
    plan->threads = (int)arguments_count(arguments, FLAG_THREADS, 1, MAX_THREADS, 0);
    double height = request->jump.height;
    request->tolerance = arguments_share(arguments, FLAG_WITHIN, ABOVE_ZERO, height, height / 100);
    read_variants(plan, arguments, rules);
    read_rates(plan, arguments, rules);
    read_selection(&plan->integrators, arguments, USUAL_INTEGRATORS);
    request_read_frames(request, arguments, rules);

    struct error error;
    progress_name("solving the jumps");
    console_watch(false);
    if (!plan_check(plan, &error) || !plan_fits_log(plan, &error))
        console_refuse("%s", error.text);
    console_unwatch();
    if (rules->chooses) {
        struct plan jittered = *plan;
        jittered.trials = request->jitter_trials;
        if (!plan_check(&jittered, &error))
            console_refuse("%s", error.text);
    }
}

void request_announce(const struct request *request) {
    if (request->default_jump)
        console_note("no jump given: using --height %g --time %g", request->jump.height,
                     request->jump.time);
    if (request->log.description)
        console_note("%s", request->log.description);
    if (request->log.warning)
        console_note("warning: %s", request->log.warning);
}

void request_free(struct request *request) {
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        values_free(&request->plan.metrics[metric]);
    values_free(&request->plan.rates);
    frame_log_free(&request->log);
}
