// The few functions that the models of the engines are built on. Each takes MAX_ARGUMENTS values,
// with NOTHING for those that were not given.
#include "bench/game/eval/reader.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

#define NATIVE(name)                                                                               \
    static struct value name(struct reader *reader __attribute__((unused)),                        \
                             const struct value *arguments __attribute__((unused)))
#define NONE ((struct value){0})

static const char *text_or_empty(struct value value) {
    return text_of(value) ? text_of(value) : "";
}

// ---- The clock and the button ----

struct term *native_clock(struct reader *reader, uint32_t clock) {
    struct project *project = reader->project;
    if (reader->is_resting) {
        struct term *term =
            clock == REGISTER_DT || clock == REGISTER_T
                ? term_number(project, clock == REGISTER_DT ? reader->dt : reader->time)
                : term_truth(project, false);
        term->is_passing = !term->is_truth;
        return term;
    }
    struct term *term = term_varying(
        project,
        (struct term){.kind = TERM_CLOCK, .clock = clock, .is_truth = clock >= REGISTER_HELD});
    term->low = 0;
    if (clock == REGISTER_FRAME) // on which the button goes down
        return APPLY(OP_EQUAL, term, term_number(project, 0));
    return clock == REGISTER_T ? APPLY(OP_ADD, term, term_number(project, reader->time)) : term;
}

NATIVE(dt) {
    return scalar(native_clock(reader, REGISTER_DT));
}
NATIVE(now) {
    return scalar(native_clock(reader, REGISTER_T));
}
NATIVE(held) {
    return scalar(native_clock(reader, REGISTER_HELD));
}
NATIVE(pressed) {
    return scalar(native_clock(reader, REGISTER_FRAME));
}
NATIVE(released) {
    return scalar(native_clock(reader, REGISTER_RELEASED));
}
NATIVE(is_resting) {
    return value_truth(reader, reader->is_resting);
}
NATIVE(is_time_zero) {
    return value_truth(reader, reader->is_resting && reader->time == 0);
}
NATIVE(in_tick) {
    return value_truth(reader, reader->is_in_tick);
}
NATIVE(holds_direction) {
    return value_truth(reader, reader->holds_direction);
}
NATIVE(button) {
    return value_text(reader, reader->button ? reader->button : "");
}

// A text's own, or the last name in what is unknown, as in KeyCode.Space.
NATIVE(label) {
    const char *text =
        is_unknown(arguments[0]) ? arguments[0].parts[0]->unknown->label : text_of(arguments[0]);
    return value_text(reader, text ? text : "");
}

// Every way to name one key gives one name. Unity's button "Jump" is the space bar.
const char *native_button_name(struct reader *reader, struct value value) {
    const struct term *code =
        value.kind == SCALAR && value.parts[0]->is_known && !text_of(value) ? value.parts[0] : NULL;
    char *name =
        !code ? project_format(reader->project, "%s", text_of(label(reader, &value)))
        : code->low > ' ' && code->low <= 'z'
            ? project_format(reader->project, "%c", (char)code->low)
            : project_format(reader->project, code->low == ' ' ? "space" : "key %.0f", code->low);
    if (strlen(name) > strlen("Key") && same(name + strlen(name) - strlen("Key"), "Key"))
        name[strlen(name) - strlen("Key")] = '\0';
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    name += starts_with(name, "key_") ? strlen("key_") : 0;
    name = reader->project->engine == UNITY && same(name, "jump") ? "space" : name;
    if (*name && !reader->button)
        remark_add(reader, &reader->buttons, name, reader->expression);
    return name;
}

NATIVE(is_button) {
    return value_truth(reader, same(native_button_name(reader, arguments[0]), reader->button));
}

NATIVE(is_direction) {
    const char *name = native_button_name(reader, arguments[0]);
    return value_truth(
        reader, reader->holds_direction &&
                    (same(name, "d") ||
                     (contains_any(name, "right|horizontal") &&
                      !contains_any(name, "look|cam|aim|rotate|turn|mouse|stick|shift|ctrl|control|"
                                          "alt|click|dash|lean|button|trigger|shoulder"))));
}

