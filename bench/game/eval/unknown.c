// Whatever is not followed exactly makes unknown all that it could write. The model lists the calls
// that are known to write nothing of the jump.
#include "bench/game/eval/reader.h"

#define BLANKS " \t\n"

// A word of the list that ends in * stands for every name that starts so.
bool unknown_is_listed(struct reader *reader, const char *list, const char *name) {
    const char *word =
        text_of(variable_read(reader, object_field(reader, reader->api->statics, list)));
    for (size_t length; name && word && *(word += strspn(word, BLANKS)); word += length) {
        length = strcspn(word, BLANKS);
        bool is_start = word[length - 1] == '*';
        if (strncmp(word, name, length - is_start) == 0 && (is_start || !name[length]))
            return true;
    }
    return false;
}

void unknown_spoil_member(struct reader *reader, struct object *object, const char *path,
                          struct value unknown) {
    const char *colon = strchr(path, ':'),
               *name = colon ? project_format(reader->project, "%.*s", (int)(colon - path), path)
                             : path;
    if (colon && colon[1] >= 'x' && colon[1] <= 'z') {
        struct value whole =
            lookup_member(reader, object_value(object), name, -1, reader->expression);
        if (whole.kind == VECTOR) {
            whole.parts[colon[1] - 'x'] = unknown.parts[0];
            unknown = whole;
        }
    }
    lookup_assign_member(reader, object_value(object), name, unknown);
}

// The model says what that does to the engine's part of the object.
static void spoil_object(struct reader *reader, struct object *object, const char *reason) {
    EACH (field, object->fields) {
        if (!field->class->is_builtin && field->cells[0])
            variable_write(reader, field, value_unfollowed(reader, reason));
    }
    call_method(reader, object, "_spoil", WITH(value_text(reader, reason)));
}

void unknown_add_stray(struct reader *reader, struct value function, struct term *condition) {
    struct stray **stray = &reader->strays;
    while (*stray && !(is_same_site((*stray)->site, reader->expression) &&
                       (*stray)->function.function->ast == function.function->ast &&
                       (*stray)->function.function->self == function.function->self))
        stray = &(*stray)->next;
    if (!*stray) {
        struct pause pause = reader_pause(reader);
        *stray = NEW(reader->project, struct stray, reader->expression, .condition = condition,
                     .is_handed_over = variable_create(reader, "is_handed_over", "bool"));
        (*stray)->is_handed_over->class = reader->api;
        variable_write(reader, (*stray)->is_handed_over, value_truth(reader, false));
        reader_resume(reader, pause);
        reader->must_repeat = true;
    }
    (*stray)->function = function;
    variable_write(reader, (*stray)->is_handed_over, value_truth(reader, true));
}

static void run_perhaps(struct reader *reader, struct value function, struct term *condition) {
    struct term *runs = value_as_truth(reader, scalar(condition));
    if (term_is_false(runs))
        return;
    struct argument_list unknowns = {0};
    EACH (parameter, function.function->ast ? function.function->ast->a : NULL) {
        if (unknowns.count < MAX_ARGUMENTS)
            unknowns.values[unknowns.count++] = scalar(condition);
    }
    const struct step *branch = branch_open(reader, runs);
    call_function(reader, function, &unknowns);
    branch_close(reader, branch);
}

void unknown_run_strays(struct reader *reader) {
    EACH (stray, reader->strays) {
        struct term *is_handed_over =
            value_as_truth(reader, variable_read(reader, stray->is_handed_over));
        if (term_is_false(is_handed_over))
            continue;
        const struct step *branch = branch_open(reader, is_handed_over);
        run_perhaps(reader, stray->function, stray->condition);
        branch_close(reader, branch);
    }
}

// An event of the game, such as a hit or a click, is taken not to come while the player jumps. That
// of something that we do not follow, such as the end of a tween, may come at any time.
void unknown_subscribe(struct reader *reader, struct value event, struct value function) {
    struct unknown fires = {reader->expression, .may_assume = true,
                            .assumption = "never calls back"};
    if (is_unknown(event) && event.parts[0]->unknown->reason)
        fires = (struct unknown){reader->expression,
                                 .reason = "calls back at a time that is not known"};
    unknown_add_stray(reader, function, term_unknown(reader->project, fires));
}

static void spoil_argument(struct reader *reader, struct value callee, struct value argument) {
    const struct unknown *called = callee.parts[0]->unknown;
    if (argument.kind == OBJECT) {
        spoil_object(reader, argument.object, "is handed to a call that is not followed");
    } else if (argument.kind == CLASS && !argument.class->is_builtin) {
        if (bearing_reaches_player(reader, argument.class->ast->site.file))
            reader_lose_track(reader, "hands a script to a call that is not followed");
    } else if (argument.kind == LIST) {
        reader->must_repeat |= !argument.list->is_opaque && !argument.list->is_temporary;
        argument.list->is_opaque = true;
    } else if (argument.kind == FUNCTION &&
               unknown_is_listed(reader, "_SUBSCRIBERS", called->label)) {
        unknown_subscribe(reader, callee, argument);
    } else if (argument.kind == FUNCTION) {
        struct term *runs =
            value_unfollowed(reader, "calls back at a time that is not known").parts[0];
        unknown_add_stray(reader, argument, runs);
        run_perhaps(reader, argument, runs);
    } else if (text_of(argument) && called->owner &&
               object_users_field(reader, called->owner, text_of(argument))) {
        unknown_spoil_member(reader, called->owner, text_of(argument),
                             value_unfollowed(reader, "sets a member by its name"));
    }
}

static void spoil_all_in_reach(struct reader *reader, struct value callee,
                               const struct argument_list *arguments) {
    const struct unknown *called = callee.parts[0]->unknown;
    if (called->is_scripted)
        reader_lose_track(reader,
                          "calls an object that is made or picked in a way that is not followed");
    if (called->owner)
        spoil_object(reader, called->owner, "is a call that is not followed");
    for (unsigned i = 0; i < arguments->count; i++)
        spoil_argument(reader, callee, arguments->values[i]);
}

struct value unknown_call(struct reader *reader, struct value callee,
                          const struct argument_list *arguments) {
    if (callee.kind == SCALAR && callee.parts[0]->named) // the user's own answer
        return callee;
    if (!is_unknown(callee))
        return value_unfollowed(reader, "calls something that is no function");
    const struct unknown *called = callee.parts[0]->unknown;
    bool asks_state = unknown_is_listed(reader, "_QUESTIONS_OF_STATE", called->label),
         finds_object = unknown_is_listed(reader, "_FINDERS", called->label);
    if (called->is_scripted ||
        !(asks_state || finds_object || unknown_is_listed(reader, "_INERT_CALLS", called->label)))
        spoil_all_in_reach(reader, callee, arguments);
    for (unsigned i = 0; i < arguments->count; i++)
        if (arguments->references[i])
            variable_write(reader, arguments->references[i],
                           value_unfollowed(reader, "is a call that is not followed"));

    const char *label = arguments->count > 0 && text_of(arguments->values[0])
                            ? text_of(arguments->values[0])
                            : called->label;
    if (finds_object)
        return value_unknown_object(reader, reader->expression, label);
    struct value result = value_unknown(reader, reader->expression, label);
    if (!is_unknown(result))
        return result;
    struct unknown *unknown = result.parts[0]->unknown;
    unknown->may_assume = asks_state && called->may_assume;
    if (called->reason)
        *unknown = (struct unknown){called->site, label, .reason = called->reason};
    else if (!asks_state)
        unknown->reason = "is a call that is not followed";
    return result;
}
