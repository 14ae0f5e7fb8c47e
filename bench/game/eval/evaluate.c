// Expressions.
#include "bench/game/eval/reader.h"

struct value evaluate_initial(struct reader *reader, struct scope *scope, const struct ast *ast,
                              const char **type) {
    if (!ast->a)
        return object_default(reader, scope->class, ast->type);
    if (ast->a->kind == AST_NEW && !ast->a->type)
        ast->a->type = ast->type;
    struct value value = evaluate(reader, scope, ast->a);
    const struct term *term = value.kind == SCALAR && !is_unknown(value) ? value.parts[0] : NULL;
    if (!*type && ast->flags & IS_INFERRED && term && !term->text && !term->is_truth)
        *type = term->is_integer ? "int" : "float";
    return value;
}

struct variable *evaluate_declaration(struct reader *reader, struct scope *scope,
                                      const struct ast *ast) {
    struct variable *variable = variable_create(reader, ast->name, ast->type);
    struct value value = evaluate_initial(reader, scope, ast, &variable->type);
    variable_keep_across_waits(reader, scope, variable, ast, value);
    variable_write(reader, variable, value);
    variable->next = scope->variables;
    return scope->variables = variable;
}

static void set_item(struct reader *reader, struct list *list, struct value key,
                     struct value value) {
    bool is_known =
        key.kind == SCALAR && key.parts[0]->is_known && reader->is_resting && !reader->taint;
    for (size_t i = 0; i < list->count && is_known; i++) {
        if (list->keys
                ? list->keys[i].kind == SCALAR && list->keys[i].parts[0]->low == key.parts[0]->low
                : (double)i == key.parts[0]->low) {
            list->items[i] = value;
            return;
        }
    }
    reader->must_repeat |= !is_known && !list->is_opaque && !list->is_temporary;
    list->is_opaque |= !is_known;
    value_append(reader, list, value, &key);
}

// v[1] and v.y are both 1. Below 0 for anything else.
static double axis_of(const struct term *index) {
    if (!index)
        return -1;
    if (!index->text)
        return index->low;
    return strlen(index->text) == 1 ? *index->text - 'x' : -1;
}

static void store(struct reader *reader, struct scope *scope, const struct ast *target,
                  struct value value) {
    if (!target ||
        (target->kind != AST_NAME && target->kind != AST_MEMBER && target->kind != AST_INDEX)) {
        reader_lose_track(reader, "is a kind of assignment that is not followed");
        return;
    }
    if (target->kind == AST_NAME) {
        lookup_assign_name(reader, scope, target->name, value);
        return;
    }
    struct value receiver = evaluate(reader, scope, target->a),
                 key = target->kind == AST_INDEX ? evaluate(reader, scope, target->b)
                                                 : value_text(reader, target->name);
    const struct term *index = key.kind == SCALAR && key.parts[0]->is_known ? key.parts[0] : NULL;
    double axis = axis_of(index);
    if (is_unknown(receiver) && target->kind == AST_MEMBER && axis >= 0 && axis < 3)
        receiver = value_convert(reader, receiver, "Vector3");
    if (receiver.kind == VECTOR) {
        for (int i = 0; i < 3; i++)
            if (axis < 0 || axis == i)
                receiver.parts[i] =
                    axis == i && value.kind == SCALAR
                        ? value_convert(reader, value, "float").parts[0]
                        : value_unfollowed(reader,
                                           "sets a part of a vector in a way that is not followed")
                              .parts[0];
        if (target->a->kind != AST_CALL)
            store(reader, scope, target->a, receiver);
    } else if (receiver.kind == LIST) {
        set_item(reader, receiver.list, key, value);
    } else if (text_of(key)) {
        lookup_assign_member(reader, receiver, text_of(key), value);
    } else if (receiver.kind == OBJECT) {
        struct unknown setter = {reader->expression, .owner = receiver.object};
        unknown_call(reader, scalar(term_unknown(reader->project, setter)),
                     &(struct argument_list){0});
    }
}

static void evaluate_both(struct reader *reader, struct scope *scope, const struct ast *ast,
                          struct value operands[2]) {
    struct held first = held_take(reader, evaluate(reader, scope, ast->a));
    operands[1] = evaluate(reader, scope, ast->b);
    operands[0] = held_operand(reader, first);
}

