// One thread has nobody to lock out, or to wait for.
#include "bench/base/threads.h"

void threads_run(void *(*work)(void *context), void *context, size_t count) {
    (void)count;
    work(context);
}

struct monitor *monitor_create(void) {
    return NULL;
}

void monitor_enter(struct monitor *monitor) {
    (void)monitor;
}

void monitor_leave(struct monitor *monitor) {
    (void)monitor;
}

void monitor_wait(struct monitor *monitor) {
    (void)monitor;
}

void monitor_wake_all(struct monitor *monitor) {
    (void)monitor;
}
