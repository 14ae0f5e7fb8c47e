// The jumps that a kernel has in the air at once.
#pragma once

#include "bench/core/kernel/jitter.h"
#include "bench/core/kernel/kernel.h"
#include "integrators/step.h"

// Several vectors go through a step side by side. They take a block of frames at a time, and are
// examined afterwards. A scalar step may have side effects, so it never runs ahead.
#define USUAL_VECTORS 4 // enough to hide the latency of a chain of operations
#if defined(METHOD_HAS_LONG_STEP) && VECTOR_BYTES >= 32
#define VECTORS_A_GROUP 8 // a longer chain needs more to hide it
#elif !defined(VECTORS_A_GROUP)
#define VECTORS_A_GROUP USUAL_VECTORS
#endif
enum {
    VECTORS = VECTOR_BYTES ? VECTORS_A_GROUP : 1,
    BLOCK = VECTOR_BYTES ? 8 : 1,
    GROUP_SIZE = VECTORS * LANES
};

#define UNROLL _Pragma("GCC unroll 16")

// What has been seen of a vector of jumps.
struct record {
    mask flying;
    mask frames, apex_frame;
    mask patience, waited_frames; // only where the body may wait
    real apex, apex_velocity;
    real floor; // where it lands: the ledge, once it has been above that, and until then the ground
};

struct lane_vector {
    struct body body;
    struct body ahead; // where the last skip ended
    real gravity;
    mask held_steps;   // only with a cut
    real steps[BLOCK]; // even steps use the first alone
    // The last block, from the frame that it started on.
    real y[BLOCK + 1], v[BLOCK + 1];
    mask rises; // all of its frames if each was higher than the one before, and 0 if none was

    struct record record;
    real checkpoint_y;
#if VECTOR_BYTES
    struct jitter_source jitter;
#endif
};

struct lane_group {
    struct lane_vector vectors[VECTORS];
    struct force force;
    real ground, ledge, fall_gravity, cut;
    const struct batch *batch;
    struct flight *flights[VECTORS][LANES];
    uint32_t frame; // frames taken
    uint32_t substeps;
    uint64_t calls_a_frame;
    bool even_steps, may_wait, ledge_is_above, has_cut;
    bool only_dt_varies; // each frame is one step, and gravity never changes
    bool steady;         // each frame is one step, and neither that nor gravity ever changes
};

ALWAYS_INLINE struct force force_of(const struct forces *forces, void *host) {
    enum drag_kind kind = NO_DRAG;
    if (forces->drag > 0)
        kind = LINEAR_DRAG;
    else if (forces->quadratic_drag > 0)
        kind = QUADRATIC_DRAG;
    return (struct force){.kind = kind,
                          .drag = every_lane(forces->drag + forces->quadratic_drag),
                          .has_pieces = forces_have_pieces(forces),
                          .hang = every_lane(forces->hang),
                          .hang_gravity = every_lane(forces->hang_gravity),
                          .max_fall =
                              every_lane(forces->max_fall > 0 ? forces->max_fall : HUGE_VAL),
                          .host = host};
}

// A plugin's f32 step runs in a loop of doubles, but stands on the ground that a float can hold.
ALWAYS_INLINE real height_in(const struct batch *batch, double height) {
    return every_lane(batch->precision == F32 ? values_round_to_float(height) : height);
}

ALWAYS_INLINE real ground_of(const struct batch *batch) {
    return height_in(batch, batch->settings->ground);
}

ALWAYS_INLINE real gravity_of_step(real v, real gravity, real fall_gravity) {
    return pick(greater(every_lane(0), v), gravity * fall_gravity, gravity);
}

// The same again for the hang, and then no more than brings the step to the top speed.
ALWAYS_INLINE real gravity_in_piece(const struct force *force, real v, real gravity, real dt) {
    gravity = pick(greater(force->hang, magnitude(v)), gravity * force->hang_gravity, gravity);
    real most = (v + force->max_fall) / dt;
    return pick(greater(gravity, most), pick(greater(most, every_lane(0)), most, every_lane(0)),
                gravity);
}

// The velocity as that frame starts: it is cut on the first that sees the button up.
ALWAYS_INLINE real velocity_after_cut(real v, real cut, mask held_steps, uint32_t frame) {
    return pick(WHERE(held_steps == (scalar_bits)frame) & greater(v, every_lane(0)), v * cut, v);
}

ALWAYS_INLINE real substep_of(real dt, uint32_t substeps) {
    return substeps == 1 ? dt : dt / (scalar)substeps;
}

