// Objects, and where their fields get their values: the script, then what the editor saved.
#include "bench/game/eval/reader.h"

#include <math.h>

#define MAX_SAVED_ITEMS 64

// Whatever a script finds already there was made before the jump, even if we meet it only in that.
static bool pause_jump(struct reader *reader) {
    bool was_resting = reader->is_resting;
    reader->is_resting = true;
    return was_resting;
}

static bool is_list_type(const char *type) {
    return strchr(type, '[') || same(type, "List") || same(type, "Array") ||
           same(type, "Dictionary");
}

struct value object_default(struct reader *reader, struct class *from, const char *type) {
    if (!type)
        return (struct value){0};
    if (is_one_of(type, " int long short byte uint float double bool KeyCode "))
        return value_convert(reader, value_number(reader, 0), type);
    if (same(type, "String") || same(type, "StringName") || same(type, "string"))
        return value_text(reader, "");
    if (starts_with(type, "Vector") && !strchr(type, '[')) {
        struct term *zero = term_number(reader->project, 0);
        return (struct value){VECTOR, .parts = {zero, zero, zero}};
    }
    if (same(type, "LayerMask"))
        return value_unknown_object(reader, reader->statement, NULL);
    if (is_list_type(type))
        return value_list(reader);
    struct class *class =
        class_find(reader, from, strrchr(type, '.') ? strrchr(type, '.') + 1 : type);
    if (class && class->ast->flags & IS_ENUM)
        return scalar(term_integer(reader->project, 0));
    return object_value(
        class && class->ast->flags & IS_STRUCT ? object_create(reader, class, NULL, NULL) : NULL);
}

static struct value saved_scalar(struct reader *reader, const struct property *property,
                                 const struct term *fallback) {
    const char *text = property->text;
    char *end;
    double number = strtod(text, &end);
    if (same(text, "true") || same(text, "false"))
        return value_truth(reader, same(text, "true"));
    if (fallback && fallback->text && !(*text && !*end && fallback->is_integer))
        return value_text(reader, text);
    if (!*text || *end || isnan(number))
        return value_unknown(reader, reader->statement, property->path);
    if (fallback && fallback->is_truth)
        return value_truth(reader, number != 0);
    struct term *term = term_number(reader->project, number);
    term->is_integer = !strpbrk(text, ".e") && (!fallback || fallback->is_integer);
    term->saved_at = &property->site;
    return scalar(term);
}

static struct value saved_list(struct reader *reader, struct entity *entity, const char *path,
                               const char *size) {
    struct value list = value_list(reader);
    long count = strtol(size, NULL, 10);
    list.list->is_opaque = count > MAX_SAVED_ITEMS;
    for (long i = 0; i < count && !list.list->is_opaque; i++)
        value_append(reader, list.list,
                     object_saved(reader, entity,
                                  project_format(reader->project, "%s.Array.data[%ld]", path, i),
                                  (struct value){0}),
                     NULL);
    return list;
}

struct value object_saved(struct reader *reader, struct entity *entity, const char *path,
                          struct value fallback) {
    struct project *project = reader->project;
    const struct property *property = scene_property(project, entity, path);
    const char *size = scene_text(project, entity, project_format(project, "%s.Array.size", path));
    if (size)
        return saved_list(reader, entity, path, size);
    struct value vector =
        fallback.kind == VECTOR ? fallback : object_default(reader, NULL, "Vector3");
    bool is_vector = false;
    for (int axis = 0; axis < 3; axis++) {
        const struct property *part =
            scene_property(project, entity, project_format(project, "%s.%c", path, 'x' + axis));
        vector.parts[axis] =
            part ? saved_scalar(reader, part, vector.parts[axis]).parts[0] : vector.parts[axis];
        is_vector |= part != NULL;
    }
    if (is_vector)
        return vector;
    struct entity *linked = entity ? scene_format(project)->follow(project, entity, path) : NULL;
    if (linked)
        return object_value(object_of_entity(reader, linked));
    if (property)
        return same(property->text, "null")
                   ? (struct value){0}
                   : saved_scalar(reader, property,
                                  fallback.kind == SCALAR ? fallback.parts[0] : NULL);
    const char *id = scene_text(project, entity, project_format(project, "%s.fileID", path));
    return id && !same(id, "0") ? value_unknown_object(reader, reader->statement, path) : fallback;
}

