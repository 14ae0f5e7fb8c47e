// The one jump loop: the apex, the landing and the ways to go wrong, for every integrator.
// Include it after a method's `step`.
#ifndef BENCH_KERNEL_LOOP_H
#define BENCH_KERNEL_LOOP_H

#include "bench/kernel/watch.h"

// Stalls are looked for on frames that are powers of two, from here on: all are ends of strides.
#define FIRST_CHECKPOINT 1024

ALWAYS_INLINE int lowest_lane(unsigned lanes) {
    return __builtin_ctz(lanes);
}

// A flight that reaches its limit in the air, or whose height has stuck, would never end.
static void ground_endless_flights(struct lane_group *group, int p) {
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
                          (double)LANE(vector->y[frame - start], lane) -
                              (double)LANE(group->ground, 0),
                          (double)LANE(vector->v[frame - start], lane));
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
    flight->apex = (double)LANE(vector->record.apex, lane) - ground;
    flight->apex_velocity = (double)LANE(vector->record.apex_velocity, lane);
    flight->y_before_last = (double)LANE(vector->y[last - 1], lane) - ground;
    flight->last_y = (double)LANE(vector->y[last], lane) - ground;
    flight->evaluations = group->calls_a_step * frames;
    flight->capped = false;

    bool in_the_air = flight->last_y > 0;
    if (frames > flight->frame_limit || (frames == flight->frame_limit && in_the_air))
        flight->ending = OUT_OF_FRAMES;
    else if (!isfinite(flight->last_y) || !isfinite(LANE(vector->v[last], lane)))
        flight->ending = NOT_FINITE;
    else
        flight->ending = in_the_air ? STALLED : LANDED;
}

// The first frame after `frame` on which ground_endless_flights could have work to do.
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

// Flies up to FLOCK_SIZE flights of the batch, from `first`.
static void simulate_group(const struct batch *batch, size_t first, void *host) {
    struct lane_group group;
    launch_group(&group, batch, first, host);
    uint32_t inspection = next_inspection(&group);
    struct forecast forecast = forecast_of(&group);
    bool may_skip = BLOCK > 1 && group.even_steps && !batch->observer;
    for (unsigned any_flying = 1; any_flying;) {
        may_skip = may_skip && skip_ahead(&group, &forecast, inspection);
        take_block(&group);
        any_flying = 0;
        for (int p = 0; p < VECTORS; p++) {
            struct lane_vector *vector = &group.vectors[p];
            unsigned were_flying = true_lanes(vector->record.flying);
            if (!were_flying)
                continue;
            watch_block(vector, group.ground);
            if (group.frame >= inspection)
                ground_endless_flights(&group, p);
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

#if !VECTOR_BYTES
ALWAYS_INLINE void step_n_flight(const struct batch *batch, struct flight *flight, void *host) {
    const struct world *world = batch->world;
    real ground = ground_of(batch);
    real gravity = (real)flight->gravity, fall_gravity = (real)world->forces.fall_gravity;
    struct force force = force_of(&world->forces, host);
    struct body body = {.y = ground, .v = (real)flight->launch};
    // A game learns dt anew on each frame, so the compiler may not hoist work out of the loop.
    volatile real dt = (real)flight->first_step;
    start_body(&body, force, gravity, dt);
    force.gravity = gravity;
    for (uint32_t frame = 0; frame < flight->frame_limit; frame++) {
        if (fall_gravity != 1)
            force.gravity = gravity_of_frame(body.v, gravity, fall_gravity);
        step(&body, &force, dt);
    }
    flight->last_y = (double)body.y - (double)ground;
}
#endif

#endif
