// The jumpbench plugin interface: describe your game's step, and every command can measure it.
//
// Build:  cc -shared -fPIC -ffp-contract=off $(pkg-config --cflags jumpbench) mine.c -o mine.so
// Use:    jumpbench sweep --plugin mine.so
//
// Structs only ever grow at their end and carry their own size, so a built plugin keeps working
// with later releases. SPDX-License-Identifier: MIT
#ifndef JUMPBENCH_H
#define JUMPBENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JUMPBENCH_INTERFACE_VERSION 1

// What `reset` and `step` return. Any other value counts as a failure.
enum jumpbench_status {
    JUMPBENCH_OK = 0,
    JUMPBENCH_FAILED = 1, // the run ends as `failed`
    JUMPBENCH_CAPPED = 2, // the step was taken, but a speed cap cut it
};

enum jumpbench_flags {
    // The precisions that the step offers. Neither flag means f64.
    JUMPBENCH_F64 = 1 << 0,
    JUMPBENCH_F32 = 1 << 1,
    // The forces that it honours. A run that needs another one is `unsupported`.
    JUMPBENCH_DRAG = 1 << 2,
    JUMPBENCH_QUADRATIC_DRAG = 1 << 3,
    JUMPBENCH_FALL_GRAVITY = 1 << 4, // it reads `gravity` anew on every step
    JUMPBENCH_ALL_FORCES = JUMPBENCH_DRAG | JUMPBENCH_QUADRATIC_DRAG | JUMPBENCH_FALL_GRAVITY,
    // `lag` is filled in. Without this flag the host measures it.
    JUMPBENCH_HAS_LAG = 1 << 5,
    // The lag describes even steps only, as when the launch frame is special.
    JUMPBENCH_LAG_NEEDS_EVEN_STEPS = 1 << 6,
    // Separate states may step on separate threads at once.
    JUMPBENCH_THREAD_SAFE = 1 << 7,
};

// Up is positive. An f32 step converts on the way in and out, which loses nothing.
struct jumpbench_body {
    double y;
    double v;
};

// Owned by the host, and valid only during the call that receives it.
struct jumpbench_context {
    uint32_t size;         // of this struct in the host: check it before reading a newer field
    uint32_t precision;    // JUMPBENCH_F64 or JUMPBENCH_F32
    uint64_t frame;        // steps taken so far: 0 on the launch frame
    double dt;             // seconds; may differ on every frame
    double gravity;        // a magnitude, with any fall multiplier applied for this frame
    double drag;           // k in -k·v
    double quadratic_drag; // q in -q·v·|v|
    double tolerance;      // for a step that subdivides the frame; 0 if none was asked for
    // The sum of the three forces at velocity v. Calls are counted as `evaluations`.
    double (*acceleration)(const struct jumpbench_context *context, double v);
};

struct jumpbench_integrator {
    uint32_t interface_version; // JUMPBENCH_INTERFACE_VERSION
    uint32_t size;              // sizeof(struct jumpbench_integrator)
    const char *name;
    const char *summary; // optional
    const char *rule;    // optional: the step in one line, which `choose` prints
    uint32_t flags;
    int32_t order; // of convergence; 0 if unknown
    double lag;    // frame n lies on u·t - g·t²/2 - lag·g·dt·t

    // Optional. Returns private state that serves many jumps, one at a time, or NULL on failure.
    void *(*create)(const struct jumpbench_integrator *self);
    // Optional. Starts a jump, and must forget the one before.
    int (*reset)(void *state, const struct jumpbench_context *context,
                 const struct jumpbench_body *body);
    // Moves the body on by one frame.
    int (*step)(void *state, const struct jumpbench_context *context, struct jumpbench_body *body);
    // Optional. Frees what `create` returned.
    void (*destroy)(void *state);
};

// The one symbol that a plugin exports. The host counts up from 0 until it gets NULL.
#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
const struct jumpbench_integrator *
jumpbench_plugin(uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
