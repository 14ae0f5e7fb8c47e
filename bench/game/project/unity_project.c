// Unity's .meta, .prefab, .unity and .asset files. Each is a row of YAML documents with headers
// that are not YAML, so we cut it at those, and parse a document only when it is needed.
#include "bench/game/project/scene.h"

#include "bench/core/rule/lines.h"

#include <yaml.h>

#define GUID_LENGTH 32
#define MAX_YAML_DEPTH 32
#define MAX_EXPANSIONS 256
#define MAX_INSTANCES 2 // of one prefab beside the player, as a level may have hundreds of coins
#define CONFLICT_MARK "\n<<<<<<< "

struct entry {
    int64_t id;
    struct entity *entity;
};

struct scene {
    struct entry *entries; // sorted by id
    size_t count;
    struct scene *outer; // that has this one as an instance of a prefab
};

static const char *guid_of(struct project *project, struct file *file) {
    if (!file->guid) {
        struct file *meta = project_find(project, project_format(project, "%s.meta", file->path));
        const char *at = meta ? strstr(project_skim(project, meta), "guid: ") : NULL;
        file->guid = at ? project_format(project, "%.*s", GUID_LENGTH, at + strlen("guid: ")) : "";
    }
    return file->guid;
}

// The files of each ending are indexed when one of them is first asked for.
static struct file *file_with_guid(struct project *project, const char *guid, const char *ending) {
    void **is_indexed = project_slot(project, &unity_format, ending, strlen(ending));
    for (size_t i = 0; !*is_indexed && i < project->files.count; i++) {
        struct file *file = &project->files.items[i];
        if (file_is(file, ending) && *guid_of(project, file))
            *project_slot(project, &unity_format, file->guid, strlen(file->guid)) = file;
    }
    *is_indexed = project;
    struct file *file = project_recall(project, &unity_format, guid);
    return file && file_is(file, ending) ? file : NULL;
}

// What follows a key in a document that is not parsed yet, or NULL.
static const char *peek(const struct entity *entity, const char *key) {
    const struct span span = entity->site.span;
    const char *at =
        memmem(entity->site.file->text + span.start, span.end - span.start, key, strlen(key));
    return at ? at + strlen(key) : NULL;
}

static int by_id(const void *first, const void *second) {
    int64_t a = ((const struct entry *)first)->id, b = ((const struct entry *)second)->id;
    return (a > b) - (a < b);
}

static struct entity *entity_with_id(const struct scene *scene, const char *id) {
    struct entry key = {id ? strtoll(id, NULL, 10) : 0, NULL};
    const struct entry *entry =
        key.id ? bsearch(&key, scene->entries, scene->count, sizeof key, by_id) : NULL;
    struct entity *entity = entry ? entry->entity : NULL;
    while (entity && entity->stands_for)
        entity = entity->stands_for;
    return entity;
}

static void add_properties(struct project *project, struct entity *entity,
                           yaml_document_t *document, const yaml_node_t *node, const char *path,
                           int depth) {
    if (depth > MAX_YAML_DEPTH)
        return;
    if (node->type == YAML_SCALAR_NODE) {
        // libyaml counts characters, and we count bytes.
        const char *start = entity->site.file->text + entity->site.span.start, *line = start;
        for (size_t i = 0; i < node->start_mark.line && depth <= 3; i++)
            line = next_line(line);
        uint32_t at = entity->site.span.start + (uint32_t)(line - start);
        scene_add(
            project, entity,
            (struct property){path,
                              project_format(project, "%s", (const char *)node->data.scalar.value),
                              {entity->site.file, {at, at}},
                              .scene = entity->scene});
    } else if (node->type == YAML_SEQUENCE_NODE) {
        const yaml_node_item_t *items = node->data.sequence.items.start,
                               *end = node->data.sequence.items.top;
        scene_add(project, entity,
                  (struct property){project_format(project, "%s.Array.size", path),
                                    project_format(project, "%td", end - items),
                                    .site = entity->site});
        for (const yaml_node_item_t *item = items; item < end; item++)
            add_properties(project, entity, document, yaml_document_get_node(document, *item),
                           project_format(project, "%s.Array.data[%td]", path, item - items),
                           depth + 3);
    } else {
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             pair < node->data.mapping.pairs.top; pair++) {
            const yaml_node_t *key = yaml_document_get_node(document, pair->key);
            if (key->type != YAML_SCALAR_NODE)
                continue;
            const char *inner = project_format(project, "%s%s%s", path, *path ? "." : "",
                                               (const char *)key->data.scalar.value);
            // The outermost key is the type, and no part of a path.
            add_properties(project, entity, document, yaml_document_get_node(document, pair->value),
                           depth == 0 ? "" : inner, depth + 1);
        }
    }
}

