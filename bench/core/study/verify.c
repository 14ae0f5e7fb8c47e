#include "bench/core/study/verify.h"

#include "bench/base/text.h"
#include "bench/core/run/lag.h"
#include "bench/core/run/outcome.h"

#include <math.h>

#define JITTER 0.4
// Without drag of the user's, the law under drag is tried with k·T of this, and steps that it holds
// for.
#define DRAG_TIMES_TIME 1.2
#define MAX_DRAG_A_STEP 0.5
#define DRAG_LIMIT 0.25
#define CONVERGENCE_CASES 40
#define CONVERGENCE_FRAMES 256U // to the apex
#define CONVERGED 1e-3

// A finished run, with what the claims are written in.
struct observation {
    const struct run *run;
    double misfit; // of its frames, against the claim's curve
    double error, u, g, dt, h, lag;
    double rounding; // an allowance, as a share of the height
};

// What is left of an error beyond rounding, in units of g·dt².
static double in_g_dt2(const struct observation *seen, double error) {
    return fmax(0, fabs(error) - seen->rounding * seen->h) / (seen->g * seen->dt * seen->dt);
}

static double gap_to_first_order(const struct observation *seen) {
    double surplus = seen->run->series->correction.factor - seen->lag;
    return in_g_dt2(seen, seen->error - surplus * seen->u * seen->dt);
}

static double wrong_sign(const struct observation *seen) {
    return seen->error * seen->lag < 0 ? 0 : 1;
}

static double gap_to_closed_form(const struct observation *seen) {
    return fabs(seen->error - outcome_predict(seen->run).closed_form_error) / seen->h;
}

static double frame_misfit(const struct observation *seen) {
    return seen->misfit;
}

// Sampling can only lose height.
static double sampling_loss(const struct observation *seen) {
    return seen->error > seen->rounding * seen->h ? HUGE_VAL : in_g_dt2(seen, seen->error);
}

static double gap_to_apex_velocity(const struct observation *seen) {
    return fabs(seen->run->flight.apex_velocity - seen->lag * seen->g * seen->dt) / seen->u;
}

// What the first-order law leaves out is sampling, and terms in k·dt².
static double gap_to_drag_law(const struct observation *seen) {
    double drag = seen->run->series->settings.jump.forces.drag;
    return fabs(seen->error - outcome_predict(seen->run).first_order_error) /
           ((seen->g + drag * seen->u) * seen->dt * seen->dt);
}

// The frames lie on the parabola of a launch at u - lag·g·dt, which lands at the speed w. A chord
// lies at most g·dt²/8 below it, so a landing that is interpolated is early by at most that over
// the speed half a step before.
static double gap_to_landing(const struct observation *seen, double airtime) {
    double launch = seen->u - seen->lag * seen->g * seen->dt,
           w = sqrt(launch * launch - 2 * seen->g * seen->run->series->settings.land_at);
    return in_g_dt2(seen, (airtime - (launch + w) / seen->g) * (w - seen->g * seen->dt / 2));
}

static double airtime_gap(const struct observation *seen) {
    return gap_to_landing(seen, run_airtime(seen->run));
}

static double distance_gap(const struct observation *seen) {
    return gap_to_landing(seen, run_distance(seen->run) / seen->run->series->settings.jump.speed);
}

struct claim_test {
    double (*measure)(const struct observation *seen);
    enum correction_kind correction;
    enum { TO_ROUNDING, TO_SAMPLING, TO_CHORD, TO_SECOND_ORDER, NEVER } limit;
    bool against_parabola, whole_frames_only, uneven;
    enum { AT_APEX, ON_FLAT_GROUND, ON_A_LEDGE } where;
};

// Rounding builds up over the frames of a jump. An undeclared lag was fitted to a looser tolerance.
static double rounding_allowance(const struct integrator *integrator) {
    bool is_declared = !integrator->is_users ||
                       (integrator->origin && integrator->origin->flags & JUMPBENCH_HAS_LAG);
    double least = is_declared ? 1e-10 : LAG_FIT_TOLERANCE;
    return fmax(integrator->lag_tolerance, integrator_precision(integrator) == F32 ? 1e-4 : least);
}

