// A set of files that arrive in a folder together or not at all. They are written in a hidden
// folder inside it, and nothing else there is touched.
#pragma once

#include "report/format/buffer.h"

#include <stdio.h>

struct folder {
    const char *path;
    char *stage;
    struct buffer files;
    int error; // the errno of the first failure
};

// Creates the folder and its parents as needed. False, with `error` set, if it cannot.
bool folder_open(struct folder *folder, const char *path);

// For a file that another program will write in the stage, or in a folder below it. Returns its
// path, for the caller to free.
char *folder_expect(struct folder *folder, const char *name);
// Keeps an expected file out of the folder.
void folder_discard(struct folder *folder, const char *name);

// After a failure this is a stream to nowhere, so that writers need no checks of their own.
FILE *folder_create(struct folder *folder, const char *name);
void folder_close(struct folder *folder, FILE *file);

// Whether committing would replace the file at `path`.
bool folder_would_replace(const struct folder *folder, const char *path);

// Frees the folder. False, with `error` set, if anything failed at any time.
bool folder_commit(struct folder *folder);
