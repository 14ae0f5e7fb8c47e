#include "integrators/plugin_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool load(struct plugin_file *file) {
    struct stat about;
    if (stat(file->path, &about) != 0 || !S_ISREG(about.st_mode))
        return FAULT(file, "not a file; give a shared object built with cc -shared");
    void *library = dlopen(file->path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return FAULT(file, "not a loadable plugin (%s); build it with cc -shared -fPIC", dlerror());
    void *symbol = dlsym(library, "jumpbench_plugin");
    if (!symbol)
        return FAULT(file, "not a plugin: it must export the function jumpbench_plugin");
    memcpy(&file->entry, &symbol, sizeof symbol); // ISO C has no cast from data to code
    return true;
}

bool plugin_file_open(struct plugin_file *file, const char *path) {
    // dlopen looks for a bare name among the system's libraries, not in this folder.
    file->path = realpath(path, NULL);
    if (!file->path)
        return FAULT(file, "%s; give the path of a shared object", strerror(errno));
    if (load(file))
        return true;
    free(file->path);
    return false;
}
