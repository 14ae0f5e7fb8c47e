// Objects, and where their fields get their values: the script, then what the editor saved.
#include "bench/game/eval/reader.h"

#include <math.h>

#define MAX_SAVED_ITEMS 64
#define AUTOLOAD_TURN (-0.5)

struct pause reader_pause(struct reader *reader) {
    struct pause pause = {reader->is_resting, reader->guard, reader->taint};
    reader->is_resting = true;
    reader->guard = NULL;
    reader->taint = NULL;
    return pause;
}

void reader_resume(struct reader *reader, struct pause pause) {
    reader->is_resting = pause.was_resting;
    reader->guard = pause.guard;
    reader->taint = pause.taint;
}

static bool is_list_type(const char *type) {
    return strchr(type, '[') || is_one_of(type, " List Array Dictionary ");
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
    if (!*text || *end || isnan(number)) {
        bool is_compound = strpbrk(text, "[{") != NULL;
        return is_compound ? value_unfollowed(reader, "is saved in a form that is not followed")
                           : value_unknown(reader, reader->statement, property->path);
    }
    if (fallback && fallback->is_truth)
        return value_truth(reader, number != 0);
    struct term *term = term_number(reader->project, number);
    term->is_integer =
        !strpbrk(text, ".e") && (!fallback || fallback->is_integer || fallback->unknown);
    term->saved_at = &property->site;
    return scalar(term);
}

static struct value saved_list(struct reader *reader, struct entity *entity, const char *path,
                               const char *size) {
    struct value list = value_list(reader);
    long count = strtol(size, NULL, 10);
    list.list->is_opaque = count > MAX_SAVED_ITEMS;
    for (long i = 0; i < count && !list.list->is_opaque; i++) {
        const char *item = project_format(reader->project, "%s.Array.data[%ld]", path, i);
        struct value value = object_saved(reader, entity, item, (struct value){0});
        bool is_record =
            !value.kind && !scene_property(reader->project, entity,
                                           project_format(reader->project, "%s.fileID", item));
        value_append(reader, list.list,
                     is_record
                         ? value_unfollowed(reader, "is a list of records, which is not followed")
                         : value,
                     NULL);
    }
    return list;
}

struct value object_saved(struct reader *reader, struct entity *entity, const char *path,
                          struct value fallback) {
    struct project *project = reader->project;
    const struct property *property = scene_property(project, entity, path);
    const char *size = scene_text(project, entity, project_format(project, "%s.Array.size", path));
    if (size)
        return saved_list(reader, entity, path, size);
    const struct property *bits =
        scene_property(project, entity, project_format(project, "%s.m_Bits", path));
    if (bits)
        return scalar(term_integer(project, strtod(bits->text, NULL)));
    struct value vector =
        fallback.kind == VECTOR ? fallback : object_default(reader, NULL, "Vector3");
    bool is_vector = false;
    for (int axis = 0; axis < 3; axis++) {
        const struct property *part =
            scene_property(project, entity, project_format(project, "%s.%c", path, 'x' + axis));
        if (part)
            vector.parts[axis] = saved_scalar(reader, part, vector.parts[axis]).parts[0];
        is_vector |= part != NULL;
    }
    if (is_vector)
        return vector;
    struct entity *linked = entity ? scene_format(project)->follow(project, entity, path) : NULL;
    if (linked)
        return object_value(object_of_entity(reader, linked));
    if (property) { // Godot leaves a number as it is, if null is saved for it.
        if (same(property->text, "null"))
            return fallback.kind == SCALAR || fallback.kind == VECTOR ? fallback
                                                                      : (struct value){0};
        return saved_scalar(reader, property, fallback.kind == SCALAR ? fallback.parts[0] : NULL);
    }
    const char *id = scene_text(project, entity, project_format(project, "%s.fileID", path));
    return id && !same(id, "0") ? value_unknown_object(reader, reader->statement, path) : fallback;
}

