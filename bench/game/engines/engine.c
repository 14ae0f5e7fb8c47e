#include "bench/game/engines/engine.h"

#include "bench/game/project/scene.h"

#include "model_files.h"

const char shared_model[] = {SHARED_MODEL};

const struct engine godot_engine = {
    .name = "Godot itself",
    .model = (const char[]){GODOT_MODEL},
    .scenes = &godot_format,
    .language = GDSCRIPT,
    .language_name = "GDScript",
    .script_ending = ".gd",
    .declaring_words = (const char *[]){"class_name ", NULL},
    .player_class = "_Body",
    .player_class_in_words = "Godot 4's CharacterBody2D or CharacterBody3D",
    .plain_class = "Node",
    .body_words = "CharacterBody|velocity",
    .input_words = "Input.|is_action",
    .jump_words = "velocity.y",
    .saves_any_field = true,
    .moves_body_on_call = true,
};

const struct engine unity_engine = {
    .name = "Unity itself",
    .model = (const char[]){UNITY_MODEL},
    .scenes = &unity_format,
    .language = CSHARP,
    .language_name = "C#",
    .script_ending = ".cs",
    .declaring_words = (const char *[]){"class ", "struct ", "enum ", NULL},
    .player_class = "MonoBehaviour",
    .player_class_in_words = "MonoBehaviour",
    .plain_class = "Component",
    .body_words = "Rigidbody|CharacterController|transform.position|transform.Translate",
    .input_words = "Input",
    .jump_words = "KeyCode.Space|spaceKey|\"space\"",
    .has_components = true,
};
