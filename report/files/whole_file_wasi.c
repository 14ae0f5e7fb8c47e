// The page takes a command's files only after it ends, so each is written in place.
#include "report/files/whole_file.h"
#include "report/format/buffer.h"

#include <stdlib.h>
#include <string.h>

int whole_file_descriptor(const char *path) {
    (void)path;
    return -1;
}

bool whole_file_open(struct whole_file *file, const char *path) {
    *file = (struct whole_file){.stream = fopen(path, "w"), .path = buffer_format("%s", path)};
    return file->stream != NULL;
}

bool whole_file_close_checked(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream);
}

bool whole_file_commit(struct whole_file *file) {
    free(file->path);
    return whole_file_close_checked(file->stream) && fclose(file->stream) == 0;
}

void whole_file_abandon(struct whole_file *file) {
    fclose(file->stream);
    remove(file->path);
    free(file->path);
}

bool whole_file_is_same(const char *first, const char *second) {
    return strcmp(first, second) == 0;
}