// Unity writes no anchors, and a document with them could grow without end as it is walked.
static bool has_alias(const yaml_document_t *document) {
    ptrdiff_t uses = 1;
    for (const yaml_node_t *node = document->nodes.start; node < document->nodes.top; node++) {
        if (node->type == YAML_SEQUENCE_NODE)
            uses += node->data.sequence.items.top - node->data.sequence.items.start;
        else if (node->type == YAML_MAPPING_NODE)
            uses += 2 * (node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    }
    return uses > document->nodes.top - document->nodes.start;
}

static void read_properties(struct project *project, struct entity *entity) {
    struct span span = entity->site.span;
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser,
                                 (const unsigned char *)entity->site.file->text + span.start,
                                 span.end - span.start);
    if (yaml_parser_load(&parser, &document)) {
        if (!has_alias(&document))
            add_properties(project, entity, &document, yaml_document_get_root_node(&document), "",
                           0);
        yaml_document_delete(&document);
    } else {
        project_fail(project, entity->site,
                     "this %s is not valid YAML (%s); save it again in Unity", entity->type,
                     parser.problem);
    }
    yaml_parser_delete(&parser);
}

static struct scene *outermost(struct scene *scene) {
    while (scene->outer)
        scene = scene->outer;
    return scene;
}

static struct entity *owner_of(struct entity *component) {
    return entity_with_id(component->scene, peek(component, "m_GameObject: {fileID: "));
}

static void load(struct project *project, struct entity *entity) {
    if (entity->is_loaded)
        return;
    entity->is_loaded = true;
    read_properties(project, entity);
    entity->parent = owner_of(entity);
}

// A game object's components may lie in several files, so they are gathered once all are expanded.
static void gather_components(struct scene *scene) {
    for (size_t i = scene->count; i-- > 0;) {
        struct entity *component = scene->entries[i].entity,
                      *owner = component->stands_for ? NULL : owner_of(component);
        if (owner && owner != component) {
            component->next = owner->children;
            owner->children = component;
        }
    }
}

struct entries {
    struct entry *items;
    size_t count, capacity;
};

static void keep_entries(struct project *project, struct scene *scene, struct entries *entries) {
    scene->count = entries->count;
    scene->entries = project_allocate(project, entries->count * sizeof(struct entry));
    if (entries->count > 0)
        memcpy(scene->entries, entries->items, entries->count * sizeof(struct entry));
    qsort(scene->entries, scene->count, sizeof(struct entry), by_id);
}

static void cut_documents(struct project *project, struct file *file, struct scene *scene,
                          struct entries *entries) {
    const char *text = project_read(project, file), *conflict = strstr(text, CONFLICT_MARK);
    if (conflict)
        project_fail(project, (struct site){file, {(uint32_t)(conflict + 1 - text), 0}},
                     "the file has a merge conflict; resolve it");
    for (const char *header = strstr(text, "--- !u!"), *next; header; header = next) {
        const char *body = next_line(header), *id = memchr(header, '&', (size_t)(body - header));
        next = strstr(body, "--- !u!");
        struct span span = {(uint32_t)(body - text),
                            (uint32_t)((next ? next : body + strlen(body)) - text)};
        APPEND(entries,
               (struct entry){id ? strtoll(id + 1, NULL, 10) : 0,
                              NEW(project, struct entity, .site = {file, span}, .scene = scene,
                                  .type = project_format(project, "%.*s",
                                                         (int)strcspn(body, ":\r\n"), body))});
    }
}