// Spare lanes shadow the last flight, and never count as flying.
ALWAYS_INLINE void launch_group(struct lane_group *group, const struct batch *batch, size_t first,
                                void *host) {
    const struct settings *settings = batch->settings;
    group->batch = batch;
    group->force = force_of(&settings->jump.forces, host);
    group->ground = ground_of(batch);
    group->ledge = settings->land_at == 0 ? group->ground
                                          : height_in(batch, settings->ground + settings->land_at);
    group->ledge_is_above = settings->land_at > 0;
    group->fall_gravity = every_lane(settings->jump.forces.fall_gravity);
    group->frame = 0;
    group->substeps = (uint32_t)settings->substeps;
    group->may_wait = batch->integrator->may_wait;
    group->even_steps = schedule_has_even_steps(&settings->schedule);
    group->has_cut = settings_have_cut(settings);
    group->cut = every_lane(settings->cut);
    bool is_plain = settings->jump.forces.fall_gravity == 1 && group->substeps == 1 &&
                    !group->has_cut && !group->force.has_pieces;
    group->steady = is_plain && group->even_steps;
    group->only_dt_varies = is_plain && !group->even_steps;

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
        vector->record.waited_frames = every_count(0);
        for (int lane = 0; lane < LANES && group->may_wait; lane++)
            LANE(vector->record.patience, lane) = (scalar_bits)group->flights[p][lane]->patience;
        for (int lane = 0; lane < LANES && group->has_cut; lane++)
            LANE(vector->held_steps, lane) = (scalar_bits)group->flights[p][lane]->held_steps;
        vector->record.apex = vector->checkpoint_y = group->ground;
        vector->record.apex_velocity = launch;
        vector->record.floor = group->ledge_is_above ? group->ground : group->ledge;
    }
}

// Frame by frame, so that the lanes are built in registers and share the counter's arithmetic.
ALWAYS_INLINE void load_steps_from(struct lane_group *group, const struct schedule schedule) {
    for (int p = 0; p < VECTORS; p++) {
        struct timeline timelines[LANES];
        for (int lane = 0; lane < LANES; lane++)
            timelines[lane] = group->flights[p][lane]->timeline;
        for (uint32_t i = 0; i < BLOCK; i++) {
            real steps = {0};
            UNROLL
            for (int lane = 0; lane < LANES; lane++)
                LANE(steps, lane) =
                    (scalar)schedule_frame(&schedule, &timelines[lane], group->frame + i);
            group->vectors[p].steps[i] = steps;
        }
    }
}

#if VECTOR_BYTES
// NULL unless the lanes have trials in a row, and the batch has those drawn.
static inline const double *drawn_swings(const struct batch *batch, struct flight *const *lanes) {
    const struct swings *swings = batch->swings;
    if (!swings || swings->frames == 0)
        return NULL;
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (lanes[lane]->timeline.trial != lanes[0]->timeline.trial + lane)
            return NULL;
    return &swings->items[lanes[0]->timeline.trial - swings->first_trial];
}

static inline void start_jitter(struct lane_group *group) {
    for (int p = 0; p < VECTORS; p++)
        group->vectors[p].jitter.drawn = drawn_swings(group->batch, group->flights[p]);
    for (int i = 0; i < GROUP_SIZE; i++) {
        const struct timeline *timeline = &group->flights[i / LANES][i % LANES]->timeline;
        struct jitter_source *source = &group->vectors[i / LANES].jitter;
        source->keys[i % LANES / NOISE_LANES][i % NOISE_LANES] = timeline->noise_key;
        source->nominal[i % LANES / NOISE_LANES][i % NOISE_LANES] = timeline->dt;
    }
}

static inline void load_jittered_steps(struct lane_group *group, double jitter) {
    const struct swings *swings = group->batch->swings;
    uint64_t frame = group->frame;
    if (frame == 0)
        start_jitter(group);
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++) {
        struct jitter_source source = vector->jitter;
        if (source.drawn && frame + BLOCK <= swings->frames) {
            size_t trials = swings->trials;
            UNROLL
            for (uint32_t i = 0; i < BLOCK; i++)
                vector->steps[i] =
                    jitter_frame(&source, jitter, frame + i, source.drawn + (frame + i) * trials);
        } else {
            UNROLL
            for (uint32_t i = 0; i < BLOCK; i++)
                vector->steps[i] = jitter_frame(&source, jitter, frame + i, NULL);
        }
    }
}
#else
static inline void load_jittered_steps(struct lane_group *group, double jitter) {
    load_steps_from(group, (struct schedule){.jitter = jitter});
}
#endif

// Each call drops what it does not need, so that the compiler can drop the branches.
static inline void load_uneven_steps(struct lane_group *group) {
    const struct schedule *schedule = &group->batch->settings->schedule;
    if (schedule->log)
        load_steps_from(group, (struct schedule){.log = schedule->log, .max_dt = schedule->max_dt});
    else if (schedule->max_dt == 0 && schedule->jitter > 0)
        load_jittered_steps(group, schedule->jitter);
    else
        load_steps_from(group, *schedule);
}
