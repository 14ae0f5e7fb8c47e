// Any script or scene is either refused with a reason, or gives a rule. The first byte says which
// file of a small project the rest is.
#include "bench/game/game.h"
#include "bench/base/text.h"
#include "bench/core/rule/rule.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define GUID "0123456789abcdef0123456789abcdef"

// The fuzzer's bytes go between the two halves of one file.
static const struct piece {
    const char *project, *path, *head, *tail;
} pieces[] = {
    {"godot", "player.gd",
     "extends CharacterBody2D\n@export var up = 400\nfunc _physics_process(delta):\n"
     "\tif Input.is_action_just_pressed(\"jump\"): velocity.y = -up\n",
     "\n\tvelocity += get_gravity() * delta\n\tmove_and_slide()\n"},
    {"godot", "player.tscn",
     "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]\n"
     "[node name=\"P\" type=\"CharacterBody2D\"]\nscript = ExtResource(\"1\")\n",
     "\n"},
    {"godot", "project.godot", "config_version=5\n", "\n"},
    {"unity", "Assets/Player.cs",
     "class Player : MonoBehaviour { public Rigidbody body; public float up = 5; void Update() {\n"
     "if (Input.GetButtonDown(\"Jump\")) body.velocity = Vector3.up * up;\n",
     "\n} }\n"},
    {"unity", "Assets/Player.prefab",
     "--- !u!114 &4\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: " GUID "}\n", "\n"},
    {"unity", "Assets/Player.cs.meta", "guid: " GUID "\n", "\n"},
    {"unity", "ProjectSettings/TimeManager.asset", "--- !u!5 &1\nTimeManager:\n", "\n"},
};

static const char *scratch_folder(void) {
    static char *root;
    static const char *const folders[] = {"", "/godot", "/unity", "/unity/Assets",
                                          "/unity/ProjectSettings"};
    if (!root && !mkdtemp(root = text_create("/tmp/jumpbench-fuzz-XXXXXX")))
        abort();
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = text_create("%s%s", root, folders[i]);
        mkdir(path, S_IRWXU);
        free(path);
    }
    return root;
}

static void write_part(const char *root, const struct piece *part, const uint8_t *bytes,
                       size_t size) {
    char *path = text_create("%s/%s/%s", root, part->project, part->path);
    FILE *file = fopen(path, "w");
    if (!file)
        abort();
    fputs(part->head, file);
    fwrite(bytes, 1, size, file);
    fputs(part->tail, file);
    fclose(file);
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0)
        return 0;
    const char *root = scratch_folder();
    const struct piece *chosen = &pieces[bytes[0] % COUNT_OF(pieces)];
    for (const struct piece *part = pieces; part < pieces + COUNT_OF(pieces); part++)
        write_part(root, part, bytes + 1, part == chosen ? size - 1 : 0);
    char *path = text_create("%s/%s", root, chosen->project);
    struct game game;
    struct error error = {0};
    if (!game_read(&game, &(struct game_request){.path = path}, &error) && !error.text[0])
        abort();
    rule_free(game.rule);
    game_free(&game);
    free(path);
    return 0;
}
