// Every integrator that this process knows, in the order of `list`.
#ifndef BENCH_RUN_CATALOG_H
#define BENCH_RUN_CATALOG_H

#include "bench/kernel/kernel.h"

#define MAX_INTEGRATORS 256

extern const char *const group_names[GROUP_COUNT];

struct selection {
    const struct integrator *items[MAX_INTEGRATORS];
    size_t count;
};

// Call once, before anything else in bench/.
void catalog_init(void);

bool catalog_load_plugin(const char *path, struct error *error);

size_t catalog_count(void);
const struct integrator *catalog_at(size_t index);
// By name or alias; NULL if there is none.
const struct integrator *catalog_find(const char *name);

// These add only what the selection lacks.
void selection_add(struct selection *selection, const struct integrator *integrator);
void selection_add_group(struct selection *selection, enum group group);

// Whether its steps can cost microseconds, so that a study should take fewer of them.
bool is_costly(const struct selection *integrators);

bool lanes_are_available(enum lanes lanes);
const struct kernel *kernel_for(const struct integrator *integrator, enum precision precision,
                                enum lanes lanes);

#endif