static struct value assign(struct reader *reader, struct scope *scope, const struct ast *ast) {
    struct value operands[2] = {0};
    if (ast->operation == OP_COPY)
        operands[1] = evaluate(reader, scope, ast->b);
    else
        evaluate_both(reader, scope, ast, operands);
    if (operands[0].kind == OBJECT && operands[1].kind == FUNCTION)
        return call_method(reader, operands[0].object,
                           ast->operation == OP_ADD ? "connect" : "disconnect", WITH(operands[1]));
    if (is_unknown(operands[0]) && operands[1].kind == FUNCTION) {
        if (ast->operation == OP_ADD)
            unknown_subscribe(reader, operands[0], operands[1]);
        return operands[0];
    }
    struct value value = ast->operation == OP_COPY
                             ? operands[1]
                             : value_operate(reader, ast->operation, operands, ast->site);
    enum match match = reader->match;
    if (!ast->site.file->is_builtin)
        reader->match = MATCH_EXACT;
    struct held result = held_take(reader, ast->flags & IS_POSTFIX ? operands[0] : value);
    store(reader, scope, ast->a, value);
    reader->match = match;
    return held_value(reader, result);
}

// An assignment that is used as a value.
static struct value assign_and_read(struct reader *reader, struct scope *scope,
                                    const struct ast *ast) {
    struct value value = assign(reader, scope, ast);
    return ast->operation == OP_COPY || ast->flags & IS_POSTFIX || value.kind != SCALAR
               ? value
               : evaluate(reader, scope, ast->a);
}

static struct term *evaluate_truth(struct reader *reader, struct scope *scope,
                                   const struct ast *ast) {
    return value_as_truth(reader, evaluate(reader, scope, ast));
}

static struct value evaluate_logic(struct reader *reader, struct scope *scope,
                                   const struct ast *ast) {
    if (ast->name && !ast->name[1]) { // & or |
        struct value operands[2];
        evaluate_both(reader, scope, ast, operands);
        if (value_are_flags(operands[0], operands[1]))
            return value_operate(reader, ast->operation, operands, ast->site);
        struct term *first = value_as_truth(reader, operands[0]);
        return scalar(APPLY(ast->operation, first, value_as_truth(reader, operands[1])));
    }
    struct term *left = evaluate_truth(reader, scope, ast->a),
                *goes_on = ast->operation == OP_AND ? left : APPLY(OP_NOT, left);
    if (term_is_false(goes_on))
        return scalar(left);
    struct held first = held_take(reader, scalar(left));
    const struct step *branch = branch_open(reader, goes_on);
    struct term *right = evaluate_truth(reader, scope, ast->b);
    branch_close(reader, branch);
    return scalar(APPLY(ast->operation, held_value(reader, first).parts[0], right));
}

static struct value evaluate_choice(struct reader *reader, struct scope *scope,
                                    const struct ast *ast) {
    struct term *condition = evaluate_truth(reader, scope, ast->a);
    if (condition->is_known)
        return evaluate(reader, scope, term_is_false(condition) ? ast->c : ast->b);
    struct held test = held_take(reader, scalar(condition));
    struct value operands[3];
    struct step *branch = branch_open(reader, condition);
    operands[1] = evaluate(reader, scope, ast->b);
    branch_otherwise(reader, branch);
    operands[2] = evaluate(reader, scope, ast->c);
    branch_close(reader, branch);
    operands[0] = held_value(reader, test);
    if (!is_object(operands[1]) || !is_object(operands[2]))
        return value_operate(reader, OP_SELECT, operands, ast->site);
    struct variable *chosen = variable_create(reader, "chosen", NULL);
    variable_write(reader, chosen, operands[2]);
    branch = branch_open(reader, operands[0].parts[0]);
    variable_write(reader, chosen, operands[1]);
    branch_close(reader, branch);
    return variable_read(reader, chosen);
}

static struct value has_type(struct reader *reader, struct value value, const char *type,
                             struct site site) {
    if (value.kind == ONE_OF && type) {
        struct term *is = term_truth(reader->project, false);
        FOR_EACH (choice, value.list)
            if (class_is(choice->object->class, type))
                is =
                    APPLY(OP_OR, is, APPLY(OP_EQUAL, value.parts[0], value_which(reader, *choice)));
        return scalar(is);
    }
    if (site.file->is_builtin && value.kind == SCALAR)
        return value_truth(reader, false);
    if (value.parts[0] && is_unknown(value) && value.parts[0]->unknown->may_assume)
        return value_unknown(reader, site, NULL);
    if (value.kind == SCALAR || !type)
        return value_unfollowed(reader, "asks for a type that is not known");
    if (value.kind != OBJECT)
        return value_truth(reader, value.kind == VECTOR && starts_with(type, "Vector"));
    return value_truth(reader, class_is(value.object->class, type) ||
                                   (value.object->entity && !same(type, "MonoBehaviour") &&
                                    same(value.object->entity->type, type)));
}