static struct file *source_of(struct project *project, const struct entity *instance) {
    const char *source = peek(instance, "m_SourcePrefab: ");
    if (!source)
        source = peek(instance, "m_ParentPrefab: ");
    const char *guid = source ? strstr(source, "guid: ") : NULL;
    return guid
               ? file_with_guid(
                     project, project_format(project, "%.*s", GUID_LENGTH, guid + strlen("guid: ")),
                     ".prefab")
               : NULL;
}

static void apply_overrides(struct project *project, struct entity *instance,
                            const struct scene *source) {
    const char *target = NULL, *path = NULL;
    struct property *backwards = NULL;
    load(project, instance);
    for (struct property *property = instance->properties, *next; property; property = next) {
        next = property->next;
        property->next = backwards;
        backwards = property;
    }
    instance->properties = NULL;
    for (const struct property *property = backwards; property; property = property->next) {
        const char *key = strchr(property->path, ']');
        if (same(key, "].target.fileID"))
            target = property->text;
        if (same(key, "].propertyPath"))
            path = property->text;
        bool is_removal =
            key && strstr(property->path, "m_RemovedComponents") && same(key, "].fileID");
        struct entity *entity = entity_with_id(source, is_removal ? property->text : target);
        bool is_reference =
            key && starts_with(key, "].objectReference.") && !same(property->text, "0");
        if (!entity ||
            !(is_removal || (path && (is_reference || (same(key, "].value") && *property->text)))))
            continue;
        load(project, entity);
        struct property change = {path, property->text, property->site, .scene = instance->scene};
        if (is_removal) {
            change.path = "m_Enabled";
            change.text = "0";
        } else if (is_reference) {
            change.path = project_format(project, "%s%s", path, strrchr(key, '.'));
        }
        scene_add(project, entity, change);
    }
}

struct expansion {
    const char *guid;                     // of the script
    struct file *prefabs[MAX_INSTANCING]; // that have it, directly or through each other
    size_t count;
    unsigned total;
};

// A scene may also add the script to an instance of a prefab that lacks it.
static bool has_script(const struct expansion *expansion, const struct scene *scene,
                       const struct entry *instance, const struct entries *users,
                       struct project *project) {
    for (size_t i = 0; i < expansion->count; i++)
        if (peek(instance->entity, guid_of(project, expansion->prefabs[i])))
            return true;
    for (size_t i = 0; i < users->count; i++) {
        const struct entity *owner = owner_of(users->items[i].entity);
        if (owner &&
            entity_with_id(scene, peek(owner, "m_PrefabInstance: {fileID: ")) == instance->entity)
            return true;
    }
    return false;
}

static struct scene *parse(struct project *project, struct file *file, struct expansion *expansion,
                           int depth);

// The instance gives its prefab's root a parent.
static void adopt(struct project *project, struct entity *instance, const struct scene *source) {
    const char *parent = peek(instance, "m_TransformParent: {fileID: ");
    for (size_t i = 0; parent && i < source->count; i++) {
        struct entity *root = source->entries[i].entity;
        if (peek(root, "m_Father: {fileID: 0}") &&
            same(scene_text(project, root, "m_Father.fileID"), "0"))
            scene_add(project, root,
                      (struct property){"m_Father.fileID",
                                        project_format(project, "%lld", strtoll(parent, NULL, 10)),
                                        instance->site, .scene = instance->scene});
    }
}

