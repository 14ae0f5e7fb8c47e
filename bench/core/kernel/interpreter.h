// Runs a rule's code on a group of lanes. Each operation is the same arithmetic on every lane, so
// one source serves the scalar path and each vector width.
#pragma once

// Enough that picking the next operation costs little beside doing it, and no more, as a group
// waits for its longest jump.
#define VECTORS_A_GROUP (VECTOR_BYTES == 64 ? 8 : 16)
#include "bench/core/kernel/lane_group.h"
#include "bench/core/rule/program.h"

typedef real lane_register[VECTORS];

struct interpreter {
    struct force force; // for a(), which takes its gravity from g
    lane_register *registers;
    bool y_down;
    uint64_t work; // instructions run, with more for those that call a function in each lane
};

ALWAYS_INLINE real truth(mask condition) {
    return (real)pick(condition, every_lane(1), every_lane(0));
}

// These two keep a NaN, which would otherwise hide a division by zero.
ALWAYS_INLINE real smaller(real a, real b) {
    return pick(WHERE(a <= b) | WHERE(a != a), a, b); // NOLINT(misc-redundant-expression)
}

ALWAYS_INLINE real larger(real a, real b) {
    return pick(WHERE(a >= b) | WHERE(a != a), a, b); // NOLINT(misc-redundant-expression)
}

ALWAYS_INLINE real sign_of(real x) {
    return pick(WHERE(x > 0), every_lane(1), pick(WHERE(x < 0), every_lane(-1), x));
}

ALWAYS_INLINE real toward(real from, real to, real most) {
    return pick(WHERE(magnitude(to - from) <= most), to, from + sign_of(to - from) * most);
}

ALWAYS_INLINE real each_pair(scalar (*function)(scalar, scalar), real a, real b) {
    for (int lane = 0; lane < LANES; lane++)
        LANE(a, lane) = function(LANE(a, lane), LANE(b, lane));
    return a;
}

static inline scalar round_to_float(scalar x) {
    return (scalar)values_round_to_float((double)x);
}

ALWAYS_INLINE real accelerate(const struct interpreter *interpreter, int p, real v) {
    struct force force = interpreter->force;
    force.gravity = interpreter->registers[REGISTER_G][p];
    return interpreter->y_down ? -acceleration(&force, -v) : acceleration(&force, v);
}

// A lane that asks for too many passes is counted past the limit, and takes no more.
ALWAYS_INLINE real next_pass(real *counter, real *passes, real allowed) {
    mask wanted = WHERE(allowed != 0) & WHERE(*counter >= 1) & WHERE(*passes <= MAX_PASSES);
    *passes += truth(wanted);
    *counter -= 1;
    return truth(wanted & WHERE(*passes <= MAX_PASSES));
}

ALWAYS_INLINE bool is_true_anywhere(const real *value) {
    mask any = every_count(0);
    UNROLL
    for (int p = 0; p < VECTORS; p++)
        any |= WHERE(value[p] != 0);
    return true_lanes(any) != 0;
}

#define A (a[p])
#define B (b[p])
#define C (c[p])
#define LOOP(value)                                                                                \
    for (int p = 0; p < VECTORS; p++)                                                              \
        result[p] = (value);                                                                       \
    break
#define UNROLLED(value)                                                                            \
    UNROLL                                                                                         \
    LOOP(value)

// Kept apart, so that their calls cost the arithmetic no registers.
static __attribute__((noinline)) void call_function(enum operation operation, real *result,
                                                    const real *a, const real *b) {
    // clang-format off
    switch (operation) {
    case OP_REMAINDER: LOOP(each_pair(OF_SCALAR(fmod), A, B));
    case OP_POW:       LOOP(each_pair(OF_SCALAR(pow), A, B));
    case OP_FLOOR:     LOOP(EACH_LANE(floor, A));
    case OP_CEIL:      LOOP(EACH_LANE(ceil, A));
    case OP_TRUNC:     LOOP(EACH_LANE(trunc, A));
    case OP_ROUND:     LOOP(EACH_LANE(round, A));
    case OP_RINT:      LOOP(EACH_LANE(rint, A));
    case OP_SQRT:      LOOP(EACH_LANE(sqrt, A));
    case OP_EXP:       LOOP(EACH_LANE(exp, A));
    default:           LOOP(each_lane(round_to_float, A));
    }
    // clang-format on
}

