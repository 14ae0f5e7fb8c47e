// Godot's project.godot, .tscn and .tres files, which share one syntax.
#include "bench/game/project/scene.h"

#include "bench/core/rule/lines.h"

#define MAX_NODES 200000
#define MAX_INSTANCES 2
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

static struct file *file_beside(struct project *project, const struct file *from,
                                const char *path) {
    size_t folder = (size_t)(text_file_name(from->path) - from->path);
    for (; starts_with(path, "./") || starts_with(path, "../"); path = strchr(path, '/') + 1) {
        if (path[1] != '.' || folder == 0)
            continue;
        do
            folder--;
        while (folder > 0 && from->path[folder - 1] != '/');
    }
    return project_find(project, project_format(project, "%.*s%s", (int)folder, from->path, path));
}

struct file *godot_file(struct project *project, const struct file *from, const char *address) {
    if (!address)
        return NULL;
    address = unquote(project, address);
    address += *address == '*';
    if (starts_with(address, "res://"))
        return project_find(project, address + strlen("res://"));
    if (!starts_with(address, "uid://"))
        return from ? file_beside(project, from, address) : project_find(project, address);
    FOR_EACH (file, &project->files) {
        bool is_note = file_is(file, ".uid");
        const char *text = file_is(file, ".gd") ? "" : project_skim(project, file),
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
    // Godot tries the uid first, as a file that has moved keeps that.
    const char *uid = attribute(project, resource->type, "uid");
    struct file *file =
        godot_file(project, scene->file, attribute(project, resource->type, "path"));
    bool may_have_moved =
        uid && (!file || (!file_is(file, ".gd") && !strstr(project_skim(project, file), uid)));
    struct file *moved = may_have_moved ? godot_file(project, NULL, uid) : NULL;
    return moved ? moved : file;
}

// Each becomes a property, "group NAME".
static void add_groups(struct project *project, struct entity *node, const char *heading) {
    const char *at = strstr(heading, " groups=[");
    for (const char *end = at ? strchr(at, ']') : NULL;
         end && (at = strchr(at, '"')) && at < end;) {
        const char *name = unquote(project, at);
        scene_add(project, node,
                  (struct property){project_format(project, "group %s", name), "true",
                                    .site = node->site});
        at += 1 + strlen(name);
        at += *at == '"';
    }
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
        if (!entity->is_loaded)
            entity->type = heading;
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
        add_groups(project, entity, heading);
        if (!scene->root)
            scene->root = entity;
    }
    return entity;
}

// A value goes on over line ends while a bracket or a text is open.
static const char *end_of_value(const char *at) {
    for (int depth = 0; *at && (depth > 0 || !strchr("\r\n", *at)); at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (*at != '"')
            continue;
        for (at++; *at && *at != '"'; at++)
            at += *at == '\\' && at[1];
        if (!*at)
            break;
    }
    return at;
}

// A vector's parts are properties too. Of a Transform3D's twelve numbers, the fifth is its scale
// in y, and the last three are its position.
static void add_property(struct project *project, struct entity *entity, struct property property) {
    static const char *const transform_parts[] = {
        [4] = "scale.y", [9] = "position.x", "position.y", "position.z"};
    scene_add(project, entity, property);
    bool is_transform = starts_with(property.text, "Transform3D(");
    if (!is_transform && !starts_with(property.text, "Vector"))
        return;
    const char *at = strchr(property.text, '('), *whole = property.path;
    for (size_t i = 0; at && i < (is_transform ? COUNT_OF(transform_parts) : 3); i++) {
        property.text = project_format(project, "%.*s", (int)strcspn(at + 1, ",)"), at + 1);
        property.path =
            is_transform ? transform_parts[i] : project_format(project, "%s.%c", whole, "xyz"[i]);
        if (property.path)
            scene_add(project, entity, property);
        at = strchr(at + 1, ',');
    }
}