static bool is_body(const struct class *class) {
    return class && class->is_builtin && class_is(class, "Body");
}

// With no scene to say so, a script that works the body or takes the input is taken to sit beside
// the player's.
static bool seems_part_of_player(const struct object *holder, const struct class *class) {
    const char *text = class->ast->site.file->text;
    return holder->is_player && !holder->entity &&
           (is_body(class) ||
            (!class->is_builtin &&
             contains_any(text, "Rigidbody|CharacterController|InputValue|CallbackContext")));
}

// A reference is followed only when it is read, or one script would bring in the whole game.
static void follow_link(struct reader *reader, struct object *object, struct variable *field) {
    bool was_resting = pause_jump(reader), is_saved = field->declaration->flags & IS_SAVED;
    struct site site = field->declaration->site;
    struct value value =
        object_saved(reader, is_saved ? object->entity : NULL, field->link, field->value);
    struct class *class = class_find(reader, field->class, field->type);
    bool is_script =
        class && !class->is_builtin && class_engine_base(class) && reader->project->engine == UNITY;
    bool is_set_elsewhere =
        is_unknown(value) ||
        (value.kind == NOTHING && (!object->entity || (is_script && !object->entity->scene)));
    field->link = NULL;
    if (value.kind == NOTHING && class && !class->is_builtin && !class->ast->type && is_saved &&
        reader->project->engine == UNITY)
        value = object_value(
            object_create(reader, class, object->entity,
                          project_format(reader->project, "%s%s.", object->prefix, field->name)));
    else if ((is_script || is_body(class)) &&
             (is_set_elsewhere || (value.kind == NOTHING && is_script)))
        value =
            is_script || seems_part_of_player(object, class)
                ? object_value(object_singleton(reader, class, seems_part_of_player(object, class)))
                : value_unknown_object(reader, site, field->name);
    else if (is_set_elsewhere || (value.kind == LIST && !object->entity) ||
             (value.kind == NOTHING && !class))
        value = value_unknown_object(reader, site, field->name);
    variable_write(reader, field, value);
    reader->is_resting = was_resting;
}

struct variable *object_field(struct reader *reader, struct object *object, const char *name) {
    EACH (field, object->fields) {
        if (same(field->name, name)) {
            if (field->link)
                follow_link(reader, object, field);
            return field;
        }
    }
    return NULL;
}

static void initialise(struct reader *reader, struct object *object, struct variable *field) {
    const struct ast *declaration = field->declaration;
    struct scope scope = {.self = object, .class = field->class};
    struct site statement = reader->statement;
    reader->statement = declaration->site;
    struct value value = declaration->flags & IS_SIGNAL
                             ? object_value(object_create(
                                   reader, class_find(reader, reader->api, "Signal"), NULL, NULL))
                             : evaluate_initial(reader, &scope, declaration, &field->type);
    if (value.kind == OBJECT && value.object->class->ast->flags & IS_STRUCT &&
        declaration->flags & IS_SAVED)
        value = (struct value){0};
    variable_write(reader, field, value);
    if (!(declaration->flags & IS_ENUM) && !(field->class->ast->flags & IS_ENUM))
        variable_name_values(reader, field, declaration->site);
    reader->statement = statement;
}

