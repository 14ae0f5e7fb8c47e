#include "bench/study/claims.h"

#include "bench/base/memory.h"
#include "bench/run/lag.h"

#include <math.h>

struct trial_jump claims_draw_case(uint64_t seed, unsigned number) {
    uint64_t key = scramble(scramble(seed + GOLDEN_RATIO_64) + number);
    double height = 0.3 * pow(30, noise_at(key, 0)), time = 0.2 + 0.6 * noise_at(key, 1);
    double frames = 4 * pow(30, noise_at(key, 2));
    bool on_a_frame = number % 2 == 0;
    return (struct trial_jump){.metrics.value = {[HEIGHT] = height, [TIME] = time},
                               .dt = time / (on_a_frame ? round(frames) : frames),
                               .on_a_frame = on_a_frame};
}

void claims_add(struct claims *claims, struct claim claim) {
    claims->items =
        memory_reserve(claims->items, &claims->capacity, claims->count + 1, sizeof claim);
    claims->items[claims->count++] = claim;
}

void claim_add_case(struct claim *claim, double value) {
    claim->worst = worse_of(claim->worst, value);
    claim->cases++;
}

void claims_free(struct claims *claims) {
    for (size_t i = 0; i < claims->count; i++)
        free(claims->items[i].text);
    free(claims->items);
    *claims = (struct claims){0};
}
