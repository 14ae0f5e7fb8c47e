// Reads the descriptors out of a user's shared object.
#pragma once

#include "integrators/integrator.h"

#include <stdio.h>

struct plugin_file {
    const struct jumpbench_integrator *(*entry)(uint32_t index);
    char *path;       // absolute
    char fault[1024]; // why the last call failed
};

#define FAULT(file, ...) (snprintf((file)->fault, sizeof(file)->fault, __VA_ARGS__), false)

// The file stays loaded until the process ends. On success the caller frees `path`.
bool plugin_file_open(struct plugin_file *file, const char *path);

enum plugin_reading { PLUGIN_READ, PLUGIN_ENDED, PLUGIN_REFUSED };

enum plugin_reading plugin_file_read(struct plugin_file *file, uint32_t index,
                                     struct integrator *integrator);
