// What a name or a member stands for, to read it or to set it.
#include "bench/game/eval/reader.h"

#include <ctype.h>

static struct value call_accessor(struct reader *reader, struct object *owner,
                                  struct variable *variable, const struct ast *accessor,
                                  struct argument_list *arguments) {
    struct value function =
        accessor->kind == AST_NAME
            ? call_find_method(reader, owner, owner->class, accessor->name, -1)
            : (struct value){FUNCTION, .function = &(struct function){accessor, .self = owner,
                                                                      .class = variable->class}};
    variable->is_in_accessor = true;
    struct value result = call_function(reader, function, arguments);
    variable->is_in_accessor = false;
    return result;
}

static struct value get(struct reader *reader, struct object *owner, struct variable *variable) {
    if (owner && variable->declaration->flags & IS_IDLE)
        return value_unfollowed(reader, "reads a field by a name that is put together");
    if (!owner || !variable->declaration->b || variable->is_in_accessor)
        return variable_read(reader, variable);
    return value_convert(reader,
                         call_accessor(reader, owner, variable, variable->declaration->b,
                                       &(struct argument_list){0}),
                         variable->type);
}

static void set(struct reader *reader, struct object *owner, struct variable *variable,
                struct value value) {
    if (owner && variable->declaration->c && !variable->is_in_accessor)
        call_accessor(reader, owner, variable, variable->declaration->c, WITH(value));
    else
        variable_write(reader, variable, value);
}

// Of the object, if there is one, or else a static one of the class.
static struct variable *find_field(struct reader *reader, struct object *self, struct class *class,
                                   const char *name, bool is_for_model, struct object **owner) {
    struct variable *field = NULL;
    if (self)
        field = is_for_model ? object_field(reader, self, name)
                             : object_users_field(reader, self, name);
    *owner = self;
    if (field && (!class->is_builtin || field->class->is_builtin))
        return field;
    const struct ast *member = class_member(reader->project, class, name, -1, &class);
    if (!member || member->kind != AST_VARIABLE)
        return NULL;
    *owner = object_statics(reader, class);
    return object_field(reader, *owner, name);
}

struct variable *lookup_variable(struct reader *reader, struct scope *scope, const char *name,
                                 struct object **owner) {
    *owner = NULL;
    const struct scope *around = scope;
    do {
        EACH (variable, around->variables) {
            if (same(variable->name, name))
                return variable;
        }
    } while ((around = around->outer));
    struct variable *field =
        find_field(reader, scope->self, scope->class, name, scope->class->is_builtin, owner);
    for (struct class *outer = scope->class->outer; outer && !field; outer = outer->outer)
        field = find_field(reader, NULL, outer, name, false, owner);
    return field;
}

// The model writes the engine's properties as functions, so one that is not called is called here.
static struct value use(struct reader *reader, struct value function, int arguments) {
    const struct ast *ast = function.kind == FUNCTION ? function.function->ast : NULL;
    if (arguments >= 0 || !ast || !ast->site.file->is_builtin)
        return function;
    return call_function(reader, function, &(struct argument_list){0});
}

// One of the model's functions that scripts may use.
static struct value find_global(struct reader *reader, const char *name, int arguments) {
    return *name == '_' ? (struct value){0}
                        : call_find_method(reader, NULL, reader->api, name, arguments);
}

static struct value value_of_mistake(struct reader *reader, const struct ast *mistake) {
    return scalar(
        term_unknown(reader->project,
                     (struct unknown){mistake->site, .reason = SYNTAX_ERROR, .is_scripted = true}));
}

static bool is_key(const char *name) {
    return starts_with(name, "KEY_") || starts_with(name, "MOUSE_BUTTON_") ||
           starts_with(name, "JOY_BUTTON_");
}

// A property that the model lacks may still be saved in a scene.
static struct value missing_member(struct reader *reader, struct value receiver, const char *name,
                                   int arguments, struct site site) {
    if (receiver.kind == LIST && arguments >= 0 && !receiver.list->is_opaque &&
        !unknown_is_listed(reader, "_INERT_CALLS", name)) {
        receiver.list->is_opaque = true; // the call may change it
        reader->must_repeat |= !receiver.list->is_temporary;
    }
    struct class *class = receiver.kind == OBJECT ? receiver.object->class : receiver.class;
    if (class && class->mistake)
        return value_of_mistake(reader, class->mistake);
    struct value value = value_unknown(reader, site, name);
    if (!is_unknown(value))
        return value;
    if (receiver.kind == OBJECT && arguments < 0 &&
        scene_property(reader->project, receiver.object->entity, name))
        return object_saved(reader, receiver.object->entity, name, value);

    struct unknown *unknown = value.parts[0]->unknown;
    const struct unknown *whole = is_unknown(receiver) ? receiver.parts[0]->unknown : NULL;
    bool is_of_body =
        receiver.kind == OBJECT && receiver.object->is_player && class_is(class, "_Body");
    if (whole && whole->reason)
        *unknown = (struct unknown){whole->site, name, .reason = whole->reason};
    else if (receiver.kind == VECTOR || receiver.kind == LIST ||
             (receiver.kind == SCALAR && !whole))
        *unknown =
            (struct unknown){unknown->site, name, .reason = "uses a member that is not followed"};
    else if (is_of_body && arguments < 0 && islower((unsigned char)*name))
        *unknown = (struct unknown){unknown->site, name,
                                    .reason = "is a property of the body that is not followed"};
    else if (whole)
        unknown->may_assume = whole->may_assume;
    unknown->is_scripted = whole && whole->is_scripted && arguments >= 0;
    if (receiver.kind == CLASS && class && class->is_builtin)
        unknown->owner = object_statics(reader, class);
    else
        unknown->owner = receiver.object;
    return value;
}

