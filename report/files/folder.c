#include "report/files/folder.h"

#include "report/files/paths.h"
#include "report/files/scratch.h"
#include "report/files/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct staged {
    char *name;
    bool wanted;
};

#define FILES(folder) BUFFER_ITEMS((folder)->files, struct staged)
#define FILE_COUNT(folder) BUFFER_COUNT((folder)->files, struct staged)

static bool succeeded(struct folder *folder, bool success) {
    if (!success && !folder->error)
        folder->error = errno ? errno : EIO;
    return success;
}

// Each new folder is scratch until something is in it.
static bool make_parents(const char *path) {
    char *partial = buffer_format("%s", path);
    bool made = true;
    for (char *slash = partial; made && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(partial, 0777) == 0)
            scratch_add(partial);
        else
            made = errno == EEXIST;
    }
    free(partial);
    return made;
}

bool folder_open(struct folder *folder, const char *path) {
    *folder = (struct folder){.path = path, .stage = buffer_format("%s/.jumpbench-XXXXXX", path)};
    scratch_hold_signals();
    if (succeeded(folder, make_parents(folder->stage) && paths_make_unique_folder(folder->stage)))
        scratch_add(folder->stage);
    scratch_release_signals();
    return !folder->error;
}

char *folder_expect(struct folder *folder, const char *name) {
    struct staged file = {.name = buffer_format("%s", name), .wanted = true};
    buffer_append(&folder->files, &file, sizeof file);
    char *path = buffer_format("%s/%s", folder->stage, name);
    succeeded(folder, make_parents(path));
    scratch_add(path);
    return path;
}

void folder_discard(struct folder *folder, const char *name) {
    for (size_t i = 0; i < FILE_COUNT(folder); i++)
        FILES(folder)[i].wanted &= strcmp(FILES(folder)[i].name, name) != 0;
}

FILE *folder_create(struct folder *folder, const char *name) {
    char *path = folder_expect(folder, name);
    FILE *file = fopen(path, "we");
    if (!succeeded(folder, file))
        file = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    free(path);
    return file;
}

void folder_close(struct folder *folder, FILE *file) {
    succeeded(folder, whole_file_close_checked(file));
}

static char *final_path(const struct folder *folder, size_t index) {
    return buffer_format("%s/%s", folder->path, FILES(folder)[index].name);
}

bool folder_would_replace(const struct folder *folder, const char *path) {
    bool found = false;
    for (size_t i = 0; i < FILE_COUNT(folder) && !found; i++) {
        char *target = final_path(folder, i);
        found = FILES(folder)[i].wanted && whole_file_is_same(target, path);
        free(target);
    }
    return found;
}

// A folder in a file's place is the one cause of a failed rename that can be seen beforehand.
static void check_target(struct folder *folder, const char *target) {
    struct stat about;
    succeeded(folder, make_parents(target));
    if (lstat(target, &about) == 0 && S_ISDIR(about.st_mode))
        folder->error = EISDIR;
}

bool folder_commit(struct folder *folder) {
    scratch_hold_signals();
    for (int moving = 0; moving <= 1; moving++) {
        // Last to first, so that the page, which is begun first, arrives after its figures.
        for (size_t i = FILE_COUNT(folder); i-- > 0 && !folder->error;) {
            char *staged = buffer_format("%s/%s", folder->stage, FILES(folder)[i].name);
            char *target = final_path(folder, i);
            if (FILES(folder)[i].wanted && moving)
                succeeded(folder, rename(staged, target) == 0);
            else if (FILES(folder)[i].wanted)
                check_target(folder, target);
            free(staged);
            free(target);
        }
    }
    scratch_release_signals();
    for (size_t i = 0; i < FILE_COUNT(folder); i++)
        free(FILES(folder)[i].name);
    buffer_free(&folder->files);
    free(folder->stage);
    return !folder->error;
}
