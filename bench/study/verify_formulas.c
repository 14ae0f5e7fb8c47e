// The claims about the exact jump: any two metrics give the same one.
#include "bench/memory.h"
#include "bench/study/verify.h"

#include <math.h>

// Solves a jump again from each of its six pairs of metrics.
static void compare_pairs(struct claim *claim, const struct jump *jump) {
    const double known[] = {jump->height, jump->time, jump->velocity, jump->gravity};
    for (int first = HEIGHT; first < GRAVITY; first++) {
        for (int second = first + 1; second <= GRAVITY; second++) {
            struct metrics pair = {0};
            pair.value[first] = known[first];
            pair.value[second] = known[second];
            struct jump again = {0};
            struct problem problem;
            bool solved = jump_solve(&again, &pair, &jump->forces, &problem);
            const double found[] = {again.height, again.time, again.velocity, again.gravity};
            for (int metric = HEIGHT; metric <= GRAVITY; metric++)
                if (metric != first && metric != second)
                    add_case(claim, solved ? fabs(found[metric] / known[metric] - 1) : (double)NAN);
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
            struct trial_jump drawn = draw_case(seed, number);
            struct jump jump;
            struct problem problem;
            if (jump_solve(&jump, &drawn.metrics, &kinds[kind].forces, &problem))
                compare_pairs(&claim, &jump);
            else
                add_case(&claim, (double)NAN);
        }
        add_claim(claims, claim);
    }
}
