// What an engine's editor has saved: scenes, prefabs, resources and the project's settings.
#pragma once

#include "bench/game/project/project.h"

#define MAX_INSTANCING 16 // levels of scenes within scenes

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
    struct object *object; // the evaluator's, once it has made one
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
};

extern const struct scene_format godot_format, unity_format;

// A res:// path or a uid://, in quotes or not.
struct file *godot_file(struct project *project, const char *address);
// A scene's root, or a resource.
struct entity *godot_root(struct project *project, struct file *file);

static inline const struct scene_format *scene_format(const struct project *project) {
    return project->engine == GODOT ? &godot_format : &unity_format;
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
