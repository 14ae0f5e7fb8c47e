// What the wrappers of the real engines share. Each defines create, reset, step and destroy.
// None claims thread safety: each engine has global state, and ODE aborts on a second thread.
#pragma once

#include "integrators/jumpbench.h"

#include <math.h>
#include <stdbool.h>

// Engines assert on an overflow. Below this size no product of three inputs can reach one.
static inline bool engine_can_take(const struct jumpbench_context *context,
                                   const struct jumpbench_body *body) {
    double largest = context->precision == JUMPBENCH_F32 ? 1e12 : 1e100;
    return fabs(body->y) < largest && fabs(body->v) < largest && context->gravity < largest &&
           context->drag < largest && context->dt < largest;
}

// By position, since C++17 has no designated initialisers.
#define EXPORT_LIVE_ENGINE(name, summary, precision, lag)                                          \
    const struct jumpbench_integrator *jumpbench_plugin(uint32_t index) {                          \
        static const struct jumpbench_integrator engine = {                                        \
            JUMPBENCH_INTERFACE_VERSION,                                                           \
            sizeof engine,                                                                         \
            name,                                                                                  \
            summary,                                                                               \
            NULL,                                                                                  \
            (precision) | JUMPBENCH_DRAG | JUMPBENCH_FALL_GRAVITY | JUMPBENCH_HAS_LAG,             \
            1,                                                                                     \
            lag,                                                                                   \
            create,                                                                                \
            reset,                                                                                 \
            step,                                                                                  \
            destroy};                                                                              \
        return index == 0 ? &engine : NULL;                                                        \
    }
