#include "bench/core/study/claims.h"

#include "bench/base/memory.h"

#include <math.h>

size_t claims_case_count(const struct cases *cases) {
    return cases->has_jump && cases->has_rates ? cases->plan->rates.count : CASES;
}

struct claim_case claims_draw_case(const struct cases *cases, size_t number) {
    struct plan plan = *cases->plan;
    plan.settings.jump.forces.hang = plan.settings.jump.forces.max_fall = 0;
    plan.settings.cut = 1;
    uint64_t key = schedule_noise_key(plan.settings.schedule.seed, number);
    if (!cases->has_jump)
        plan_use_jump(&plan, 0.3 * pow(30, schedule_noise_at(key, 0)),
                      0.2 + 0.6 * schedule_noise_at(key, 1));
    struct claim_case drawn = {.settings = plan_first_variant(&plan),
                               .on_a_frame = number % 2 == 0};
    double time = drawn.settings.jump.time, frames = 4 * pow(30, schedule_noise_at(key, 2));
    drawn.dt = time / (drawn.on_a_frame ? round(frames) : frames);
    drawn.land_at = drawn.settings.land_at != 0
                        ? drawn.settings.land_at
                        : drawn.settings.jump.height * (1.8 * schedule_noise_at(key, 3) - 1);
    if (cases->has_rates) {
        drawn.dt = plan_rate(&plan, number % plan.rates.count, 0).dt;
        drawn.on_a_frame = fabs(time / drawn.dt / round(time / drawn.dt) - 1) < 1e-14;
    }
    return drawn;
}

struct jump claims_jump_under(const struct claim_case *drawn, struct forces forces) {
    struct jump jump = {
        .height = drawn->settings.jump.height, .time = drawn->settings.jump.time, .forces = forces};
    struct error error;
    if (!jump_solve(&jump, &error))
        jump.height = (double)NAN;
    return jump;
}

void claims_add(struct claims *claims, struct claim claim) {
    APPEND(claims, claim);
}

void claim_add_case(struct claim *claim, double value) {
    claim->worst = values_worse(claim->worst, value);
    claim->cases++;
}

void claims_free(struct claims *claims) {
    for (size_t i = 0; i < claims->count; i++)
        free(claims->items[i].text);
    free(claims->items);
    *claims = (struct claims){0};
}