// A number that the Inspector must give has no default to fall back on.
static void load_saved(struct reader *reader, struct object *object, struct variable *field) {
    struct project *project = reader->project;
    const struct ast *declaration = field->declaration;
    const char *path = project_format(project, "%s%s", object->prefix, field->name),
               *former = declaration->label
                             ? project_format(project, "%s%s", object->prefix, declaration->label)
                             : path;
    bool has_own =
        scene_property(project, object->entity, path) ||
        scene_property(project, object->entity, project_format(project, "%s.x", path)) ||
        scene_property(project, object->entity, project_format(project, "%s.fileID", path));
    struct value value = variable_read(reader, field);
    path = has_own ? path : former;
    if (value.kind != SCALAR && value.kind != VECTOR) {
        field->link = !declaration->a || object->entity ? path : NULL;
        return;
    }
    bool is_blank = !object->entity && !declaration->a &&
                    (same(field->type, "float") || same(field->type, "int"));
    struct site statement = reader->statement;
    reader->statement = declaration->site;
    struct value saved = is_blank ? value_unknown(reader, declaration->site, field->name)
                                  : object_saved(reader, object->entity, path, value);
    if (declaration->c && project->engine == GODOT && has_own)
        lookup_assign_member(reader, object_value(object), field->name, saved);
    else
        variable_write(reader, field, saved);
    variable_name_values(reader, field, declaration->site);
    reader->statement = statement;
}

// Those of a base class come first.
static struct variable **declare_fields(struct reader *reader, struct class *class, bool are_static,
                                        struct variable **end) {
    end = class->base && !are_static ? declare_fields(reader, class->base, false, end) : end;
    EACH (member, class->ast->a) {
        bool is_static = member->flags & IS_STATIC || class == reader->api;
        if (member->kind != AST_VARIABLE || is_static != are_static || !member->name)
            continue;
        *end = variable_create(reader, member->name, member->type);
        (*end)->declaration = member;
        (*end)->class = class;
        end = &(*end)->next;
    }
    return end;
}

static void fill(struct reader *reader, struct object *object) {
    if (reader->depth++ > MAX_DEPTH)
        project_fail(reader->project, object->class->ast->site,
                     "objects of this class contain each other without end");
    EACH (field, reader->project->failed ? NULL : object->fields) {
        if (!(field->declaration->flags & IS_ON_READY))
            initialise(reader, object, field);
    }
    EACH (field, reader->is_resting && !reader->project->failed ? object->fields : NULL) {
        const struct ast *declaration = field->declaration;
        bool is_singleton = declaration->flags & IS_STATIC && field->value.kind == NOTHING &&
                            same(field->type, field->class->name);
        if (declaration->flags & IS_SAVED && !(declaration->flags & IS_ON_READY) &&
            (object->entity || class_engine_base(object->class) || *object->prefix))
            load_saved(reader, object, field);
        else if (is_singleton && !declaration->b)
            field->link = field->name;
    }
    reader->depth--;
}

struct object *object_allocate(struct reader *reader, struct class *class, struct entity *entity,
                               const char *prefix) {
    struct object *object = NEW(reader->project, struct object, .class = class, .entity = entity,
                                .prefix = prefix ? prefix : "",
                                .number = reader->is_resting ? ++reader->object_count : 0);
    declare_fields(reader, class, false, &object->fields);
    EACH (field, entity && entity->name && class_is(class, "Timer") ? object->fields : NULL) {
        field->title = project_format(reader->project, "%s.%s", entity->name, field->name);
    }
    return object;
}

struct object *object_create(struct reader *reader, struct class *class, struct entity *entity,
                             const char *prefix) {
    struct object *object = object_allocate(reader, class, entity, prefix);
    fill(reader, object);
    return object;
}

struct object *object_statics(struct reader *reader, struct class *class) {
    if (!class->statics) {
        bool was_resting = pause_jump(reader);
        class->statics = NEW(reader->project, struct object, .class = class, .prefix = "");
        declare_fields(reader, class, true, &class->statics->fields);
        fill(reader, class->statics);
        reader->is_resting = was_resting;
    }
    return class->statics;
}

