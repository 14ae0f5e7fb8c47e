// A worker has one thread, and only the wall's clock.
#include "bench/base/machine.h"
#include "bench/base/text.h"

#include <gsl/gsl_version.h>
#include <time.h>

int machine_cores(void) {
    return 1;
}

double machine_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double machine_thread_seconds(void) {
    return machine_seconds();
}

char *machine_describe(void) {
    return text_create("WebAssembly, " __VERSION__ ", GSL %s", gsl_version);
}
