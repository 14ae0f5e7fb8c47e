#include "bench/cli/plugin_guard.h"

#include "bench/base/memory.h"
#include "bench/cli/console.h"
#include "report/files/scratch.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define SIGNAL_STACK_BYTES (1 << 15)

static const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGTRAP, SIGSYS};
static struct sigaction earlier[COUNT_OF(crashes)];

static _Thread_local const char *running;
// For a thread that a plugin started itself.
static const char *_Atomic latest;
static atomic_int threads_in_plugins;

// Only what is safe in a signal handler.
static void write_text(const char *text) {
    for (; *text; text++) {
        char plain = (char)((unsigned char)*text < ' ' ? ' ' : *text);
        if (write(STDERR_FILENO, &plain, 1) < 0)
            return;
    }
}

static void blame_plugin(const char *deed) {
    static atomic_flag is_told = ATOMIC_FLAG_INIT;
    const char *name = running;
    if (!name && threads_in_plugins > 0)
        name = latest;
    if (!name)
        return;
    while (atomic_flag_test_and_set(&is_told))
        pause(); // the thread that is telling ends the process
    write_text("jumpbench: the plugin ");
    write_text(name);
    write_text(deed);
    (void)!write(STDERR_FILENO, "\n", 1);
    scratch_remove_all();
    _exit(EXIT_UNFINISHED);
}

static void on_exit_call(void) {
    blame_plugin(" called exit, so the work is unfinished; return JUMPBENCH_FAILED instead");
}

static void on_crash(int number) {
    blame_plugin(number == SIGABRT ? " aborted, so the work is unfinished"
                                   : " crashed, so the work is unfinished");
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &earlier[i], NULL);
    raise(number);
}

void plugin_guard_install(void) {
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &earlier[i]);
    atexit(on_exit_call);
    at_quick_exit(on_exit_call);
}

// A plugin that overflows the stack leaves none for the handler.
static void give_thread_a_signal_stack(void) {
    static _Thread_local char room[SIGNAL_STACK_BYTES];
    static _Thread_local bool is_given;
    stack_t present;
    if (!is_given && sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    is_given = true;
}

void plugin_guard_announce(const char *name) {
    give_thread_a_signal_stack();
    threads_in_plugins += (name != NULL) - (running != NULL);
    running = name;
    if (name)
        latest = name;
}