void object_make_ready(struct reader *reader, struct object *object) {
    EACH (field, object->fields) {
        if (field->declaration->flags & IS_ON_READY)
            initialise(reader, object, field);
    }
    EACH (property, object->entity ? object->entity->properties : NULL) {
        struct entity *target = property->target;
        while (target && target->stands_for)
            target = target->stands_for;
        struct variable *signal =
            target ? object_field(reader, object, property->path + strlen("signal ")) : NULL;
        struct object *listener =
            signal && signal->value.kind == OBJECT ? object_of_entity(reader, target) : NULL;
        if (listener)
            call_method(
                reader, signal->value.object, "connect",
                WITH(call_find_method(reader, listener, listener->class, property->text, -1)));
    }
}

void object_run(struct reader *reader, struct object *object) {
    struct object **end = &reader->running;
    while (*end)
        end = &(*end)->next;
    *end = object;
    object->is_running = reader->must_repeat = true;
}

struct class *object_class_of(struct reader *reader, struct entity *entity, bool is_player) {
    struct project *project = reader->project;
    scene_format(project)->load(project, entity);
    struct file *script = scene_format(project)->script_of(project, entity);
    struct class *class = script ? class_of_script(reader, script) : NULL;
    if (script && !class && is_player)
        remark_add(reader, &reader->assumptions,
                   project_format(project,
                                  "%s, which could not be parsed, does not move the player",
                                  script->path),
                   (struct site){0});
    class = class ? class : class_find(reader, reader->api, entity->type);
    if (!class || (is_body(class) && !is_player))
        class = class_find(reader, reader->api, project->engine == GODOT ? "Node" : "Component");
    return class;
}

// The player's own scripts are started together, by the model. Any other starts when we meet it.
struct object *object_bring_to_life(struct reader *reader, struct object *object, bool is_player) {
    object->is_player = is_player;
    if (!object->class->is_builtin && !object->class->singleton)
        object->class->singleton = object;
    fill(reader, object);
    if (!object->is_running)
        call_api(reader, "_wake", WITH(object_value(object)));
    return object;
}

struct object *object_of_entity(struct reader *reader, struct entity *entity) {
    if (!entity || entity->object)
        return entity ? entity->object : NULL;
    bool was_resting = pause_jump(reader);
    const struct entity *own = reader->player->entity;
    scene_format(reader->project)->load(reader->project, entity);
    bool is_player = own && reader->project->engine == UNITY &&
                     (entity == own->parent || entity->parent == own->parent);
    entity->object =
        object_allocate(reader, object_class_of(reader, entity, is_player), entity, NULL);
    object_bring_to_life(reader, entity->object, is_player);
    reader->is_resting = was_resting;
    return entity->object;
}

struct object *object_singleton(struct reader *reader, struct class *class, bool is_player) {
    if (class->singleton)
        return class->singleton;
    bool was_resting = pause_jump(reader);
    unsigned others = 0;
    struct entity *entity = class->is_builtin || is_player
                                ? NULL
                                : scene_format(reader->project)
                                      ->find_use(reader->project, class->ast->site.file, &others);
    struct object *object = class->singleton = object_allocate(reader, class, entity, NULL);
    if (entity)
        entity->object = object;
    object_bring_to_life(reader, object, is_player);
    if (is_player && !class->is_builtin && !object->is_running)
        object_run(reader, object);
    reader->is_resting = was_resting;
    return object;
}

struct object *object_autoload(struct reader *reader, const char *name) {
    struct project *project = reader->project;
    struct property *property = project->engine == GODOT
                                    ? scene_property(project, reader->settings,
                                                     project_format(project, "autoload/%s", name))
                                    : NULL;
    struct file *file = property && !property->target ? godot_file(project, property->text) : NULL;
    if (file && file_is(file, ".gd")) {
        property->target = NEW(project, struct entity, .is_loaded = true, .name = name);
        struct class *class = class_of_script(reader, file);
        bool was_resting = pause_jump(reader);
        if (class)
            object_bring_to_life(reader,
                                 property->target->object =
                                     object_allocate(reader, class, property->target, NULL),
                                 false);
        reader->is_resting = was_resting;
    } else if (file) {
        property->target = godot_root(project, file);
        object_of_entity(reader, property->target);
    }
    return property && property->target ? property->target->object : NULL;
}
