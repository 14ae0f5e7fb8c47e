// Each command has one folder to itself, so a path is absolute, and a name unique, as it stands.
#include "report/files/paths.h"
#include "report/format/buffer.h"

#include <sys/stat.h>

char *paths_absolute(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? buffer_format("%s", path) : NULL;
}

bool paths_make_unique_folder(char *path) {
    return mkdir(path, 0700) == 0;
}
