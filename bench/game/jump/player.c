// Creates the player, and all that runs with it: the scripts and animators within it, and any other
// script of its scene, or any autoload, that could change it.
#include "bench/game/jump/jump.h"

#define MAX_ALIKE 2 // outsiders that have one script

// The model lists the parts of a scene that have callbacks without a script.
static void gather_within(struct reader *reader, struct entity *entity) {
    struct project *project = reader->project;
    struct file *script = scene_format(project)->script_of(project, entity);
    bool is_broken = script && ast_of(project, script)->flags & IS_BROKEN;
    if (is_broken && (bearing_reaches_player(reader, script) ||
                      contains_any(script->text, project->engine->body_words)))
        player_refuse_mistake(project, script->script->c);
    else if (script || unknown_is_listed(reader, "_SELF_RUNNING", entity->type))
        object_run(reader, object_allocate_for(reader, entity));
}

static void gather_outsider(struct reader *reader, struct entity *entity) {
    struct project *project = reader->project;
    struct file *script = scene_format(project)->script_of(project, entity);
    if (!script || script == reader->player->class->ast->site.file ||
        script->instances++ >= MAX_ALIKE || !bearing_reaches_player(reader, script))
        return;
    if (script->script->flags & IS_BROKEN)
        player_refuse_mistake(project, script->script->c);
    else
        object_run(reader, object_allocate_for(reader, entity));
}

static void gather_scene(struct reader *reader, struct entity *own) {
    struct project *project = reader->project;
    struct entities all = {0};
    struct entity *holder = scene_holder(project, own);
    scene_format(project)->list_scene(project, own, &all);
    for (size_t i = 0; i < all.count; i++)
        if (!all.items[i]->object && scene_is_within(project, all.items[i], holder))
            gather_within(reader, all.items[i]);
    for (size_t i = 0; i < all.count; i++)
        if (!all.items[i]->object)
            gather_outsider(reader, all.items[i]);
    free(all.items);
}

// The settings are kept from the last to the first. Any autoload that is not woken here is woken
// when a script names it.
static void wake_autoloads(struct reader *reader, struct property *setting) {
    struct project *project = reader->project;
    while (setting && !starts_with(setting->path, "autoload/"))
        setting = setting->next;
    if (!setting)
        return;
    wake_autoloads(reader, setting->next);
    struct file *file = godot_file(project, NULL, setting->text);
    struct entity *root = godot_root(project, file);
    struct file *script = root ? godot_format.script_of(project, root) : file;
    if (!script || !file_is(script, ".gd") || !bearing_reaches_player(reader, script))
        return;
    if (script->script->flags & IS_BROKEN)
        player_refuse_mistake(project, script->script->c);
    object_autoload(reader, setting->path + strlen("autoload/"));
}

// A player that is in no level is put there by a script, which may set it up first.
static void wake_spawners(struct reader *reader, const struct entity *root) {
    struct project *project = reader->project;
    FOR_EACH (script, &project->files) {
        unsigned others = 0;
        if (file_is(script, ".gd") &&
            strstr(project_skim(project, script), text_file_name(root->site.file->path)) &&
            bearing_reaches_player(reader, script) && class_of_script(reader, script) &&
            !class_of_script(reader, script)->singleton)
            object_of_entity(reader, godot_format.find_use(project, script, &others));
    }
}

bool player_refuse_mistake(struct project *project, const struct ast *mistake) {
    const struct file *file = mistake->site.file;
    if (file->fault)
        return project_fail(project, (struct site){0}, "%s: %s", file->path, file->fault);
    return project_fail(project, mistake->site,
                        "this " SYNTAX_ERROR
                        " as %s; if the engine accepts it, write the jump as a rule",
                        project->engine->language_name);
}

void player_create(struct reader *reader, struct class *class, struct entity *entity) {
    struct project *project = reader->project;
    struct property *settings = reader->settings ? reader->settings->properties : NULL;
    EACH (setting, settings) {
        const char *name = text_file_name(setting->path);
        if (starts_with(setting->path, "autoload/"))
            *project_slot(project, &reader->settings, name, strlen(name)) = setting;
    }
    reader->player = object_allocate(reader, class, entity, NULL);
    reader->player->is_player = true;
    object_run(reader, reader->player);
    if (entity) {
        scene_format(project)->load(project, entity);
        entity->object = reader->player;
        gather_scene(reader, entity);
    }

    // Others join the list as these come to life.
    struct value gathered = value_list(reader);
    EACH (object, reader->running) {
        value_append(reader, gathered.list, object_value(object), NULL);
        if (!object->class->is_builtin && !object->class->singleton)
            object->class->singleton = object;
    }
    if (gathered.list->is_opaque)
        project_fail(project, class->ast->site,
                     "too many scripts run with this one; write the jump as a rule");
    FOR_EACH (item, gathered.list)
        object_bring_to_life(reader, item->object);
    wake_autoloads(reader, settings);
    if (entity && !entity->parent)
        wake_spawners(reader, entity);
    variable_write(reader, object_field(reader, reader->api->statics, "gathered"), gathered);
}
