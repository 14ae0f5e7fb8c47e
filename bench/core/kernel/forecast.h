// Between the launch, the apex and the landing, lanes can step without keeping their frames.
#pragma once

#include "bench/core/kernel/lane_group.h"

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
        if (apex < forecast.first_apex)
            forecast.first_apex = apex;
        if (apex > forecast.last_apex)
            forecast.last_apex = apex;
        if (landing < forecast.first_landing)
            forecast.first_landing = landing;
    }
    return forecast;
}

ALWAYS_INLINE bool is_falling(const struct lane_group *group, const struct forecast *forecast) {
    return group->frame > forecast->last_apex + FORECAST_MARGIN;
}

// Towards the next event, in whole blocks and short of `limit`.
ALWAYS_INLINE uint32_t frames_to_skip(const struct lane_group *group,
                                      const struct forecast *forecast, uint32_t limit) {
    uint32_t event = is_falling(group, forecast) ? forecast->first_landing : forecast->first_apex;
    if (!(event < limit))
        event = limit;
    return event < group->frame + FORECAST_MARGIN
               ? 0
               : (event - FORECAST_MARGIN - group->frame) / BLOCK * BLOCK;
}
