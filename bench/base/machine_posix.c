#include "bench/base/machine.h"

#include "bench/base/text.h"

#include <gsl/gsl_version.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

int machine_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double machine_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double machine_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static char *processor_name(void) {
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[512];
    char *name = NULL;
    while (info && !name && fgets(line, sizeof line, info)) {
        const char *colon = strstr(line, ": ");
        if (colon && strncmp(line, "model name", strlen("model name")) == 0)
            name = text_create("%.*s", (int)strcspn(colon + 2, "\n"), colon + 2);
    }
    if (info)
        fclose(info);
    struct utsname system;
    if (name)
        return name;
    return text_create("%s", uname(&system) == 0 ? system.machine : "unknown");
}

char *machine_describe(void) {
    char *text = processor_name();
    text_append(&text, " (%d cores), %s, GSL %s", machine_cores(), COMPILER, gsl_version);
    return text;
}
