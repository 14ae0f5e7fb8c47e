// Picks among the overloads of a C# method, by what the values of the arguments say of their types.
#include "bench/game/eval/reader.h"

// How far a value is from a type. The misfits of a call's arguments are added up.
enum { EXACT, POSSIBLE, IMPOSSIBLE = 2 * MAX_ARGUMENTS };

// The member of an enum is held as an integer, so either may be meant.
static int misfit_of_scalar(const struct term *term, const char *type, const struct class *class) {
    bool is_real = is_one_of(type, " float double ");
    if (same(type, "object"))
        return POSSIBLE;
    if (term->text || term->is_truth) {
        const char *own = term->text ? "string" : "bool";
        return same(type, own) ? EXACT : IMPOSSIBLE;
    }
    if (!term->is_integer)
        return is_real ? EXACT : IMPOSSIBLE;
    if (is_one_of(type, " int long short byte uint ") || (class && class->ast->flags & IS_ENUM))
        return EXACT;
    return is_real ? POSSIBLE : IMPOSSIBLE;
}

// The model does not tell a game object from its components, and knows no interfaces.
static int misfit_of_value(struct reader *reader, struct class *from, struct value value,
                           const char *type) {
    if (!type || is_unknown(value))
        return POSSIBLE;
    const struct class *class = class_find(reader, from, type);
    bool takes_vector = is_one_of(type, " Vector2 Vector3 ");
    if (value.kind == SCALAR)
        return misfit_of_scalar(value.parts[0], type, class);
    if (value.kind == VECTOR)
        return takes_vector ? EXACT : POSSIBLE;
    if (takes_vector || is_one_of(type, " int long short byte uint float double bool "))
        return IMPOSSIBLE;
    if (value.kind == OBJECT && same(value.object->class->name, type))
        return EXACT;
    return value.kind == OBJECT && class && !class->is_builtin &&
                   !class_is(value.object->class, type)
               ? IMPOSSIBLE
               : POSSIBLE;
}

// An overload that names each of its parameters goes before one that gathers them.
static int misfit_of_rest(struct reader *reader, struct class *from, const struct ast *parameter,
                          const struct argument_list *arguments, unsigned first) {
    int misfit = POSSIBLE;
    for (unsigned i = first; i < arguments->count; i++)
        if (arguments->values[i].kind != LIST)
            misfit += misfit_of_value(reader, from, arguments->values[i], parameter->label);
    return misfit;
}

static int misfit_of_call(struct reader *reader, const struct function *function,
                          const struct argument_list *arguments) {
    int misfit = 0;
    unsigned place = 0, taken = 0;
    EACH (parameter, function->ast->a) {
        unsigned given = call_place_of(parameter, place++, arguments);
        if (parameter->flags & IS_REST)
            return misfit + misfit_of_rest(reader, function->class, parameter, arguments, given);
        taken += given < arguments->count;
        if (given < arguments->count)
            misfit +=
                misfit_of_value(reader, function->class, arguments->values[given], parameter->type);
        else
            misfit += parameter->a ? POSSIBLE : IMPOSSIBLE;
    }
    return misfit + (taken < arguments->count ? IMPOSSIBLE : 0);
}

static bool is_overridden(const struct ast *method, const struct overloads *by) {
    for (size_t i = 0; i < by->count; i++) {
        const struct ast *a = method->a, *b = by->items[i].ast->a;
        for (; a && b && same(a->type, b->type); b = b->next)
            a = a->next;
        if (!a && !b)
            return true;
    }
    return false;
}

static bool is_overloaded_method(struct project *project, const struct function *function) {
    const struct ast *member = class_own_member(project, function->class, function->ast->name);
    while (member && member != function->ast)
        member = member->namesake;
    return member && project->engine->language == CSHARP;
}

struct overloads overloads_that_fit(struct reader *reader, const struct function *called,
                                    const struct argument_list *arguments) {
    struct overloads best = {0};
    if (!is_overloaded_method(reader->project, called))
        return best;
    int least = IMPOSSIBLE;
    bool is_inherited = !same(called->ast->name, "_init"); // as a constructor is not
    for (struct class *class = called->class; class && !class->is_builtin;
         class = is_inherited ? class->base : NULL) {
        for (const struct ast *member = class_own_member(reader->project, class, called->ast->name);
             member; member = member->namesake) {
            if (member->kind != AST_FUNCTION)
                continue;
            struct function other = {member, .self = called->self, .class = class};
            int misfit = misfit_of_call(reader, &other, arguments);
            if (misfit < least) {
                best.count = 0;
                least = misfit;
            }
            if (misfit == least && misfit < IMPOSSIBLE && !is_overridden(member, &best))
                APPEND(&best, other);
        }
    }
    return best;
}
