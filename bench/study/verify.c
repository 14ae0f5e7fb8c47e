#include "bench/study/verify.h"

#include "bench/base/memory.h"
#include "bench/run/lag.h"
#include "bench/run/outcome.h"

#include <math.h>

#define JITTER 0.4

// A finished run, with what the claims are written in.
struct evidence {
    const struct run *run;
    double misfit; // of its frames, against the claim's curve
    double error, u, g, dt, h, lag;
    double rounding; // an allowance, as a share of the height
};

// What is left of an error beyond rounding, in units of g·dt².
static double in_g_dt2(const struct evidence *seen, double error) {
    return fmax(0, fabs(error) - seen->rounding * seen->h) / (seen->g * seen->dt * seen->dt);
}

static double gap_to_first_order(const struct evidence *seen) {
    double surplus = seen->run->series->correction_factor - seen->lag;
    return in_g_dt2(seen, seen->error - surplus * seen->u * seen->dt);
}

static double wrong_sign(const struct evidence *seen) {
    return seen->error * seen->lag < 0 ? 0 : 1;
}

static double gap_to_closed_form(const struct evidence *seen) {
    return fabs(seen->error - outcome_predict(seen->run).closed_form_error) / seen->h;
}

static double frame_misfit(const struct evidence *seen) {
    return seen->misfit;
}

// Sampling can only lose height.
static double sampling_loss(const struct evidence *seen) {
    return seen->error > seen->rounding * seen->h ? HUGE_VAL : in_g_dt2(seen, seen->error);
}

static double gap_to_apex_velocity(const struct evidence *seen) {
    return fabs(seen->run->flight.apex_velocity - seen->lag * seen->g * seen->dt) / seen->u;
}

struct check {
    double (*measure)(const struct evidence *seen);
    enum correction correction;
    enum { TO_ROUNDING, TO_SAMPLING, NEVER } limit;
    bool against_parabola, whole_frames_only, uneven;
};

// Rounding builds up over the frames of a jump. An undeclared lag was fitted to a looser tolerance.
static double rounding_allowance(const struct integrator *integrator) {
    if (own_precision(integrator) == F32)
        return 1e-4;
    return integrator->origin->flags & JUMPBENCH_HAS_LAG ? 1e-10 : LAG_FIT_TOLERANCE;
}

static void measure_case(struct claim *claim, const struct integrator *integrator,
                         const struct check *check, uint64_t seed, unsigned number) {
    struct trial_jump drawn = claims_draw_case(seed, number);
    if (check->whole_frames_only && !drawn.on_a_frame)
        return;
    struct setup setup = PLAIN_SETUP;
    setup.world.schedule = (struct schedule){.jitter = check->uneven ? JITTER : 0, .seed = seed};
    struct jump jump;
    struct error none;
    jump_solve(&jump, &drawn.metrics, &setup.world.forces, &none);
    struct series series =
        series_of(&setup, &jump, integrator, own_precision(integrator), check->correction);
    struct law_watch watch = {.lag = check->against_parabola ? 0 : series.lag,
                              .launch = check->against_parabola ? jump.velocity : 0,
                              .rise_only = integrator->group == GROUP_PLUGINS};
    struct observer observer = lag_law_observer(&watch);
    struct run run = run_once(&series, rate_from_dt(drawn.dt), number, &observer);
    if (run.flight.capped)
        return;
    struct evidence seen = {.run = &run,
                            .misfit = watch.misfit,
                            .error = run_apex_error(&run),
                            .u = jump.velocity,
                            .g = jump.gravity,
                            .dt = drawn.dt,
                            .h = jump.height,
                            .lag = series.lag,
                            .rounding = rounding_allowance(integrator)};
    claim_add_case(claim, run.status == OK ? check->measure(&seen) : (double)NAN);
}

struct subject {
    struct claims *claims;
    const struct integrator *integrator;
    uint64_t seed;
};

// The apex lies (s² - d²)·g·dt²/2 from the first-order law, with s = c - lag and d at most 1/2.
static double sampling_limit(const struct integrator *integrator, enum correction correction) {
    double lag = integrator->method.lag;
    double surplus = correction == MATCHED ? 0 : (correction == FULL_STEP) - lag;
    return fmax(surplus * surplus, 0.25) / 2;
}

PRINTF_LIKE(3)
static void check_claim(const struct subject *subject, struct check check, const char *format,
                        ...) {
    const struct integrator *integrator = subject->integrator;
    const double limits[] = {[TO_ROUNDING] = rounding_allowance(integrator),
                             [TO_SAMPLING] = sampling_limit(integrator, check.correction),
                             [NEVER] = 0};
    FORMATTED_TEXT(text, format);
    struct claim claim = {.text = text_create("%s: %s", integrator->method.name, text),
                          .limit = limits[check.limit]};
    free(text);
    for (unsigned number = 0; number < CASES; number++)
        measure_case(&claim, integrator, &check, subject->seed, number);
    claims_add(subject->claims, claim);
}