static void measure_case(struct claim *claim, const struct integrator *integrator,
                         const struct claim_test *check, const struct cases *cases, size_t number) {
    struct claim_case drawn = claims_draw_case(cases, number);
    if (check->whole_frames_only && !drawn.on_a_frame)
        return;
    struct settings settings = drawn.settings;
    settings.schedule.jitter = check->uneven ? JITTER : 0;
    settings.schedule.tick_hz = integrator->has_tick ? 1 / drawn.dt : 0;
    settings.land_at = check->where == ON_A_LEDGE ? drawn.land_at : 0;
    if (isnan(settings.jump.speed))
        settings.jump.speed = 1;
    if (check->limit == TO_SECOND_ORDER && settings.jump.forces.drag == 0)
        settings.jump =
            claims_jump_under(&drawn, (struct forces){.drag = DRAG_TIMES_TIME / settings.jump.time,
                                                      .fall_gravity = 1});
    const struct jump jump = settings.jump;
    // The law is of frames that rise: a step may not be longer than the rise, or lose most of v.
    if (drawn.dt > jump.time / 2 || jump.forces.drag * drawn.dt > MAX_DRAG_A_STEP)
        return;
    struct series series = series_of(&settings, integrator, integrator_precision(integrator),
                                     CORRECTION(check->correction));
    struct law_watch watch = {.lag = check->against_parabola ? 0 : series.lag,
                              .launch = check->against_parabola ? jump.velocity : 0,
                              .rise_only = check->where == AT_APEX &&
                                           (integrator->is_users || jump.forces.fall_gravity != 1)};
    struct observer observer = lag_law_observer(&watch);
    struct run run = run_once(&series, rate_from_dt(drawn.dt), (uint32_t)number, &observer);
    if (run.flight.capped)
        return;
    // The law of the landing is for frames that clear the ledge by a step's fall. A user's loop may
    // also fall in a way of its own, as with a top speed.
    double top_speed = jump.velocity - (fabs(series.lag) + 1) * jump.gravity * drawn.dt;
    if (check->where != AT_APEX &&
        (top_speed < 0 || top_speed * top_speed < 2 * jump.gravity * settings.land_at ||
         (integrator->is_users && watch.misfit > rounding_allowance(integrator))))
        return;
    struct observation seen = {.run = &run,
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

struct audit {
    struct claims *claims;
    const struct integrator *integrator;
    const struct cases *cases;
};

// The apex lies (s² - d²)·g·dt²/2 from the first-order law, with s = c - lag and d at most 1/2.
static double sampling_limit(const struct integrator *integrator, enum correction_kind correction) {
    double lag = integrator->method.lag;
    double surplus = correction == MATCHED ? 0 : (correction == FULL_STEP) - lag;
    return fmax(surplus * surplus, 0.25) / 2;
}

PRINTF_LIKE(3)
static void check_claim(const struct audit *audit, struct claim_test check, const char *format,
                        ...) {
    const struct integrator *integrator = audit->integrator;
    const double limits[] = {[TO_ROUNDING] = rounding_allowance(integrator),
                             [TO_SAMPLING] = sampling_limit(integrator, check.correction),
                             [TO_CHORD] = 0.125,
                             [TO_SECOND_ORDER] = DRAG_LIMIT,
                             [NEVER] = 0};
    FORMATTED_TEXT(text, format);
    struct claim claim = {.text = text_create("%s: %s", integrator->method.name, text),
                          .limit = limits[check.limit]};
    free(text);
    for (size_t number = 0; number < claims_case_count(audit->cases); number++)
        measure_case(&claim, integrator, &check, audit->cases, number);
    // The user's own jump may never peak on a frame, or land by the law.
    bool may_lack_cases =
        check.where != AT_APEX ||
        (audit->cases->has_rates &&
         (check.whole_frames_only ||
          (check.limit == TO_SECOND_ORDER && audit->cases->plan->settings.jump.forces.drag == 0)));
    if (claim.cases == 0 && may_lack_cases)
        free(claim.text);
    else
        claims_add(audit->claims, claim);
}

static void verify_lagging(const struct audit *audit, double lag) {
    const char *fix = lag == 0.5 ? "the half step" : "the matched correction";
    check_claim(audit, (struct claim_test){.measure = gap_to_first_order, .limit = TO_SAMPLING},
                "misses by %+g*u*dt (gap in g*dt^2)", -lag);
    check_claim(audit, (struct claim_test){.measure = wrong_sign, .limit = NEVER},
                "always peaks too %s (1 if not)", lag > 0 ? "low" : "high");
    if (lag > 0)
        check_claim(audit,
                    (struct claim_test){.measure = gap_to_first_order,
                                        .correction = FULL_STEP,
                                        .limit = TO_SAMPLING},
                    "a full step gives %+g*u*dt (gap in g*dt^2)", 1 - lag);
    check_claim(audit,
                (struct claim_test){
                    .measure = frame_misfit, .correction = MATCHED, .against_parabola = true},
                "%s puts every frame on the parabola (gap in h)", fix);
    check_claim(
        audit,
        (struct claim_test){.measure = sampling_loss, .correction = MATCHED, .limit = TO_SAMPLING},
        "%s leaves at most g*dt^2/8 (loss in g*dt^2)", fix);
    // A method that treats the launch frame apart has other velocities on the same positions.
    if (!integrator_has(audit->integrator, JUMPBENCH_LAG_NEEDS_EVEN_STEPS))
        check_claim(audit,
                    (struct claim_test){.measure = gap_to_apex_velocity,
                                        .correction = MATCHED,
                                        .whole_frames_only = true},
                    "%s leaves v = %+g*g*dt at a whole-frame apex (gap in u)", fix, lag);
}

static void verify_without_drag(const struct audit *audit) {
    const struct integrator *integrator = audit->integrator;
    if (integrator->method.lag != 0) {
        verify_lagging(audit, integrator->method.lag);
    } else {
        check_claim(audit, (struct claim_test){.measure = frame_misfit, .against_parabola = true},
                    "every frame is on the parabola (gap in h)");
        check_claim(audit, (struct claim_test){.measure = sampling_loss, .limit = TO_SAMPLING},
                    "has only sampling error, at most g*dt^2/8 (loss in g*dt^2)");
    }
    if (integrator->lag_tolerance == 0)
        check_claim(audit, (struct claim_test){.measure = gap_to_closed_form},
                    "the closed form holds to rounding (gap in h)");
    if (!integrator_has(integrator, JUMPBENCH_LAG_NEEDS_EVEN_STEPS))
        check_claim(audit, (struct claim_test){.measure = frame_misfit, .uneven = true},
                    "uneven steps lose lag*g*sum(dt^2) (gap in h)");
    if (audit->cases->plan->settings.jump.forces.fall_gravity != 1)
        return;
    check_claim(
        audit,
        (struct claim_test){.measure = airtime_gap, .limit = TO_CHORD, .where = ON_FLAT_GROUND},
        "on flat ground its airtime is off by %+g*dt (gap in g*dt^2/w)",
        0 - 2 * integrator->method.lag);
    check_claim(
        audit, (struct claim_test){.measure = distance_gap, .limit = TO_CHORD, .where = ON_A_LEDGE},
        "on a ledge or a drop its distance is speed*(u %+g*g*dt + w)/g (gap in speed*g*dt^2/w)",
        0 - integrator->method.lag);
}

// A step that is first order or better misses by c·dt + O(dt²). So twice the error at dt/2, less
// that at dt, is what no shorter step would remove. It is taken at the exact apex, and halfway
// there.
static void verify_convergence(struct claims *claims, const struct integrator *integrator,
                               const struct cases *cases) {
    struct claim claim = {
        .text = text_create("%s: it tends to the exact jump as the step shrinks (gap in h)",
                            integrator->method.name),
        .limit = CONVERGED};
    for (size_t number = 0; number < (cases->has_jump ? 1 : CONVERGENCE_CASES); number++) {
        struct settings settings = claims_draw_case(cases, number).settings;
        double time = settings.jump.time, errors[2][2];
        bool is_measured = true;
        for (uint32_t fine = 0; fine < 2; fine++) {
            uint32_t frames = CONVERGENCE_FRAMES << fine;
            settings.schedule.tick_hz = integrator->has_tick ? frames / time : 0;
            struct series series = series_plain(&settings, integrator);
            is_measured &= !series.unsupported_reason &&
                           !run_once(&series, rate_from_dt(time / frames), 0, NULL).flight.capped;
            for (uint32_t half = 0; half < 2 && is_measured; half++)
                errors[half][fine] = run_step_n(&series, time / frames, frames >> half, 1) -
                                     jump_height_at(&settings.jump, time / (1 + half));
        }
        if (is_measured)
            claim_add_case(&claim, values_worse(fabs(2 * errors[0][1] - errors[0][0]),
                                                fabs(2 * errors[1][1] - errors[1][0])) /
                                       settings.jump.height);
    }
    if (claim.cases > 0)
        claims_add(claims, claim);
    else
        free(claim.text);
}

// A plugin is a step for the given jump, so one that fits no lag fails. A rule may mean another
// jump.
static const char *verify_without_lag(struct claims *claims, const struct integrator *integrator) {
    if (integrator->brings_constants)
        return "brings its own constants";
    if (!integrator->is_users || integrator->rule)
        return "has no defined lag";
    struct lag_fit fit = lag_fit(integrator, NULL);
    claims_add(claims, (struct claim){.text = text_create("%s: some lag fits its frames (gap in h)",
                                                          integrator->method.name),
                                      .cases = fit.jumps,
                                      .worst = fit.even_misfit,
                                      .limit = LAG_FIT_TOLERANCE});
    return NULL;
}

static void append_term(char **sum, double factor, const char *term) {
    if (factor == 0)
        return;
    if (*sum)
        text_append(sum, factor < 0 ? " - " : " + ");
    else if (factor < 0)
        text_append(sum, "-");
    if (fabs(factor) == 1 || fabs(factor) == 0.5)
        text_append(sum, "%s%s", term, fabs(factor) == 1 ? "" : "/2");
    else
        text_append(sum, "%g*%s", fabs(factor), term);
}

const char *verify_integrator(struct claims *claims, const struct integrator *integrator,
                              const struct cases *cases) {
    if (integrator->is_users && !integrator->brings_constants)
        verify_convergence(claims, integrator, cases);
    if (!integrator_has(integrator, JUMPBENCH_HAS_LAG))
        return verify_without_lag(claims, integrator);
    struct audit audit = {.claims = claims, .integrator = integrator, .cases = cases};
    if (cases->plan->settings.jump.forces.drag == 0)
        verify_without_drag(&audit);
    else if (!integrator_has_drag_lag(integrator))
        return "has no first-order formula under drag";
    if (!integrator_has_drag_lag(integrator))
        return NULL;
    char *miss = NULL;
    append_term(&miss, -integrator->drag_lag.of_launch, "u*dt");
    append_term(&miss, -integrator->drag_lag.of_gravity, "g*T*dt");
    check_claim(&audit, (struct claim_test){.measure = gap_to_drag_law, .limit = TO_SECOND_ORDER},
                "under linear drag it misses by %s (gap in (g + k*u)*dt^2)", miss);
    free(miss);
    return NULL;
}

// Solves a jump again from each of its six pairs of metrics.
static void compare_pairs(struct claim *claim, const struct jump *jump) {
    const double known[] = {jump->height, jump->time, jump->velocity, jump->gravity};
    for (int first = HEIGHT; first < GRAVITY; first++) {
        for (int second = first + 1; second <= GRAVITY; second++) {
            double pair[GRAVITY + 1] = {0};
            pair[first] = known[first];
            pair[second] = known[second];
            struct jump again = {.height = pair[HEIGHT],
                                 .time = pair[TIME],
                                 .velocity = pair[VELOCITY],
                                 .gravity = pair[GRAVITY],
                                 .forces = jump->forces};
            struct error error;
            bool solved = jump_solve(&again, &error);
            const double found[] = {again.height, again.time, again.velocity, again.gravity};
            for (int metric = HEIGHT; metric <= GRAVITY; metric++)
                if (metric != first && metric != second)
                    claim_add_case(claim,
                                   solved ? fabs(found[metric] / known[metric] - 1) : (double)NAN);
        }
    }
}

// Always on random jumps, whose scale suits these drags.
void verify_formulas(struct claims *claims, const struct cases *cases) {
    struct plan plan = plan_default();
    plan.settings.schedule.seed = cases->plan->settings.schedule.seed;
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
            struct claim_case drawn = claims_draw_case(&(struct cases){.plan = &plan}, number);
            struct jump jump = claims_jump_under(&drawn, kinds[kind].forces);
            compare_pairs(&claim, &jump);
        }
        claims_add(claims, claim);
    }
}