// The delay, the function, and its name.
NATIVE(later) {
    struct job *job =
        job_start(reader, reader->expression.file ? reader->expression : reader->statement,
                  arguments[1].function ? arguments[1].function->self : NULL,
                  text_of(arguments[2]) ? text_of(arguments[2]) : "timer", arguments[0]);
    job->callback = arguments[1];
    return NONE;
}

// The script, which of its functions (null for all), and whether to stop coroutines or delayed
// calls. If it is not known which, then nor is when any of them is due.
NATIVE(cancel) {
    const struct value which = arguments[1];
    EACH (job, reader->jobs) {
        if (job->owner != arguments[0].object ||
            !job->sequel != term_is_false(arguments[2].parts[0]))
            continue;
        if (is_unknown(which))
            variable_write(
                reader, job->due,
                value_unfollowed(reader, "stops a coroutine, and it is not known which"));
        else if (which.kind == NOTHING || same(job->name, text_of(which)))
            variable_write(reader, job->due, value_number(reader, 0));
    }
    return NONE;
}

// ---- Callbacks ----

NATIVE(bind) {
    struct argument_list bound = {0};
    for (; bound.count + 1 < MAX_ARGUMENTS && arguments[bound.count + 1].kind; bound.count++)
        bound.values[bound.count] = arguments[bound.count + 1];
    return arguments[0].kind == FUNCTION ? call_bind(reader, arguments[0], &bound) : arguments[0];
}

NATIVE(function_name) {
    return value_text(reader, arguments[0].function->ast->name);
}
NATIVE(function_owner) {
    return object_value(arguments[0].function->self);
}

// A list, a class, and what to make its object from: a callback, and two texts. Each place in a
// script has one such object, which is taken to have been in the list before the jump. So a
// subscription during the jump changes only a flag, and the rule can hold that.
NATIVE(remember) {
    struct list *list = arguments[0].list;
    const struct function *callback = arguments[2].function;
    struct site site = reader->expression;
    const char *origin = project_format(
        reader->project, "%p %u %p %p %s %s", (void *)site.file, site.span.start,
        callback ? (const void *)callback->ast : NULL, callback ? (void *)callback->self : NULL,
        text_or_empty(arguments[3]), text_or_empty(arguments[4]));
    FOR_EACH (item, list) {
        if (same(item->object->origin, origin)) {
            object_field(reader, item->object, "callback")->value = arguments[2];
            return *item;
        }
    }
    bool was_resting = reader->is_resting;
    reader->is_resting = reader->must_repeat = true;
    struct value made = call_function(reader, arguments[1], WITH(arguments[3], arguments[4]));
    reader->is_resting = was_resting;
    if (made.kind == OBJECT) {
        made.object->origin = origin;
        object_field(reader, made.object, "callback")->value = arguments[2];
        value_append(reader, list, made, NULL);
    }
    return made;
}

NATIVE(run_jobs) {
    if (arguments[0].kind == SCALAR)
        jobs_run(reader, arguments[0].parts[0]);
    return NONE;
}

// ---- What is known ----

NATIVE(is_null) {
    return value_truth(reader, arguments[0].kind == NOTHING);
}
NATIVE(is_scalar) {
    return value_truth(reader, arguments[0].kind == SCALAR);
}
NATIVE(is_vector) {
    return value_truth(reader, arguments[0].kind == VECTOR);
}
NATIVE(is_missing) {
    return value_truth(reader, is_unknown(arguments[0]));
}
NATIVE(is_known) {
    return value_truth(reader, arguments[0].kind == SCALAR && arguments[0].parts[0]->is_known);
}
NATIVE(differs) {
    return value_truth(reader, !term_equals(arguments[0].parts[0], arguments[1].parts[0]));
}
NATIVE(has) {
    return value_truth(reader, contains_any(text_of(arguments[0]), text_or_empty(arguments[1])));
}
NATIVE(missing) {
    return value_unknown(reader, reader->statement, text_of(arguments[0]));
}
NATIVE(missing_object) {
    return value_unknown_object(reader, reader->statement, text_of(arguments[0]));
}
NATIVE(unfollowed) {
    return value_unfollowed(reader, text_of(arguments[0]));
}

