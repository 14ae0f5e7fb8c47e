#include "integrators/plugins/live.h"

#include <box2d/box2d.h>
#include <new>

struct scene {
    b2World world{b2Vec2(0, 0)};
    b2Body *jumper = nullptr;
};

// A body with no fixture ignores gravity. A unit box has a mass of exactly 1.
static void *create(const jumpbench_integrator * /*self*/) {
    auto *state = new (std::nothrow) scene;
    if (!state)
        return nullptr;
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.allowSleep = false;
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.5F);
    state->jumper = state->world.CreateBody(&definition);
    state->jumper->CreateFixture(&box, 1);
    return state;
}

static int reset(void *state, const jumpbench_context *context, const jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    b2Body *jumper = static_cast<scene *>(state)->jumper;
    jumper->SetTransform(b2Vec2(0, float(body->y)), 0);
    jumper->SetLinearVelocity(b2Vec2(0, float(body->v)));
    jumper->SetLinearDamping(float(context->drag));
    return JUMPBENCH_OK;
}

static int step(void *state, const jumpbench_context *context, jumpbench_body *body) {
    if (!engine_can_take(context, body))
        return JUMPBENCH_FAILED;
    auto &[world, jumper] = *static_cast<scene *>(state);
    world.SetGravity(b2Vec2(0, -float(context->gravity)));
    world.Step(float(context->dt), 8, 3);
    *body = {double(jumper->GetPosition().y), double(jumper->GetLinearVelocity().y)};
    // Box2D does not say when it caps a move, but then the move is the cap, to rounding.
    bool capped = fabs(body->v) * context->dt > double(b2_maxTranslation) * (1 - 1e-6);
    return capped ? JUMPBENCH_CAPPED : JUMPBENCH_OK;
}

static void destroy(void *state) {
    delete static_cast<scene *>(state);
}

EXPORT_LIVE_ENGINE("box2d-live", "The installed Box2D 2.4", JUMPBENCH_F32, 0.5)