static struct scene *parse(struct project *project, struct file *file, int depth) {
    struct scene *scene = NEW(project, struct scene, .file = file, .depth = depth);
    const char *text = project_read(project, file), *section = "";
    bool is_settings = file_is(file, ".godot") || file_is(file, ".cfg");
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
    if (!outer->type)
        outer->type = inner->type;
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

static struct entity *find_nearest(struct project *project, struct entity *node, const char *name) {
    struct entity *found = NULL;
    for (; node && !found; node = node->parent)
        found = find_unique(project, node, name, 0);
    return found;
}

static struct entity *find_named(struct project *project, struct entity *node, const char *path) {
    for (size_t length; node && *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const char *name = project_format(project, "%.*s", (int)length, path);
        load(project, node);
        if (same(name, ".."))
            node = node->parent;
        else if (*name == '%')
            node = find_nearest(project, node, name + 1);
        else if (!same(name, "."))
            node = named(node->children, name, length);
    }
    return node;
}

// A saved scene is no node until a script makes one of it.
struct entity *godot_resource(struct project *project, struct file *file) {
    if (!file || !file_is(file, ".tscn"))
        return godot_root(project, file);
    return NEW(project, struct entity, "PackedScene", file->path, .is_loaded = true);
}

// `reference` starts with ExtResource( or SubResource(.
static struct entity *resource_of(struct project *project, const struct scene *scene,
                                  const char *reference) {
    const char *id = unquote(project, reference);
    if (starts_with(reference, "ExtResource("))
        return godot_resource(project, file_of_resource(project, scene, id));
    return starts_with(reference, "SubResource(") ? named(scene->embedded_resources, id, strlen(id))
                                                  : NULL;
}

static struct entity *follow(struct project *project, struct entity *entity, const char *path) {
    const struct property *property = scene_property(project, entity, path);
    if (!property || !property->scene)
        return NULL;
    const char *id = unquote(project, property->text);
    if (starts_with(property->text, "NodePath("))
        return *id ? find_named(project, entity, id) : NULL;
    return resource_of(project, property->scene, property->text);
}

// That of an autoload is its address alone.
static struct file *script_of(struct project *project, struct entity *entity) {
    const struct property *property = scene_property(project, entity, "script");
    struct file *file = NULL;
    if (property && !property->scene)
        file = godot_file(project, NULL, property->text);
    else if (property && starts_with(property->text, "ExtResource("))
        file = file_of_resource(project, property->scene, unquote(project, property->text));
    return file && file_is(file, ".gd") ? file : NULL;
}

// Those of override.cfg come first, and so replace the others.
static struct entity *settings(struct project *project) {
    struct file *file = project_find(project, "project.godot"),
                *overrides = project_find(project, "override.cfg");
    struct entity *all = file ? parse(project, file, 0)->root : NULL;
    if (!all || !overrides)
        return all;
    struct entity *own = parse(project, overrides, 0)->root;
    merge(project, own, all);
    return own;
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
        if (!(search->count++))
            search->found = node;
        return;
    }
    for (struct entity *child = node->children; child && depth < MAX_INSTANCING;
         child = child->next)
        search_nodes(project, search, child, depth + 1);
}

static void search_scene(struct project *project, struct search *search, struct file *file) {
    const struct file *note =
        project_find(project, project_format(project, "%s.uid", search->wanted->path));
    const char *text = file_is(file, ".tscn") ? project_skim(project, file) : "",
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
                    project, NULL,
                    scene_text(project, settings(project), "application/run/main_scene")),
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

static struct entity *above(struct project *project, struct entity *node) {
    (void)project;
    return node->parent;
}

// A level may have hundreds of coins, so only the first instances of each scene are read. One that
// cannot be read is no part of the jump, unless it is part of the player.
static void list_below(struct project *project, struct entity *node, struct entity *player,
                       struct entities *all, int depth) {
    bool is_players = scene_is_within(project, node, player);
    if (node->instance_of && !is_players && node->instance_of->instances++ >= MAX_INSTANCES)
        return;
    bool had_failed = project->failed;
    load(project, node);
    if (!is_players)
        project->failed = had_failed;
    APPEND(all, node);
    for (struct entity *child = node->children; child && depth < MAX_TREE_DEPTH;
         child = child->next)
        list_below(project, child, player, all, depth + 1);
}

