// Godot's project.godot, .tscn and .tres files, which share one syntax.
#include "bench/game/project/scene.h"

#include "bench/core/rule/lines.h"

#define MAX_NODES 200000
#define MAX_ORDERED_CHILDREN 64 // no script counts further, and a level has thousands
#define MAX_VALUE_LENGTH 1000   // a longer one is a mesh, a map or an animation

struct scene {
    struct file *file;
    struct entity *root;
    // Both are named by their ids. An external one may have the same id as an embedded one.
    struct entity *external_resources, *embedded_resources;
    int depth;
};

static const char *unquote(struct project *project, const char *text) {
    const char *quote = strchr(text, '"');
    return quote ? project_format(project, "%.*s", (int)strcspn(quote + 1, "\""), quote + 1) : text;
}

// Of a section's heading, without quotes; or NULL.
static const char *attribute(struct project *project, const char *heading, const char *name) {
    const char *at = strstr(heading, project_format(project, " %s=", name));
    return at ? unquote(project, at) : NULL;
}

struct file *godot_file(struct project *project, const char *address) {
    if (!address)
        return NULL;
    address = unquote(project, address);
    address += *address == '*';
    if (!starts_with(address, "uid://"))
        return project_find(project,
                            address + (starts_with(address, "res://") ? strlen("res://") : 0));
    FOR_EACH (file, &project->files) {
        bool is_note = file_is(file, ".uid");
        const char *text = file_is(file, ".gd") ? "" : project_read(project, file),
                   *at = strstr(text, address);
        if (at && at < text + line_length(text) && strchr("\"\r\n", at[strlen(address)]))
            return is_note ? project_find(project,
                                          project_format(project, "%.*s",
                                                         (int)(strlen(file->path) - strlen(".uid")),
                                                         file->path))
                           : file;
    }
    return NULL;
}

static struct entity *named(struct entity *list, const char *name, size_t length) {
    while (list && (strncmp(list->name, name, length) != 0 || list->name[length]))
        list = list->next;
    return list;
}

// A node inside an instance is not there yet, so it is made, and merged when that is loaded.
static struct entity *node_at(struct project *project, struct scene *scene, const char *path) {
    struct entity *node = scene->root;
    for (size_t length; node && path && *path && !same(path, ".");
         path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        struct entity *child = named(node->children, path, length);
        if (!child)
            child = node->children = NEW(
                project, struct entity, .name = project_format(project, "%.*s", (int)length, path),
                .parent = node, .next = node->children, .scene = scene, .site = node->site);
        node = child;
    }
    return node;
}

static struct file *file_of_resource(struct project *project, const struct scene *scene,
                                     const char *id) {
    struct entity *resource = id ? named(scene->external_resources, id, strlen(id)) : NULL;
    if (!resource)
        return NULL;
    struct file *file = godot_file(project, attribute(project, resource->type, "path"));
    return file ? file : godot_file(project, attribute(project, resource->type, "uid"));
}

// Returns what the lines under the heading belong to. An external resource keeps its heading as its
// type.
static struct entity *open_section(struct project *project, struct scene *scene,
                                   const char *heading, struct site site) {
    struct entity *entity = NEW(project, struct entity, .site = site, .scene = scene,
                                .type = attribute(project, heading, "type"),
                                .name = attribute(project, heading, "name"));
    const char *id = attribute(project, heading, "id");
    if (id && (starts_with(heading, "[ext_resource") || starts_with(heading, "[sub_resource"))) {
        entity->is_loaded = starts_with(heading, "[sub");
        entity->type = entity->is_loaded ? entity->type : heading;
        entity->name = id;
        struct entity **list =
            entity->is_loaded ? &scene->embedded_resources : &scene->external_resources;
        entity->next = *list;
        *list = entity;
    } else if (starts_with(heading, "[connection") && scene->root &&
               attribute(project, heading, "signal") && attribute(project, heading, "method")) {
        scene_add(project, node_at(project, scene, attribute(project, heading, "from")),
                  (struct property){
                      project_format(project, "signal %s", attribute(project, heading, "signal")),
                      attribute(project, heading, "method"), site,
                      .target = node_at(project, scene, attribute(project, heading, "to"))});
    } else if (starts_with(heading, "[resource") ||
               (starts_with(heading, "[node") && entity->name)) {
        entity->instance_of =
            file_of_resource(project, scene, attribute(project, heading, "instance"));
        entity->parent = node_at(project, scene, attribute(project, heading, "parent"));
        struct entity **end = entity->parent ? &entity->parent->children : NULL;
        for (int place = 0; end && *end && place < MAX_ORDERED_CHILDREN; place++)
            end = &(*end)->next;
        if (end) {
            entity->next = *end;
            *end = entity;
        }
        scene->root = scene->root ? scene->root : entity;
    }
    return entity;
}

