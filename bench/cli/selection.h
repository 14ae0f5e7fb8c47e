// Reads --integrator.
#pragma once

#include "bench/cli/arguments.h"
#include "bench/core/run/catalog.h"

#define GROUP(name) (1U << GROUP_##name)
#define USUAL_GROUPS (GROUP(BUILTIN) | GROUP(PLUGINS))
#define ALL_GROUPS ((1U << GROUP_COUNT) - 1)

// Without the flag it takes these groups; or, unless the rules are among them, any rules alone.
void selection_read(struct selection *selection, const struct arguments *arguments,
                    const struct catalog *catalog, unsigned groups);

// One by name. `where` is what the user typed, for the message if there is none.
const struct integrator *selection_find(const struct catalog *catalog, const char *name,
                                        const char *where);
