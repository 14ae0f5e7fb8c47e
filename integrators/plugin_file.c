#include "integrators/plugin_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The descriptor as version 1 first had it. Later fields read as zero in an older plugin.
#define SMALLEST_DESCRIPTOR                                                                        \
    (offsetof(struct jumpbench_integrator, destroy) + sizeof(void (*)(void *)))

static bool copy_descriptor(struct plugin_file *file, const struct jumpbench_integrator *found,
                            struct jumpbench_integrator *copy) {
    if (found->interface_version < 1 || found->interface_version > JUMPBENCH_INTERFACE_VERSION)
        return FAULT(file,
                     "it has interface version %u, and this jumpbench reads version %d; rebuild it "
                     "with .interface_version = JUMPBENCH_INTERFACE_VERSION",
                     found->interface_version, JUMPBENCH_INTERFACE_VERSION);
    if (found->size < SMALLEST_DESCRIPTOR)
        return FAULT(file, "its size is %u; set .size = sizeof(struct jumpbench_integrator)",
                     found->size);
    memcpy(copy, found, found->size < sizeof *copy ? found->size : sizeof *copy);
    if (!copy->name || !*copy->name)
        return FAULT(file, "an integrator in it has no name; set .name");
    if (!copy->step)
        return FAULT(file, "'%s' has no step function; set .step", copy->name);
    if ((copy->flags & JUMPBENCH_HAS_LAG) && !isfinite(copy->lag))
        return FAULT(file, "the lag of '%s' is not finite; drop JUMPBENCH_HAS_LAG", copy->name);
    if (!(copy->flags & JUMPBENCH_F32))
        copy->flags |= JUMPBENCH_F64;
    return true;
}

enum plugin_reading plugin_file_read(struct plugin_file *file, uint32_t index,
                                     struct integrator *integrator) {
    const struct jumpbench_integrator *found = file->entry(index);
    if (!found)
        return PLUGIN_ENDED;
    *integrator = (struct integrator){.group = GROUP_PLUGINS,
                                      .is_users = true,
                                      .may_wait = true,
                                      .reads_button = true,
                                      .step_ns = 100,
                                      .origin = found,
                                      .path = file->path};
    return copy_descriptor(file, found, &integrator->method) ? PLUGIN_READ : PLUGIN_REFUSED;
}
