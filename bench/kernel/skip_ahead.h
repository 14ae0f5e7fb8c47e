// Between the launch, the apex and the landing, lanes can step without keeping their frames.
#ifndef BENCH_KERNEL_SKIP_AHEAD_H
#define BENCH_KERNEL_SKIP_AHEAD_H

#include "bench/kernel/block.h"
#include "bench/kernel/watch.h"

#define CAN_SKIP_AHEAD
// A correction, a lag or drag moves the apex and the landing by a frame or two.
#define FORECAST_MARGIN 3

// When the exact jumps of a group peak and land. It says where to look closely, and no result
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

// Steps unwatched towards the next event, in whole blocks and short of `limit`. If something
// happened after all, it leaves the group where it was and returns false.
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
        watch_frame(&vector->record, vector->body.y, vector->body.v, group->ground, count, false);
    }
    group->frame += count;
    return true;
}

#endif
