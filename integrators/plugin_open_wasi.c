#include "integrators/plugin_file.h"

bool plugin_file_open(struct plugin_file *file, const char *path) {
    (void)path;
    return FAULT(file, "a browser cannot load a plugin; write its step as a rule");
}
