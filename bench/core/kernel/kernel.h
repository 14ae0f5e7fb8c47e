// A kernel is the jump loop, compiled for one kind of step, one precision and one vector width.
#pragma once

#include "bench/core/model/settings.h"
#include "bench/core/model/swings.h"
#include "integrators/integrator.h"

enum precision { F64, F32, PRECISION_COUNT };

// Every choice gives the same bits. The fastest that the processor has is the default.
enum lanes { LANES_FASTEST, LANES_SCALAR, LANES_PORTABLE, LANES_AVX2, LANES_AVX512, LANES_COUNT };

enum ending { LANDED, OUT_OF_FRAMES, NOT_FINITE, STALLED, STEP_FAILED };

// One jump through a kernel. Heights that come out are relative to the ground, with up positive.
struct flight {
    struct timeline timeline;
    double launch, gravity;
    double first_step;
    uint32_t expected_apex, expected_frames, frame_limit;
    uint32_t patience;   // the frames for which it may stand on the ground before it rises
    uint32_t held_steps; // the frames or ticks that see the button down

    enum ending ending;
    bool capped;
    uint32_t frames, apex_frame, waited_frames;
    double initial_velocity; // the launch, unless a rule's own launch block changed it
    double initial_x;        // only of a rule that moves sideways
    double apex, apex_velocity;
    double y_before_last, last_y;
    double landing_y; // the height that it had to fall through: the ledge's, or else the ground's
    double x_before_last, last_x; // only of a rule that moves sideways
    uint64_t evaluations;
};

// x is NaN unless a rule moves sideways.
struct body_state {
    double x, y, v;
};

// Sees the frames of each flight in order, from frame 1.
struct observer {
    void (*see)(void *context, struct flight *flight, uint32_t frame, struct body_state body);
    void *context;
};

struct batch {
    const struct integrator *integrator;
    enum precision precision;
    const struct settings *settings; // shared by its flights, but for the jump's metrics
    struct flight *const *flights;
    size_t count;
    const struct observer *observer; // or NULL
    const struct swings *swings;     // or NULL; they only spare the work of drawing them
};

struct kernel {
    const struct integrator *about; // of a built-in
    // Steps each flight until it ends.
    void (*simulate)(const struct batch *batch);
    // Takes the first flight through exactly `frame_limit` even steps, `repeats` times over, as a
    // game would: with no ground and no watch for the apex. Sets `last_y`. Scalar kernels only.
    void (*step_n)(const struct batch *batch, size_t repeats);
};

struct kernel_set {
    const struct kernel *kernel[PRECISION_COUNT][LANES_COUNT]; // NULL where there is none
};

// Serves GSL and plugins through their callbacks.
extern const struct kernel callback_kernel;

// The tolerance to which this integrator subdivides frames, or 0 if it takes fixed steps.
static inline double kernel_adaptive_tolerance(const struct integrator *integrator,
                                               const struct settings *settings) {
    if (!integrator->can_adapt)
        return 0;
    return settings->gsl_tolerance > 0 ? settings->gsl_tolerance : integrator->default_tolerance;
}
