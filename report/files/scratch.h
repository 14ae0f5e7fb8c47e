// Unfinished files and a running child, which must not outlive the process however it ends.
#pragma once

#include <sys/types.h>

// Call once. From then on an exit or a fatal signal cleans up first.
void scratch_guard(void);

// Add a folder before its files: they are removed last to first.
void scratch_add(const char *path);
// 0 once it has ended.
void scratch_set_child(pid_t child);

// Between these two a signal waits, so that a set of renames is never left half done.
void scratch_hold_signals(void);
void scratch_release_signals(void);

// Safe in a signal handler.
void scratch_remove_all(void);