ALWAYS_INLINE void run_code_inline(struct interpreter *interpreter, const struct code *code) {
    uint64_t work = 0;
    lane_register *registers = interpreter->registers;
    for (size_t next = 0; next < code->count; work++) {
        const struct instruction *instruction = &code->items[next++];
        real *result = registers[instruction->result], *a = registers[instruction->a];
        const real *b = registers[instruction->b];
        bool jumps = instruction->operation == OP_JUMP || instruction->operation == OP_SKIP_UNLESS;
        const real *c = registers[jumps ? 0 : instruction->c];
        // clang-format off
        switch (instruction->operation) {
        case OP_COPY:             UNROLLED(A);
        case OP_NEGATE:           UNROLLED(-A);
        case OP_ADD:              UNROLLED(A + B);
        case OP_SUBTRACT:         UNROLLED(A - B);
        case OP_MULTIPLY:         UNROLLED(A * B);
        case OP_DIVIDE:           UNROLLED(A / B);
        case OP_ADD_PRODUCT:      UNROLLED(A + B * C);
        case OP_SUBTRACT_PRODUCT: UNROLLED(A - B * C);
        case OP_LESS:             LOOP(truth(WHERE(A < B)));
        case OP_LESS_OR_EQUAL:    LOOP(truth(WHERE(A <= B)));
        case OP_GREATER:          LOOP(truth(WHERE(A > B)));
        case OP_GREATER_OR_EQUAL: LOOP(truth(WHERE(A >= B)));
        case OP_EQUAL:            LOOP(truth(WHERE(A == B)));
        case OP_UNEQUAL:          LOOP(truth(WHERE(A != B)));
        case OP_NOT:              LOOP(truth(WHERE(A == 0)));
        case OP_AND:              LOOP(truth(WHERE(A != 0) & WHERE(B != 0)));
        case OP_AND_NOT:          LOOP(truth(WHERE(A != 0) & WHERE(B == 0)));
        case OP_OR:               LOOP(truth(WHERE(A != 0) | WHERE(B != 0)));
        case OP_SELECT:           LOOP(pick(WHERE(A != 0), B, C));
        case OP_ABS:              LOOP(magnitude(A));
        case OP_MIN:              LOOP(smaller(A, B));
        case OP_MAX:              LOOP(larger(A, B));
        case OP_CLAMP:            LOOP(smaller(larger(A, B), C));
        case OP_LERP:             LOOP(A + (B - A) * C);
        case OP_MOVE_TOWARD:      LOOP(toward(A, B, C));
        case OP_SIGN:             LOOP(sign_of(A));
        case OP_ACCELERATE:       LOOP(accelerate(interpreter, p, A));
        case OP_NEXT_PASS:        LOOP(next_pass(&A, &registers[REGISTER_PASSES][p], B));
        case OP_SKIP_UNLESS:      next = is_true_anywhere(a) ? next : instruction->c; break;
        case OP_JUMP:             next = instruction->c; break;
        default:                  call_function(instruction->operation, result, a, b); work += (uint64_t)LANES * 16;
        }
        // clang-format on
    }
    interpreter->work += work;
}

static void run_code(struct interpreter *interpreter, const struct code *code) {
    run_code_inline(interpreter, code);
}

#undef A
#undef B
#undef C

ALWAYS_INLINE void fill(real *lanes, double value) {
    for (int p = 0; p < VECTORS; p++)
        lanes[p] = every_lane(value);
}

// What no frame changes.
ALWAYS_INLINE void load_literals(lane_register *registers, const struct program *program,
                                 const struct forces *forces) {
    for (size_t i = 0; i < program->literals.count; i++)
        fill(registers[program->literals.items[i].result], program->literals.items[i].value);
    fill(registers[REGISTER_TRUE], 1);
    fill(registers[REGISTER_K], forces->drag);
    fill(registers[REGISTER_Q], forces->quadratic_drag);
}
