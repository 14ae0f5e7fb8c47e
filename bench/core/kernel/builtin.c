// Compiled once for each built-in method, precision and vector width. The Makefile names the
// method's file and the kernel to export.
#include METHOD_FILE

#include "bench/core/kernel/block.h"

// A scalar's block is one frame, and a long step has more vectors: each needs a loop of its own.
#if VECTOR_BYTES && VECTORS_A_GROUP == USUAL_VECTORS
#include "bench/core/kernel/shared_loop.h"

static void simulate(const struct batch *batch) {
    static const struct lane_method method = {start_group, take_block, skip_ahead};
    SHARED_LOOP(batch, &method);
}
#else
#include "bench/core/kernel/loop.h"

static void simulate(const struct batch *batch) {
    for (size_t first = 0; first < batch->count; first += GROUP_SIZE)
        simulate_group(batch, first, NULL);
}
#endif

#if VECTOR_BYTES
const struct kernel KERNEL_NAME = {.about = &about, .simulate = simulate};
#else
static void step_n(const struct batch *batch, size_t repeats) {
    for (size_t i = 0; i < repeats; i++)
        step_n_frames(batch, batch->flights[0], NULL);
}

const struct kernel KERNEL_NAME = {.about = &about, .simulate = simulate, .step_n = step_n};
#endif
