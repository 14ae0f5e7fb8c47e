// What a rule knows of the game's scripts that it was read from. The game reader fills it in.
#pragma once

#include "bench/core/rule/tree.h"

struct patch;

// An edit may define these constants, and a patch spells them as the engine does.
#define ENGINE_GRAVITY "engine_gravity" // on the body as it rises, along the rule's y
#define FIXED_STEP "fixed_step"         // the length of a tick, for a line outside the tick

// A way to miss a press. The rule is the jump of a press that was seen, so it cannot show these.
struct press_risk {
    enum { READ_IN_TICK, GROUND_FLICKERS } kind;
    struct span span;
    double from_hz;    // the ground flickers above this frame rate
    double least_move; // since the move at rest is then shorter than this
};

typedef bool read_back_test(void *context, struct rule *read_back);

// The rule that was first read owns it, and each edit of that shares it.
struct scripts {
    const struct rule *rule;
    char *listing;             // that rule, as text
    char *physics_rate;        // the constant that holds the project's, or NULL
    const char *tick_function; // where a script's lines on the tick go
    bool engine_moves_body;    // so no edit can change the velocity in the move alone
    struct {
        struct press_risk *items;
        size_t count, capacity;
    } risks;

    // Writes an edit of the rule into the scripts, and reads them again. It returns the first such
    // reading that passes the test, with its patch; or NULL if no safe patch does.
    struct rule *(*patch)(const struct scripts *scripts, const struct rule *edited,
                          read_back_test *test, void *context, struct patch *patch);
    // One node of an edit, in the scripts' own names and language. The caller frees it.
    char *(*spell)(const struct scripts *scripts, const struct rule *edited, uint32_t node);
    void (*release)(struct scripts *scripts);
};
