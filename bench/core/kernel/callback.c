// The jump loop around a step that lives behind the plugin interface.
#include "bench/core/kernel/lane_group.h"
#include "bench/core/model/button.h"
#include "integrators/step.h"

struct host {
    struct jumpbench_context context; // first, so that the force callback finds its host
    const struct jumpbench_integrator *method;
    void *state;
    const struct settings *settings;
    struct button button;
    uint64_t held_steps; // with each substep counted
    bool even_steps;
    uint64_t evaluations;
    bool created, failed, capped;
    bool needs_reset, was_cut; // the second since its last step
};

static double count_and_accelerate(const struct jumpbench_context *context, double v) {
    struct host *host = (struct host *)context;
    host->evaluations++;
    struct force force = force_of(&host->settings->jump.forces, NULL);
    force.gravity = context->gravity;
    return acceleration(&force, v);
}

ALWAYS_INLINE void describe_step(struct host *host, double dt, double gravity) {
    struct jumpbench_context *context = &host->context;
    button_advance_clock(&host->button, context->frame, dt, host->even_steps);
    button_read_in_step(&host->button, context->frame, host->held_steps);
    context->dt = dt;
    context->gravity = gravity;
    context->time = host->button.time;
    context->held = host->button.held;
    context->released = host->button.released;
}

ALWAYS_INLINE void note_status(struct host *host, int status) {
    host->capped |= status == JUMPBENCH_CAPPED;
    host->failed |= status != JUMPBENCH_OK && status != JUMPBENCH_CAPPED;
}

#define METHOD_HAS_START
ALWAYS_INLINE void start(struct body *body, struct force *force, real dt) {
    struct host *host = force->host;
    body->previous_y = body->previous_dt = 0; // unused, but copied with the body
    host->context.frame = 0;
    describe_step(host, dt, force->gravity);
    host->failed = !host->created;
    host->capped = false;
    struct jumpbench_body launched = {.y = body->y, .v = body->v};
    if (host->created && host->method->reset)
        note_status(host, host->method->reset(host->state, &host->context, &launched));
    host->evaluations = 0;
}

#define METHOD_HEARS_CHANGES
ALWAYS_INLINE void hear_change(struct force *force, bool is_changed) {
    struct host *host = force->host;
    host->was_cut = is_changed;
}

// A NaN height is how the loop hears that the flight is over.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    struct host *host = force->host;
    struct jumpbench_body moved = {.y = body->y, .v = body->v};
    describe_step(host, dt, force->gravity);
    if (host->was_cut && host->needs_reset && host->method->reset && !host->failed)
        note_status(host, host->method->reset(host->state, &host->context, &moved));
    host->was_cut = false;
    if (!host->failed)
        note_status(host, host->method->step(host->state, &host->context, &moved));
    host->context.frame++;
    body->y = host->failed || !isfinite(moved.y) || !isfinite(moved.v) ? (double)NAN : moved.y;
    body->v = moved.v;
}

#define CAN_WAIT true
#include "bench/core/kernel/block.h"
#include "bench/core/kernel/loop.h"

static void serve(const struct batch *batch, size_t jumps, bool until_landing) {
    const struct integrator *integrator = batch->integrator;
    struct host host = {
        .context.size = sizeof host.context,
        .context.precision = batch->precision == F32 ? JUMPBENCH_F32 : JUMPBENCH_F64,
        .context.drag = batch->settings->jump.forces.drag,
        .context.quadratic_drag = batch->settings->jump.forces.quadratic_drag,
        .context.tolerance = kernel_adaptive_tolerance(integrator, batch->settings),
        .context.acceleration = count_and_accelerate,
        .method = &integrator->method,
        .settings = batch->settings,
        .needs_reset = integrator->on_cut == NEEDS_RESET,
        .even_steps = schedule_has_even_steps(&batch->settings->schedule),
    };
    if (integrator->announce)
        integrator->announce(integrator->method.name);
    host.state = host.method->create ? host.method->create(integrator->origin) : NULL;
    host.created = host.state || !host.method->create;
    for (size_t i = 0; i < jumps; i++) {
        struct flight *flight = batch->flights[until_landing ? i : 0];
        host.held_steps = flight->held_steps * (uint64_t)batch->settings->substeps;
        if (until_landing)
            simulate_group(batch, i, &host);
        else
            step_n_frames(batch, flight, &host);
        flight->evaluations = host.evaluations;
        flight->capped = host.capped;
        if (host.failed)
            flight->ending = STEP_FAILED;
    }
    if (host.created && host.method->destroy)
        host.method->destroy(host.state);
    if (integrator->announce)
        integrator->announce(NULL);
}

static void simulate(const struct batch *batch) {
    serve(batch, batch->count, true);
}

static void step_n(const struct batch *batch, size_t repeats) {
    serve(batch, repeats, false);
}

const struct kernel callback_kernel = {.simulate = simulate, .step_n = step_n};