NATIVE(lower_case) {
    char *text = project_format(reader->project, "%s", text_or_empty(arguments[0]));
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text_of(arguments[0]) ? value_text(reader, text)
                                 : value_unfollowed(reader, "works on a text that changes");
}

// Of the user's call that the model is answering.
NATIVE(call_text) {
    struct site site = reader->expression;
    return value_text(reader, !site.file ? ""
                                         : project_format(reader->project, "%.*s",
                                                          (int)(site.span.end - site.span.start),
                                                          site.file->text + site.span.start));
}

NATIVE(lose_track) {
    reader_lose_track(reader, text_of(arguments[0]));
    return NONE;
}

NATIVE(assume) {
    remark_add(reader, &reader->assumptions, text_or_empty(arguments[0]), reader->expression);
    return NONE;
}

// The value, its name, where it is from, and whether that is an assumption.
NATIVE(constant) {
    struct term *given = value_given(reader, text_of(arguments[1])), *term = arguments[0].parts[0];
    if (given || arguments[0].kind != SCALAR || !term->is_known || term->text || term->is_truth)
        return given ? scalar(given) : arguments[0];
    bool is_saved = term->saved_at != NULL;
    return scalar(term_name(reader->project,
                            (struct named){text_or_empty(arguments[1]),
                                           is_saved ? "saved in" : text_or_empty(arguments[2]),
                                           is_saved                  ? *term->saved_at
                                           : reader->expression.file ? reader->expression
                                                                     : reader->statement,
                                           term,
                                           .is_assumed = !is_saved && arguments[3].kind == SCALAR &&
                                                         !term_is_false(arguments[3].parts[0])}));
}

// Without the names that it was worked out from.
NATIVE(plain) {
    return arguments[0].kind == SCALAR && arguments[0].parts[0]->is_known
               ? value_number(reader, arguments[0].parts[0]->low)
               : arguments[0];
}

static struct term *with_body_at_rest(struct reader *reader, struct term *term, int depth) {
    if (term->is_known || term->kind == TERM_UNKNOWN || depth > MAX_INSTANCING)
        return term;
    const struct cell *cell = term->cell;
    if (cell)
        return (cell->is_builtin && cell->is_field) || !cell->guard || !cell->guard->is_open
                   ? cell->value
                   : with_body_at_rest(reader, cell->latest, depth + 1);
    struct term *operands[3] = {0};
    for (int i = 0; i < 3 && term->operands[i]; i++)
        operands[i] = with_body_at_rest(reader, term->operands[i], depth + 1);
    return operands[0] ? reader_apply(reader, term->operation, operands) : term;
}

NATIVE(at_rest) {
    return arguments[0].kind == SCALAR ? scalar(with_body_at_rest(reader, arguments[0].parts[0], 0))
                                       : arguments[0];
}

// A height that has this sign, as the jump ends at the floor.
NATIVE(above_floor) {
    struct term *height = term_copy(reader->project, arguments[0].parts[0]);
    if (!height->is_known)
        *(arguments[1].parts[0]->low > 0 ? &height->low : &height->high) = 0;
    return scalar(height);
}

NATIVE(vector) {
    struct value made = {.kind = VECTOR};
    for (int axis = 0; axis < 3; axis++)
        made.parts[axis] = value_convert(reader,
                                         arguments[axis].kind == SCALAR
                                             ? arguments[axis]
                                             : value_unknown(reader, reader->statement, NULL),
                                         "float")
                               .parts[0];
    return made;
}

