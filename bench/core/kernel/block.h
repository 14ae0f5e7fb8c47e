// Steps a group with an inlined `step`, which must come before this file: a block of frames with
// each one kept, or a skip of any length with none.
#pragma once

#include "bench/core/kernel/watch.h"

// Written out, since GCC unrolls a loop too late to keep each vector in registers.
#define FOR_EACH_VECTOR(call)                                                                      \
    do {                                                                                           \
        FOR_FOUR_VECTORS(0, call) FOR_FOUR_VECTORS(4, call)                                        \
    } while (0)
#define FOR_FOUR_VECTORS(n, call)                                                                  \
    FOR_VECTOR(n, call)                                                                            \
    FOR_VECTOR((n) + 1, call) FOR_VECTOR((n) + 2, call) FOR_VECTOR((n) + 3, call)
#define FOR_VECTOR(number, call)                                                                   \
    if ((number) < VECTORS) {                                                                      \
        enum { p = (number) % VECTORS };                                                           \
        call;                                                                                      \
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

ALWAYS_INLINE void start_group(struct lane_group *group) {
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++)
        start_body(&vector->body, group->force, vector->gravity,
                   substep_of(vector->steps[0], group->substeps));
}

// A vector's state while it steps, which has to live in registers.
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
struct loop_shape {
    enum drag_kind kind;
    bool skipping, steady, only_dt_varies;
    bool is_divided;    // it may have substeps
    bool is_platformer; // it may have a hang, a top speed or a cut
};

// A method that keeps its last position has its velocity in that too.
ALWAYS_INLINE void change_velocity(struct body *body, struct force *force, real v) {
#ifdef METHOD_HAS_START
    body->previous_y -= (v - body->v) * body->previous_dt;
#endif
#ifdef METHOD_HEARS_CHANGES
    hear_change(force, v != body->v);
#endif
    (void)force;
    body->v = v;
}

ALWAYS_INLINE void load_state(struct step_state *state, struct lane_vector *vector) {
    copy_body(&state->body, &vector->body);
    state->gravity = vector->gravity;
    state->dt = vector->steps[0];
    state->rises = every_count(0);
    vector->y[0] = vector->body.y;
}

ALWAYS_INLINE void take_step(struct step_state *state, struct lane_group *group, int p, uint32_t i,
                             struct force *force, struct loop_shape shape) {
    struct lane_vector *vector = &group->vectors[p];
    real before = state->body.y;
    bool even = shape.steady || shape.skipping || (!shape.only_dt_varies && group->even_steps);
    uint32_t substeps = shape.is_divided ? group->substeps : 1;
    real dt = substep_of(even ? state->dt : vector->steps[i], substeps);
    force->rising_gravity = state->gravity;
    force->falling_gravity = state->gravity * group->fall_gravity;
    if (shape.is_platformer && group->has_cut)
        change_velocity(
            &state->body, force,
            velocity_after_cut(state->body.v, group->cut, vector->held_steps, group->frame + i));
    for (uint32_t substep = 0; substep < substeps; substep++) {
        force->gravity = shape.steady || shape.only_dt_varies
                             ? state->gravity
                             : gravity_of_step(state->body.v, state->gravity, group->fall_gravity);
        if (shape.is_platformer && force->has_pieces)
            force->gravity = gravity_in_piece(force, state->body.v, force->gravity, dt);
        step(&state->body, force, dt);
    }
    state->rises = count_greater(state->rises, state->body.y, before);
    if (!shape.skipping) {
        vector->y[i + 1] = state->body.y;
        vector->v[i + 1] = state->body.v;
    }
}

ALWAYS_INLINE void store_state(const struct step_state *state, struct lane_vector *vector,
                               struct loop_shape shape) {
    copy_body(shape.skipping ? &vector->ahead : &vector->body, &state->body);
    vector->rises = state->rises;
}

ALWAYS_INLINE void take_steps_as(struct lane_group *group, uint32_t count,
                                 struct loop_shape shape) {
    struct force force = group->force;
    force.kind = shape.kind;
    force.has_pieces &= shape.is_platformer;
    struct step_state states[VECTORS];
    FOR_EACH_VECTOR(load_state(&states[p], &group->vectors[p]));
    // Skips are whole blocks. Two steps a pass spare the copy of each last height, if the states
    // fit in registers.
    uint32_t steps_a_pass = shape.steady && shape.skipping && VECTORS == 4 ? 2 : 1;
    for (uint32_t i = 0; i < count; i += steps_a_pass) {
        FOR_EACH_VECTOR(take_step(&states[p], group, p, i, &force, shape));
        if (steps_a_pass == 2)
            FOR_EACH_VECTOR(take_step(&states[p], group, p, i + 1, &force, shape));
    }
    FOR_EACH_VECTOR(store_state(&states[p], &group->vectors[p], shape));
    // A step that serves lanes cannot branch, so each one makes the same number of calls.
    if (!shape.skipping)
        group->calls_a_frame = force.calls / ((uint64_t)BLOCK * VECTORS);
}

