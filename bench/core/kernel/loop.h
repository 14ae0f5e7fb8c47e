// The one jump loop: the apex, the landing and the ways to go wrong, for every integrator.
// Include it after the kind of step has defined start_group, take_block and skip_ahead. The last
// steps unwatched; if something happened after all, it leaves the group where it was and returns
// false. With STEP_KEEPS_TALLIES, the step defines sideways_at and take_tallies as well.
#pragma once

#include "bench/core/kernel/forecast.h"
#include "bench/core/kernel/watch.h"

#ifndef CAN_WAIT
#define CAN_WAIT false
#endif

#ifndef STEP_KEEPS_TALLIES
ALWAYS_INLINE double sideways_at(const struct lane_group *group, int p, int lane, uint32_t i) {
    (void)group, (void)p, (void)lane, (void)i;
    return (double)NAN;
}

// What the step knows of a flight that ended on frame `last` of the block.
ALWAYS_INLINE void take_tallies(const struct lane_group *group, int p, int lane, uint32_t last) {
    (void)last;
    struct flight *flight = group->flights[p][lane];
    flight->evaluations = group->calls_a_frame * flight->frames;
    flight->capped = false;
}
#endif

// Stalls are looked for on frames that are powers of two, from here on: all are ends of blocks.
#define FIRST_CHECKPOINT 1024

ALWAYS_INLINE int lowest_lane(unsigned lanes) {
    return __builtin_ctz(lanes);
}

// A flight that reaches its limit in the air, or whose height has stuck, would never end.
static void end_endless_flights(struct lane_group *group, int p) {
    struct lane_vector *vector = &group->vectors[p];
    uint32_t frame = group->frame;
    bool checkpoint = frame >= FIRST_CHECKPOINT && (frame & (frame - 1)) == 0;
    for (int lane = 0; lane < LANES; lane++) {
        const struct flight *flight = group->flights[p][lane];
        // The last checkpoint was at half this frame: it has not moved for two whole airtimes.
        bool stuck = checkpoint && frame / 4 > flight->expected_frames &&
                     LANE(vector->body.y, lane) == LANE(vector->checkpoint_y, lane);
        if (stuck || frame >= flight->frame_limit)
            LANE(vector->record.flying, lane) = 0;
    }
    if (checkpoint)
        vector->checkpoint_y = vector->body.y;
}

static void show_block(struct lane_group *group, int p, unsigned lanes) {
    const struct observer *observer = group->batch->observer;
    const struct lane_vector *vector = &group->vectors[p];
    uint32_t start = group->frame - BLOCK;
    for (; lanes; lanes &= lanes - 1) {
        int lane = lowest_lane(lanes);
        struct flight *flight = group->flights[p][lane];
        uint32_t frames = (uint32_t)LANE(vector->record.frames, lane);
        for (uint32_t frame = start + 1; frame <= frames && frame <= flight->frame_limit; frame++)
            observer->see(observer->context, flight, frame,
                          (struct body_state){sideways_at(group, p, lane, frame - start),
                                              (double)LANE(vector->y[frame - start], lane) -
                                                  (double)LANE(group->ground, 0),
                                              (double)LANE(vector->v[frame - start], lane)});
    }
}

ALWAYS_INLINE void end_flight(struct lane_group *group, int p, int lane) {
    const struct lane_vector *vector = &group->vectors[p];
    struct flight *flight = group->flights[p][lane];
    double ground = (double)LANE(group->ground, 0);
    uint32_t frames = (uint32_t)LANE(vector->record.frames, lane);
    uint32_t last = frames - (group->frame - BLOCK);
    flight->frames = frames;
    flight->apex_frame = (uint32_t)LANE(vector->record.apex_frame, lane);
    flight->waited_frames = CAN_WAIT ? (uint32_t)LANE(vector->record.waited_frames, lane) : 0;
    flight->apex = (double)LANE(vector->record.apex, lane) - ground;
    flight->apex_velocity = (double)LANE(vector->record.apex_velocity, lane);
    flight->y_before_last = (double)LANE(vector->y[last - 1], lane) - ground;
    flight->last_y = (double)LANE(vector->y[last], lane) - ground;

    flight->landing_y = (double)LANE(vector->record.floor, lane) - ground;
    bool waiting = CAN_WAIT && group->may_wait && flight->apex_frame == 0 && flight->last_y <= 0 &&
                   LANE(vector->v[last], lane) > 0;
    bool in_the_air = flight->last_y > flight->landing_y || waiting;
    if (frames > flight->frame_limit || (frames == flight->frame_limit && in_the_air))
        flight->ending = OUT_OF_FRAMES;
    else if (!isfinite(flight->last_y) || !isfinite(flight->apex) ||
             !isfinite(LANE(vector->v[last], lane)))
        flight->ending = NOT_FINITE;
    else
        flight->ending = in_the_air ? STALLED : LANDED;
    take_tallies(group, p, lane, last);
}

// The first frame after `frame` on which end_endless_flights could have work to do.
ALWAYS_INLINE uint32_t next_inspection(const struct lane_group *group) {
    uint32_t next = FIRST_CHECKPOINT;
    while (next <= group->frame)
        next *= 2;
    for (int p = 0; p < VECTORS; p++) {
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t limit = group->flights[p][lane]->frame_limit;
            if (limit > group->frame && limit < next)
                next = limit;
        }
    }
    return next;
}

ALWAYS_INLINE bool skip_to_next_event(struct lane_group *group, const struct forecast *forecast,
                                      uint32_t limit) {
    uint32_t count = frames_to_skip(group, forecast, limit);
    if (count == 0)
        return true;
    if (!skip_ahead(group, count, is_falling(group, forecast)))
        return false;
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++)
        watch_frame(&vector->record, group, vector->body.y, vector->body.v, count, false);
    group->frame += count;
    return true;
}

// Steps up to GROUP_SIZE flights of the batch, from `first`.
static void simulate_group(const struct batch *batch, size_t first, void *host) {
    struct lane_group group;
    launch_group(&group, batch, first, host);
    start_group(&group);
    uint32_t inspection = next_inspection(&group);
    struct forecast forecast = forecast_of(&group);
    bool may_skip = BLOCK > 1 && group.even_steps && !batch->observer;
    for (unsigned any_flying = 1; any_flying;) {
        may_skip = may_skip && skip_to_next_event(&group, &forecast, inspection);
        if (!group.even_steps)
            load_uneven_steps(&group);
        take_block(&group);
        group.frame += BLOCK;
        any_flying = 0;
        for (int p = 0; p < VECTORS; p++) {
            struct lane_vector *vector = &group.vectors[p];
            unsigned were_flying = true_lanes(vector->record.flying);
            if (!were_flying)
                continue;
            watch_block(vector, &group, CAN_WAIT && group.may_wait);
            if (group.frame >= inspection)
                end_endless_flights(&group, p);
            if (batch->observer)
                show_block(&group, p, were_flying);
            unsigned flying = true_lanes(vector->record.flying);
            for (unsigned ended = were_flying & ~flying; ended; ended &= ended - 1)
                end_flight(&group, p, lowest_lane(ended));
            any_flying |= flying;
        }
        if (any_flying && group.frame >= inspection)
            inspection = next_inspection(&group);
    }
}
