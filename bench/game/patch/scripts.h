// All that is kept of a reading, so that a patch can be written once the project is closed.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/advice/rewrite/patch.h"
#include "bench/core/rule/scripts.h"
#include "bench/game/game.h"
#include "bench/game/project/project.h"

// How a patch is written in one of the two languages. In a form, $1 and $2 stand for its parts.
struct script_language {
    enum dialect_id dialect;
    bool has_braces, has_float_suffix;
    bool joins_words_by_case;           // oldSpeed, and not old_speed
    const char *frame_step, *tick_step; // in a function that is not handed its step
    const char *tick_function;
    const char *move_name; // for a copy of the vector that the body moves by
    const char *comment;
    const char *if_form, *not_form, *and_word;
};

// The lines of a function, of one branch of an `if`, or of anything else that nests.
struct script_body {
    enum { FUNCTION_BODY, THEN_BODY, ELSE_BODY, OTHER_BODY } kind;
    struct span span;
    struct span owner;     // the whole statement or function
    struct span condition; // of a branch
    struct span step;      // the parameter of one of the engine's callbacks that is its dt
};

// How a script reaches the engine's own rigid body.
struct rigid_body_names {
    const char *gravity, *push; // forms, where $1 is the body and $2 a change of its velocity
    const char *lookup;         // the body, in any script beside it
    char *field;                // the body, in the player's script; or NULL
};

struct game_scripts {
    struct scripts shared; // first, so that its callbacks find the rest
    struct game_request request;
    const struct script_language *language;
    enum match *matches;                // of each node of the rule
    struct rigid_body_names rigid_body; // all NULL if the player has none
    struct {
        struct script_body *items; // outer ones first
        size_t count, capacity;
    } bodies;
};

// script_patch.c. These two are the callbacks of `shared`.
struct rule *script_patch(const struct scripts *scripts, const struct rule *edited,
                          read_back_test *test, void *context, struct patch *patch);
char *script_spell(const struct scripts *scripts, const struct rule *edited, uint32_t index);

// game.c. The scripts, as a patch of that earlier reading would leave them. NULL if unreadable.
struct rule *game_read_patched(const struct game_scripts *scripts, const struct patch *patch);
