// Finds the apex and the landing among the frames that a flock has stepped.
#ifndef BENCH_KERNEL_WATCH_H
#define BENCH_KERNEL_WATCH_H

#include "bench/kernel/stride.h"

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
ALWAYS_INLINE bool is_uneventful(const struct pack *pack, real last_y, real ground,
                                 uint32_t count) {
    mask one_way = equal_counts(pack->rises, every_count(0)) |
                   equal_counts(pack->rises, every_count((scalar_bits)count));
    return !true_lanes(pack->record.flying & ~(one_way & greater(last_y, ground)));
}

ALWAYS_INLINE void watch_stride(struct pack *pack, real ground) {
    if (STRIDE == 1 || is_uneventful(pack, pack->body.y, ground, STRIDE)) {
        watch_frame(&pack->record, pack->body.y, pack->body.v, ground, STRIDE);
        return;
    }
    UNROLL
    for (int i = 1; i <= STRIDE; i++)
        watch_frame(&pack->record, pack->y[i], pack->v[i], ground, 1);
}

// When the exact jumps of a flock peak and land. It says where to look closely, and no result
// depends on it.
struct forecast {
    uint32_t first_apex, last_apex, first_landing;
};

ALWAYS_INLINE struct forecast forecast_of(const struct flock *flock) {
    struct forecast forecast = {UINT32_MAX, 0, UINT32_MAX};
    for (int i = 0; i < FLOCK_SIZE; i++) {
        const struct flight *flight = flock->flights[i / LANES][i % LANES];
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
ALWAYS_INLINE bool cruise(struct flock *flock, const struct forecast *forecast, uint32_t limit) {
    bool falling = flock->frame > forecast->last_apex + FORECAST_MARGIN;
    uint32_t event = falling ? forecast->first_landing : forecast->first_apex;
    event = event < limit ? event : limit;
    if (event < flock->frame + FORECAST_MARGIN + STRIDE)
        return true;
    uint32_t count = (event - FORECAST_MARGIN - flock->frame) / STRIDE * STRIDE;
    take_steps(flock, count, true);
    for (int p = 0; p < PACKS; p++)
        if (!is_uneventful(&flock->packs[p], flock->packs[p].ahead.y, flock->ground, count))
            return false;
    for (struct pack *pack = flock->packs; pack < flock->packs + PACKS; pack++) {
        copy_body(&pack->body, &pack->ahead);
        watch_frame(&pack->record, pack->body.y, pack->body.v, flock->ground, count);
    }
    flock->frame += count;
    return true;
}

#endif
