// Work on several threads, and a lock that they can wait on.
#pragma once

#include <stddef.h>

// Returns when all are done. The caller is one of them, so the work is done even if no other can be
// started.
void threads_run(void *(*work)(void *context), void *context, size_t count);

struct monitor;

// The caller frees it.
struct monitor *monitor_create(void);
void monitor_enter(struct monitor *monitor);
void monitor_leave(struct monitor *monitor);
// From inside: leaves until another thread wakes it.
void monitor_wait(struct monitor *monitor);
void monitor_wake_all(struct monitor *monitor);
