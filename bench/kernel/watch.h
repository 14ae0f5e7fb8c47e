// Finds the apex and the landing among the frames that a flock has stepped.
#ifndef BENCH_KERNEL_WATCH_H
#define BENCH_KERNEL_WATCH_H

#include "bench/kernel/block.h"

// A correction, a lag or drag moves the apex and the landing by a frame or two.
#define FORECAST_MARGIN 3

// No epsilon, as in a game; the first frame wins a tie.
ALWAYS_INLINE void watch_frame(struct record *record, real y, real v, real ground, uint32_t gap) {
    record->frames += record->flying & (scalar_bits)gap;
    mask higher = record->flying & greater(y, record->apex);
    record->apex = pick(higher, y, record->apex);
    record->apex_velocity = pick(higher, v, record->apex_velocity);
    record->apex_frame = pick_count(higher, record->frames, record->apex_frame);
    record->flying &= greater(y, ground); // NaN ends a flight too
}

// Frames that only rose, or never did, and end in the air are told in full by the last of them.
ALWAYS_INLINE bool is_uneventful(const struct lane_vector *vector, real last_y, real ground,
                                 uint32_t count) {
    mask one_way = equal_counts(vector->rises, every_count(0)) |
                   equal_counts(vector->rises, every_count((scalar_bits)count));
    return !true_lanes(vector->record.flying & ~(one_way & greater(last_y, ground)));
}

ALWAYS_INLINE void watch_block(struct lane_vector *vector, real ground) {
    if (BLOCK == 1 || is_uneventful(vector, vector->body.y, ground, BLOCK)) {
        watch_frame(&vector->record, vector->body.y, vector->body.v, ground, BLOCK);
        return;
    }
    UNROLL
    for (int i = 1; i <= BLOCK; i++)
        watch_frame(&vector->record, vector->y[i], vector->v[i], ground, 1);
}

// When the exact jumps of a flock peak and land. It says where to look closely, and no result
// depends on it.
struct forecast {
    uint32_t first_apex, last_apex, first_landing;
};

ALWAYS_INLINE struct forecast forecast_of(const struct lane_group *group) {
    struct forecast forecast = {UINT32_MAX, 0, UINT32_MAX};
    for (int i = 0; i < GROUP_SIZE; i++) {
        const struct flight *flight = group->flights[i / LANES][i % LANES];
        uint32_t apex = flight->expected_apex, landing = flight->expected_frames;
        forecast.first_apex = apex < forecast.first_apex ? apex : forecast.first_apex;
        forecast.last_apex = apex > forecast.last_apex ? apex : forecast.last_apex;
        forecast.first_landing =
            landing < forecast.first_landing ? landing : forecast.first_landing;
    }
    return forecast;
}

// Steps blind towards the next event, in whole strides and short of `limit`. If something happened
// after all, it leaves the flock where it was and returns false.
ALWAYS_INLINE bool skip_ahead(struct lane_group *group, const struct forecast *forecast,
                              uint32_t limit) {
    bool falling = group->frame > forecast->last_apex + FORECAST_MARGIN;
    uint32_t event = falling ? forecast->first_landing : forecast->first_apex;
    event = event < limit ? event : limit;
    if (event < group->frame + FORECAST_MARGIN + BLOCK)
        return true;
    uint32_t count = (event - FORECAST_MARGIN - group->frame) / BLOCK * BLOCK;
    take_steps(group, count, true);
    for (int p = 0; p < VECTORS; p++)
        if (!is_uneventful(&group->vectors[p], group->vectors[p].ahead.y, group->ground, count))
            return false;
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++) {
        copy_body(&vector->body, &vector->ahead);
        watch_frame(&vector->record, vector->body.y, vector->body.v, group->ground, count);
    }
    group->frame += count;
    return true;
}

#endif