// An enum of GDScript is a dictionary too.
static struct value table_of_enum(struct reader *reader, struct class *class) {
    struct value table = value_list(reader);
    EACH (member, object_statics(reader, class)->fields) {
        struct value key = value_text(reader, member->name);
        value_append(reader, table.list, variable_read(reader, member), &key);
    }
    return table;
}

static struct value lookup_global(struct reader *reader, struct scope *scope, const struct ast *ast,
                                  int arguments) {
    const char *name = ast->name;
    bool is_model = scope->class->is_builtin;
    struct value value = is_model && *name == '_' ? native_find(reader, name) : (struct value){0};
    if (value.kind)
        return value;
    struct object *autoload = is_model ? NULL : object_autoload(reader, name);
    struct class *class = autoload ? NULL : class_find(reader, scope->class, name);
    if (autoload || class)
        return autoload ? object_value(autoload) : (struct value){CLASS, .class = class};
    const struct variable *constant = object_field(reader, reader->api->statics, name);
    if (constant && constant->declaration->flags & IS_STATIC && *name != '_')
        return variable_read(reader, (struct variable *)constant);
    if (is_key(name))
        return value_text(reader, button_name(reader, value_text(reader, name)));
    value = find_global(reader, name, arguments);
    if (value.kind && arguments >= 0)
        return value;
    const struct ast *mistake =
        scope->class->mistake ? scope->class->mistake : class_mistake(reader, name);
    if (mistake)
        return value_of_mistake(reader, mistake);
    return scope->self
               ? missing_member(reader, object_value(scope->self), name, arguments, ast->site)
               : value_unknown(reader, ast->site, name);
}

// In C#, the declared type picks a method that is not virtual.
static bool is_bound_early(const struct reader *reader, struct value method) {
    return reader->project->engine->language == CSHARP && method.kind &&
           !method.function->class->is_builtin && !(method.function->ast->flags & IS_VIRTUAL);
}

// Which of the two is meant depends on the receiver's declared type, and values do not keep that.
static bool hides_another(struct reader *reader, struct value method, int arguments) {
    struct value hidden = is_bound_early(reader, method) && arguments >= 0
                              ? call_find_method(reader, NULL, method.function->class->base,
                                                 method.function->ast->name, arguments)
                              : (struct value){0};
    return hidden.kind && !hidden.function->class->is_builtin &&
           !hidden.function->ast->a == !method.function->ast->a;
}

struct value lookup_name(struct reader *reader, struct scope *scope, const struct ast *ast,
                         int arguments) {
    const char *name = ast->name;
    if (same(name, "self") || same(name, "super"))
        return object_value(scope->self);
    struct object *owner;
    struct variable *variable = lookup_variable(reader, scope, name, &owner);
    if (variable && (arguments < 0 || !owner || reader->project->engine->language == CSHARP))
        return get(reader, owner, variable);
    struct class *class = scope->self ? scope->self->class : scope->class;
    if (scope->class->is_builtin)
        class = (struct class *)class_engine_base(class);
    else if (is_bound_early(reader, call_find_method(reader, NULL, scope->class, name, arguments)))
        class = scope->class;
    struct value method = call_find_method(reader, scope->self, class, name, arguments);
    for (class = scope->class->outer; class && !method.kind; class = class->outer)
        method = call_find_method(reader, NULL, class, name, arguments);
    return method.kind ? use(reader, method, arguments)
                       : lookup_global(reader, scope, ast, arguments);
}

