// A file that is written whole or not at all: beside its place, and then renamed into it.
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct whole_file {
    FILE *stream;
    char *path, *draft; // no draft for a stream, a device or a pipe
};

// The open descriptor that a path such as /dev/stderr stands for, or -1. It is written as it is,
// since the file behind it may hold more than our output.
int whole_file_descriptor(const char *path);

// These set errno when they fail.
bool whole_file_open(struct whole_file *file, const char *path);
bool whole_file_commit(struct whole_file *file);
// Leaves any earlier file as it was.
void whole_file_abandon(struct whole_file *file);

// Flushes and closes, and is false if any write on the stream failed.
bool whole_file_close_checked(FILE *stream);

bool whole_file_is_same(const char *first, const char *second);
