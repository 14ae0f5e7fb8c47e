#include "report/files/whole_file.h"

#include "report/files/scratch.h"
#include "report/format/buffer.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool is_descriptor_link(const char *path) {
    char *folder = buffer_format("%.*s.", folder_length(path), path);
    struct stat own, about;
    bool found = stat("/proc/self/fd", &own) == 0 && stat(folder, &about) == 0 &&
                 own.st_dev == about.st_dev && own.st_ino == about.st_ino;
    free(folder);
    return found && isdigit((unsigned char)path[folder_length(path)]);
}

// A rename would replace a link itself. Unlike realpath, this follows one to a file not yet there.
static char *follow_links(const char *path) {
    char *current = buffer_format("%s", path);
    char target[PATH_MAX];
    for (int i = 0; i < MAX_LINKS && !is_descriptor_link(current); i++) {
        ssize_t length = readlink(current, target, sizeof target);
        if (length <= 0)
            break;
        char *next = buffer_format("%.*s%.*s", target[0] == '/' ? 0 : folder_length(current),
                                   current, (int)length, target);
        free(current);
        current = next;
    }
    return current;
}

static bool are_same(const struct stat *a, const struct stat *b) {
    return S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

int whole_file_descriptor(const char *path) {
    char *end = follow_links(path);
    int descriptor = is_descriptor_link(end) ? (int)strtol(end + folder_length(end), NULL, 10) : -1;
    free(end);
    struct stat named, errors;
    bool takes_errors =
        stat(path, &named) == 0 && fstat(STDERR_FILENO, &errors) == 0 && are_same(&named, &errors);
    return descriptor < 0 && takes_errors ? STDERR_FILENO : descriptor;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool whole_file_open(struct whole_file *file, const char *path) {
    *file = (struct whole_file){0};
    int stream = whole_file_descriptor(path);
    if (stream >= 0)
        return (file->stream = fdopen(fcntl(stream, F_DUPFD_CLOEXEC, 0), "w")) != NULL;
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return (file->stream = fopen(path, "we")) != NULL;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    file->path = follow_links(path);
    file->draft = buffer_format("%.*s.jumpbench-XXXXXX", folder_length(file->path), file->path);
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

void whole_file_abandon(struct whole_file *file) {
    fclose(file->stream);
    free(file->draft); // the scratch list removes it
    free(file->path);
}

// Two names of a file that is not there yet end in the same name, in the same folder.
static bool would_be_same(const char *first, const char *second) {
    char *paths[2] = {follow_links(first), follow_links(second)};
    struct stat folders[2];
    bool same = strcmp(paths[0] + folder_length(paths[0]), paths[1] + folder_length(paths[1])) == 0;
    for (int i = 0; i < 2; i++) {
        char *folder = buffer_format("%.*s.", folder_length(paths[i]), paths[i]);
        same = same && stat(folder, &folders[i]) == 0;
        free(folder);
        free(paths[i]);
    }
    return same && folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino;
}

bool whole_file_is_same(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 ? stat(second, &b) == 0 && are_same(&a, &b)
                                : would_be_same(first, second);
}