// A value goes on over line ends while a bracket or a text is open.
static const char *end_of_value(const char *at) {
    for (int depth = 0; *at && (depth > 0 || !strchr("\r\n", *at)); at++) {
        depth += strchr("([{", *at) ? 1 : strchr(")]}", *at) ? -1 : 0;
        if (*at != '"')
            continue;
        for (at++; *at && *at != '"'; at++)
            at += *at == '\\' && at[1];
        if (!*at)
            break;
    }
    return at;
}

static void add_property(struct project *project, struct entity *entity, struct property property) {
    static const char *const axes[] = {"x", "y", "z"};
    scene_add(project, entity, property);
    bool is_transform = starts_with(property.text, "Transform3D(");
    const char *at = starts_with(property.text, "Vector") || is_transform
                         ? strchr(property.text, '(')
                         : NULL,
               *path = property.path;
    for (int i = is_transform ? -9 : 0; at && i < 3; i++, at = strchr(at + 1, ',')) {
        property.text = project_format(project, "%.*s", (int)strcspn(at + 1, ",)"), at + 1);
        property.path =
            i >= 0 ? project_format(project, "%s.%s", is_transform ? "position" : path, axes[i])
                   : "scale.y";
        if (i >= 0 || i == -5)
            scene_add(project, entity, property);
    }
}

static struct scene *parse(struct project *project, struct file *file, int depth) {
    struct scene *scene = NEW(project, struct scene, .file = file, .depth = depth);
    const char *text = project_read(project, file), *section = "";
    bool is_settings = file_is(file, ".godot");
    struct entity *entity = scene->root =
        is_settings ? NEW(project, struct entity, .is_loaded = true) : NULL;
    long nodes = 0;
    for (const char *line = past_blanks(text), *end; *line && !project->failed;
         line = past_blanks(next_line(end))) {
        end = *line == ';' ? line : end_of_value(line);
        struct site site = {file, {(uint32_t)(line - text), (uint32_t)(end - text)}};
        if (depth > MAX_INSTANCING || (nodes += *line == '[') > MAX_NODES)
            project_fail(project, site,
                         "this is over the limit of %d nodes, or of %d levels of scenes", MAX_NODES,
                         MAX_INSTANCING);
        char *copy = project_format(
                 project, "%.*s",
                 (int)(end - line < MAX_VALUE_LENGTH ? end - line : MAX_VALUE_LENGTH), line),
             *equals = strchr(copy, '=');
        if (starts_with(line, "<<<<<<<")) {
            project_fail(project, site, "the file has a merge conflict; resolve it");
        } else if (*line == '[' && is_settings) {
            section = project_format(project, "%.*s/", (int)strcspn(copy + 1, "]"), copy + 1);
        } else if (*line == '[') {
            entity = open_section(project, scene, copy, site);
        } else if (equals && entity) {
            *equals = '\0';
            const char *value = text_trim(equals + 1);
            add_property(
                project, entity,
                (struct property){
                    project_format(project, "%s%s", section, unquote(project, text_trim(copy))),
                    *value == '"' || *value == '&' ? unquote(project, value) : value, site,
                    .scene = scene});
        }
    }
    return scene;
}

static void load(struct project *project, struct entity *entity);

// The outer node's own properties stay in front, and its own children come last.
static void merge(struct project *project, struct entity *outer, struct entity *inner) {
    load(project, inner);
    inner->stands_for = outer;
    outer->type = outer->type ? outer->type : inner->type;
    struct property **end = &outer->properties;
    while (*end)
        end = &(*end)->next;
    *end = inner->properties;
    struct entity **place = &outer->children;
    for (struct entity *child = inner->children, *next; child; child = next) {
        struct entity *own = named(outer->children, child->name, strlen(child->name));
        next = child->next;
        if (own) {
            merge(project, own, child);
        } else {
            child->parent = outer;
            child->next = *place;
            *place = child;
            place = &child->next;
        }
    }
}

static void load(struct project *project, struct entity *entity) {
    struct file *source = entity->instance_of;
    entity->instance_of = NULL;
    struct entity *root = source ? parse(project, source, entity->scene->depth + 1)->root : NULL;
    if (root)
        merge(project, entity, root);
}

