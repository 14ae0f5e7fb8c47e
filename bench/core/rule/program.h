// A rule as the kernel runs it: operations on registers, which hold a value for each lane.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_PASSES 1000 // through `repeat`, on one frame

// A truth value is 1 or 0.
enum operation {
#define OPERATION(id, ...) OP_##id,
#include "bench/core/rule/ops.def"
#undef OPERATION
    // Only the compiler writes these.
    OP_ADD_PRODUCT,      // a + b·c, rounded twice
    OP_SUBTRACT_PRODUCT, // a - b·c
    OP_AND_NOT,          // a && !b
    OP_SKIP_UNLESS,      // to instruction c, if a is false in every lane
    OP_NEXT_PASS,        // the lanes of b with a pass left in the counter a; it takes that pass
    OP_JUMP,             // to instruction c
};

#define WRITTEN_OPERATIONS OP_ADD_PRODUCT // the count of those that a rule can write

// The first registers are the names that every rule has.
enum {
    REGISTER_Y,
    REGISTER_V,
    REGISTER_CAPPED,
    REGISTER_DT,
    REGISTER_T,
    REGISTER_FRAME,
    REGISTER_HELD,
    REGISTER_RELEASED,
    REGISTER_U,
    REGISTER_G,
    REGISTER_K,
    REGISTER_Q,
    REGISTER_G_RISE,
    REGISTER_G_FALL,
    NAMED_REGISTERS,
    REGISTER_TRUE = NAMED_REGISTERS,
    REGISTER_PASSES,
    REGISTER_CALLS, // of a(), on this frame, beyond `certain_calls`
    FIXED_REGISTERS,
};

struct instruction {
    enum operation operation;
    uint32_t result, a, b, c;
};

struct code {
    struct instruction *items;
    size_t count, capacity;
};

// What changes from frame to frame depends on the run. All else is worked out once, in `setup`.
enum { DT_VARIES = 1, GRAVITY_VARIES = 2, VARYING_COUNT = 4 };

struct constant {
    const char *name;
    uint32_t result;
    struct code code;
    bool is_physics_rate; // of a game's project
};

struct literal {
    uint32_t result;
    double value;
};

// The lines outside a tick block. They have a dt, t, frame, held and released of their own, in that
// order from the register `clock`, and run only in the lanes that the register `mask` has.
struct drawn_code {
    struct code launch, before_tick, after_tick;
    uint32_t clock, mask;
};

// With a tick block, `launch` and `steps` are the tick's.
struct program {
    struct code launch;
    struct constant tick_rate;
    struct drawn_code drawn;
    uint32_t sideways;   // the register of x if it is the sideways position, or 0
    bool has_two_clocks; // a tick block, and lines outside it
    struct {
        struct code setup, frame;
    } steps[VARYING_COUNT];
    struct {
        struct constant *items;
        size_t count, capacity;
    } constants;
    struct {
        struct literal *items;
        size_t count, capacity;
    } literals;
    uint32_t first_temporary, register_count; // the registers before the first start at 0
    uint32_t certain_calls;                   // of a() on every frame
    bool y_down, has_tallies;                 // the latter: a cap, a repeat or an uncertain call
    bool constants_follow_jump;               // some read u or g
    bool launch_sets_velocity, drawn_launch_sets_velocity;
    bool reads_time, reads_frame, reads_button;
};
