// What only the platform can say of a path.
#pragma once

#include <stdbool.h>

// NULL if there is no such file. The caller frees it.
char *paths_absolute(const char *path);
// Fills in the XXXXXX that ends the path. False, with errno set, if it cannot.
bool paths_make_unique_folder(char *path);
