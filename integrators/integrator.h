// How an integrator describes itself: the public descriptor, and what only the host needs.
#ifndef INTEGRATORS_INTEGRATOR_H
#define INTEGRATORS_INTEGRATOR_H

#include "integrators/jumpbench.h"

#include <math.h>
#include <stdbool.h>

enum group { GROUP_BUILTIN, GROUP_GSL, GROUP_ENGINES, GROUP_PLUGINS, GROUP_COUNT };

struct kernel_set;

struct integrator {
    struct jumpbench_integrator method; // a built-in has no callbacks: its step is inlined
    enum group group;
    int rank;          // its place in the group; those without one come last
    const char *alias; // a second spelling, or NULL
    // Above 0 for a stepper that always subdivides the frame.
    double default_tolerance;
    const char *evidence; // for an engine model: how its rule is known

    // Filled in by the catalog.
    size_t index;
    const struct kernel_set *kernels;
    const struct jumpbench_integrator *origin; // what `create` receives: the original, not a copy
    const char *plugin_path;
};

#define BUILTIN_FLAGS                                                                              \
    (JUMPBENCH_F64 | JUMPBENCH_F32 | JUMPBENCH_ALL_FORCES | JUMPBENCH_HAS_LAG |                    \
     JUMPBENCH_THREAD_SAFE)

static inline bool integrator_has(const struct integrator *integrator, uint32_t flag) {
    return (integrator->method.flags & flag) != 0;
}

// Each is NaN where there is none.
static inline double known_lag(const struct integrator *integrator) {
    return integrator_has(integrator, JUMPBENCH_HAS_LAG) ? integrator->method.lag : (double)NAN;
}

static inline double declared_order(const struct integrator *integrator) {
    return integrator->method.order > 0 ? integrator->method.order : (double)NAN;
}

#endif
