// Steps a flock: a stride with each frame kept, or a cruise of any length with none.
#ifndef BENCH_KERNEL_BLOCK_H
#define BENCH_KERNEL_BLOCK_H

#include "bench/kernel/lane_group.h"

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

// Each call drops what it does not need, so that the compiler can drop the branches.
static void load_uneven_steps(struct lane_group *group) {
    const struct schedule *schedule = &group->batch->world->schedule;
    if (schedule->log)
        load_steps_from(group, (struct schedule){.log = schedule->log, .max_dt = schedule->max_dt});
    else if (schedule->max_dt == 0 && schedule->jitter > 0)
        load_steps_from(group, (struct schedule){.jitter = schedule->jitter});
    else
        load_steps_from(group, *schedule);
}

// A pack's state while it steps, which has to live in registers.
struct step_state {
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
struct loop_variant {
    enum drag_kind kind;
    bool steady, skipping;
};

ALWAYS_INLINE void set_out(struct step_state *step_state, struct lane_vector *vector) {
    copy_body(&step_state->body, &vector->body);
    step_state->gravity = vector->gravity;
    step_state->dt = vector->steps[0];
    step_state->rises = every_count(0);
    vector->y[0] = vector->body.y;
}

ALWAYS_INLINE void take_step(struct step_state *step_state, struct lane_group *group, int p,
                             uint32_t i, struct force *force, struct loop_variant loop_variant) {
    struct lane_vector *vector = &group->vectors[p];
    real before = step_state->body.y;
    force->gravity = loop_variant.steady ? step_state->gravity
                                         : gravity_of_frame(step_state->body.v, step_state->gravity,
                                                            group->fall_gravity);
    bool even = loop_variant.steady || loop_variant.skipping || group->even_steps;
    step(&step_state->body, force, even ? step_state->dt : vector->steps[i]);
    step_state->rises -= greater(step_state->body.y, before);
    if (!loop_variant.skipping) {
        vector->y[i + 1] = step_state->body.y;
        vector->v[i + 1] = step_state->body.v;
    }
}

ALWAYS_INLINE void arrive(const struct step_state *step_state, struct lane_vector *vector,
                          struct loop_variant loop_variant) {
    copy_body(loop_variant.skipping ? &vector->ahead : &vector->body, &step_state->body);
    vector->rises = step_state->rises;
}

ALWAYS_INLINE void take_steps_as(struct lane_group *group, uint32_t count,
                                 struct loop_variant loop_variant) {
    struct force force = {
        .drag = group->force.drag, .kind = loop_variant.kind, .host = group->force.host};
    struct step_state step_states[VECTORS];
    FOR_EACH_VECTOR(set_out(&step_states[p], &group->vectors[p]));
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_VECTOR(take_step(&step_states[p], group, p, i, &force, loop_variant));
    FOR_EACH_VECTOR(arrive(&step_states[p], &group->vectors[p], loop_variant));
    // A step that serves lanes cannot branch, so each one makes the same number of calls.
    if (!loop_variant.skipping)
        group->calls_a_step = force.calls / ((uint64_t)BLOCK * VECTORS);
}

ALWAYS_INLINE void take_steps(struct lane_group *group, uint32_t count, bool skipping) {
    if (!group->steady)
        take_steps_as(group, count, (struct loop_variant){group->force.kind, false, skipping});
    else if (group->force.kind == NO_DRAG)
        take_steps_as(group, count, (struct loop_variant){NO_DRAG, true, skipping});
    else if (group->force.kind == LINEAR_DRAG)
        take_steps_as(group, count, (struct loop_variant){LINEAR_DRAG, true, skipping});
    else
        take_steps_as(group, count, (struct loop_variant){QUADRATIC_DRAG, true, skipping});
}

ALWAYS_INLINE void take_block(struct lane_group *group) {
    if (!group->even_steps)
        load_uneven_steps(group);
    take_steps(group, BLOCK, false);
    group->frame += BLOCK;
}

#endif
