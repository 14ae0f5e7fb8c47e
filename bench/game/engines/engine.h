// What differs between the engines, apart from what their models say.
#pragma once

#include <stdbool.h>

enum language { GDSCRIPT, CSHARP };

struct engine {
    const char *name;  // as a rule's comments call it
    const char *model; // in GDScript, to follow shared.gd
    const struct scene_format *scenes;

    enum language language;
    const char *language_name, *script_ending;
    const char *const *declaring_words; // that come before the name of a class, up to a NULL

    const char *player_class, *player_class_in_words; // that the player's script extends
    const char *plain_class; // which stands in for a part of a scene that the model lacks
    // What a script may speak of, to rank it as the player's. | separates the words.
    const char *body_words, *input_words, *jump_words;

    bool has_components;     // so scripts and a body sit side by side, where a node is all of them
    bool saves_any_field;    // of a script, and sets it through its setter, after the constructor
    bool moves_body_on_call; // and not in a step of its own
};

extern const struct engine godot_engine, unity_engine;
extern const char shared_model[];
