// The integrators that a command can use, in the order of `list`.
#pragma once

#include "bench/core/kernel/kernel.h"

#define MAX_INTEGRATORS 320

extern const char *const catalog_group_names[GROUP_COUNT];

struct catalog {
    struct integrator items[MAX_INTEGRATORS];
    size_t count;
    // Optional: told a plugin's name before its code runs, and NULL after.
    void (*announce)(const char *name);
    struct budget *budget; // optional: for the rules that are added
};

struct selection {
    const struct integrator *items[MAX_INTEGRATORS];
    size_t count;
};

// With everything that is built in.
struct catalog *catalog_create(void);
void catalog_free(struct catalog *catalog);

bool catalog_load_plugin(struct catalog *catalog, const char *path, struct error *error);
// It takes the rule, even on failure. `path` is NULL for one that came from no file.
bool catalog_add_rule(struct catalog *catalog, const char *name, const char *path,
                      struct rule *rule, struct error *error);

// By name or alias; NULL if there is none. The user's own hides any other of its name.
const struct integrator *catalog_find(const struct catalog *catalog, const char *name);

// These add only what the selection lacks.
void catalog_select(struct selection *selection, const struct integrator *integrator);
void catalog_select_group(const struct catalog *catalog, struct selection *selection,
                          enum group group);

// Whether its steps can cost microseconds, so that a study should take fewer of them.
bool catalog_is_costly(const struct selection *selection);