// A rule has none of these, so their argument must be known.
NATIVE(math) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"sin", sin},   {"cos", cos},   {"tan", tan}, {"asin", asin},
                     {"acos", acos}, {"atan", atan}, {"log", log}};
    const struct term *x = arguments[1].parts[0];
    for (size_t i = 0; arguments[1].kind == SCALAR && x->is_known && i < COUNT_OF(functions); i++) {
        if (same(functions[i].name, text_of(arguments[0]))) {
            term_mark_choice(x);
            return value_number(reader, functions[i].apply(x->low));
        }
    }
    return is_unknown(arguments[1])
               ? arguments[1]
               : value_unfollowed(reader, "uses a function that rules do not have");
}

// ---- Lists ----

NATIVE(count) {
    const struct list *list = arguments[0].list;
    if (!list || list->is_opaque)
        return value_unknown(reader, reader->statement, NULL);
    return scalar(list->length ? list->length : term_integer(reader->project, (double)list->count));
}

NATIVE(append) {
    struct list *list = arguments[0].list;
    if (list && !list->is_opaque && !reader->is_resting && !list->is_temporary)
        list->is_opaque = reader->must_repeat = true;
    if (list)
        value_append(reader, list, arguments[1], NULL);
    return NONE;
}

static struct value column_of(struct reader *reader, struct value table, bool are_keys) {
    if (table.kind != LIST || table.list->is_opaque)
        return value_unknown(reader, reader->statement, NULL);
    struct value column = value_list(reader);
    const struct list *list = table.list;
    for (size_t i = 0; i < list->count; i++)
        value_append(reader, column.list, (are_keys && list->keys ? list->keys : list->items)[i],
                     NULL);
    return column;
}

NATIVE(keys) {
    return column_of(reader, arguments[0], true);
}
NATIVE(values) {
    return column_of(reader, arguments[0], false);
}

// A list, of which only so many items are there.
NATIVE(cut_short) {
    arguments[0].list->length = arguments[1].parts[0];
    return arguments[0];
}

// ---- Objects ----

NATIVE(player) {
    return object_value(reader->player);
}
NATIVE(is_player) {
    return value_truth(reader, arguments[0].object && arguments[0].object->is_player);
}
NATIVE(has_scene) {
    return value_truth(reader, arguments[0].object && arguments[0].object->entity);
}
// Whether the object's script has any of the words.
NATIVE(mentions) {
    const struct class *class = arguments[0].object ? arguments[0].object->class : NULL;
    return value_truth(reader,
                       class && !class->is_builtin &&
                           contains_any(class->ast->site.file->text, text_or_empty(arguments[1])));
}
NATIVE(class_name) {
    const struct object *object = arguments[0].object;
    return object && object->class->name ? value_text(reader, object->class->name)
                                         : value_unknown(reader, reader->statement, NULL);
}
NATIVE(saved) {
    return object_saved(reader, arguments[0].object ? arguments[0].object->entity : NULL,
                        text_or_empty(arguments[1]), arguments[2]);
}
NATIVE(setting) {
    return object_saved(reader, reader->settings, text_or_empty(arguments[0]), arguments[1]);
}

NATIVE(node_name) {
    const struct entity *entity = arguments[0].object ? arguments[0].object->entity : NULL;
    return entity && entity->name ? value_text(reader, entity->name)
                                  : value_unknown(reader, reader->statement, "name");
}

NATIVE(running) {
    struct value list = value_list(reader);
    EACH (object, reader->running) {
        value_append(reader, list.list, object_value(object), NULL);
    }
    return list;
}

static void list_children_first(struct reader *reader, struct list *list, const struct entity *node,
                                int depth) {
    EACH (child, node && depth < MAX_INSTANCING ? node->children : NULL) {
        list_children_first(reader, list, child, depth + 1);
        if (child->object && child->object->is_running)
            value_append(reader, list, object_value(child->object), NULL);
    }
}

// The nodes that run below the player, in the order in which Godot makes them ready.
NATIVE(children_first) {
    struct value list = value_list(reader);
    list_children_first(reader, list.list, reader->player->entity, 0);
    return list;
}

