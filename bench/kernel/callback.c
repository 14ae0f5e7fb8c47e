// The jump loop around a step that lives behind the plugin interface.
#include "bench/kernel/kernel.h"
#include "integrators/step.h"

struct host {
    struct jumpbench_context context; // first, so that the force callback finds its host
    const struct jumpbench_integrator *method;
    void *state;
    uint64_t evaluations;
    bool created, failed, capped;
};

static double count_and_accelerate(const struct jumpbench_context *context, double v) {
    ((struct host *)context)->evaluations++;
    return -context->gravity - context->drag * v - context->quadratic_drag * v * fabs(v);
}

static void note_status(struct host *host, int status) {
    host->capped |= status == JUMPBENCH_CAPPED;
    host->failed |= status != JUMPBENCH_OK && status != JUMPBENCH_CAPPED;
}

#define METHOD_HAS_START
ALWAYS_INLINE void start(struct body *body, struct force *force, real dt) {
    struct host *host = force->host;
    host->context.frame = 0;
    host->context.dt = dt;
    host->context.gravity = force->gravity;
    host->failed = !host->created;
    host->capped = false;
    struct jumpbench_body launched = {.y = body->y, .v = body->v};
    if (host->created && host->method->reset)
        note_status(host, host->method->reset(host->state, &host->context, &launched));
    host->evaluations = 0;
}

// A NaN height is how the loop hears that the flight is over.
ALWAYS_INLINE void step(struct body *body, struct force *force, real dt) {
    struct host *host = force->host;
    struct jumpbench_body moved = {.y = body->y, .v = body->v};
    host->context.dt = dt;
    host->context.gravity = force->gravity;
    if (!host->failed)
        note_status(host, host->method->step(host->state, &host->context, &moved));
    host->context.frame++;
    body->y = host->failed || !isfinite(moved.y) || !isfinite(moved.v) ? (double)NAN : moved.y;
    body->v = moved.v;
}

#include "bench/kernel/loop.h"

static void serve(const struct batch *batch, bool until_landing) {
    const struct integrator *integrator = batch->integrator;
    struct host host = {
        .context.size = sizeof host.context,
        .context.precision = batch->precision == F32 ? JUMPBENCH_F32 : JUMPBENCH_F64,
        .context.drag = batch->world->forces.drag,
        .context.quadratic_drag = batch->world->forces.quadratic_drag,
        .context.tolerance = adaptive_tolerance(integrator, batch->world),
        .context.acceleration = count_and_accelerate,
        .method = &integrator->method,
    };
    host.state = host.method->create ? host.method->create(integrator->origin) : NULL;
    host.created = host.state || !host.method->create;
    for (size_t i = 0; i < batch->count; i++) {
        struct flight *flight = batch->flights[i];
        if (until_landing)
            simulate_group(batch, i, &host);
        else
            step_n_flight(batch, flight, &host);
        flight->evaluations = host.evaluations;
        flight->capped = host.capped;
        if (host.failed)
            flight->ending = STEP_FAILED;
    }
    if (host.created && host.method->destroy)
        host.method->destroy(host.state);
}

static void simulate(const struct batch *batch) {
    serve(batch, true);
}

static void step_n(const struct batch *batch) {
    serve(batch, false);
}

const struct kernel callback_kernel = {.simulate = simulate, .step_n = step_n};
