#include "report/files/scratch.h"

#include "report/format/buffer.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Entries are never freed: a handler may be walking them.
struct entry {
    char *path;
    struct entry *earlier;
};

static struct entry *_Atomic latest;
static _Atomic pid_t running_child;
static atomic_int held_signal;
static atomic_bool holding;

void scratch_add(const char *path) {
    struct entry *entry = (void *)buffer_room(&(struct buffer){0}, sizeof *entry);
    *entry = (struct entry){.path = buffer_format("%s", path), .earlier = latest};
    latest = entry;
}

void scratch_set_child(pid_t child) {
    running_child = child;
}

void scratch_remove_all(void) {
    pid_t child = running_child;
    if (child > 0 && kill(child, SIGKILL) == 0)
        waitpid(child, NULL, 0);
    for (const struct entry *entry = latest; entry; entry = entry->earlier)
        if (unlink(entry->path) != 0)
            rmdir(entry->path);
}

// Dying of the signal itself is what tells a shell to stop its script too.
static void clean_up_and_die(int number) {
    held_signal = number;
    if (holding)
        return;
    scratch_remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

void scratch_hold_signals(void) {
    holding = true;
}

void scratch_release_signals(void) {
    holding = false;
    if (held_signal)
        clean_up_and_die(held_signal);
}

void scratch_guard(void) {
    // A signal that is ignored, as under nohup, stays ignored.
    static const int fatal[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE,
                                SIGSEGV, SIGABRT, SIGFPE, SIGBUS,  SIGILL};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(fatal[i],
                      &(struct sigaction){.sa_handler = clean_up_and_die, .sa_flags = SA_RESTART},
                      NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // a file size limit then fails the write, as a full disk does
    atexit(scratch_remove_all);
}