// What the instance brings has the id of its source, mixed with the instance's own.
static void expand(struct project *project, struct scene *scene, struct entry instance,
                   struct scene *source, struct entries *entries) {
    source->outer = scene;
    adopt(project, instance.entity, source);
    for (size_t i = 0; i < scene->count; i++) {
        struct entity *stub = scene->entries[i].entity;
        if (entity_with_id(scene, peek(stub, "m_PrefabInstance: {fileID: ")) == instance.entity)
            stub->stands_for =
                entity_with_id(source, peek(stub, "m_CorrespondingSourceObject: {fileID: "));
    }
    apply_overrides(project, instance.entity, source);
    for (const struct entry *entry = source->entries; entry < source->entries + source->count;
         entry++)
        APPEND(entries, (struct entry){(entry->id ^ instance.id) & INT64_MAX, entry->entity});
}

static struct scene *parse(struct project *project, struct file *file, struct expansion *expansion,
                           int depth) {
    struct scene *scene = NEW(project, struct scene, 0);
    struct entries entries = {0}, users = {0};
    cut_documents(project, file, scene, &entries);
    keep_entries(project, scene, &entries);
    for (size_t i = 0; expansion && i < scene->count; i++)
        if (peek(scene->entries[i].entity, expansion->guid))
            APPEND(&users, scene->entries[i]);
    for (size_t i = 0; expansion && i < scene->count && !project->failed; i++) {
        const struct entry *instance = &scene->entries[i];
        struct file *source = starts_with(instance->entity->type, "Prefab") &&
                                      has_script(expansion, scene, instance, &users, project)
                                  ? source_of(project, instance->entity)
                                  : NULL;
        if (source && depth >= MAX_INSTANCING)
            project_fail(project, instance->entity->site,
                         "this is over the limit of %d levels of prefabs", MAX_INSTANCING);
        else if (source && expansion->total++ < MAX_EXPANSIONS)
            expand(project, scene, *instance, parse(project, source, expansion, depth + 1),
                   &entries);
    }
    keep_entries(project, scene, &entries);
    free(entries.items);
    free(users.items);
    return scene;
}

static struct entity *follow(struct project *project, struct entity *entity, const char *path) {
    const struct property *id = scene_property(project, entity,
                                               project_format(project, "%s.fileID", path)),
                          *guid = scene_property(project, entity,
                                                 project_format(project, "%s.guid", path));
    if (!id || !id->scene)
        return NULL;
    struct file *asset =
        guid && guid->scene == id->scene ? file_with_guid(project, guid->text, ".asset") : NULL;
    if (guid && guid->scene == id->scene && !asset)
        return NULL;
    return entity_with_id(asset ? parse(project, asset, NULL, 0) : id->scene, id->text);
}

static struct file *script_of(struct project *project, struct entity *entity) {
    return file_with_guid(project, scene_text(project, entity, "m_Script.guid"), ".cs");
}

static bool mentions(struct project *project, struct file *file,
                     const struct expansion *expansion) {
    const char *text = project_skim(project, file);
    bool found = strstr(text, expansion->guid) != NULL;
    for (size_t i = 0; i < expansion->count && !found; i++)
        found =
            expansion->prefabs[i] != file && strstr(text, guid_of(project, expansion->prefabs[i]));
    return found;
}

static void find_prefabs(struct project *project, struct expansion *expansion) {
    for (size_t before = SIZE_MAX; before != expansion->count;) {
        before = expansion->count;
        FOR_EACH (file, &project->files) {
            bool is_new = file_is(file, ".prefab") && expansion->count < MAX_INSTANCING;
            for (size_t i = 0; i < expansion->count; i++)
                is_new &= expansion->prefabs[i] != file;
            if (is_new && mentions(project, file, expansion) && *guid_of(project, file))
                expansion->prefabs[expansion->count++] = file;
        }
    }
}

// 0 if it is switched off. What counts most is a body beside it, then a scene rather than a prefab,
// then a scene of the build, then an instance rather than its source, and then having no parent.
static int rank_of(struct project *project, struct entity *use, struct file *file) {
    struct file *build = project_find(project, "ProjectSettings/EditorBuildSettings.asset");
    if (same(scene_text(project, use, "m_Enabled"), "0") ||
        same(scene_text(project, use->parent, "m_IsActive"), "0"))
        return 0;
    bool has_body = false, is_root = false;
    for (const struct entity *part = use->parent->children; part; part = part->next) {
        has_body |= contains_any(part->type, "Rigidbody|CharacterController");
        is_root |= peek(part, "m_Father: {fileID: 0}") != NULL;
    }
    return 1 + 16 * has_body + 8 * file_is(file, ".unity") +
           4 * (build && strstr(project_read(project, build), file->path)) +
           2 * (use->scene->outer != NULL) + is_root;
}

