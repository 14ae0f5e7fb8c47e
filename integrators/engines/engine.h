// An engine model is the engine's rule alone, in its precision and with its operations in its
// order, so that it rounds as the engine does. A file here exports `engine_<file name>`.
#ifndef INTEGRATORS_ENGINES_ENGINE_H
#define INTEGRATORS_ENGINES_ENGINE_H

#include "integrators/integrator.h"

#include <math.h>

// Any engine lets a game change gravity between frames.
#define ENGINE_FLAGS (JUMPBENCH_FALL_GRAVITY | JUMPBENCH_THREAD_SAFE)

// One frame's inputs as a single-precision engine holds them.
struct single_frame {
    float y, v, gravity, drag, dt;
};

static inline struct single_frame single_frame_of(const struct jumpbench_context *context,
                                                  const struct jumpbench_body *body) {
    return (struct single_frame){.y = (float)body->y,
                                 .v = (float)body->v,
                                 .gravity = (float)context->gravity,
                                 .drag = (float)context->drag,
                                 .dt = (float)context->dt};
}

static inline void move_body(struct jumpbench_body *body, float y, float v) {
    *body = (struct jumpbench_body){.y = (double)y, .v = (double)v};
}

#endif
