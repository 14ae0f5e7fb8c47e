// Finds the player's script in a folder, from what the scripts mention.
#include "bench/game/jump.h"

#define SHOWN_CANDIDATES 8

// 0 for a script that is no player's. One that is called a player's goes before others.
static int score_of(struct project *project, struct file *file) {
    bool is_godot = project->engine == GODOT;
    if (!file_is(file, is_godot ? ".gd" : ".cs"))
        return 0;
    const char *text = project_read(project, file);
    bool has_body =
        is_godot
            ? contains_any(text, "extends CharacterBody") ||
                  (contains_any(text, "velocity.y") && contains_any(text, "is_on_floor"))
            : contains_any(
                  text, "Rigidbody|CharacterController|transform.position|transform.Translate") &&
                  contains_any(text, "Update");
    bool has_input = contains_any(text, is_godot ? "Input.|is_action" : "Input"),
         jumps = contains_any(text, "jump|salt|pulo|sprung");
    if (!has_body || !has_input ||
        !(jumps || contains_any(text, is_godot ? "velocity.y" : "Space")))
        return 0;
    bool is_sample = contains_any(
        file->path, "addons/|Plugins/|Examples|Samples|Demo|Standard Assets|Packages/");
    return 1 + 4 * !is_sample + 2 * jumps + contains_any(text_file_name(file->path), "player");
}

struct file *find_player(struct project *project) {
    struct file *best = project_find(project, project->wanted);
    if (best)
        return best;
    char *candidates = NULL;
    int best_score = 0, count = 0;
    size_t length = strlen(project->wanted);
    FOR_EACH (file, &project->files) {
        bool is_inside =
            length == 0 || (starts_with(file->path, project->wanted) && file->path[length] == '/');
        int score = is_inside ? score_of(project, file) : 0;
        if (score == 0 || score < best_score)
            continue;
        if (score > best_score) {
            free(candidates);
            candidates = NULL;
            count = 0;
        }
        best = file;
        best_score = score;
        if (count++ <= SHOWN_CANDIDATES)
            text_append(&candidates, "%s%s", count > 1 ? ", " : "",
                        count > SHOWN_CANDIDATES ? "..." : file->path);
    }
    if (count == 0)
        project_fail(project, (struct site){0},
                     "no script here reads the input and makes a body jump; name the player's .gd "
                     "or .cs file");
    else if (count > 1)
        project_fail(project, (struct site){0},
                     "%d scripts could be the player's; name one of them: %s", count, candidates);
    free(candidates);
    return project->failed ? NULL : best;
}
