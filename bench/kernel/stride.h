// Steps a flock: a stride with each frame kept, or a cruise of any length with none.
#ifndef BENCH_KERNEL_STRIDE_H
#define BENCH_KERNEL_STRIDE_H

#include "bench/kernel/flock.h"

// Frame by frame, so that the lanes are built in registers and share the counter's arithmetic.
ALWAYS_INLINE void load_steps_from(struct flock *flock, const struct schedule schedule) {
    for (int p = 0; p < PACKS; p++) {
        struct timeline timelines[LANES];
        for (int lane = 0; lane < LANES; lane++)
            timelines[lane] = flock->flights[p][lane]->timeline;
        for (uint32_t i = 0; i < STRIDE; i++) {
            real steps = {0};
            UNROLL
            for (int lane = 0; lane < LANES; lane++)
                LANE(steps, lane) =
                    (scalar)schedule_frame(&schedule, &timelines[lane], flock->frame + i);
            flock->packs[p].steps[i] = steps;
        }
    }
}

// Each call drops what it does not need, so that the compiler can drop the branches.
static void load_uneven_steps(struct flock *flock) {
    const struct schedule *schedule = &flock->batch->world->schedule;
    if (schedule->log)
        load_steps_from(flock, (struct schedule){.log = schedule->log, .max_dt = schedule->max_dt});
    else if (schedule->max_dt == 0 && schedule->jitter > 0)
        load_steps_from(flock, (struct schedule){.jitter = schedule->jitter});
    else
        load_steps_from(flock, *schedule);
}

// A pack's state while it steps, which has to live in registers.
struct strider {
    struct body body;
    real gravity, dt;
    mask rises;
};

// Field by field: GCC copies a whole struct through memory, in halves that stall the next load.
ALWAYS_INLINE void copy_body(struct body *to, const struct body *from) {
    to->y = from->y;
    to->v = from->v;
#ifdef METHOD_HAS_START
    to->previous_y = from->previous_y;
    to->previous_dt = from->previous_dt;
#endif
}

// Each field is a constant where it is used, so each combination gets a loop of its own.
struct gait {
    enum drag_kind kind;
    bool steady, cruising;
};

ALWAYS_INLINE void set_out(struct strider *strider, struct pack *pack) {
    copy_body(&strider->body, &pack->body);
    strider->gravity = pack->gravity;
    strider->dt = pack->steps[0];
    strider->rises = every_count(0);
    pack->y[0] = pack->body.y;
}

ALWAYS_INLINE void take_step(struct strider *strider, struct flock *flock, int p, uint32_t i,
                             struct force *force, struct gait gait) {
    struct pack *pack = &flock->packs[p];
    real before = strider->body.y;
    force->gravity = gait.steady
                         ? strider->gravity
                         : gravity_of_frame(strider->body.v, strider->gravity, flock->fall_gravity);
    bool even = gait.steady || gait.cruising || flock->even_steps;
    step(&strider->body, force, even ? strider->dt : pack->steps[i]);
    strider->rises -= greater(strider->body.y, before);
    if (!gait.cruising) {
        pack->y[i + 1] = strider->body.y;
        pack->v[i + 1] = strider->body.v;
    }
}

ALWAYS_INLINE void arrive(const struct strider *strider, struct pack *pack, struct gait gait) {
    copy_body(gait.cruising ? &pack->ahead : &pack->body, &strider->body);
    pack->rises = strider->rises;
}

ALWAYS_INLINE void take_steps_as(struct flock *flock, uint32_t count, struct gait gait) {
    struct force force = {.drag = flock->force.drag, .kind = gait.kind, .host = flock->force.host};
    struct strider striders[PACKS];
    FOR_EACH_PACK(set_out(&striders[p], &flock->packs[p]));
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_PACK(take_step(&striders[p], flock, p, i, &force, gait));
    FOR_EACH_PACK(arrive(&striders[p], &flock->packs[p], gait));
    // A step that serves lanes cannot branch, so each one makes the same number of calls.
    if (!gait.cruising)
        flock->calls_a_step = force.calls / ((uint64_t)STRIDE * PACKS);
}

ALWAYS_INLINE void take_steps(struct flock *flock, uint32_t count, bool cruising) {
    if (!flock->steady)
        take_steps_as(flock, count, (struct gait){flock->force.kind, false, cruising});
    else if (flock->force.kind == NO_DRAG)
        take_steps_as(flock, count, (struct gait){NO_DRAG, true, cruising});
    else if (flock->force.kind == LINEAR_DRAG)
        take_steps_as(flock, count, (struct gait){LINEAR_DRAG, true, cruising});
    else
        take_steps_as(flock, count, (struct gait){QUADRATIC_DRAG, true, cruising});
}

ALWAYS_INLINE void take_stride(struct flock *flock) {
    if (!flock->even_steps)
        load_uneven_steps(flock);
    take_steps(flock, STRIDE, false);
    flock->frame += STRIDE;
}

#endif
