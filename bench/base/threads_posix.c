#include "bench/base/memory.h"
#include "bench/base/threads.h"

#include <pthread.h>
#include <stdlib.h>

void threads_run(void *(*work)(void *context), void *context, size_t count) {
    pthread_t *threads = memory_allocate(count, sizeof *threads);
    size_t started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
}

struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t woken;
};

struct monitor *monitor_create(void) {
    struct monitor *monitor = memory_allocate(1, sizeof *monitor);
    *monitor = (struct monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_enter(struct monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void monitor_leave(struct monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(struct monitor *monitor) {
    pthread_cond_wait(&monitor->woken, &monitor->lock);
}

void monitor_wake_all(struct monitor *monitor) {
    pthread_cond_broadcast(&monitor->woken);
}