// Few sweeps have substeps, so these go one vector at a time, which is far less code to compile.
static void take_general_steps(struct lane_group *group, uint32_t count, bool skipping) {
    struct loop_shape shape = {group->force.kind, skipping, .is_divided = true,
                               .is_platformer = true};
    struct force force = group->force;
    struct step_state states[VECTORS];
    for (int p = 0; p < VECTORS; p++)
        load_state(&states[p], &group->vectors[p]);
    for (uint32_t i = 0; i < count; i++)
        for (int p = 0; p < VECTORS; p++)
            take_step(&states[p], group, p, i, &force, shape);
    for (int p = 0; p < VECTORS; p++)
        store_state(&states[p], &group->vectors[p], shape);
    if (!skipping)
        group->calls_a_frame = force.calls / ((uint64_t)BLOCK * VECTORS);
}

ALWAYS_INLINE void take_steps(struct lane_group *group, uint32_t count, bool skipping) {
    enum drag_kind kind = group->force.kind;
    if (group->steady && kind == NO_DRAG)
        take_steps_as(group, count, (struct loop_shape){NO_DRAG, skipping, .steady = true});
    else if (group->steady && kind == LINEAR_DRAG)
        take_steps_as(group, count, (struct loop_shape){LINEAR_DRAG, skipping, .steady = true});
    else if (group->steady)
        take_steps_as(group, count, (struct loop_shape){QUADRATIC_DRAG, skipping, .steady = true});
    else if (!skipping && group->only_dt_varies && kind == NO_DRAG)
        take_steps_as(group, count, (struct loop_shape){NO_DRAG, .only_dt_varies = true});
    else if (group->substeps == 1 && !group->has_cut && !group->force.has_pieces)
        take_steps_as(group, count, (struct loop_shape){.kind = kind, .skipping = skipping});
    else if (group->substeps == 1 && kind == NO_DRAG)
        take_steps_as(group, count, (struct loop_shape){NO_DRAG, skipping, .is_platformer = true});
    else
        take_general_steps(group, count, skipping);
}

ALWAYS_INLINE void take_block(struct lane_group *group) {
    take_steps(group, BLOCK, false);
}

ALWAYS_INLINE bool skip_ahead(struct lane_group *group, uint32_t count, bool falling) {
    (void)falling;
    take_steps(group, count, true);
    for (int p = 0; p < VECTORS; p++)
        if (!is_uneventful(&group->vectors[p], group->vectors[p].ahead.y, count))
            return false;
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++)
        copy_body(&vector->body, &vector->ahead);
    return true;
}

#if !VECTOR_BYTES
ALWAYS_INLINE void step_n_frames(const struct batch *batch, struct flight *flight, void *host) {
    const struct forces *forces = &batch->settings->jump.forces;
    uint32_t substeps = (uint32_t)batch->settings->substeps;
    real ground = ground_of(batch);
    real gravity = (real)flight->gravity, fall_gravity = (real)forces->fall_gravity;
    struct force force = force_of(forces, host);
    struct body body = {.y = ground, .v = (real)flight->launch};
    // A game learns dt anew on each frame, so the compiler may not hoist work out of the loop.
    volatile real dt = substep_of((real)flight->first_step, substeps);
    start_body(&body, force, gravity, dt);
    force.gravity = force.rising_gravity = gravity;
    force.falling_gravity = gravity * fall_gravity;
    uint64_t steps = (uint64_t)flight->frame_limit * substeps;
    if (force.has_pieces) {
        for (; steps > 0; steps--) {
            force.gravity = gravity_in_piece(&force, body.v,
                                             gravity_of_step(body.v, gravity, fall_gravity), dt);
            step(&body, &force, dt);
        }
    } else {
        for (; steps > 0; steps--) {
            if (fall_gravity != 1)
                force.gravity = gravity_of_step(body.v, gravity, fall_gravity);
            step(&body, &force, dt);
        }
    }
    flight->last_y = (double)body.y - (double)ground;
}
#endif
