// The streams and the progress line of a terminal.
#include "bench/base/machine.h"
#include "bench/base/memory.h"
#include "bench/cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#define QUIET_SECONDS 1.0
#define WATCH_MILLISECONDS 100
#define DATA_BUFFER_BYTES (1 << 16)

static pthread_mutex_t screen_lock = PTHREAD_MUTEX_INITIALIZER;
static bool watching, progress_is_shown;
static double watched_since;
static int data_descriptor = -1;
static struct progress_meter meter;
static struct pollfd reader; // of the data

// The cursor rests at the start of the progress line, so even a shell's prompt overwrites it.
static void erase_progress(void) {
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}

void console_open(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void console_print_line(const char *line) {
    pthread_mutex_lock(&screen_lock);
    erase_progress();
    fprintf(stderr, "jumpbench: %s\n", line);
    pthread_mutex_unlock(&screen_lock);
}

static ssize_t write_below_progress(void *cookie, const char *bytes, size_t length) {
    (void)cookie;
    pthread_mutex_lock(&screen_lock);
    erase_progress();
    size_t done = 0;
    for (ssize_t written; done < length; done += (size_t)written)
        if ((written = write(data_descriptor, bytes + done, length - done)) < 0)
            break;
    pthread_mutex_unlock(&screen_lock);
    return (ssize_t)done;
}

FILE *console_data(void) {
    static FILE *data;
    static char buffer[DATA_BUFFER_BYTES];
    if (data)
        return data;
    data_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    data = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_below_progress});
    if (!data)
        memory_exhausted();
    setvbuf(data, buffer, isatty(data_descriptor) ? _IOLBF : _IOFBF, sizeof buffer);
    return data;
}

static void draw_progress(double elapsed) {
    double done = meter.done;
    fprintf(stderr, "\r\033[K%s: %.0f%%", meter.label, floor(100 * done));
    if (done > 0) {
        double left = ceil(elapsed * (1 - done) / done);
        fprintf(stderr, left < 120 ? ", %.0f s left" : ", %.0f min left",
                left < 120 ? left : left / 60);
    }
    fputc('\r', stderr);
    progress_is_shown = true;
}

// A summary can work for long without a write, which is what would notice a closed pipe.
static void *watch(void *unused) {
    bool on_a_terminal = isatty(STDERR_FILENO);
    while (poll(NULL, 0, WATCH_MILLISECONDS) <= 0) {
        pthread_mutex_lock(&screen_lock);
        if (watching && poll(&reader, 1, 0) > 0 && (reader.revents & POLLERR)) {
            erase_progress();
            raise(SIGPIPE);
            _exit(EXIT_UNFINISHED);
        }
        if (watching && on_a_terminal && machine_seconds() - watched_since > QUIET_SECONDS)
            draw_progress(machine_seconds() - watched_since);
        pthread_mutex_unlock(&screen_lock);
    }
    return unused;
}

struct progress console_watch(const char *label, bool data_goes_to_stdout) {
    static bool started;
    pthread_mutex_lock(&screen_lock);
    meter.done = 0;
    meter.label = label;
    reader.fd = data_goes_to_stdout ? data_descriptor : -1;
    watched_since = machine_seconds();
    watching = true;
    pthread_mutex_unlock(&screen_lock);
    pthread_t thread;
    if (!started && pthread_create(&thread, NULL, watch, NULL) == 0)
        pthread_detach(thread);
    started = true;
    return (struct progress){&meter, 0, 1};
}

void console_unwatch(void) {
    int cause = errno;
    pthread_mutex_lock(&screen_lock);
    watching = false;
    erase_progress();
    pthread_mutex_unlock(&screen_lock);
    errno = cause;
}
