// Creates the player, and the scripts that run with it.
#include "bench/game/jump/jump.h"

#define MAX_CHILD_DEPTH 3

// Whether a script of this node, or of one below it, could move the body.
static bool could_move(struct project *project, struct entity *node, int depth) {
    struct file *script = godot_format.script_of(project, node);
    bool moves =
        script && contains_any(project_read(project, script),
                               "move_and_slide|velocity.y|velocity =|velocity +=|.is_action");
    EACH (child, depth < MAX_INSTANCING ? node->children : NULL) {
        moves = moves || could_move(project, child, depth + 1);
    }
    return moves;
}

// Timers run, and scripts that could move the body. As in Godot, a node runs before its children.
static void run_children(struct reader *reader, struct entity *node, int depth) {
    struct project *project = reader->project;
    EACH (child, depth < MAX_INSTANCING ? node->children : NULL) {
        bool has_script = godot_format.script_of(project, child) != NULL;
        if (same(child->type, "Timer") || (has_script && could_move(project, child, depth + 1))) {
            child->object =
                object_allocate(reader, object_class_of(reader, child, true), child, NULL);
            object_run(reader, child->object);
        }
        run_children(reader, child, depth + 1);
    }
}

// On the player's own game object, every script runs. Below it, those run that watch the ground or
// the button.
static void run_components(struct reader *reader, struct entity *game_object, int depth) {
    struct project *project = reader->project;
    if (!game_object || (depth > 0 && same(scene_text(project, game_object, "m_IsActive"), "0")))
        return;
    struct entity *transform = NULL;
    EACH (component, game_object->children) {
        transform = same(component->type, "Transform") ? component : transform;
        if (component->object || !same(component->type, "MonoBehaviour") ||
            same(scene_text(project, component, "m_Enabled"), "0"))
            continue;
        struct file *script = unity_format.script_of(project, component);
        const char *text = script ? project_read(project, script) : "";
        bool is_ground_trigger =
            contains_any(text, "OnTrigger") &&
            contains_any(scene_text(project, game_object, "m_Name"), "ground|floor|foot|feet");
        if (depth > 0 && !is_ground_trigger && !contains_any(text, "ground|floor|jump"))
            continue;
        component->object =
            object_allocate(reader, object_class_of(reader, component, true), component, NULL);
        object_run(reader, component->object);
    }
    const char *count = scene_text(project, transform, "m_Children.Array.size");
    for (long i = 0; count && depth < MAX_CHILD_DEPTH && i < strtol(count, NULL, 10); i++) {
        struct entity *child = unity_format.follow(
            project, transform, project_format(project, "m_Children.Array.data[%ld]", i));
        if (child) {
            unity_format.load(project, child);
            run_components(reader, child->parent, depth + 1);
        }
    }
}

void player_create(struct reader *reader, struct class *class, struct entity *entity) {
    bool is_unity = reader->project->engine == UNITY;
    reader->player = object_allocate(reader, class, entity, NULL);
    object_run(reader, reader->player);
    if (entity) {
        scene_format(reader->project)->load(reader->project, entity);
        entity->object = reader->player;
    }
    if (entity && is_unity)
        run_components(reader, entity->parent, 0);
    else if (entity)
        run_children(reader, entity, 0);
    struct object *last = reader->running;
    while (last->next)
        last = last->next;
    for (struct object *object = reader->running; object;
         object = object == last ? NULL : object->next)
        object_bring_to_life(reader, object,
                             object == reader->player ||
                                 (is_unity && entity && object->entity->parent == entity->parent));
}
