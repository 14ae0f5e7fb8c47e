#include "integrators/plugins/live.h"

#include <ode/ode.h>

// ODE counts its initialisations, so each state can have its own. A new body has a mass of 1.
static void *create(const struct jumpbench_integrator *self) {
    (void)self;
    return dInitODE2(0) ? dBodyCreate(dWorldCreate()) : NULL;
}

static int reset(void *jumper, const struct jumpbench_context *context,
                 const struct jumpbench_body *body) {
    (void)context;
    dBodySetPosition(jumper, 0, (dReal)body->y, 0);
    dBodySetLinearVel(jumper, 0, (dReal)body->v, 0);
    return JUMPBENCH_OK;
}

// Its damping is the share of the velocity that is lost in a step.
static int step(void *jumper, const struct jumpbench_context *context,
                struct jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    dWorldSetGravity(dBodyGetWorld(jumper), 0, (dReal)-context->gravity, 0);
    dBodySetLinearDamping(jumper, (dReal)(context->drag * context->dt));
    if (!dWorldStep(dBodyGetWorld(jumper), (dReal)context->dt))
        return JUMPBENCH_FAILED;
    *body = (struct jumpbench_body){dBodyGetPosition(jumper)[1], dBodyGetLinearVel(jumper)[1]};
    return JUMPBENCH_OK;
}

static void destroy(void *jumper) {
    dWorldDestroy(dBodyGetWorld(jumper));
    dCloseODE();
}

EXPORT_LIVE_ENGINE("ode-live", "The installed Open Dynamics Engine",
                   sizeof(dReal) == sizeof(float) ? JUMPBENCH_F32 : JUMPBENCH_F64, 0.5)
