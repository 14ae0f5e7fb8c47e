#include "report/files/whole_file.h"

#include "bench/base/memory.h"
#include "report/files/scratch.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

// A rename would replace a link itself. Unlike realpath, this follows one to a file not yet there.
static char *follow_links(const char *path) {
    char *current = text_create("%s", path);
    char target[PATH_MAX];
    for (int i = 0; i < MAX_LINKS; i++) {
        ssize_t length = readlink(current, target, sizeof target);
        if (length <= 0)
            break;
        char *next = text_create("%.*s%.*s", target[0] == '/' ? 0 : folder_length(current), current,
                                 (int)length, target);
        free(current);
        current = next;
    }
    return current;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool whole_file_open(struct whole_file *file, const char *path) {
    *file = (struct whole_file){0};
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return (file->stream = fopen(path, "we")) != NULL;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    file->path = follow_links(path);
    file->draft = text_create("%.*s.jumpbench-XXXXXX", folder_length(file->path), file->path);
    scratch_hold_signals();
    int descriptor = mkstemp(file->draft);
    if (descriptor >= 0)
        scratch_add(file->draft);
    scratch_release_signals();
    if (descriptor < 0)
        return false;
    fchmod(descriptor, exists ? existing.st_mode & 0777 : mode_of_new_file());
    return (file->stream = fdopen(descriptor, "w")) != NULL;
}

bool whole_file_close_checked(FILE *stream) {
    bool written = fflush(stream) == 0 && !ferror(stream);
    int cause = errno;
    if (fclose(stream) != 0)
        return false;
    errno = cause;
    return written;
}

bool whole_file_commit(struct whole_file *file) {
    bool done = whole_file_close_checked(file->stream) &&
                (!file->draft || rename(file->draft, file->path) == 0);
    free(file->draft);
    free(file->path);
    return done;
}

bool whole_file_is_same(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
