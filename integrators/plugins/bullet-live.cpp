#include "integrators/plugins/live.h"

#include <btBulletDynamicsCommon.h>
#include <new>

struct scene {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSphereShape shape{0.5F};
    btRigidBody jumper{1, nullptr, &shape};
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

static void *create(const jumpbench_integrator * /*self*/) {
    auto *state = new (std::nothrow) scene;
    if (state) {
        state->jumper.setActivationState(DISABLE_DEACTIVATION);
        state->world.addRigidBody(&state->jumper);
    }
    return state;
}

// Its damping is the share of the velocity that is lost in a second.
static int reset(void *state, const jumpbench_context *context, const jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    btRigidBody &jumper = static_cast<scene *>(state)->jumper;
    jumper.setCenterOfMassTransform(
        btTransform(btQuaternion::getIdentity(), btVector3(0, btScalar(body->y), 0)));
    jumper.setLinearVelocity(btVector3(0, btScalar(body->v), 0));
    jumper.setDamping(btScalar(1 - exp(-context->drag)), 0);
    return JUMPBENCH_OK;
}

// With 0 substeps it takes dt as given, in place of running an accumulator of its own.
static int step(void *state, const jumpbench_context *context, jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    auto *live = static_cast<scene *>(state);
    live->world.setGravity(btVector3(0, -btScalar(context->gravity), 0));
    live->world.stepSimulation(btScalar(context->dt), 0);
    *body = {double(live->jumper.getWorldTransform().getOrigin().y()),
             double(live->jumper.getLinearVelocity().y())};
    return JUMPBENCH_OK;
}

static void destroy(void *state) {
    auto *live = static_cast<scene *>(state);
    live->world.removeRigidBody(&live->jumper);
    delete live;
}

EXPORT_LIVE_ENGINE("bullet-live", "The installed Bullet",
                   sizeof(btScalar) == sizeof(float) ? JUMPBENCH_F32 : JUMPBENCH_F64, 0.5)