static struct value evaluate_operation(struct reader *reader, struct scope *scope,
                                       const struct ast *ast) {
    if (ast->operation == OP_AND || ast->operation == OP_OR)
        return evaluate_logic(reader, scope, ast);
    if (ast->operation == OP_SELECT)
        return evaluate_choice(reader, scope, ast);
    if (ast->operation == OP_NOT)
        return scalar(APPLY(OP_NOT, evaluate_truth(reader, scope, ast->a)));
    if (ast->operation == OP_COPY)
        return evaluate(reader, scope, ast->a);
    struct value operands[2] = {0};
    if (ast->operation == OP_NEGATE)
        operands[0] = evaluate(reader, scope, ast->a);
    else
        evaluate_both(reader, scope, ast, operands);
    // In C#, the pattern of a type looks like that of a constant.
    if (ast->operation == OP_EQUAL && operands[1].kind == CLASS && is_object(operands[0]))
        return has_type(reader, operands[0], operands[1].class->name, ast->site);
    if (ast->flags & IS_PATTERN && is_unknown(operands[1]) &&
        operands[0].kind == OBJECT) // an interface
        return has_type(reader, operands[0], operands[1].parts[0]->unknown->label, ast->site);
    return value_operate(reader, ast->operation, operands, ast->site);
}

static struct value evaluate_list(struct reader *reader, struct scope *scope,
                                  const struct ast *first, bool has_keys) {
    struct value list = value_list(reader);
    for (const struct ast *item = first; item; item = item->next) {
        struct value key = {0};
        if (has_keys) {
            key = evaluate(reader, scope, item);
            item = item->next;
        }
        value_append(reader, list.list, evaluate(reader, scope, item), has_keys ? &key : NULL);
    }
    return list;
}

static struct value evaluate_array(struct reader *reader, struct scope *scope,
                                   const struct ast *ast) {
    struct value size = evaluate(reader, scope, ast->a), array = value_list(reader);
    array.list->is_opaque =
        size.kind != SCALAR || !size.parts[0]->is_known || !ast->a || ast->a->next;
    while (!array.list->is_opaque && (double)array.list->count < size.parts[0]->low)
        value_append(reader, array.list, object_default(reader, scope->class, ast->type), NULL);
    return array;
}

static struct value evaluate_in(struct reader *reader, struct scope *scope, const struct ast *ast) {
    struct value item = evaluate(reader, scope, ast->a),
                 container = evaluate(reader, scope, ast->b);
    if (container.kind != LIST || container.list->is_opaque)
        return is_unknown(container)
                   ? container
                   : value_unfollowed(reader, "looks in something that is not followed");
    struct term *found = term_truth(reader->project, false);
    for (size_t i = 0; i < container.list->count; i++)
        found = APPLY(
            OP_OR, found,
            value_operate(reader, OP_EQUAL,
                          (struct value[]){item, (container.list->keys ? container.list->keys
                                                                       : container.list->items)[i]},
                          ast->site)
                .parts[0]);
    return scalar(found);
}

// The model takes no `out` argument: that gets the result, which is what a probe has hit.
static struct variable *gather_arguments(struct reader *reader, struct scope *scope,
                                         const struct ast *first, bool is_users,
                                         struct argument_list *arguments) {
    struct variable *out = NULL;
    struct held held[MAX_ARGUMENTS];
    unsigned start = arguments->count;
    EACH (argument, first) {
        struct object *owner;
        struct variable *variable = NULL;
        if (argument->flags & IS_REFERENCE && argument->kind == AST_VARIABLE)
            variable = evaluate_declaration(reader, scope, argument);
        else if (argument->flags & IS_REFERENCE && argument->kind == AST_NAME)
            variable = lookup_variable(reader, scope, argument->name, &owner);
        if (argument->flags & IS_OUT && !is_users) {
            out = variable;
        } else if (arguments->count == MAX_ARGUMENTS) {
            reader_lose_track(reader,
                              project_format(reader->project, "is over the limit of %d arguments",
                                             MAX_ARGUMENTS));
        } else {
            if (argument->flags & IS_REFERENCE && !variable)
                store(reader, scope, argument,
                      value_unfollowed(reader, "passes a member by reference"));
            arguments->labels[arguments->count] = argument->label;
            arguments->references[arguments->count] = variable;
            struct value value =
                variable ? variable_read(reader, variable) : evaluate(reader, scope, argument);
            held[arguments->count++] = held_take(reader, value);
        }
    }
    for (unsigned i = start; i < arguments->count; i++)
        arguments->values[i] = held_operand(reader, held[i]);
    return out;
}