struct entity *godot_top_of(struct entity *node) {
    while (node && node->parent)
        node = node->parent;
    return node;
}

static void list_scene(struct project *project, struct entity *member, struct entities *all) {
    list_below(project, godot_top_of(member), member, all, 0);
}

// By priority, and then in the order of the tree. That is a fraction, of which each level takes one
// digit in base MAX_ORDERED_CHILDREN + 2.
static double turn_of(struct project *project, struct entity *node) {
    const char *priority = scene_text(project, node, "process_physics_priority");
    if (!priority)
        priority = scene_text(project, node, "process_priority");
    double fraction = 0;
    for (; node->parent; node = node->parent) {
        int place = 1;
        for (const struct entity *child = node->parent->children;
             child != node && place <= MAX_ORDERED_CHILDREN; child = child->next)
            place++;
        fraction = (place + fraction) / (MAX_ORDERED_CHILDREN + 2);
    }
    return (priority ? strtod(priority, NULL) : 0) + fraction / 2;
}

// The whole of it, of which a property keeps only the start.
static const char *whole_text(struct project *project, const struct property *property) {
    struct span span = property->site.span;
    return project_format(project, "%.*s", (int)(span.end - span.start),
                          property->site.file->text + span.start);
}

// A track's path is NODE:PROPERTY, or only the node if its keys call methods.
static void add_tracks(struct project *project, struct entity *root, struct entity *clip,
                       const char *name, struct cue **cues) {
    for (const struct property *track = clip->properties; track; track = track->next) {
        if (!starts_with(track->path, "tracks/") || !same(text_file_name(track->path), "path"))
            continue;
        const char *path = unquote(project, track->text), *colon = path + strcspn(path, ":");
        struct cue cue = {
            name, colon + (*colon == ':'), .site = track->site,
            .target = find_named(project, root,
                                 project_format(project, "%.*s", (int)(colon - path), path))};
        if (*colon && cue.target)
            *cues = NEW(project, struct cue, name, cue.member, cue.target, cue.site, *cues);

        int prefix = (int)(text_file_name(track->path) - track->path);
        const struct property *keys =
            scene_property(project, clip, project_format(project, "%.*skeys", prefix, track->path));
        const char *at = keys && !*colon && cue.target ? whole_text(project, keys) : "";
        while ((at = strstr(at, "\"method\":"))) {
            at += strlen("\"method\":");
            *cues =
                NEW(project, struct cue, name, unquote(project, at), cue.target, cue.site, *cues);
        }
    }
}

// The next ExtResource( or SubResource( of a dictionary, or NULL.
static const char *next_reference(const char *text) {
    const char *at = *text ? strstr(text + strnlen(text, strlen("SubR")), "Resource(") : NULL;
    return at ? at - strlen("Sub") : NULL;
}

// An animator has libraries, and each of those has a line `"NAME": REFERENCE` for each clip.
static struct cue *cues(struct project *project, struct entity *animator) {
    const char *root_path = scene_text(project, animator, "root_node");
    struct entity *root =
        find_named(project, animator, root_path ? unquote(project, root_path) : "..");
    struct cue *all = NULL;
    for (const struct property *property = animator->properties; property;
         property = property->next) {
        const char *at =
            starts_with(property->path, "libraries") ? whole_text(project, property) : "";
        while ((at = next_reference(at))) {
            const struct property *data =
                scene_property(project, resource_of(project, property->scene, at), "_data");
            for (const char *line = data ? whole_text(project, data) : ""; *line;
                 line = next_line(line)) {
                const char *reference = *line == '"' || *line == '&' ? next_reference(line) : NULL;
                struct entity *clip =
                    reference ? resource_of(project, data->scene, reference) : NULL;
                if (clip)
                    add_tracks(project, root, clip, unquote(project, line), &all);
            }
        }
    }
    return all;
}

const struct scene_format godot_format = {load,     follow, script_of,  find_use, find_named,
                                          settings, above,  list_scene, turn_of,  cues};