struct entity *godot_root(struct project *project, struct file *file) {
    if (!file)
        return NULL;
    if (file_is(file, ".tscn"))
        return parse(project, file, 0)->root;
    if (file_is(file, ".tres") && !file->resource)
        file->resource = parse(project, file, 0)->root;
    return file->resource;
}

static struct entity *find_unique(struct project *project, struct entity *node, const char *name,
                                  int depth) {
    struct entity *found = NULL;
    for (struct entity *child = node->children; child && !found && depth < MAX_INSTANCING;
         child = child->next)
        found = same(child->name, name) ? child : find_unique(project, child, name, depth + 1);
    return found;
}

static struct entity *find_named(struct project *project, struct entity *node, const char *path) {
    for (size_t length; node && *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const char *name = project_format(project, "%.*s", (int)length, path);
        load(project, node);
        if (!same(name, "."))
            node = same(name, "..") ? node->parent
                   : *name == '%'   ? find_unique(project, node, name + 1, 0)
                                    : named(node->children, name, length);
    }
    return node;
}

static struct entity *follow(struct project *project, struct entity *entity, const char *path) {
    const struct property *property = scene_property(project, entity, path);
    if (!property || !property->scene)
        return NULL;
    const char *id = unquote(project, property->text);
    if (starts_with(property->text, "NodePath("))
        return *id ? find_named(project, entity, id) : NULL;
    if (starts_with(property->text, "ExtResource("))
        return godot_root(project, file_of_resource(project, property->scene, id));
    return starts_with(property->text, "SubResource(")
               ? named(property->scene->embedded_resources, id, strlen(id))
               : NULL;
}

static struct file *script_of(struct project *project, struct entity *entity) {
    const struct property *property = scene_property(project, entity, "script");
    struct file *file =
        property && starts_with(property->text, "ExtResource(")
            ? file_of_resource(project, property->scene, unquote(project, property->text))
            : NULL;
    return file && file_is(file, ".gd") ? file : NULL;
}

static struct entity *settings(struct project *project) {
    struct file *file = project_find(project, "project.godot");
    return file ? parse(project, file, 0)->root : NULL;
}

struct search {
    struct file *script, *wanted; // the second is the script, or a scene whose root has it
    struct entity *found;
    unsigned count;
};

static void search_nodes(struct project *project, struct search *search, struct entity *node,
                         int depth) {
    bool may_be = search->wanted == search->script ? !node->instance_of || node->properties
                                                   : node->instance_of == search->wanted;
    bool has_own_script = false;
    for (const struct property *property = node->properties; may_be && property;
         property = property->next)
        has_own_script |= same(property->path, "script");
    if (may_be && (has_own_script || search->wanted != search->script) &&
        script_of(project, node) == search->script) {
        search->found = search->count++ ? search->found : node;
        return;
    }
    for (struct entity *child = node->children; child && depth < MAX_INSTANCING;
         child = child->next)
        search_nodes(project, search, child, depth + 1);
}

static void search_scene(struct project *project, struct search *search, struct file *file) {
    const struct file *note =
        project_find(project, project_format(project, "%s.uid", search->wanted->path));
    const char *text = file_is(file, ".tscn") ? project_read(project, file) : "",
               *uid = note ? project_read(project, (struct file *)note) : "";
    bool mentions =
        strstr(text, text_file_name(search->wanted->path)) ||
        (*uid && strstr(text, project_format(project, "%.*s", (int)line_length(uid), uid)));
    struct entity *root = mentions ? godot_root(project, file) : NULL;
    if (root)
        search_nodes(project, search, root, 0);
}

// From the script to its scene, and on to a level that has that scene. The main scene comes first.
static struct entity *find_use(struct project *project, struct file *script, unsigned *others) {
    struct file *main_scene = godot_file(
                    project, scene_text(project, settings(project), "application/run/main_scene")),
                *wanted = script;
    struct entity *use = NULL;
    for (int level = 0; level < MAX_INSTANCING && !(use && use->parent); level++) {
        struct search search = {script, wanted, NULL, 0};
        if (main_scene)
            search_scene(project, &search, main_scene);
        FOR_EACH (file, &project->files) {
            if (file != main_scene)
                search_scene(project, &search, file);
        }
        if (!search.found)
            break;
        use = search.found;
        wanted = use->site.file;
        *others += search.count - 1;
    }
    return use;
}

const struct scene_format godot_format = {load, follow, script_of, find_use, find_named, settings};