static bool is_body(const struct class *class) {
    return class && class->is_builtin && class_is(class, "_Body");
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

static void load_all_saved(struct reader *reader, struct object *object);

// A reference is followed only when it is read, or one script would bring in the whole game.
static void follow_link(struct reader *reader, struct object *object, struct variable *field) {
    struct pause pause = reader_pause(reader);
    bool is_saved = field->declaration->flags & IS_SAVED;
    struct site site = field->declaration->site;
    struct value value =
        object_saved(reader, is_saved ? object->entity : NULL, field->link, field->value);
    struct class *class = class_find(reader, field->class, field->type);
    bool is_unity_class = class && !class->is_builtin && reader->project->engine->has_components,
         is_script = is_unity_class && class_engine_base(class);
    bool is_set_elsewhere =
        (is_unknown(value) && !value.parts[0]->unknown->reason) ||
        (value.kind == NOTHING && (!object->entity || (is_script && !object->entity->scene)));
    // A plain class is saved within its holder, member by member.
    bool is_embedded =
        is_unity_class && !class->ast->type && is_saved && !(class->ast->flags & IS_ENUM);
    field->link = NULL;
    if (is_embedded && (value.kind == NOTHING || value.kind == OBJECT)) {
        const char *prefix = project_format(reader->project, "%s%s.", object->prefix, field->name);
        if (value.kind == NOTHING)
            value = object_value(object_create(reader, class, NULL, NULL));
        value.object->entity = object->entity;
        value.object->prefix = prefix;
        load_all_saved(reader, value.object);
    } else if ((is_script || is_body(class)) &&
               (is_set_elsewhere || (value.kind == NOTHING && is_script))) {
        bool is_players = seems_part_of_player(object, class);
        value = is_script || is_players ? object_value(object_singleton(reader, class, is_players))
                                        : value_unknown_object(reader, site, field->name);
    } else if (is_set_elsewhere || (value.kind == LIST && !object->entity) ||
               (value.kind == NOTHING && !class)) {
        value = value_unknown_object(reader, site, field->name);
    }
    if (value.kind == LIST && reader->project->engine->language == CSHARP &&
        strstr(project_quote(reader->project, site), "<float>"))
        value = value_convert(reader, value, "float[]");
    variable_write(reader, field, value);
    reader_resume(reader, pause);
}

static struct variable *followed(struct reader *reader, struct object *object,
                                 struct variable *field) {
    if (field && field->link)
        follow_link(reader, object, field);
    return field;
}

struct variable *object_field(struct reader *reader, struct object *object, const char *name) {
    struct variable *field = object->fields;
    while (field && !same(field->name, name))
        field = field->next;
    return followed(reader, object, field);
}

struct variable *object_users_field(struct reader *reader, struct object *object,
                                    const char *name) {
    struct variable *found = NULL;
    EACH (field, object->fields) {
        if (same(field->name, name))
            found = field;
    }
    return followed(reader, object, found);
}

struct variable *object_add_field(struct reader *reader, struct object *object, const char *name,
                                  struct value start) {
    static const struct ast undeclared = {.kind = AST_VARIABLE};
    struct variable **end = &object->fields;
    while (*end && !same((*end)->name, name))
        end = &(*end)->next;
    if (*end)
        return *end;
    struct pause pause = reader_pause(reader);
    struct variable *field = *end = variable_create(reader, name, NULL);
    field->declaration = &undeclared;
    field->class = reader->api;
    variable_write(reader, field, start);
    reader_resume(reader, pause);
    reader->must_repeat |= object->number != 0;
    return field;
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
    if (declaration->flags & IS_SIGNAL && value.kind == OBJECT)
        call_method(reader, value.object, "_belong",
                    WITH(object_value(object), value_text(reader, field->name)));
    variable_write(reader, field, value);
    if (!(declaration->flags & IS_ENUM) && !(field->class->ast->flags & IS_ENUM))
        variable_name_values(reader, field, declaration->site);
    reader->statement = statement;
}

static bool is_saved_at(struct project *project, struct entity *entity, const char *path) {
    scene_property(project, entity, path);
    EACH (property, entity ? entity->properties : NULL) {
        if (starts_with(property->path, path) && strchr(".", property->path[strlen(path)]))
            return true;
    }
    return false;
}

// Under its name, or else under one that it had before.
static const char *saved_path(struct project *project, struct object *object,
                              const struct variable *field) {
    const char *own = project_format(project, "%s%s", object->prefix, field->name), *path = own;
    for (const char *former = field->declaration->label;
         former && *former && !is_saved_at(project, object->entity, path);
         former = strchr(former, ' ') + 1)
        path = project_format(project, "%s%.*s", object->prefix, (int)strcspn(former, " "), former);
    return is_saved_at(project, object->entity, path) ? path : own;
}

// A number that the Inspector must give has no default to fall back on.
static void load_saved(struct reader *reader, struct object *object, struct variable *field) {
    struct project *project = reader->project;
    const struct ast *declaration = field->declaration;
    const char *path = saved_path(project, object, field);
    struct value value = variable_read(reader, field);
    if (value.kind != SCALAR && value.kind != VECTOR) {
        field->link = !declaration->a || object->entity ? path : NULL;
        return;
    }
    bool is_blank = !object->entity && !declaration->a && is_one_of(field->type, " float int ");
    struct site statement = reader->statement;
    reader->statement = declaration->site;
    struct value saved = is_blank ? value_unknown(reader, declaration->site, field->name)
                                  : object_saved(reader, object->entity, path, value);
    if (declaration->c && project->engine->saves_any_field &&
        is_saved_at(project, object->entity, path))
        lookup_assign_member(reader, object_value(object), field->name, saved);
    else
        variable_write(reader, field, saved);
    variable_name_values(reader, field, declaration->site);
    reader->statement = statement;
}

static void load_all_saved(struct reader *reader, struct object *object) {
    EACH (field, reader->project->failed ? NULL : object->fields) {
        unsigned flags = field->declaration->flags;
        bool is_saved = flags & IS_SAVED ||
                        (reader->project->engine->saves_any_field && !field->class->is_builtin &&
                         scene_property(reader->project, object->entity, field->name));
        if (is_saved && !(flags & IS_ON_READY))
            load_saved(reader, object, field);
    }
}

// Those of a base class come first.
static struct variable **declare_fields(struct reader *reader, struct class *class, bool are_static,
                                        struct variable **end) {
    if (class->base && !are_static)
        end = declare_fields(reader, class->base, false, end);
    if (!class->is_builtin && !class->is_surveyed) {
        class->is_surveyed = true;
        bearing_mark_idle(reader, class);
    }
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
        if (!(field->declaration->flags & IS_ON_READY) && field->declaration->site.file)
            initialise(reader, object, field);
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

struct object *object_copy(struct reader *reader, struct object *original) {
    struct object *copy = object_allocate(reader, original->class, NULL, NULL);
    struct variable *source = original->fields;
    for (struct variable *field = copy->fields; field; field = field->next, source = source->next) {
        field->type = source->type;
        variable_write(reader, field, variable_read(reader, followed(reader, original, source)));
    }
    return copy;
}

// A static field of the class's own type is taken to hold the one object that a scene has.
static void link_singletons(struct object *statics) {
    EACH (field, statics->fields) {
        if (field->value.kind == NOTHING && same(field->type, field->class->name) &&
            !field->declaration->b && class_engine_base(field->class) && !field->class->singleton)
            field->link = field->name;
    }
}

struct object *object_statics(struct reader *reader, struct class *class) {
    if (!class->statics) {
        struct pause pause = reader_pause(reader);
        class->statics = NEW(reader->project, struct object, .class = class, .prefix = "");
        declare_fields(reader, class, true, &class->statics->fields);
        fill(reader, class->statics);
        link_singletons(class->statics);
        if (class_own_member(reader->project, class, "_static_init"))
            call_method(reader, class->statics, "_static_init", NULL);
        reader_resume(reader, pause);
    }
    return class->statics;
}

// The connection's heading may bind arguments, and has Godot's flags.
static void connect_saved(struct reader *reader, struct object *signal, struct value method,
                          struct site site) {
    enum { DEFERRED = 1, ONE_SHOT = 4 };
    const char *heading =
                   project_format(reader->project, "%.*s", (int)(site.span.end - site.span.start),
                                  site.file->text + site.span.start),
               *flags = strstr(heading, " flags=");
    long bits = flags ? strtol(flags + strlen(" flags="), NULL, 10) : 0;
    if (method.kind && strstr(heading, " binds=")) {
        struct unknown bound = {site, .reason = "binds arguments"};
        method = call_bind(reader, method, WITH(scalar(term_unknown(reader->project, bound))));
    }
    const char *manner = bits & DEFERRED ? "CONNECT_DEFERRED" : "";
    call_method(reader, signal, "connect",
                WITH(method, value_text(reader, bits & ONE_SHOT ? "CONNECT_ONE_SHOT" : manner)));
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
            connect_saved(reader, signal->value.object,
                          call_find_method(reader, listener, listener->class, property->text, -1),
                          property->site);
    }
}

// Among those of the same turn, it comes last.
void object_run(struct reader *reader, struct object *object) {
    if (object->entity && object->entity->scene)
        object->turn += scene_format(reader->project)->turn_of(reader->project, object->entity);
    struct object **place = &reader->running;
    while (*place && (*place)->turn <= object->turn)
        place = &(*place)->next;
    object->next = *place;
    *place = object;
    object->is_running = reader->must_repeat = true;
}

static struct class *class_of_entity(struct reader *reader, struct entity *entity, bool is_player) {
    struct project *project = reader->project;
    struct file *script = scene_format(project)->script_of(project, entity);
    struct class *class = script ? class_of_script(reader, script) : NULL;
    if (!class)
        class = class_find(reader, reader->api, entity->type);
    if (!class || (is_body(class) && !is_player))
        class = class_find(reader, reader->api, project->engine->plain_class);
    if (script && script->script->flags & IS_BROKEN) // it has only what the engine gives it
        class = NEW(project, struct class, .ast = script->script, .base = class,
                    .is_surveyed = true, .mistake = script->script->c);
    return class;
}

struct object *object_allocate_for(struct reader *reader, struct entity *entity) {
    struct project *project = reader->project;
    scene_format(project)->load(project, entity);
    struct entity *own = reader->player->entity, *holder = scene_holder(project, own);
    bool is_player = own && scene_holder(project, entity) == holder;
    struct object *object = entity->object =
        object_allocate(reader, class_of_entity(reader, entity, is_player), entity, NULL);
    object->is_player = is_player;
    object->is_outsider = own && !scene_is_within(project, entity, holder);
    return object;
}

// Its own start-up code is what puts it in a static field of its class.
static void become_singleton(struct reader *reader, struct object *object) {
    for (struct class *class = object->class; class && !class->is_builtin; class = class->base) {
        if (!class->singleton)
            class->singleton = object;
        EACH (field, object_statics(reader, class)->fields) {
            field->link = NULL;
        }
    }
}

// The scripts that were gathered with the player are started together, by the model. Any other
// starts when we meet it.
void object_bring_to_life(struct reader *reader, struct object *object) {
    become_singleton(reader, object);
    fill(reader, object);
    if (reader->project->engine->saves_any_field)
        call_method(reader, object, "_init", NULL);
    load_all_saved(reader, object);
    if (!object->is_running)
        call_api(reader, "_wake", WITH(object_value(object)));
}

struct object *object_of_entity(struct reader *reader, struct entity *entity) {
    if (entity && !entity->object) {
        struct pause pause = reader_pause(reader);
        object_bring_to_life(reader, object_allocate_for(reader, entity));
        reader_resume(reader, pause);
    }
    return entity ? entity->object : NULL;
}

struct object *object_singleton(struct reader *reader, struct class *class, bool is_player) {
    if (class->singleton)
        return class->singleton;
    unsigned others = 0;
    struct entity *entity = class->is_builtin || is_player
                                ? NULL
                                : scene_format(reader->project)
                                      ->find_use(reader->project, class->ast->site.file, &others);
    struct pause pause = reader_pause(reader);
    struct object *object = class->singleton = object_allocate(reader, class, entity, NULL);
    object->is_player = is_player;
    object->is_outsider = !is_player;
    if (entity)
        entity->object = object;
    object_bring_to_life(reader, object);
    reader_resume(reader, pause);
    return object;
}

// Autoloads come before the scene, in the tree and so in the order of callbacks.
struct object *object_autoload(struct reader *reader, const char *name) {
    struct project *project = reader->project;
    struct property *property = project_recall(project, &reader->settings, name);
    if (!property || property->target)
        return property ? property->target->object : NULL;
    struct file *file = godot_file(project, NULL, property->text);
    struct entity *node = godot_root(project, file);
    if (!node) {
        node = NEW(project, struct entity, "Node", name, .is_loaded = true);
        scene_add(project, node,
                  (struct property){"script", property->text, .site = property->site});
    }
    property->target = node;

    struct pause pause = reader_pause(reader);
    struct object *object = object_allocate_for(reader, node);
    object->is_outsider = true;
    object->turn = AUTOLOAD_TURN;
    object_bring_to_life(reader, object);
    reader_resume(reader, pause);
    return object;
}
