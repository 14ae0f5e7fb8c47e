// What a name or a member stands for, to read it or to set it.
#include "bench/game/eval/reader.h"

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

// Of the object, if there is one, or else a static one of the class. The model sees only its own.
static struct variable *find_field(struct reader *reader, struct object *self, struct class *class,
                                   const char *name, struct object **owner) {
    struct variable *field = self ? object_field(reader, self, name) : NULL;
    *owner = self;
    if (field && (!class->is_builtin || field->class->is_builtin))
        return field;
    const struct ast *member = class_member(class, name, -1, &class);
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
    struct variable *field = find_field(reader, scope->self, scope->class, name, owner);
    for (struct class *outer = scope->class->outer; outer && !field; outer = outer->outer)
        field = find_field(reader, NULL, outer, name, owner);
    return field;
}

// The model writes the engine's properties as functions, so one that is not called is called here.
static struct value use(struct reader *reader, struct value function, int arguments) {
    const struct ast *ast = function.kind == FUNCTION ? function.function->ast : NULL;
    if (arguments >= 0 || !ast || !ast->site.file->is_builtin)
        return function;
    return call_function(reader, function, &(struct argument_list){0});
}

// One of the model's functions that scripts may use, or of arithmetic.
static struct value find_global(struct reader *reader, const char *name, int arguments) {
    struct value function = *name == '_'
                                ? (struct value){0}
                                : call_find_method(reader, NULL, reader->api, name, arguments);
    return function.kind ? function : native_find(reader, name, true);
}

static bool is_key(const char *name) {
    return starts_with(name, "KEY_") || starts_with(name, "MOUSE_BUTTON_") ||
           starts_with(name, "JOY_BUTTON_");
}

static struct value lookup_global(struct reader *reader, struct scope *scope, const struct ast *ast,
                                  int arguments) {
    const char *name = ast->name;
    bool is_model = scope->class->is_builtin;
    struct value value =
        is_model && *name == '_' ? native_find(reader, name, false) : (struct value){0};
    if (value.kind)
        return value;
    struct object *autoload = is_model ? NULL : object_autoload(reader, name);
    struct class *class = autoload ? NULL : class_find(reader, scope->class, name);
    if (autoload || class)
        return autoload ? object_value(autoload) : (struct value){CLASS, .class = class};
    const struct variable *constant = object_field(reader, reader->api->statics, name);
    if (constant && constant->declaration->flags & IS_STATIC)
        return variable_read(reader, (struct variable *)constant);
    if (is_key(name))
        return value_text(reader, native_button_name(reader, value_text(reader, name)));
    value = arguments >= 0 ? find_global(reader, name, arguments) : value;
    return value.kind ? value : value_unknown(reader, ast->site, name);
}

struct value lookup_name(struct reader *reader, struct scope *scope, const struct ast *ast,
                         int arguments) {
    const char *name = ast->name;
    if (same(name, "self") || same(name, "super"))
        return object_value(scope->self);
    struct object *owner;
    struct variable *variable = lookup_variable(reader, scope, name, &owner);
    if (variable && (arguments < 0 || !owner || reader->project->engine == UNITY))
        return get(reader, owner, variable);
    struct class *class = scope->self ? scope->self->class : scope->class;
    class = scope->class->is_builtin ? (struct class *)class_engine_base(class) : class;
    struct value method = call_find_method(reader, scope->self, class, name, arguments);
    for (class = scope->class->outer; class && !method.kind; class = class->outer)
        method = call_find_method(reader, NULL, class, name, arguments);
    return method.kind ? use(reader, method, arguments)
                       : lookup_global(reader, scope, ast, arguments);
}