static struct value evaluate_callee(struct reader *reader, struct scope *scope,
                                    const struct ast *ast, int count) {
    const struct ast *name = ast && ast->kind == AST_MEMBER ? ast->a : ast;
    if (name && name->kind == AST_NAME && same(name->name, "super") && scope->call)
        return call_find_method(reader, scope->self, scope->class->base,
                                name == ast ? scope->call->function->name : ast->name, count);
    if (ast && ast->kind == AST_MEMBER && ast->name)
        return lookup_member(reader, evaluate(reader, scope, ast->a), ast->name, count, ast->site);
    return ast && ast->kind == AST_NAME ? lookup_name(reader, scope, ast, count)
                                        : evaluate(reader, scope, ast);
}

// Set and Normalize do. The engine's own vectors are properties, so there they change only a copy.
static bool changes_its_vector(struct reader *reader, struct scope *scope, const struct ast *method,
                               int count) {
    if (!method || method->kind != AST_MEMBER || !method->a ||
        !same(method->name, count == 0 ? "Normalize" : "Set"))
        return false;
    if (method->a->kind != AST_MEMBER)
        return method->a->kind == AST_NAME;
    struct value owner = evaluate(reader, scope, method->a->a);
    return owner.kind != OBJECT || !owner.object->class->is_builtin;
}

static struct value evaluate_call(struct reader *reader, struct scope *scope,
                                  const struct ast *ast) {
    int count = 0;
    EACH (argument, ast->b) {
        count++;
    }
    struct value callee = evaluate_callee(reader, scope, ast->a, count);
    bool is_users = callee.kind == FUNCTION && callee.function->ast &&
                    !callee.function->ast->site.file->is_builtin;
    struct argument_list arguments = {0};
    if (ast->type && callee.kind == FUNCTION && !is_users) // as in GetComponent<Rigidbody>()
        arguments.values[arguments.count++] = value_text(reader, ast->type);
    struct variable *out = gather_arguments(reader, scope, ast->b, is_users, &arguments);
    if (out && out->type && arguments.count == 0)
        arguments.values[arguments.count++] = value_text(reader, out->type);
    if (is_users && callee.function->ast->flags & IS_ROUTINE && !ast->site.file->is_builtin)
        return call_api(reader, "_routine", WITH(call_bind(reader, callee, &arguments)));
    struct value result = call_function(reader, callee, &arguments);
    if (out)
        variable_write(reader, out, result);
    if (result.kind == VECTOR && !is_users && changes_its_vector(reader, scope, ast->a, count))
        store(reader, scope, ast->a->a, result);
    return result;
}

static struct value evaluate_new(struct reader *reader, struct scope *scope,
                                 const struct ast *ast) {
    if (same(ast->type, "List") || (same(ast->type, "Dictionary") && !ast->b))
        return evaluate_list(reader, scope, ast->b, false);
    struct class *class = class_find(reader, scope->class, ast->type);
    struct argument_list arguments = {0};
    gather_arguments(reader, scope, ast->a, true, &arguments);
    if (!class) {
        struct value made = value_unknown_object(reader, ast->site, ast->type);
        unknown_call(reader, made, &arguments);
        return made;
    }
    struct value made = call_function(reader, (struct value){CLASS, .class = class}, &arguments);
    EACH (setting, ast->b) {
        const char *name = setting->kind == AST_ASSIGN && setting->a ? setting->a->name : NULL;
        struct value value = evaluate(reader, scope, setting->b);
        if (name && made.kind == VECTOR && strchr("xyz", *name) && !name[1] && value.kind == SCALAR)
            made.parts[*name - 'x'] = value.parts[0];
        else if (name)
            lookup_assign_member(reader, made, name, value);
    }
    return made;
}

static struct value evaluate_number(struct reader *reader, const struct ast *ast) {
    if (ast->flags & IS_TRUTH)
        return value_truth(reader, ast->number != 0);
    return scalar(
        (ast->flags & IS_INTEGER ? term_integer : term_number)(reader->project, ast->number));
}

// A lambda of GDScript takes a copy of each local as it is made. One of C# shares them.
static struct scope *closure_of(struct reader *reader, struct scope *scope,
                                const struct ast *lambda) {
    if (reader->project->engine->language == CSHARP || lambda->site.file->is_builtin)
        return scope;
    struct scope *closure = NEW(reader->project, struct scope, .self = scope->self,
                                .class = scope->class, .call = scope->call);
    struct variable **end = &closure->variables;
    for (; scope; scope = scope->outer)
        EACH (local, scope->variables) {
            *end = variable_create(reader, local->name, local->type);
            variable_write(reader, *end, variable_read(reader, local));
            end = &(*end)->next;
        }
    return closure;
}