struct value lookup_member(struct reader *reader, struct value receiver, const char *name,
                           int arguments, struct site site) {
    bool is_axis = name[0] >= 'x' && name[0] <= 'z' && !name[1];
    if (is_axis && (receiver.kind == VECTOR || is_unknown(receiver)))
        return scalar(receiver.parts[receiver.kind == VECTOR ? name[0] - 'x' : 0]);
    if (receiver.kind == ONE_OF)
        return arguments < 0 ? call_each_choice(reader, receiver, name, NULL, NULL)
                             : (struct value){
                                   FUNCTION, .function = NEW(reader->project, struct function,
                                                             .method = name, .receiver = receiver)};
    if (receiver.kind == CLASS && same(name, "new"))
        return receiver;
    if (receiver.kind == LIST && receiver.list->keys && arguments < 0 && !same(name, "Count"))
        return value_index(reader, receiver, value_text(reader, name), site);
    if (receiver.kind == FUNCTION && is_one_of(name, " call Invoke "))
        return receiver;
    if (receiver.kind == CLASS && receiver.class->ast->flags & IS_ENUM && arguments >= 0)
        receiver = table_of_enum(reader, receiver.class);
    struct class *class = receiver.kind == OBJECT ? receiver.object->class : receiver.class;
    struct object *owner;
    struct variable *field =
        class ? find_field(reader, receiver.object, class, name, is_in_model(reader), &owner)
              : NULL;
    // The model's own methods come first for the model, whatever a script declares.
    struct value value = {0};
    if (class && *name == '_' && site.file && site.file->is_builtin)
        value = call_find_method(reader, receiver.object, (struct class *)class_engine_base(class),
                                 name, arguments);
    if (class && !value.kind)
        value = call_find_method(reader, receiver.object, class, name, arguments);
    if (field && !(value.kind && arguments >= 0))
        return get(reader, owner, field);
    if (!is_in_model(reader) && !same(name, "_init") && hides_another(reader, value, arguments))
        return scalar(
            term_unknown(reader->project,
                         (struct unknown){site, name, .reason = "is a method that hides another",
                                          .is_scripted = true}));
    if (value.kind)
        return use(reader, value, arguments);
    struct class *declarer;
    const struct ast *member = class_member(reader->project, class, name, -1, &declarer);
    struct class *nested = receiver.kind == CLASS || (member && member->kind == AST_CLASS)
                               ? class_find(reader, class, name)
                               : NULL;
    if (nested)
        return (struct value){CLASS, .class = nested};
    bool has_receiver = receiver.kind != CLASS;
    if (has_receiver && arguments >= 0 && !is_in_model(reader))
        value = class_extension(reader, name, arguments + 1);
    if (!value.kind && (has_receiver || (class && class->is_builtin)))
        value = find_global(reader, name, (arguments < 0 ? 0 : arguments) + has_receiver);
    if (!value.kind || (is_unknown(receiver) && receiver.parts[0]->unknown->is_scripted))
        return missing_member(reader, receiver, name, arguments, site);
    if (has_receiver)
        value.function->receiver = receiver.kind ? receiver : value_unknown(reader, site, name);
    return use(reader, value, arguments);
}

// A property that the model lacks is kept as it is set. The model says what else that may change.
static void call_setter(struct reader *reader, struct object *self, struct class *class,
                        const char *name, struct value value) {
    struct class *model = (struct class *)class_engine_base(class);
    struct value setter =
        call_find_method(reader, self, model, project_format(reader->project, "set_%s", name), 1);
    if (setter.kind) {
        call_function(reader, setter, WITH(value));
        return;
    }
    if (!model)
        return;
    struct object *owner = self ? self : object_statics(reader, model);
    bool is_property = name_length(name) == strlen(name); // and no key of the model's own
    if (is_property && !unknown_is_listed(reader, "_INERT_PROPERTIES", name))
        call_method(reader, owner, "_spoil",
                    WITH(value_text(reader, "sets a property that is not followed")));
    bool has_getter =
        call_find_method(reader, self, model, name, 0).kind || find_global(reader, name, 1).kind;
    if (self && !has_getter && (value.kind == SCALAR || !is_property))
        variable_write(reader,
                       object_add_field(reader, self, name,
                                        missing_member(reader, object_value(self), name, -1,
                                                       reader->expression)),
                       value);
}

static bool is_added(const struct variable *variable) {
    return variable->declaration && !variable->declaration->site.file;
}

void lookup_assign_name(struct reader *reader, struct scope *scope, const char *name,
                        struct value value) {
    struct object *owner;
    struct variable *variable = lookup_variable(reader, scope, name, &owner);
    if (variable && !is_added(variable))
        set(reader, owner, variable, value);
    else
        call_setter(reader, scope->self, scope->class, name, value);
}

void lookup_assign_member(struct reader *reader, struct value receiver, const char *name,
                          struct value value) {
    struct class *class = receiver.kind == OBJECT ? receiver.object->class : receiver.class;
    struct object *owner;
    struct variable *field =
        class ? find_field(reader, receiver.object, class, name, is_in_model(reader), &owner)
              : NULL;
    if (field && !is_added(field))
        set(reader, owner, field, value);
    else if (class)
        call_setter(reader, receiver.object, class, name, value);
    else if (receiver.kind == ONE_OF)
        call_each_choice(reader, receiver, name, NULL, &value);
}
