// The jumps that a kernel has in the air at once. Include it after a method's `step`.
#ifndef BENCH_KERNEL_LANE_GROUP_H
#define BENCH_KERNEL_LANE_GROUP_H

#include "bench/kernel/kernel.h"
#include "integrators/step.h"

// A step is a chain of dependent operations, so several vectors go through it side by side. They
// take a stride of frames at a time, and are examined afterwards. A scalar step may have side
// effects, so it never runs ahead.
#if VECTOR_BYTES
enum { VECTORS = 4, BLOCK = 8 };
// Written out, since GCC unrolls a loop too late to keep each pack in registers.
#define FOR_EACH_VECTOR(call)                                                                      \
    do {                                                                                           \
        FOR_VECTOR(0, call) FOR_VECTOR(1, call) FOR_VECTOR(2, call) FOR_VECTOR(3, call)            \
    } while (0)
#else
enum { VECTORS = 1, BLOCK = 1 };
#define FOR_EACH_VECTOR(call) FOR_VECTOR(0, call)
#endif
#define FOR_VECTOR(number, call)                                                                   \
    {                                                                                              \
        enum { p = (number) };                                                                     \
        call;                                                                                      \
    }
enum { GROUP_SIZE = VECTORS * LANES };

#define UNROLL _Pragma("GCC unroll 16")

// What has been seen of a vector of jumps.
struct record {
    mask flying;
    mask frames, apex_frame;
    real apex, apex_velocity;
};

// One vector of jumps.
struct lane_vector {
    struct body body;
    struct body ahead; // where the last cruise ended
    real gravity;
    real steps[BLOCK]; // even steps use the first alone
    // The last stride, from the frame that it started on.
    real y[BLOCK + 1], v[BLOCK + 1];
    mask rises; // how many of its frames were higher than the one before

    struct record record;
    real checkpoint_y;
};

struct lane_group {
    struct lane_vector vectors[VECTORS];
    struct force force;
    real ground, fall_gravity;
    const struct batch *batch;
    struct flight *flights[VECTORS][LANES];
    uint32_t frame; // steps taken
    uint64_t calls_a_step;
    bool even_steps;
    bool steady; // neither the step nor gravity ever changes
};

ALWAYS_INLINE struct force force_of(const struct forces *forces, void *host) {
    enum drag_kind kind = forces->drag > 0             ? LINEAR_DRAG
                          : forces->quadratic_drag > 0 ? QUADRATIC_DRAG
                                                       : NO_DRAG;
    return (struct force){
        .kind = kind, .drag = every_lane(forces->drag + forces->quadratic_drag), .host = host};
}

// A hosted f32 step runs in a loop of doubles, but stands on the ground that a float can hold.
ALWAYS_INLINE real ground_of(const struct batch *batch) {
    double ground = batch->world->ground;
    return every_lane(batch->precision == F32 ? (double)(float)ground : ground);
}

// The force is a copy: `evaluations` counts the calls that steps make.
ALWAYS_INLINE void start_body(struct body *body, struct force force, real gravity, real dt) {
#ifdef METHOD_HAS_START
    force.gravity = gravity;
    start(body, &force, dt);
#else
    (void)body, (void)force, (void)gravity, (void)dt;
#endif
}

ALWAYS_INLINE real gravity_of_frame(real v, real gravity, real fall_gravity) {
    return pick(greater(every_lane(0), v), gravity * fall_gravity, gravity);
}

// Spare lanes shadow the last flight, and never count as flying.
ALWAYS_INLINE void launch_group(struct lane_group *group, const struct batch *batch, size_t first,
                                void *host) {
    const struct world *world = batch->world;
    group->batch = batch;
    group->force = force_of(&world->forces, host);
    group->ground = ground_of(batch);
    group->fall_gravity = every_lane(world->forces.fall_gravity);
    group->frame = 0;
    group->even_steps = schedule_has_even_steps(&world->schedule);
    group->steady = group->even_steps && world->forces.fall_gravity == 1;

    size_t next = first;
    for (int p = 0; p < VECTORS; p++) {
        real launch = {0}, gravity = {0}, dt = {0};
        mask flying = {0};
        UNROLL
        for (int lane = 0; lane < LANES; lane++, next++) {
            bool spare = next >= batch->count;
            struct flight *flight = batch->flights[spare ? batch->count - 1 : next];
            group->flights[p][lane] = flight;
            LANE(launch, lane) = (scalar)flight->launch;
            LANE(gravity, lane) = (scalar)flight->gravity;
            LANE(dt, lane) = (scalar)flight->first_step;
            LANE(flying, lane) = spare ? 0 : -1;
        }
        struct lane_vector *vector = &group->vectors[p];
        vector->body.y = group->ground;
        vector->body.v = launch;
        vector->gravity = gravity;
        vector->steps[0] = dt;
        vector->record.flying = flying;
        vector->record.frames = vector->record.apex_frame = every_count(0);
        vector->record.apex = vector->checkpoint_y = group->ground;
        vector->record.apex_velocity = launch;
        start_body(&vector->body, group->force, gravity, dt);
    }
}

#endif