// Its parts run, and all that they set is unknown.
static struct value evaluate_unknown(struct reader *reader, struct scope *scope,
                                     const struct ast *ast) {
    struct value unknown = value_unfollowed(reader, "is a kind of code that is not followed");
    struct term *taint = reader->taint;
    reader->taint = unknown.parts[0];
    const struct ast *lists[] = {ast->a, ast->b};
    for (size_t i = 0; i < 2; i++)
        EACH (part, lists[i]) {
            evaluate(reader, scope, part);
        }
    reader->taint = taint;
    return unknown;
}

static struct value evaluate_kind(struct reader *reader, struct scope *scope,
                                  const struct ast *ast) {
    switch (ast->kind) {
    case AST_NUMBER:
        return evaluate_number(reader, ast);
    case AST_TEXT:
        return value_text(reader, ast->name ? ast->name : "");
    case AST_NULL:
        return (struct value){0};
    case AST_NAME:
        return lookup_name(reader, scope, ast, -1);
    case AST_MEMBER:
        return lookup_member(reader, evaluate(reader, scope, ast->a), ast->name ? ast->name : "",
                             -1, ast->site);
    case AST_INDEX: {
        struct value container = evaluate(reader, scope, ast->a);
        return value_index(reader, container, evaluate(reader, scope, ast->b), ast->site);
    }
    case AST_CALL:
        return evaluate_call(reader, scope, ast);
    case AST_NEW:
        return evaluate_new(reader, scope, ast);
    case AST_OPERATION:
        return evaluate_operation(reader, scope, ast);
    case AST_CAST:
        return value_convert(reader, evaluate(reader, scope, ast->a), ast->type);
    case AST_IS:
        return has_type(reader, evaluate(reader, scope, ast->a), ast->type, ast->site);
    case AST_IN:
        return evaluate_in(reader, scope, ast);
    case AST_LIST:
    case AST_TABLE:
        return evaluate_list(reader, scope, ast->a, ast->kind == AST_TABLE);
    case AST_ARRAY:
        return evaluate_array(reader, scope, ast);
    case AST_FUNCTION:
        return (struct value){FUNCTION, .function = NEW(reader->project, struct function, ast,
                                                        .self = scope->self, .class = scope->class,
                                                        .closure = closure_of(reader, scope, ast))};
    case AST_ASSIGN:
        return assign_and_read(reader, scope, ast);
    case AST_WAIT:
        reader_lose_track(reader, "waits inside an expression");
        return evaluate_unknown(reader, scope, ast);
    case AST_VARIABLE:
        return variable_read(reader, evaluate_declaration(reader, scope, ast));
    default:
        return evaluate_unknown(reader, scope, ast);
    }
}

// Notes which text the value is, so that a patch can find it again.
static struct value mark(struct reader *reader, struct value value, struct site site) {
    struct term **term = &value.parts[value.kind == VECTOR];
    if (value.kind != SCALAR && value.kind != VECTOR)
        return value;
    bool is_written_inside = (*term)->match == MATCH_EXACT && (*term)->site.file == site.file &&
                             (*term)->site.span.start >= site.span.start &&
                             (*term)->site.span.end <= site.span.end;
    if (value.kind == SCALAR || !is_written_inside) {
        *term = term_copy(reader->project, *term);
        (*term)->site = site;
        (*term)->match = value.kind == SCALAR ? MATCH_EXACT : MATCH_COMPONENT;
    }
    return value;
}

struct value evaluate(struct reader *reader, struct scope *scope, const struct ast *ast) {
    if (++reader->work > MAX_WORK || reader->depth > MAX_DEPTH)
        project_fail(reader->project, reader->statement,
                     "following this is over the limit of %d steps, or of %d levels; write the "
                     "jump as a rule",
                     MAX_WORK, MAX_DEPTH);
    if (!ast || reader->project->failed)
        return value_unfollowed(reader, "is incomplete");
    struct site outer = reader->expression;
    bool is_users = !ast->site.file->is_builtin;
    if (is_users)
        reader->expression = ast->site;
    reader->depth++;
    struct value value = evaluate_kind(reader, scope, ast);
    reader->depth--;
    reader->expression = outer;
    return is_users && !reader->is_resting && !(ast->flags & IS_PARENTHESISED)
               ? mark(reader, value, ast->site)
               : value;
}