NATIVE(run) {
    struct object *object = arguments[0].object;
    if (object && !object->is_running && !reader->is_resting)
        reader_lose_track(reader, "adds a timer during the jump");
    else if (object && !object->is_running)
        object_run(reader, object);
    return NONE;
}

NATIVE(make_ready) {
    if (arguments[0].object)
        object_make_ready(reader, arguments[0].object);
    return NONE;
}

// Of an object, by name; or null.
NATIVE(method) {
    struct object *object = arguments[0].object;
    return object && text_of(arguments[1])
               ? call_find_method(reader, object, object->class, text_of(arguments[1]), -1)
               : NONE;
}

// A script's methods, each as its name, the type of its first parameter and itself.
NATIVE(methods) {
    struct value all = value_list(reader);
    struct object *object = arguments[0].object;
    for (const struct class *class = object ? object->class : NULL; class && !class->is_builtin;
         class = class->base) {
        EACH (member, class->ast->a) {
            const char *type =
                member->kind == AST_FUNCTION && member->a && member->a->type ? member->a->type : "";
            if (member->kind != AST_FUNCTION || !member->name ||
                (!contains_any(type, text_or_empty(arguments[1])) &&
                 !contains_any(member->name, text_or_empty(arguments[1]))))
                continue;
            struct value row = value_list(reader);
            value_append(reader, row.list, value_text(reader, member->name), NULL);
            value_append(reader, row.list, value_text(reader, type), NULL);
            value_append(
                reader, row.list,
                call_find_method(reader, object, object->class, member->name, member->a != NULL),
                NULL);
            value_append(reader, all.list, row, NULL);
        }
    }
    return all;
}

// Calls the method of that name in each running script, with the other arguments.
NATIVE(send) {
    EACH (object, reader->running) {
        reader->passes_of_loops = 0;
        call_method(reader, object, text_or_empty(arguments[0]),
                    arguments[1].kind ? WITH(arguments[1]) : NULL);
    }
    return NONE;
}

// A node's children, or the components of a game object. They are of the type that is named, if one
// is.
NATIVE(parts) {
    struct value list = value_list(reader);
    struct entity *entity = arguments[0].object ? arguments[0].object->entity : NULL;
    const char *type = text_of(arguments[1]);
    if (entity && reader->project->engine == UNITY && !same(entity->type, "GameObject"))
        entity = entity->parent;
    EACH (part, entity ? entity->children : NULL) {
        struct file *script =
            type ? scene_format(reader->project)->script_of(reader->project, part) : NULL;
        const struct class *class =
            script ? class_of_script(reader, script) : class_find(reader, reader->api, part->type);
        if (!type || same(part->type, type) || class_is(class, type))
            value_append(reader, list.list, object_value(object_of_entity(reader, part)), NULL);
    }
    return list;
}

// The object of a class, by name, and whether it is part of the player. Null for no such class.
NATIVE(singleton) {
    struct class *class = class_find(reader, NULL, text_of(arguments[0]));
    bool is_part = arguments[1].kind == SCALAR && !term_is_false(arguments[1].parts[0]);
    return object_value(
        class && (is_part || !class->is_builtin) ? object_singleton(reader, class, is_part) : NULL);
}

// A Godot node that no scene shows is still the same node each time.
static struct entity *missing_node(struct reader *reader, const char *path) {
    EACH (node, reader->missing_nodes) {
        if (same(node->name, text_file_name(path)))
            return node;
    }
    return reader->missing_nodes =
               NEW(reader->project, struct entity, "MissingNode", text_file_name(path),
                   .is_loaded = true, .next = reader->missing_nodes);
}

