// How an integrator describes itself: the public descriptor, and what only the host needs.
// Whatever depends on the kind of integrator is a field here, never a test of its group or name.
#pragma once

#include "integrators/jumpbench.h"

#include <math.h>
#include <stdbool.h>

enum group {
    GROUP_BUILTIN,
    GROUP_EXTRA,
    GROUP_GSL,
    GROUP_ENGINES,
    GROUP_PLUGINS,
    GROUP_RULES,
    GROUP_COUNT
};

#define MAX_ALIASES 4

struct budget;
struct kernel_set;
struct rule;

struct integrator {
    // A built-in has no callbacks: its step is inlined. Its `rule` is a whole rule file.
    struct jumpbench_integrator method;
    enum group group;
    int rank;                         // its place in the group; those without one come last
    const char *aliases[MAX_ALIASES]; // other names of the very same method
    const char *label;                // the author's own name for it in figures, or NULL
    const char *evidence;             // for an engine model: how its rule is known

    double stability_limit; // the k·dt past which a step makes the velocity grow; 0 for none
    // Under linear drag it misses by -(of_launch·u + of_gravity·g·T)·dt. Both are 0 if unknown.
    struct {
        double of_launch, of_gravity;
    } drag_lag;
    // How far its frames may stray from the law, as a share of the height; 0 if only by rounding.
    double lag_tolerance;
    bool splits_at_apex; // so fall gravity starts at the top, and not on the next frame
    // Its rule as a programmer would write it with no drag, and with linear drag. Each may be NULL.
    const char *rule_without_drag, *rule_with_linear_drag;
    const char *rule_with_cut; // for one that keeps its velocity in more than v; or NULL
    double default_drag;       // that the real engine applies unasked
    double native_tick;        // on which the real engine steps by default; or 0
    double native_gravity;     // for one that makes sense only in its own units; else 0

    bool can_adapt;           // it can subdivide a frame to a tolerance
    double default_tolerance; // above 0 if it always does

    bool is_users;       // nothing is known of it but what stepping shows
    bool is_game;        // its clocks are those of a project
    bool may_wait;       // it may stay on the ground for some frames before it rises
    bool reads_button;   // or may do
    bool splits_gravity; // it reads g_rise or g_fall, which no hang or top speed reaches
    enum { TAKES_NEW_VELOCITY, NEEDS_RESET, KEEPS_OWN_VELOCITY } on_cut;
    bool brings_constants;         // it ignores the jump's gravity
    bool moves_sideways, has_tick; // as only a rule can
    double step_ns; // a rough cost in a sweep; it sizes the work, and never enters a result

    // Filled in by the catalog.
    size_t index;
    const struct kernel_set *kernels;
    struct rule *rule;     // for one that is interpreted
    struct budget *budget; // that a rule's steps are charged to, on one thread; or NULL
    const struct jumpbench_integrator *origin; // what `create` receives: the original, not a copy
    const char *path;                          // of the file that it came from
    void (*announce)(const char *name);        // told before its callbacks run, and NULL after
};

#define METHOD_FLAGS                                                                               \
    (JUMPBENCH_F64 | JUMPBENCH_F32 | JUMPBENCH_ALL_FORCES | JUMPBENCH_HAS_LAG |                    \
     JUMPBENCH_THREAD_SAFE)

static inline bool integrator_has(const struct integrator *integrator, uint32_t flag) {
    return (integrator->method.flags & flag) != 0;
}

// A user's copy of a model is a rule of their own.
static inline bool integrator_is_engine(const struct integrator *integrator) {
    return integrator->evidence && !integrator->is_users;
}

// Each is NaN where there is none.
static inline double integrator_lag(const struct integrator *integrator) {
    return integrator_has(integrator, JUMPBENCH_HAS_LAG) ? integrator->method.lag : (double)NAN;
}

static inline double integrator_order(const struct integrator *integrator) {
    return integrator->method.order > 0 ? integrator->method.order : (double)NAN;
}

static inline bool integrator_has_drag_lag(const struct integrator *integrator) {
    return integrator->drag_lag.of_launch != 0 || integrator->drag_lag.of_gravity != 0;
}

// The text of a rule that steps as it does, or NULL. A plugin's is only a description.
static inline const char *integrator_rule_text(const struct integrator *integrator) {
    return integrator->method.step ? NULL : integrator->method.rule;
}
