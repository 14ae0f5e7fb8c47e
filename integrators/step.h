// What a built-in method sees: its body and the force on it.
//
// A file in methods/ defines a descriptor named `about` and
//     ALWAYS_INLINE void step(struct body *body, struct force *force, real dt)
// One that needs a past also defines METHOD_HAS_START and `start`, with the same parameters.
#pragma once

#include "integrators/integrator.h"
#include "integrators/number.h"

struct body {
    real y, v;
    real previous_y, previous_dt; // kept only by the methods that use them
};

enum drag_kind { NO_DRAG, LINEAR_DRAG, QUADRATIC_DRAG };

struct force {
    real gravity; // chosen once a frame, from the two below
    real rising_gravity, falling_gravity;
    real drag;                         // k or q
    real hang, hang_gravity, max_fall; // the top speed is infinite if there is none
    uint64_t calls;
    void *host; // for a step that is not inlined
    enum drag_kind kind;
    bool has_pieces; // so the hang and the top speed apply
};

// The loop passes `kind` as a constant, so the branches compile away.
ALWAYS_INLINE real acceleration(struct force *force, real v) {
    force->calls++;
    if (force->kind == LINEAR_DRAG)
        return -force->gravity - force->drag * v;
    if (force->kind == QUADRATIC_DRAG)
        return -force->gravity - force->drag * v * magnitude(v);
    return -force->gravity;
}