// A scene knows a script by the guid in its .meta file. Newer ones also have its class's name.
static void refuse_if_used(struct project *project, const struct file *script) {
    const char *name = text_file_name(script->path);
    int length = (int)strcspn(name, ".");
    FOR_EACH (file, &project->files) {
        const char *at =
            file_is(file, ".unity") || file_is(file, ".prefab") ? project_skim(project, file) : "";
        while ((at = strstr(at, "m_EditorClassIdentifier: "))) {
            at += line_length(at);
            if (at[-length - 1] == ':' && strncmp(at - length, name, (size_t)length) == 0)
                project_fail(project, (struct site){0},
                             "%s has values for %s, but %s.meta is missing; copy the project with "
                             "its .meta files",
                             file->path, name, script->path);
        }
    }
}

static struct entity *find_use(struct project *project, struct file *script, unsigned *others) {
    struct expansion expansion = {.guid = guid_of(project, script)};
    struct entity *best = NULL;
    int best_rank = -1;
    unsigned counts[2] = {0}; // in prefabs, and in scenes
    struct file *in_conflict = NULL;
    if (!*expansion.guid) {
        refuse_if_used(project, script);
        return NULL;
    }
    find_prefabs(project, &expansion);
    FOR_EACH (file, &project->files) {
        bool may_have = file_is(file, ".unity") || file_is(file, ".prefab");
        expansion.total = 0;
        if (!may_have || !mentions(project, file, &expansion))
            continue;
        if (file_is(file, ".unity") && strstr(file->text, CONFLICT_MARK)) {
            in_conflict = file;
            continue;
        }
        struct scene *scene = parse(project, file, &expansion, 0);
        gather_components(scene);
        for (size_t i = 0; i < scene->count; i++) {
            struct entity *use = scene->entries[i].entity;
            if (use->stands_for || !same(use->type, "MonoBehaviour") ||
                !peek(use, expansion.guid) ||
                !same(scene_text(project, use, "m_Script.guid"), expansion.guid) || !use->parent)
                continue;
            int rank = rank_of(project, use, file);
            counts[file_is(file, ".unity")] += rank > 0;
            if (rank > best_rank) {
                best = use;
                best_rank = rank;
                use->name = file->path;
            }
        }
    }

    // Unity cannot open a scene that has a conflict, so that matters only if no other will do.
    if (in_conflict && counts[1] == 0)
        parse(project, in_conflict, NULL, 0);
    unsigned uses = counts[1] > 0 ? counts[1] : counts[0];
    *others = uses > 0 ? uses - 1 : 0;
    return best;
}

static struct entity *find_named(struct project *project, struct entity *from, const char *path) {
    const struct scene *scene = outermost(from->scene);
    for (size_t i = 0; i < scene->count; i++) {
        struct entity *entity = scene->entries[i].entity;
        if (same(entity->type, "GameObject") && peek(entity, text_file_name(path)) &&
            same(scene_text(project, entity, "m_Name"), text_file_name(path)))
            return entity;
    }
    return NULL;
}

// Their properties are gathered under the names of their files, as in TimeManager/Fixed Timestep.
static struct entity *settings(struct project *project) {
    static const char *const names[] = {"TimeManager", "DynamicsManager", "Physics2DSettings",
                                        "TagManager"};
    struct entity *all = NEW(project, struct entity, .is_loaded = true);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct file *file =
            project_find(project, project_format(project, "ProjectSettings/%s.asset", names[i]));
        const struct scene *scene = file ? parse(project, file, NULL, 0) : NULL;
        if (!scene || scene->count == 0)
            continue;
        load(project, scene->entries->entity);
        for (const struct property *property = scene->entries->entity->properties; property;
             property = property->next)
            scene_add(project, all,
                      (struct property){project_format(project, "%s/%s", names[i], property->path),
                                        property->text, .site = property->site});
    }
    return all;
}

