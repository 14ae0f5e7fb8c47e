#include "report/files/program.h"

#include "report/files/scratch.h"
#include "report/format/buffer.h"

#include <ctype.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start(const char *folder, const char *const *words, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    pid_t child;
    scratch_hold_signals();
    if (posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) != 0)
        child = 0;
    scratch_set_child(child);
    scratch_release_signals();
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

static void collect(int input, struct program_result *result) {
    size_t length = 0;
    char block[512];
    for (ssize_t count; (count = read(input, block, sizeof block)) > 0;) {
        size_t room = sizeof result->output - 1 - length;
        size_t kept = (size_t)count < room ? (size_t)count : room;
        memcpy(result->output + length, block, kept);
        length += kept;
    }
    while (length > 0 && isspace((unsigned char)result->output[length - 1]))
        result->output[--length] = '\0';
}

struct program_result program_run(const char *folder, const char *const *words) {
    struct program_result result = {0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return result;
    pid_t child = start(folder, words, ends[1]);
    close(ends[1]);
    collect(ends[0], &result);
    close(ends[0]);
    int status;
    result.started = child > 0;
    result.succeeded = result.started && waitpid(child, &status, 0) == child && status == 0;
    scratch_set_child(0);
    return result;
}

char *program_version(const char *name, const char *package, char **trouble) {
    struct program_result result = program_run(".", (const char *[]){name, "--version", NULL});
    if (result.succeeded)
        return buffer_format("%.*s", (int)strcspn(result.output, "\n"), result.output);
    *trouble = buffer_format("%s %s; install the package %s", name,
                             result.started ? "does not run" : "is missing", package);
    return NULL;
}
