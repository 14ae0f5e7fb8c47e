// Compiled once for each built-in method, precision and vector width. The Makefile names the
// method's file and the kernel to export.
#include METHOD_FILE

#include "bench/kernel/loop.h"

static void fly(const struct batch *batch) {
    for (size_t first = 0; first < batch->count; first += FLOCK_SIZE)
        fly_flock(batch, first, NULL);
}

#if VECTOR_BYTES
const struct kernel KERNEL_NAME = {.about = &about, .fly = fly};
#else
static void coast(const struct batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        coast_flight(batch, batch->flights[i], NULL);
}

const struct kernel KERNEL_NAME = {.about = &about, .fly = fly, .coast = coast};
#endif