static struct entity *above(struct project *project, struct entity *entity) {
    if (!same(entity->type, "GameObject"))
        return entity->scene ? owner_of(entity) : NULL;
    struct entity *transform = entity->children;
    while (transform && !strstr(transform->type, "Transform"))
        transform = transform->next;
    struct entity *father = transform ? follow(project, transform, "m_Father") : NULL;
    return father ? owner_of(father) : NULL;
}

// Only the prefabs that have the player's script were expanded, so the others are now. One that
// cannot be read is taken to be no part of the jump.
static void list_entries(struct project *project, struct scene *scene, struct entities *all,
                         int depth) {
    size_t count = scene->count;
    struct entry *own = scene->entries;
    for (size_t i = 0; i < count; i++) {
        struct entity *entity = own[i].entity;
        bool is_unexpanded = same(entity->type, "PrefabInstance") && !entity->is_loaded;
        struct file *prefab =
            is_unexpanded && depth < MAX_INSTANCING ? source_of(project, entity) : NULL;
        if (!entity->stands_for && (same(entity->type, "Animator") || peek(entity, "m_Script: ")))
            APPEND(all, entity);
        if (!prefab || prefab->instances++ >= MAX_INSTANCES ||
            strstr(project_skim(project, prefab), CONFLICT_MARK))
            continue;

        struct scene *source = parse(project, prefab, NULL, 0);
        struct entries unused = {0};
        gather_components(source);
        list_entries(project, source, all, depth + 1);
        expand(project, entity->scene, own[i], source, &unused);
        free(unused.items);
    }
}

static void list_scene(struct project *project, struct entity *member, struct entities *all) {
    list_entries(project, outermost(member->scene), all, 0);
}

// The execution order of the project's settings, which a .meta file keeps, or else the script's
// own.
static double turn_of(struct project *project, struct entity *entity) {
    struct file *script = script_of(project, entity),
                *meta =
                    script ? project_find(project, project_format(project, "%s.meta", script->path))
                           : NULL;
    const char *set = meta ? strstr(project_skim(project, meta), "executionOrder: ") : NULL,
               *own =
                   script ? strstr(project_skim(project, script), "DefaultExecutionOrder(") : NULL;
    double order = set ? strtod(strchr(set, ' '), NULL) : 0;
    return order == 0 && own ? strtod(strchr(own, '(') + 1, NULL) : order;
}

// Which clips an animator has is in a controller that is not read, so these are of all the
// project's. With no clip at all, there is one cue with no member.
static struct cue *cues(struct project *project, struct entity *animator) {
    static const char *const keys[] = {"functionName: ", "  attribute: "};
    struct entity *target = above(project, animator);
    struct cue *all = NULL;
    bool has_clips = false;
    FOR_EACH (file, &project->files) {
        if (!file_is(file, ".anim") && !contains_any(file->path, ".fbx.meta"))
            continue;
        has_clips = true;
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            for (const char *at = project_skim(project, file); (at = strstr(at, keys[i]));) {
                at += strlen(keys[i]);
                uint32_t start = (uint32_t)(at - file->text), length = (uint32_t)name_length(at);
                void **seen = project_slot(project, file, at, length);
                if (length > 0 && *seen != animator)
                    all = NEW(project, struct cue, text_file_name(file->path),
                              project_format(project, "%.*s", (int)length, at), target,
                              {file, {start, start + length}}, all);
                *seen = animator;
            }
        }
    }
    return has_clips ? all : NEW(project, struct cue, .target = target);
}

const struct scene_format unity_format = {load,     follow, script_of,  find_use, find_named,
                                          settings, above,  list_scene, turn_of,  cues};
