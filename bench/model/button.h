// The time and the jump button, as a game's step sees them.
#ifndef BENCH_MODEL_BUTTON_H
#define BENCH_MODEL_BUTTON_H

#include <stdbool.h>
#include <stdint.h>

// So that a hold of 0.1 s ends on the same frame however 6·(1/60) rounds.
#define HOLD_SLACK 1e-9

struct button {
    double time; // at the start of the step
    double last_dt;
    bool held, released;
};

// Call it before each step, from step 0. A product is truer than a sum, where steps are even.
static inline void button_start_step(struct button *button, uint64_t step, double dt,
                                     bool even_steps, double hold) {
    button->time = step == 0 || even_steps ? (double)step * dt : button->time + button->last_dt;
    button->last_dt = dt;
    bool held = step == 0 || button->time < hold - HOLD_SLACK;
    button->released = button->held && !held;
    button->held = held;
}

#endif
