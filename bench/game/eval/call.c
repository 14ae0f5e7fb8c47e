// Calls, each of which is inlined.
#include "bench/game/eval/reader.h"

#define MAX_CALL_DEPTH 100
#define MAX_RECURSION 3

struct value call_find_method(struct reader *reader, struct object *self, struct class *class,
                              const char *name, int arguments) {
    const struct ast *member = class_member(reader->project, class, name, arguments, &class);
    if (!member || member->kind != AST_FUNCTION)
        return (struct value){0};
    return (struct value){FUNCTION, .function = NEW(reader->project, struct function, member,
                                                    .self = self, .class = class)};
}

struct value call_method(struct reader *reader, struct object *self, const char *name,
                         struct argument_list *arguments) {
    struct value method =
        call_find_method(reader, self, self->class, name, arguments ? (int)arguments->count : 0);
    return method.kind
               ? call_function(reader, method, arguments ? arguments : &(struct argument_list){0})
               : method;
}

struct value call_api(struct reader *reader, const char *name, struct argument_list *arguments) {
    return call_method(reader, reader->api->statics, name, arguments);
}

unsigned call_place_of(const struct ast *parameter, unsigned place,
                       const struct argument_list *arguments) {
    for (unsigned i = 0; i < arguments->count; i++)
        if (same(arguments->labels[i], parameter->name))
            return i;
    bool is_for_another =
        place < arguments->count && arguments->labels[place] && !parameter->site.file->is_builtin;
    return place < arguments->count && !is_for_another ? place : arguments->count;
}

// C# takes a lone array in place of its items. Where that may have happened, the list is unknown.
static struct value gather_rest(struct reader *reader, const struct ast *parameter,
                                const struct argument_list *arguments, unsigned first) {
    struct value rest = value_list(reader);
    for (unsigned i = first; i < arguments->count && (i == first || !arguments->labels[i]); i++)
        value_append(reader, rest.list,
                     value_convert(reader, arguments->values[i], parameter->label), NULL);
    if (reader->project->engine->language != CSHARP || rest.list->count != 1)
        return rest;
    struct value lone = arguments->values[first];
    if (lone.kind == LIST && !same(parameter->label, "object"))
        return lone;
    rest.list->is_opaque = lone.kind == LIST || lone.kind == NOTHING || is_unknown(lone);
    return rest;
}

// The model takes its arguments as they are written, which keeps them in one line of the rule.
static void bind(struct reader *reader, struct scope *scope, const struct ast *function,
                 const struct argument_list *arguments) {
    unsigned place = 0;
    EACH (parameter, function->a) {
        unsigned given = call_place_of(parameter, place++, arguments);
        struct variable *variable = variable_create(reader, parameter->name, parameter->type);
        struct value value;
        if (parameter->flags & IS_REST)
            value = gather_rest(reader, parameter, arguments, given);
        else if (given < arguments->count)
            value = arguments->values[given];
        else
            value = evaluate_initial(reader, scope, parameter, &variable->type);
        if (given < arguments->count && arguments->references[given])
            variable->alias = variable_behind(arguments->references[given]);
        else if (function->site.file->is_builtin)
            variable->value = value_convert(reader, value, parameter->type);
        else {
            variable_keep_across_waits(reader, scope, variable, parameter, value);
            variable_write(reader, variable, value);
        }
        variable->next = scope->variables;
        scope->variables = variable;
    }
}

// How many calls of the function are under way; or of any, for NULL.
static int calls_of(const struct reader *reader, const struct ast *function) {
    int count = 0;
    for (const struct call *call = reader->call; call; call = call->caller)
        count += !function || call->function == function;
    return count;
}

// Whatever the last call of a deep recursion sets is unknown.
static struct value inline_call(struct reader *reader, const struct function *function,
                                const struct argument_list *arguments) {
    const struct ast *ast = function->ast;
    int recursion = ast->site.file->is_builtin ? 0 : calls_of(reader, ast);
    struct term *taint = reader->taint;
    if (calls_of(reader, NULL) > MAX_CALL_DEPTH)
        project_fail(reader->project, reader->statement,
                     "this is over the limit of %d calls within calls; write the jump as a rule",
                     MAX_CALL_DEPTH);
    if (recursion >= MAX_RECURSION)
        reader->taint = value_unfollowed(reader, "calls itself too often to follow").parts[0];
    if (recursion > MAX_RECURSION) {
        struct value result = scalar(reader->taint);
        reader->taint = taint;
        return result;
    }
    struct call *call = NEW(reader->project, struct call, .function = ast, .caller = reader->call);
    struct scope *scope = NEW(reader->project, struct scope, .outer = function->closure,
                              .self = function->self, .class = function->class, .call = call);
    bool was_outside = reader->is_outside;
    if (is_in_model(reader) && !ast->site.file->is_builtin && function->self)
        reader->is_outside |= function->self->is_outsider;
    bind(reader, scope, ast, arguments);
    execute_body(reader, &(struct sequel){ast->b, .scope = scope});
    reader->is_outside = was_outside;
    reader->taint = taint;
    struct value result = call->result ? variable_read(reader, call->result) : call->value;
    return result.kind ? value_convert(reader, result, ast->type) : result;
}

