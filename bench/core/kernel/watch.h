// Finds the apex and the landing among the frames that a group has stepped.
#pragma once

#include "bench/core/kernel/lane_group.h"

// No epsilon, as in a game; the first frame wins a tie.
ALWAYS_INLINE void watch_frame(struct record *record, const struct lane_group *group, real y,
                               real v, uint32_t gap, bool may_wait) {
    record->frames += record->flying & (scalar_bits)gap;
    mask higher = record->flying & greater(y, record->apex);
    record->apex = pick(higher, y, record->apex);
    record->apex_velocity = pick(higher, v, record->apex_velocity);
    record->apex_frame = pick_count(higher, record->frames, record->apex_frame);
    if (group->ledge_is_above)
        record->floor = pick(higher & greater(y, group->ledge), group->ledge, record->floor);
    mask in_the_air = greater(y, record->floor); // NaN ends a flight too
    if (may_wait) {
        mask is_down = WHERE(record->apex_frame == 0) & WHERE(y <= group->ground);
        mask waits = is_down & WHERE(y == group->ground) & WHERE(record->frames < record->patience);
        record->waited_frames += record->flying & waits & (scalar_bits)gap;
        in_the_air |= waits | (is_down & greater(v, every_lane(0)));
    }
    record->flying &= in_the_air;
}

// Frames that only rose, or never did, and end in the air are told in full by the last of them.
ALWAYS_INLINE bool is_uneventful(const struct lane_vector *vector, real last_y, uint32_t count) {
    mask one_way = WHERE(vector->rises == 0) | WHERE(vector->rises == (scalar_bits)count);
    return !true_lanes(vector->record.flying & ~(one_way & greater(last_y, vector->record.floor)));
}

ALWAYS_INLINE void watch_block(struct lane_vector *vector, const struct lane_group *group,
                               bool may_wait) {
    if (BLOCK == 1 || is_uneventful(vector, vector->body.y, BLOCK)) {
        watch_frame(&vector->record, group, vector->body.y, vector->body.v, BLOCK, may_wait);
        return;
    }
    UNROLL
    for (int i = 1; i <= BLOCK; i++)
        watch_frame(&vector->record, group, vector->y[i], vector->v[i], 1, may_wait);
}
