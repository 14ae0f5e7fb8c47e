// The time and the jump button, as a game's step sees them. An engine reads the button once a drawn
// frame, so each tick and each substep of that frame sees the same state.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// So that a hold of 0.1 s ends on the same frame however 6·(1/60) rounds.
#define HOLD_SLACK 1e-9

// As a number of steps.
#define HELD_THROUGHOUT UINT32_MAX

struct button {
    double time; // at the start of the step
    double last_dt;
    bool held, released;
};

// Call it before each step, from step 0. A product is truer than a sum, where steps are even.
static inline void button_advance_clock(struct button *button, uint64_t step, double dt,
                                        bool even_steps) {
    button->time = step == 0 || even_steps ? (double)step * dt : button->time + button->last_dt;
    button->last_dt = dt;
}

// For a step of a jump whose first `held_steps` see the button down.
static inline void button_read_in_step(struct button *button, uint64_t step, uint64_t held_steps) {
    button->held = step < held_steps;
    button->released = step == held_steps;
}

// For a drawn frame, once its clock has advanced. The first is the one that sees the press.
static inline void button_read_in_frame(struct button *button, uint64_t frame, double hold) {
    bool held = frame == 0 || button->time < hold - HOLD_SLACK;
    button->released = button->held && !held;
    button->held = held;
}
