// Reads the jump of a Unity or Godot project as a rule whose nodes point into the project's
// scripts. docs/games.md says what it follows.
#pragma once

#include "bench/base/error.h"
#include "bench/base/text.h"
#include "bench/core/model/settings.h"
#include "bench/core/rule/tree.h"

#include <string.h>

// A value from the command line, in place of the game's own.
struct given_value {
    char *name;
    double value; // the furthest from 0, if it has several
    bool has_several;
};

struct game_request {
    const char *path; // absolute
    struct given_value given[MAX_OVERRIDES];
    size_t given_count;
    const char *button; // that is the jump, or NULL
    bool ignores_distance;
};

// What the user should know about how it was read.
struct game_note {
    char *text;
    bool is_assumption;
};

struct game {
    struct rule *rule;  // which game_free leaves to the caller
    bool needs_release; // so it does not jump while the button stays down
    char *root;         // that its files' paths start from
    struct {
        struct game_note *items;
        size_t count, capacity;
    } notes;
};

// Whether a game's own files are named so.
static inline bool game_has_ending(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending &&
           text_is_listed(" .gd .tscn .tres .godot .cs .unity .prefab .asset .anim .meta ", ending,
                          strlen(ending));
}

// Free the game either way. What the request points to must outlast the rule.
bool game_read(struct game *game, const struct game_request *request, struct error *error);
void game_free(struct game *game);