NATIVE(find) {
    struct entity *from = arguments[0].object ? arguments[0].object->entity : NULL;
    const char *path = text_of(arguments[1]);
    if (!path)
        return arguments[1];
    struct object *autoload =
        starts_with(path, "/root/") ? object_autoload(reader, path + strlen("/root/")) : NULL;
    struct entity *found =
        from && from->scene && !autoload
            ? scene_format(reader->project)->find_named(reader->project, from, path)
            : NULL;
    if (!found && !from && reader->project->engine == GODOT && *path != '/' && *path != '.')
        found = missing_node(reader, path);
    if (autoload || found)
        return object_value(autoload ? autoload : object_of_entity(reader, found));
    return value_unknown_object(reader, reader->statement, text_file_name(path));
}

// A Godot script or resource.
NATIVE(load) {
    struct file *file = godot_file(reader->project, text_of(arguments[0]));
    struct class *class = file && file_is(file, ".gd") ? class_of_script(reader, file) : NULL;
    struct entity *resource =
        file && file_is(file, ".tres") ? godot_root(reader->project, file) : NULL;
    if (class || resource)
        return class ? (struct value){CLASS, .class = class}
                     : object_value(object_of_entity(reader, resource));
    return value_unknown_object(reader, reader->statement, NULL);
}

// abs, Abs, absf and absi are all one operation. So are lerp and move_toward, on each part alone.
static enum operation operation_named(const char *name) {
    for (enum operation operation = OP_ABS; operation <= OP_EXP; operation++) {
        size_t length = (size_t)rule_function_name_length(operation);
        if (strncasecmp(name, rule_operations[operation].form, length) == 0 &&
            (!name[length] || (strchr("fi", name[length]) && !name[length + 1])))
            return operation;
    }
    return OP_COPY;
}

struct value native_find(struct reader *reader, const char *name, bool only_math) {
#define ROW(function)                                                                              \
    { #function, function }
    static const struct {
        const char *name;
        native_function *function;
    } natives[] = {ROW(dt),
                   ROW(now),
                   ROW(held),
                   ROW(pressed),
                   ROW(released),
                   ROW(is_resting),
                   ROW(is_time_zero),
                   ROW(in_tick),
                   ROW(holds_direction),
                   ROW(button),
                   ROW(label),
                   ROW(is_button),
                   ROW(is_direction),
                   ROW(later),
                   ROW(cancel),
                   ROW(bind),
                   ROW(function_name),
                   ROW(function_owner),
                   ROW(remember),
                   ROW(mentions),
                   ROW(keys),
                   ROW(values),
                   ROW(run_jobs),
                   ROW(is_null),
                   ROW(is_scalar),
                   ROW(is_vector),
                   ROW(is_missing),
                   ROW(is_known),
                   ROW(differs),
                   ROW(has),
                   ROW(missing),
                   ROW(missing_object),
                   ROW(unfollowed),
                   ROW(lower_case),
                   ROW(call_text),
                   ROW(lose_track),
                   ROW(assume),
                   ROW(constant),
                   ROW(plain),
                   ROW(at_rest),
                   ROW(above_floor),
                   ROW(vector),
                   ROW(math),
                   ROW(count),
                   ROW(append),
                   ROW(cut_short),
                   ROW(player),
                   ROW(is_player),
                   ROW(has_scene),
                   ROW(class_name),
                   ROW(saved),
                   ROW(setting),
                   ROW(node_name),
                   ROW(running),
                   ROW(children_first),
                   ROW(run),
                   ROW(make_ready),
                   ROW(method),
                   ROW(methods),
                   ROW(send),
                   ROW(parts),
                   ROW(singleton),
                   ROW(find),
                   ROW(load)};
    bool is_private = !only_math && *name == '_';
    for (size_t i = 0; is_private && i < COUNT_OF(natives); i++)
        if (same(name + 1, natives[i].name))
            return (struct value){FUNCTION, .function = NEW(reader->project, struct function,
                                                            .native = natives[i].function)};
    enum operation operation = operation_named(name + is_private);
    return operation == OP_COPY
               ? NONE
               : (struct value){FUNCTION, .function = NEW(reader->project, struct function,
                                                          .operation = operation)};
}
