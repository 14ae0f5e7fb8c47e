#include "bench/core/kernel/shared_loop.h"

ALWAYS_INLINE const struct lane_method *method_of(const struct lane_group *group) {
    return group->force.host;
}

ALWAYS_INLINE void start_group(struct lane_group *group) {
    method_of(group)->start_group(group);
}

ALWAYS_INLINE void take_block(struct lane_group *group) {
    method_of(group)->take_block(group);
}

ALWAYS_INLINE bool skip_ahead(struct lane_group *group, uint32_t count, bool falling) {
    return method_of(group)->skip_ahead(group, count, falling);
}

#include "bench/core/kernel/loop.h"

void SHARED_LOOP(const struct batch *batch, const struct lane_method *method) {
    for (size_t first = 0; first < batch->count; first += GROUP_SIZE)
        simulate_group(batch, first, (void *)method);
}
