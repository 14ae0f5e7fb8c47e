// What an engine's editor has saved: scenes, prefabs, resources and the project's settings.
#pragma once

#include "bench/game/project/project.h"

#define MAX_INSTANCING 16 // levels of scenes within scenes
#define MAX_TREE_DEPTH 64

// A vector is saved as PATH.x, PATH.y and PATH.z, and a list as PATH.Array.data[0] and so on.
struct property {
    const char *path, *text;
    struct site site;
    struct scene *scene;   // whose ids a reference in it uses
    struct entity *target; // of a connection, whose path is "signal NAME" and text a method
    struct property *next; // an earlier one overrides a later one
};

// A node or a resource of Godot's; a game object, a component or an asset of Unity's.
struct entity {
    const char *type, *name;
    struct site site;
    struct property *properties;
    struct entity *parent; // in Unity, a component's game object
    struct entity *children, *next;
    struct entity *stands_for; // another that has taken its place, or NULL
    struct file *instance_of;  // until it is loaded
    struct scene *scene;
    bool is_loaded;
    bool is_outside_tree;  // it was instantiated by a script, and not saved in the player's scene
    struct object *object; // the evaluator's, once it has made one
};

struct entities {
    struct entity **items;
    size_t count, capacity;
};

// A track or an event of an animation, which sets or calls a member of a node or a game object.
struct cue {
    const char *clip, *member;
    struct entity *target;
    struct site site;
    struct cue *next;
};

// How one engine saves things. Each of these may return NULL.
struct scene_format {
    // Reads its properties, and finds its children or its parent.
    void (*load)(struct project *project, struct entity *entity);
    // What the property at that path refers to.
    struct entity *(*follow)(struct project *project, struct entity *entity, const char *path);
    struct file *(*script_of)(struct project *project, struct entity *entity);
    // Where the script is used. `others` counts its other uses.
    struct entity *(*find_use)(struct project *project, struct file *script, unsigned *others);
    // From the node's tree, or the scene's game objects.
    struct entity *(*find_named)(struct project *project, struct entity *from, const char *path);
    struct entity *(*settings)(struct project *project);
    // A node's parent; a component's game object, or a game object's parent.
    struct entity *(*above)(struct project *project, struct entity *entity);
    // Adds all that may have callbacks in the same scene. Of many alike, it may add only a few.
    void (*list_scene)(struct project *project, struct entity *member, struct entities *all);
    // Callbacks come in the order of this number.
    double (*turn_of)(struct project *project, struct entity *entity);
    // Of all the clips that it can play.
    struct cue *(*cues)(struct project *project, struct entity *animator);
};

extern const struct scene_format godot_format, unity_format;

// A res:// path, a uid:// or a path from a file, which may be NULL. It may be in quotes.
struct file *godot_file(struct project *project, const struct file *from, const char *address);
// The top of the tree that a node is in. NULL for NULL.
struct entity *godot_top_of(struct entity *node);
// What loading the file gives.
struct entity *godot_resource(struct project *project, struct file *file);
// A scene's root, or a resource.
struct entity *godot_root(struct project *project, struct file *file);

static inline const struct scene_format *scene_format(const struct project *project) {
    return project->engine->scenes;
}

// The node itself, or a component's game object.
static inline struct entity *scene_holder(struct project *project, struct entity *entity) {
    bool is_component =
        entity && project->engine->has_components && !same(entity->type, "GameObject");
    return is_component ? scene_format(project)->above(project, entity) : entity;
}

// Whether it is the holder, or lies below that.
static inline bool scene_is_within(struct project *project, struct entity *entity,
                                   const struct entity *holder) {
    for (int level = 0; entity && entity != holder && level < MAX_TREE_DEPTH; level++)
        entity = scene_format(project)->above(project, entity);
    return entity && entity == holder;
}

// NULL if it has none, or if there is no entity.
static inline struct property *scene_property(struct project *project, struct entity *entity,
                                              const char *path) {
    if (!entity)
        return NULL;
    scene_format(project)->load(project, entity);
    struct property *property = entity->properties;
    while (property && !same(property->path, path))
        property = property->next;
    return property;
}

static inline const char *scene_text(struct project *project, struct entity *entity,
                                     const char *path) {
    const struct property *property = scene_property(project, entity, path);
    return property ? property->text : NULL;
}

static inline struct property *scene_add(struct project *project, struct entity *entity,
                                         struct property property) {
    property.next = entity->properties;
    return entity->properties =
               memcpy(project_allocate(project, sizeof property), &property, sizeof property);
}