static void verify_lagging(const struct subject *subject, double lag) {
    const char *fix = lag == 0.5 ? "the half step" : "the matched correction";
    check_claim(subject, (struct check){.measure = gap_to_first_order, .limit = TO_SAMPLING},
                "misses by %+g*u*dt (gap in g*dt^2)", -lag);
    check_claim(subject, (struct check){.measure = wrong_sign, .limit = NEVER},
                "always peaks too %s (1 if not)", lag > 0 ? "low" : "high");
    if (lag > 0)
        check_claim(subject,
                    (struct check){.measure = gap_to_first_order,
                                   .correction = FULL_STEP,
                                   .limit = TO_SAMPLING},
                    "a full step gives %+g*u*dt (gap in g*dt^2)", 1 - lag);
    check_claim(
        subject,
        (struct check){.measure = frame_misfit, .correction = MATCHED, .against_parabola = true},
        "%s puts every frame on the parabola (gap in h)", fix);
    check_claim(
        subject,
        (struct check){.measure = sampling_loss, .correction = MATCHED, .limit = TO_SAMPLING},
        "%s leaves at most g*dt^2/8 (loss in g*dt^2)", fix);
    // A method that treats the launch frame apart has other velocities on the same positions.
    if (!integrator_has(subject->integrator, JUMPBENCH_LAG_NEEDS_EVEN_STEPS))
        check_claim(subject,
                    (struct check){.measure = gap_to_apex_velocity,
                                   .correction = MATCHED,
                                   .whole_frames_only = true},
                    "%s leaves v = %+g*g*dt at a whole-frame apex (gap in u)", fix, lag);
}

bool verify_integrator(struct claims *claims, const struct integrator *integrator, uint64_t seed) {
    if (!integrator_has(integrator, JUMPBENCH_HAS_LAG)) {
        if (integrator->group != GROUP_PLUGINS)
            return false;
        struct lag_fit fit = lag_fit(integrator);
        claims_add(claims,
                   (struct claim){.text = text_create("%s: some lag fits its frames (gap in h)",
                                                      integrator->method.name),
                                  .cases = fit.jumps,
                                  .worst = fit.even_misfit,
                                  .limit = LAG_FIT_TOLERANCE});
        return true;
    }
    struct subject subject = {.claims = claims, .integrator = integrator, .seed = seed};
    if (integrator->method.lag != 0) {
        verify_lagging(&subject, integrator->method.lag);
    } else {
        check_claim(&subject, (struct check){.measure = frame_misfit, .against_parabola = true},
                    "every frame is on the parabola (gap in h)");
        check_claim(&subject, (struct check){.measure = sampling_loss, .limit = TO_SAMPLING},
                    "has only sampling error, at most g*dt^2/8 (loss in g*dt^2)");
    }
    check_claim(&subject, (struct check){.measure = gap_to_closed_form},
                "the closed form holds to rounding (gap in h)");
    if (!integrator_has(integrator, JUMPBENCH_LAG_NEEDS_EVEN_STEPS))
        check_claim(&subject, (struct check){.measure = frame_misfit, .uneven = true},
                    "uneven steps lose lag*g*sum(dt^2) (gap in h)");
    return true;
}

// Solves a jump again from each of its six pairs of metrics.
static void compare_pairs(struct claim *claim, const struct jump *jump) {
    const double known[] = {jump->height, jump->time, jump->velocity, jump->gravity};
    for (int first = HEIGHT; first < GRAVITY; first++) {
        for (int second = first + 1; second <= GRAVITY; second++) {
            struct metrics pair = {0};
            pair.value[first] = known[first];
            pair.value[second] = known[second];
            struct jump again = {0};
            struct error error;
            bool solved = jump_solve(&again, &pair, &jump->forces, &error);
            const double found[] = {again.height, again.time, again.velocity, again.gravity};
            for (int metric = HEIGHT; metric <= GRAVITY; metric++)
                if (metric != first && metric != second)
                    claim_add_case(claim,
                                   solved ? fabs(found[metric] / known[metric] - 1) : (double)NAN);
        }
    }
}

void verify_formulas(struct claims *claims, uint64_t seed) {
    static const struct {
        const char *text;
        struct forces forces;
    } kinds[] = {
        {"the twelve formulas agree", {.fall_gravity = 1}},
        {"any two metrics give the same jump under drag", {.drag = 2, .fall_gravity = 1}},
        {"any two metrics give the same jump under quadratic drag",
         {.quadratic_drag = 0.1, .fall_gravity = 1}},
    };
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct claim claim = {.text = text_create("%s (relative)", kinds[kind].text),
                              .limit = 1e-13};
        for (unsigned number = 0; number < CASES; number++) {
            struct trial_jump drawn = claims_draw_case(seed, number);
            struct jump jump;
            struct error error;
            if (jump_solve(&jump, &drawn.metrics, &kinds[kind].forces, &error))
                compare_pairs(&claim, &jump);
            else
                claim_add_case(&claim, (double)NAN);
        }
        claims_add(claims, claim);
    }
}
