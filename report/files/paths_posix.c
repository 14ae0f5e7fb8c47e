#include "report/files/paths.h"

#include <stdlib.h>

char *paths_absolute(const char *path) {
    return realpath(path, NULL);
}

bool paths_make_unique_folder(char *path) {
    return mkdtemp(path) != NULL;
}