// If several overloads may be meant, whatever any of them sets is unknown.
static struct value call_each_overload(struct reader *reader, const struct overloads *overloads,
                                       const struct argument_list *arguments) {
    struct term *taint = reader->taint;
    struct value unknown =
        value_unfollowed(reader, "calls one of several overloads, and it is not known which");
    reader->taint = unknown.parts[0];
    FOR_EACH (overload, overloads)
        inline_call(reader, overload, arguments);
    reader->taint = taint;
    return unknown;
}

static struct value call_overload(struct reader *reader, const struct function *function,
                                  const struct argument_list *arguments) {
    struct overloads overloads = overloads_that_fit(reader, function, arguments);
    const struct function *only = overloads.count == 1 ? overloads.items : function;
    struct value result = overloads.count > 1 ? call_each_overload(reader, &overloads, arguments)
                                              : inline_call(reader, only, arguments);
    free(overloads.items);
    return result;
}

static struct value construct(struct reader *reader, struct class *class,
                              struct argument_list *arguments) {
    struct value maker =
        class->is_builtin ? call_find_method(reader, NULL, class, "_make", -1) : (struct value){0};
    if (maker.kind)
        return call_function(reader, maker, arguments);
    struct object *object = object_create(reader, class, NULL, NULL);
    call_method(reader, object, "_init", arguments);
    return object_value(object);
}

struct value call_each_choice(struct reader *reader, struct value receiver, const char *name,
                              struct argument_list *arguments, const struct value *value) {
    struct variable *which = variable_create(reader, "which", NULL), *result = NULL;
    variable_write(reader, which, scalar(receiver.parts[0])); // as the first call may change it
    for (size_t i = 0; i < receiver.list->count; i++) {
        struct value object = receiver.list->items[i];
        struct term *is_it =
            APPLY(OP_EQUAL, variable_read(reader, which).parts[0], value_which(reader, object));
        if (term_is_false(is_it))
            continue;
        const struct step *branch = branch_open(reader, is_it);
        if (value) {
            lookup_assign_member(reader, object, name, *value);
        } else {
            struct value member = lookup_member(
                reader, object, name, arguments ? (int)arguments->count : -1, reader->expression);
            if (arguments)
                member = call_function(reader, member, arguments);
            if (!result)
                result = variable_create(reader, name, NULL);
            variable_write(reader, result, member);
        }
        branch_close(reader, branch);
    }
    return result ? variable_read(reader, result) : (struct value){0};
}

static bool has_surplus(const struct ast *function, const struct argument_list *arguments) {
    unsigned parameters = 0;
    EACH (parameter, function->a) {
        parameters++;
    }
    return arguments->count > parameters;
}

struct value call_bind(struct reader *reader, struct value callee,
                       const struct argument_list *arguments) {
    struct function *function = project_allocate(reader->project, sizeof *function);
    *function = *callee.function;
    struct argument_list *bound = project_allocate(reader->project, sizeof *bound);
    *bound = *arguments;
    for (unsigned i = 0; i < bound->count; i++)
        bound->values[i] = held_copy(reader, bound->values[i]);
    function->bound = bound;
    return (struct value){FUNCTION, .function = function};
}

static void add_arguments(struct argument_list *all, const struct argument_list *more) {
    for (unsigned i = 0; more && i < more->count && all->count < MAX_ARGUMENTS; i++, all->count++) {
        all->values[all->count] = more->values[i];
        all->references[all->count] = more->references[i];
        all->labels[all->count] = more->labels[i];
    }
}

struct value call_function(struct reader *reader, struct value callee,
                           struct argument_list *arguments) {
    if (reader->project->failed)
        return value_unfollowed(reader, "is incomplete");
    if (callee.kind == CLASS)
        return construct(reader, callee.class, arguments);
    if (callee.kind == OBJECT && class_is(callee.object->class, "Signal"))
        return call_method(reader, callee.object, "emit", arguments);
    if (callee.kind != FUNCTION)
        return unknown_call(reader, callee, arguments);
    const struct function *function = callee.function;
    if (function->method)
        return call_each_choice(reader, function->receiver, function->method, arguments, NULL);
    struct argument_list all = {{function->receiver}, .count = function->receiver.kind != NOTHING};
    add_arguments(&all, arguments);
    // The model passes null for the arguments that a callback is not given.
    bool is_callback = function->ast && !function->ast->site.file->is_builtin && reader->call &&
                       reader->call->function->site.file->is_builtin;
    while (is_callback && all.count > 0 && all.values[all.count - 1].kind == NOTHING)
        all.count--;
    add_arguments(&all, function->bound);
    if (function->native)
        return function->native(reader, all.values);
    if (!function->ast)
        return value_operate(reader, function->operation, all.values, reader->expression);
    // The model has only some overloads of the engine's functions.
    if (function->ast->site.file->is_builtin && !is_in_model(reader) &&
        has_surplus(function->ast, &all)) {
        struct unknown other = {reader->expression, function->ast->name, .owner = function->self};
        return unknown_call(reader, scalar(term_unknown(reader->project, other)), arguments);
    }
    return call_overload(reader, function, &all);
}
