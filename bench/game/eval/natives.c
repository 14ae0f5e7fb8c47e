// The few functions that the models of the engines are built on. Each takes MAX_ARGUMENTS values,
// with NOTHING for those that were not given.
#include "bench/game/eval/reader.h"

#include <ctype.h>
#include <math.h>

struct native {
    const char *name;
    native_function *function;
    struct native *next;
};

static struct native *natives;

// Each adds itself to the list as the program starts.
#define NATIVE(name)                                                                               \
    static native_function do_##name;                                                              \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static struct native entry = {"_" #name, do_##name, NULL};                                 \
        entry.next = natives;                                                                      \
        natives = &entry;                                                                          \
    }                                                                                              \
    static struct value do_##name(struct reader *reader __attribute__((unused)),                   \
                                  const struct value *arguments __attribute__((unused)))
#define NONE ((struct value){0})

static const char *text_or_empty(struct value value) {
    return text_of(value) ? text_of(value) : "";
}

static bool is_true(struct value value) {
    return value.kind == SCALAR && !term_is_false(value.parts[0]);
}

static struct entity *entity_of(struct value value) {
    return value.object ? value.object->entity : NULL;
}

// ---- The clock and the button ----

struct term *native_clock(struct reader *reader, uint32_t clock) {
    struct project *project = reader->project;
    if (reader->is_resting) {
        if (clock != REGISTER_DT && clock != REGISTER_T)
            return term_truth(project, false);
        struct term *term = term_number(project, clock == REGISTER_DT ? reader->dt : reader->time);
        term->is_passing = true;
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
NATIVE(key) {
    return value_text(reader, reader->button ? button_first_key(reader, reader->button) : "");
}

// A text's own, or the last name in what is unknown, as in KeyCode.Space.
NATIVE(label) {
    const char *text =
        is_unknown(arguments[0]) ? arguments[0].parts[0]->unknown->label : text_of(arguments[0]);
    return value_text(reader, text ? text : "");
}

NATIVE(is_button) {
    return value_truth(reader, button_is_jump(reader, button_name(reader, arguments[0])));
}

NATIVE(is_direction) {
    const char *name = button_name(reader, arguments[0]);
    return value_truth(reader, reader->holds_direction && button_is_direction(name));
}

// The delay, the function, its clock, and its name.
NATIVE(later) {
    struct job *job =
        job_start(reader, reader->expression.file ? reader->expression : reader->statement,
                  arguments[1].function ? arguments[1].function->self : NULL,
                  text_of(arguments[3]) ? text_of(arguments[3]) : "timer", arguments[0],
                  text_or_empty(arguments[2]));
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
    struct pause pause = reader_pause(reader);
    reader->must_repeat = true;
    struct value made = call_function(reader, arguments[1], WITH(arguments[3], arguments[4]));
    reader_resume(reader, pause);
    if (made.kind == OBJECT) {
        made.object->origin = origin;
        object_field(reader, made.object, "callback")->value = arguments[2];
        value_append(reader, list, made, NULL);
    }
    return made;
}

// The clock, the time, and whether that is how much has passed.
NATIVE(run_jobs) {
    if (arguments[1].kind == SCALAR)
        jobs_run(reader, text_or_empty(arguments[0]), arguments[1].parts[0], is_true(arguments[2]));
    return NONE;
}

// A function that may be called at any time, and the unknown condition for that.
NATIVE(perhaps) {
    if (arguments[0].kind == FUNCTION && is_unknown(arguments[1]))
        unknown_add_stray(reader, arguments[0], arguments[1].parts[0]);
    return NONE;
}

NATIVE(run_strays) {
    unknown_run_strays(reader);
    return NONE;
}

// An object, the path of its member, and the unknown to put there.
NATIVE(spoil_member) {
    if (arguments[0].object && text_of(arguments[1]))
        unknown_spoil_member(reader, arguments[0].object, text_of(arguments[1]), arguments[2]);
    else if (arguments[0].object)
        call_method(reader, arguments[0].object, "_spoil",
                    WITH(value_text(reader, "sets a member that is not known")));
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
NATIVE(is_integer) {
    return value_truth(reader, arguments[0].kind == SCALAR && arguments[0].parts[0]->is_integer);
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
// The reason, and any part of a scene to blame if no script's line asked.
NATIVE(unfollowed) {
    struct value value = value_unfollowed(reader, text_of(arguments[0]));
    if (!reader->expression.file && entity_of(arguments[1]))
        value.parts[0]->unknown->site = entity_of(arguments[1])->site;
    return value;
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
    struct site here = reader->expression.file ? reader->expression : reader->statement;
    return scalar(term_name(reader->project,
                            (struct named){text_or_empty(arguments[1]),
                                           is_saved ? "saved in" : text_or_empty(arguments[2]),
                                           is_saved ? *term->saved_at : here, term,
                                           .is_assumed = !is_saved && is_true(arguments[3])}));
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

static bool reads_model(const struct term *term) {
    return term && ((term->cell && term->cell->is_builtin && term->cell->is_field) ||
                    reads_model(term->operands[0]) || reads_model(term->operands[1]) ||
                    reads_model(term->operands[2]));
}

// The model's arguments are expressions. One that reads what the model is about to change is worked
// out first.
NATIVE(kept) {
    if (!reads_model(arguments[0].parts[1]))
        return arguments[0];
    struct variable *copy = variable_create(reader, "motion", NULL);
    variable_write(reader, copy, arguments[0]);
    return variable_read(reader, copy);
}

// A height that has this sign, as the jump ends at the floor.
NATIVE(above_floor) {
    struct term *height = term_copy(reader->project, arguments[0].parts[0]);
    if (!height->is_known)
        *(arguments[1].parts[0]->low > 0 ? &height->low : &height->high) = 0;
    return scalar(height);
}

NATIVE(is_floor_name) {
    return value_truth(reader,
                       floor_has_name(reader, text_or_empty(arguments[0]), reader->expression));
}

// Whether a known mask has the floor's layer. Null if that cannot be told.
NATIVE(has_floor_layer) {
    double layers = floor_layers(reader, arguments[0].parts[0]->low);
    return layers < 0 && arguments[0].parts[0]->low != 0 ? NONE : value_truth(reader, layers > 0);
}

// A probe's answer, which keeps how far away the floor is.
NATIVE(with_distance) {
    struct term *hit = term_copy(reader->project, arguments[0].parts[0]);
    hit->distance = arguments[1].parts[0];
    return scalar(hit);
}

NATIVE(distance_of) {
    const struct term *hit = arguments[0].parts[0];
    while (hit && !hit->distance && hit->cell && !hit->cell->is_field && hit->cell->guard &&
           hit->cell->guard->is_open && hit->cell->latest->cell != hit->cell)
        hit = hit->cell->latest;
    return hit && hit->distance && !held_is_overwritten(hit->distance)
               ? scalar(hit->distance)
               : value_unfollowed(reader, "uses how far away the ground is");
}

NATIVE(vector) {
    struct value made = {.kind = VECTOR};
    for (int axis = 0; axis < 3; axis++)
        made.parts[axis] =
            value_convert(
                reader,
                arguments[axis].kind == SCALAR
                    ? arguments[axis]
                    : value_unfollowed(reader, "makes a vector of something that is no number"),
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
        return is_unknown(arguments[0])
                   ? arguments[0]
                   : value_unfollowed(reader, "counts something that is not followed");
    return scalar(list->length ? list->length : term_integer(reader->project, (double)list->count));
}

NATIVE(append) {
    struct list *list = arguments[0].list;
    bool is_sure =
        reader->is_resting ? !reader_doubt(reader) && !reader->taint : list && list->is_temporary;
    if (list && !list->is_opaque && !is_sure)
        list->is_opaque = reader->must_repeat = true;
    if (list)
        value_append(reader, list, arguments[1], NULL);
    return NONE;
}

static struct value column_of(struct reader *reader, struct value table, bool are_keys) {
    if (table.kind != LIST || table.list->is_opaque)
        return is_unknown(table) ? table
                                 : value_unfollowed(reader, "uses a list that is not followed");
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
// Whether it is the very script that was named or found, and not only one beside that.
NATIVE(is_chosen) {
    return value_truth(reader, arguments[0].object == reader->player);
}
NATIVE(has_scene) {
    return value_truth(reader, arguments[0].object && arguments[0].object->entity);
}
NATIVE(is_outsider) {
    return value_truth(reader, arguments[0].object && arguments[0].object->is_outsider);
}
NATIVE(copy) {
    if (arguments[0].kind == LIST && !arguments[0].list->is_opaque) {
        struct value copy = value_list(reader);
        const struct list *list = arguments[0].list;
        for (size_t i = 0; i < list->count; i++)
            value_append(reader, copy.list, list->items[i], list->keys ? &list->keys[i] : NULL);
        return copy;
    }
    return arguments[0].object ? object_value(object_copy(reader, arguments[0].object))
                               : arguments[0];
}

// An object, the name of a member that no class declares, and its value if none is saved or set.
NATIVE(member) {
    struct object *object = arguments[0].object;
    const char *name = text_of(arguments[1]);
    if (!object || !name || !arguments[1].parts[0]->is_known)
        return value_unfollowed(reader, "uses a name that is not known");
    struct variable *field = object_field(reader, object, name);
    if (!field)
        field = object_add_field(reader, object, name,
                                 object_saved(reader, object->entity, name, arguments[2]));
    return variable_read(reader, field);
}

// What is saved at a path, of a part of a scene and of each one above it.
NATIVE(saved_above) {
    struct value list = value_list(reader);
    struct entity *entity = entity_of(arguments[0]);
    for (int level = 0; entity && level < MAX_TREE_DEPTH; level++) {
        if (scene_property(reader->project, entity, text_or_empty(arguments[1])))
            value_append(reader, list.list,
                         object_saved(reader, entity, text_of(arguments[1]), arguments[2]), NULL);
        entity = scene_format(reader->project)->above(reader->project, entity);
    }
    return list;
}

NATIVE(class_name) {
    const struct object *object = arguments[0].object;
    return object && object->class->name ? value_text(reader, object->class->name)
                                         : value_unknown(reader, reader->statement, NULL);
}
NATIVE(saved) {
    return object_saved(reader, entity_of(arguments[0]), text_or_empty(arguments[1]), arguments[2]);
}
NATIVE(setting) {
    return object_saved(reader, reader->settings, text_or_empty(arguments[0]), arguments[1]);
}

NATIVE(node_name) {
    const struct entity *entity = entity_of(arguments[0]);
    return entity && entity->name ? value_text(reader, entity->name)
                                  : value_unknown(reader, reader->statement, "name");
}

// With an object, only those within its node or game object.
NATIVE(running) {
    struct value list = value_list(reader);
    struct entity *holder = scene_holder(reader->project, entity_of(arguments[0]));
    EACH (object, reader->running) {
        if (!arguments[0].kind || object == arguments[0].object ||
            scene_is_within(reader->project, object->entity, holder))
            value_append(reader, list.list, object_value(object), NULL);
    }
    return list;
}

static void list_children_first(struct reader *reader, struct list *list, const struct entity *node,
                                int depth) {
    EACH (child, depth < MAX_TREE_DEPTH ? node->children : NULL) {
        list_children_first(reader, list, child, depth + 1);
    }
    if (node->object && node->object->is_running)
        value_append(reader, list, object_value(node->object), NULL);
}

// The nodes that run in the player's scene, in the order in which Godot makes them ready.
NATIVE(children_first) {
    struct value list = value_list(reader);
    const struct entity *top = godot_top_of(reader->player->entity);
    if (top)
        list_children_first(reader, list.list, top, 0);
    else
        value_append(reader, list.list, object_value(reader->player), NULL);
    return list;
}

// The object, and any that it then comes after, as a child does its parent.
NATIVE(run) {
    struct object *object = arguments[0].object;
    if (!object || object->is_running)
        return NONE;
    if (arguments[1].object) {
        object->turn = arguments[1].object->turn;
        object->is_outsider = arguments[1].object->is_outsider;
    }
    if (reader->is_resting)
        object_run(reader, object);
    else
        reader_lose_track(reader, "adds a script or a timer during the jump");
    return NONE;
}

static void add_cue(struct reader *reader, struct list *all, const struct cue *cue,
                    struct object *target, const char *member) {
    struct value row = value_list(reader),
                 items[] = {
                     value_text(reader, cue->clip ? cue->clip : ""), object_value(target),
                     value_text(reader, member),
                     scalar(term_unknown(
                         reader->project,
                         (struct unknown){cue->site,
                                          .reason = "is set or called by an animation"})),
                     scalar(term_unknown(
                         reader->project,
                         (struct unknown){cue->site, .may_assume = true,
                                          .assumption = "is in a clip that is not played"}))};
    for (size_t i = 0; i < COUNT_OF(items); i++)
        value_append(reader, row.list, items[i], NULL);
    value_append(reader, all, row, NULL);
}

// A public method that no script calls may be an event of a clip that we do not have.
static void add_unused_methods(struct reader *reader, struct list *all, struct object *script) {
    EACH (member, script->class->is_builtin ? NULL : script->class->ast->a) {
        if (member->kind == AST_FUNCTION &&
            starts_with(project_quote(reader->project, member->site), "public") &&
            !starts_with(member->name, "On") && bearing_is_unused(reader, member->name) &&
            !unknown_is_listed(reader, "_CALLBACKS", member->name))
            add_cue(reader, all, &(struct cue){.site = member->site}, script, member->name);
    }
}

// What an animator can set or call in the scripts that run. Each is its clip, its object, the path
// of the member, and two unknowns: one to refuse, and one to assume.
NATIVE(cues) {
    struct project *project = reader->project;
    struct value all = value_list(reader);
    struct entity *animator = entity_of(arguments[0]);
    EACH (cue,
          animator && animator->scene ? scene_format(project)->cues(project, animator) : NULL) {
        EACH (object, reader->running) {
            struct class *owner;
            if (scene_holder(project, object->entity) != cue->target)
                continue;
            if (!cue->member) {
                add_unused_methods(reader, all.list, object);
                continue;
            }
            const char *name =
                project_format(project, "%.*s", (int)name_length(cue->member), cue->member);
            bool is_declared = class_member(project, object->class, name, -1, &owner);
            if (is_declared && (!owner->is_builtin || !project->engine->has_components))
                add_cue(reader, all.list, cue, object, cue->member);
        }
    }
    return all;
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

// A node's children, or the components of a game object. They are of the type that is named, if one
// is.
NATIVE(parts) {
    struct value list = value_list(reader);
    struct entity *entity = entity_of(arguments[0]);
    const char *type = text_of(arguments[1]);
    entity = scene_holder(reader->project, entity);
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
    bool is_part = is_true(arguments[1]);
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
               NEW(reader->project, struct entity, "_MissingNode", text_file_name(path),
                   .is_loaded = true, .next = reader->missing_nodes);
}

NATIVE(find) {
    struct entity *from = entity_of(arguments[0]);
    const char *path = text_of(arguments[1]);
    if (!path)
        return arguments[1];
    struct object *autoload =
        starts_with(path, "/root/") ? object_autoload(reader, path + strlen("/root/")) : NULL;
    struct entity *found =
        from && from->scene && !autoload
            ? scene_format(reader->project)->find_named(reader->project, from, path)
            : NULL;
    if (!found && from && starts_with(path, "/root/") && strchr(path + strlen("/root/"), '/')) {
        struct entity *top = godot_top_of(reader->player->entity);
        found = top ? godot_format.find_named(reader->project, top,
                                              strchr(path + strlen("/root/"), '/') + 1)
                    : NULL;
    }
    if (!found && !from && !reader->project->engine->has_components && *path != '/' && *path != '.')
        found = missing_node(reader, path);
    if (autoload || found)
        return object_value(autoload ? autoload : object_of_entity(reader, found));
    return value_unknown_object(reader, reader->statement, text_file_name(path));
}

// A Godot script, scene or resource.
NATIVE(load) {
    struct file *file = godot_file(reader->project, reader->expression.file, text_of(arguments[0]));
    struct class *class = file && file_is(file, ".gd") ? class_of_script(reader, file) : NULL;
    struct entity *resource = class ? NULL : godot_resource(reader->project, file);
    if (class)
        return (struct value){CLASS, .class = class};
    return resource ? object_value(object_of_entity(reader, resource))
                    : value_unknown_object(reader, reader->statement, NULL);
}

// The root of a saved scene, if it is the player, or its script could change that. Null otherwise.
NATIVE(instantiate) {
    struct project *project = reader->project;
    struct file *file = project_find(project, entity_of(arguments[0])->name);
    void **kept = project_slot(project, file, "", 0);
    if (!*kept)
        *kept = godot_root(project, file);
    struct file *script = *kept ? godot_format.script_of(project, *kept) : NULL;
    if (script == reader->player->class->ast->site.file)
        return reader->player->entity && !reader->player->entity->parent && reader->time == 0
                   ? object_value(reader->player)
                   : NONE;
    if (!script || !bearing_reaches_player(reader, script))
        return NONE;
    struct entity *root = *kept;
    root->is_outside_tree = true;
    return object_value(object_of_entity(reader, root));
}

NATIVE(is_outside_tree) {
    return value_truth(reader, entity_of(arguments[0]) && entity_of(arguments[0])->is_outside_tree);
}

// _abs is the operation abs, and so on. Each works on the parts of a vector alone.
static enum operation operation_named(const char *name) {
    for (enum operation operation = OP_ABS; operation <= OP_EXP; operation++) {
        size_t length = (size_t)rule_function_name_length(operation);
        if (strncmp(name + 1, rule_operations[operation].form, length) == 0 && !name[1 + length])
            return operation;
    }
    return OP_COPY;
}

struct value native_find(struct reader *reader, const char *name) {
    void **known = project_slot(reader->project, &natives, name, strlen(name));
    if (!*known) {
        const struct native *native = natives;
        while (native && !same(native->name, name))
            native = native->next;
        *known = NEW(reader->project, struct function, .native = native ? native->function : NULL,
                     .operation = operation_named(name));
    }
    struct function *function = *known;
    return function->native || function->operation != OP_COPY
               ? (struct value){FUNCTION, .function = function}
               : NONE;
}
