#include "bench/core/study/verify.h"
#include "bench/base/memory.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"

static const struct column columns[] = {
    {"claim", STYLE_TEXT, NULL},  {"cases", STYLE_NUMBER, NULL}, {"worst", STYLE_BRIEF, NULL},
    {"limit", STYLE_BRIEF, NULL}, {"result", STYLE_TEXT, NULL},
};

static struct claims measure_claims(const struct cases *cases, struct progress progress) {
    const struct selection *integrators = &cases->plan->integrators;
    struct claims claims = {0};
    verify_formulas(&claims, cases);
    for (size_t i = 0; i < integrators->count; i++) {
        const char *reason = verify_integrator(&claims, integrators->items[i], cases);
        if (reason)
            console_note("%s %s, so the law makes no claim about it",
                         integrators->items[i]->method.name, reason);
        progress_set(progress, (double)(i + 1) / (double)integrators->count);
    }
    return claims;
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct request request;
    request_read(&request, arguments, inputs, &(struct request_options){.rates = USUAL_RATES});
    if (request.plan.settings.jump.forces.quadratic_drag > 0)
        arguments_refuse(arguments, FLAG_QUADRATIC_DRAG,
                         "the law makes no claim under quadratic drag; leave it out");
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell_typed_values(arguments);
    notes_tell_idle_flags(&request, 1, arguments);
    struct cases cases = {.plan = &request.plan,
                          .has_jump = !request.plan.assumes_jump && plan_needs_jump(&request.plan),
                          .has_rates = given(arguments, FLAG_HZ) || given(arguments, FLAG_DT)};
    struct claims claims = measure_claims(&cases, console_watch("verifying", !output.path));

    struct table table;
    table_begin(&table, output.stream, &layout);
    size_t failures = 0, unmeasured = 0;
    FOR_EACH (claim, &claims) {
        failures += !claim_holds(claim);
        unmeasured += claim->cases == 0;
        table_add(&table, (struct cell[]){text_cell(claim->text), count_cell(claim->cases),
                                          number_cell(claim->worst), number_cell(claim->limit),
                                          text_cell(claim_holds(claim) ? "pass" : "fail")});
    }
    table_end(&table);
    output_close(&output);
    if (failures)
        console_note("%zu of %zu claims do not hold", failures, claims.count);
    if (unmeasured)
        console_note("%zu of those have no case to measure: the law needs two steps to the apex, "
                     "k*dt of at most 0.5, and no speed cap",
                     unmeasured);
    claims_free(&claims);
    request_free(&request);
    return failures ? EXIT_CHECK_FAILED : EXIT_DONE;
}

#define OF_A_PARABOLA "the law is of a jump without it; choose measures that jump"

const struct command verify_command = {
    .name = "verify",
    .summary = "measure each claim of the u*dt/2 law",
    .description =
        "Holds each integrator to the law with its own lag: on your jump and rates if you give "
        "them, and else on hundreds of seeded random ones, on and off whole frames. Each claim "
        "names the unit of its worst case and limit. If a claim fails, it exits with 1.",
    .idle = IDLE(ON_ONE_THREAD, {FLAG_SPEED, "the claim on the distance holds for any speed"},
                 {FLAG_HANG, OF_A_PARABOLA}, {FLAG_HANG_GRAVITY, OF_A_PARABOLA},
                 {FLAG_MAX_FALL, OF_A_PARABOLA}, {FLAG_CUT, OF_A_PARABOLA}),
    .scopes = SCOPE(JUMP) | SCOPE(LANDING),
    .flags = FLAGS(SELECTION_FLAGS, FLAG_HZ, FLAG_DT, FLAG_SEED, TABLE_FLAGS),
    .use = FOR_VALIDATING,
    .everyday = FLAGS(FLAG_INTEGRATOR, FLAG_FORMAT),
    .examples = {{"The built-in methods", ""},
                 {"The engine models, on other cases", "--integrator engines --seed 7"},
                 {"Your own jump, under drag", "--height 3 --time 0.4 --drag 2 --hz 30:240"}},
    .run = run,
};