static struct value missing_member(struct reader *reader, struct value receiver, const char *name,
                                   int arguments, struct site site) {
    const struct class *class = receiver.kind == OBJECT ? receiver.object->class : NULL;
    if (receiver.kind == LIST && arguments >= 0 && !receiver.list->is_opaque) {
        receiver.list->is_opaque = true; // the call may change it
        reader->must_repeat |= !receiver.list->is_temporary;
    }
    if (class && receiver.object->is_player && arguments >= 0 &&
        (starts_with(name, "DO") || starts_with(name, "Lean")) && contains_any(name, "Move|Jump"))
        reader_lose_track(reader, "moves the player with a tween");
    struct value value = value_unknown(reader, site, name);
    if (is_unknown(value)) {
        struct unknown *unknown = value.parts[0]->unknown;
        unknown->is_scripted =
            is_unknown(receiver) && receiver.parts[0]->unknown->is_scripted && arguments >= 0;
        for (int axis = 0; axis < 3 && receiver.parts[axis]; axis++)
            unknown->may_assume &= receiver.parts[axis]->kind == TERM_UNKNOWN
                                       ? receiver.parts[axis]->unknown->may_assume
                                       : receiver.kind == SCALAR;
    }
    return value;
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
    if (receiver.kind == FUNCTION &&
        (same(name, "call") || same(name, "Invoke") || same(name, "call_deferred")))
        return receiver;
    struct class *class = receiver.kind == OBJECT ? receiver.object->class : receiver.class;
    struct object *owner;
    struct variable *field =
        class ? find_field(reader, receiver.object, class, name, &owner) : NULL;
    struct value value = class ? call_find_method(reader, receiver.object, class, name, arguments)
                               : (struct value){0};
    if (field && !(value.kind && arguments >= 0))
        return get(reader, owner, field);
    if (value.kind)
        return use(reader, value, arguments);
    struct class *declarer;
    const struct ast *member = class_member(class, name, -1, &declarer);
    struct class *nested = receiver.kind == CLASS || (member && member->kind == AST_CLASS)
                               ? class_find(reader, class, name)
                               : NULL;
    if (nested)
        return (struct value){CLASS, .class = nested};
    bool has_receiver = receiver.kind != CLASS;
    value = has_receiver || (class && class->is_builtin)
                ? find_global(reader, name, arguments < 0 ? has_receiver : arguments + has_receiver)
                : value;
    if (!value.kind || (arguments < 0 && !value.function->ast) ||
        (is_unknown(receiver) && receiver.parts[0]->unknown->is_scripted))
        return missing_member(reader, receiver, name, arguments, site);
    value.function->receiver = has_receiver
                                   ? receiver.kind ? receiver : value_unknown(reader, site, name)
                                   : (struct value){0};
    return use(reader, value, arguments);
}

// What the model has no setter for is taken to leave the motion alone.
static void call_setter(struct reader *reader, struct object *self, struct class *class,
                        const char *name, struct value value) {
    struct class *model = (struct class *)class_engine_base(class);
    struct value setter = model
                              ? call_find_method(reader, self, model,
                                                 project_format(reader->project, "set_%s", name), 1)
                              : (struct value){0};
    if (setter.kind)
        call_function(reader, setter, WITH(value));
}

void lookup_assign_name(struct reader *reader, struct scope *scope, const char *name,
                        struct value value) {
    struct object *owner;
    struct variable *variable = lookup_variable(reader, scope, name, &owner);
    if (variable)
        set(reader, owner, variable, value);
    else
        call_setter(reader, scope->self, scope->class, name, value);
}

void lookup_assign_member(struct reader *reader, struct value receiver, const char *name,
                          struct value value) {
    struct class *class = receiver.kind == OBJECT ? receiver.object->class : receiver.class;
    struct object *owner;
    struct variable *field =
        class ? find_field(reader, receiver.object, class, name, &owner) : NULL;
    if (field)
        set(reader, owner, field, value);
    else if (class)
        call_setter(reader, receiver.object, class, name, value);
    else if (receiver.kind == ONE_OF)
        call_each_choice(reader, receiver, name, NULL, &value);
}
