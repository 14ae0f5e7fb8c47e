#include "integrators/plugins/live.h"

#include <chipmunk/chipmunk.h>

// A mass or moment of zero aborts.
static void *create(const struct jumpbench_integrator *self) {
    (void)self;
    return cpSpaceAddBody(cpSpaceNew(), cpBodyNew(1, 1));
}

// Its damping is the share of the velocity that is left after a second.
static int reset(void *jumper, const struct jumpbench_context *context,
                 const struct jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    cpBodySetPosition(jumper, cpv(0, body->y));
    cpBodySetVelocity(jumper, cpv(0, body->v));
    cpSpaceSetDamping(cpBodyGetSpace(jumper), exp(-context->drag));
    return JUMPBENCH_OK;
}

static int step(void *jumper, const struct jumpbench_context *context,
                struct jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    cpSpaceSetGravity(cpBodyGetSpace(jumper), cpv(0, -context->gravity));
    cpSpaceStep(cpBodyGetSpace(jumper), context->dt);
    *body = (struct jumpbench_body){cpBodyGetPosition(jumper).y, cpBodyGetVelocity(jumper).y};
    return JUMPBENCH_OK;
}

static void destroy(void *jumper) {
    cpSpaceFree(cpBodyGetSpace(jumper));
    cpBodyFree(jumper);
}

EXPORT_LIVE_ENGINE("chipmunk-live", "The installed Chipmunk2D", JUMPBENCH_F64, -0.5)
