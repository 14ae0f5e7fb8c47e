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
static void ground_endless_flights(struct flock *flock, int p) {
    struct pack *pack = &flock->packs[p];
    uint32_t frame = flock->frame;
    bool checkpoint = frame >= FIRST_CHECKPOINT && (frame & (frame - 1)) == 0;
    for (int lane = 0; lane < LANES; lane++) {
        const struct flight *flight = flock->flights[p][lane];
        // The last checkpoint was at half this frame: it has not moved for two whole airtimes.
        bool stuck = checkpoint && frame / 4 > flight->expected_frames &&
                     LANE(pack->body.y, lane) == LANE(pack->checkpoint_y, lane);
        if (stuck || frame >= flight->frame_limit)
            LANE(pack->record.flying, lane) = 0;
    }
    if (checkpoint)
        pack->checkpoint_y = pack->body.y;
}

static void show_stride(struct flock *flock, int p, unsigned lanes) {
    const struct observer *observer = flock->batch->observer;
    const struct pack *pack = &flock->packs[p];
    uint32_t start = flock->frame - STRIDE;
    for (; lanes; lanes &= lanes - 1) {
        int lane = lowest_lane(lanes);
        struct flight *flight = flock->flights[p][lane];
        uint32_t frames = (uint32_t)LANE(pack->record.frames, lane);
        for (uint32_t frame = start + 1; frame <= frames && frame <= flight->frame_limit; frame++)
            observer->see(observer->context, flight, frame,
                          (double)LANE(pack->y[frame - start], lane) -
                              (double)LANE(flock->ground, 0),
                          (double)LANE(pack->v[frame - start], lane));
    }
}

ALWAYS_INLINE void end_flight(struct flock *flock, int p, int lane) {
    const struct pack *pack = &flock->packs[p];
    struct flight *flight = flock->flights[p][lane];
    double ground = (double)LANE(flock->ground, 0);
    uint32_t frames = (uint32_t)LANE(pack->record.frames, lane);
    uint32_t last = frames - (flock->frame - STRIDE);
    flight->frames = frames;
    flight->apex_frame = (uint32_t)LANE(pack->record.apex_frame, lane);
    flight->apex = (double)LANE(pack->record.apex, lane) - ground;
    flight->apex_velocity = (double)LANE(pack->record.apex_velocity, lane);
    flight->y_before_last = (double)LANE(pack->y[last - 1], lane) - ground;
    flight->last_y = (double)LANE(pack->y[last], lane) - ground;
    flight->evaluations = flock->calls_a_step * frames;
    flight->capped = false;

    bool in_the_air = flight->last_y > 0;
    if (frames > flight->frame_limit || (frames == flight->frame_limit && in_the_air))
        flight->ending = OUT_OF_FRAMES;
    else if (!isfinite(flight->last_y) || !isfinite(LANE(pack->v[last], lane)))
        flight->ending = NOT_FINITE;
    else
        flight->ending = in_the_air ? STALLED : LANDED;
}

// The first frame after `frame` on which ground_endless_flights could have work to do.
ALWAYS_INLINE uint32_t next_inspection(const struct flock *flock) {
    uint32_t next = FIRST_CHECKPOINT;
    while (next <= flock->frame)
        next *= 2;
    for (int p = 0; p < PACKS; p++) {
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t limit = flock->flights[p][lane]->frame_limit;
            if (limit > flock->frame && limit < next)
                next = limit;
        }
    }
    return next;
}

// Flies up to FLOCK_SIZE flights of the batch, from `first`.
static void fly_flock(const struct batch *batch, size_t first, void *host) {
    struct flock flock;
    launch_flock(&flock, batch, first, host);
    uint32_t inspection = next_inspection(&flock);
    struct forecast forecast = forecast_of(&flock);
    bool may_cruise = STRIDE > 1 && flock.even_steps && !batch->observer;
    for (unsigned any_flying = 1; any_flying;) {
        may_cruise = may_cruise && cruise(&flock, &forecast, inspection);
        take_stride(&flock);
        any_flying = 0;
        for (int p = 0; p < PACKS; p++) {
            struct pack *pack = &flock.packs[p];
            unsigned were_flying = true_lanes(pack->record.flying);
            if (!were_flying)
                continue;
            watch_stride(pack, flock.ground);
            if (flock.frame >= inspection)
                ground_endless_flights(&flock, p);
            if (batch->observer)
                show_stride(&flock, p, were_flying);
            unsigned flying = true_lanes(pack->record.flying);
            for (unsigned ended = were_flying & ~flying; ended; ended &= ended - 1)
                end_flight(&flock, p, lowest_lane(ended));
            any_flying |= flying;
        }
        if (any_flying && flock.frame >= inspection)
            inspection = next_inspection(&flock);
    }
}

#if !VECTOR_BYTES
ALWAYS_INLINE void coast_flight(const struct batch *batch, struct flight *flight, void *host) {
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
