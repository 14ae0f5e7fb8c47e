#include "bench/base/machine.h"

#include "bench/base/memory.h"

#include <gsl/gsl_version.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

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
    return name ? name : text_create("%s", uname(&system) == 0 ? system.machine : "unknown");
}

char *machine_describe(void) {
    char *text = processor_name();
    text_append(&text, " (%d cores), %s, GSL %s", omp_get_num_procs(), COMPILER, gsl_version);
    return text;
}
