// A plugin that the tests bend with macros. As it stands, it takes three semi-implicit substeps.
#include <jumpbench.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef NAME
#define NAME "mine"
#endif
#ifndef AFTER_STEP
#define AFTER_STEP (void)0
#endif
#ifndef ADJUST
#define ADJUST (void)0
#endif

enum { SUBSTEPS = 3 };

// The velocity is private, so a missed reset or a state shared between jumps would show.
static void *create(const struct jumpbench_integrator *self) {
    (void)self;
    puts("a banner");
    return calloc(1, sizeof(double));
}

static int reset(void *state, const struct jumpbench_context *context,
                 const struct jumpbench_body *body) {
    (void)context;
    *(double *)state = body->v;
    return JUMPBENCH_OK;
}

static int step(void *state, const struct jumpbench_context *context, struct jumpbench_body *body) {
    double *velocity = state;
    for (int i = 0; i < SUBSTEPS; i++) {
        *velocity += context->acceleration(context, *velocity) * context->dt / SUBSTEPS;
        body->y += *velocity * context->dt / SUBSTEPS;
    }
    body->v = *velocity;
    AFTER_STEP;
    return JUMPBENCH_OK;
}

const struct jumpbench_integrator *jumpbench_plugin(uint32_t index) {
    static struct {
        struct jumpbench_integrator known;
        double from_a_later_release;
    } plugin = {.known = {.interface_version = JUMPBENCH_INTERFACE_VERSION,
                          .size = sizeof plugin,
                          .name = NAME,
                          .summary = NAME,
                          .flags = JUMPBENCH_ALL_FORCES,
                          .create = create,
                          .reset = reset,
                          .step = step,
                          .destroy = free}};
    struct jumpbench_integrator *self = &plugin.known;
    ADJUST;
    return index == 0 ? self : NULL;
}
