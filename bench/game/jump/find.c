// Finds the player's script in a folder, from what the scripts mention and where scenes use them.
#include "bench/game/jump/jump.h"

#define SHOWN_CANDIDATES 8
#define MAX_SEARCHES 16 // of all the scenes, each for one script

// What a script speaks of. A player needs all three, but may share them out among its scripts.
enum { BODY = 1, INPUT = 2, JUMP = 4, ALL = BODY | INPUT | JUMP };

// What makes a script the player's, from the least to the most telling.
enum {
    IS_NAMED = 1, // for a player, a hero or a character
    IS_NAMED_PLAYER = 2,
    SAYS_JUMP = 4,
    IS_IN_SCENE = 8,
    HAS_ALL = 16,
    HAS_ALL_IN_SCENE = 32,
    HAS_ENGINE_BODY = 64,
    IS_IN_MAIN_SCENE = 128,
    IS_NO_SAMPLE = 256
};

struct candidate {
    struct file *script;
    struct entity *use; // or NULL
    unsigned score;
};

struct candidates {
    struct candidate *items;
    size_t count, capacity;
};

bool can_be_player(const struct project *project, const struct class *class) {
    return class_is(class, project->engine->player_class) && class_engine_base(class);
}

static bool says_jump(const char *text) {
    return contains_any(text, "jump|salt|pulo|sprung");
}

static unsigned topics_of(struct project *project, struct file *script) {
    const struct engine *engine = project->engine;
    const char *text = script ? project_skim(project, script) : "";
    return BODY * contains_any(text, engine->body_words) |
           INPUT * contains_any(text, engine->input_words) |
           JUMP * (says_jump(text) || contains_any(text, engine->jump_words));
}

// With those of the scripts that it extends.
static unsigned inherited_topics(struct reader *reader, struct file *script) {
    unsigned topics = topics_of(reader->project, script);
    bool may_extend = contains_any(script->text, "player|hero|character|controller");
    for (const struct class *class = may_extend ? class_of_script(reader, script) : NULL;
         class && !class->is_builtin; class = class->base)
        topics |= topics_of(reader->project, class->ast->site.file);
    return topics;
}

static bool has_engine_body(const struct entity *game_object) {
    EACH (component, game_object->children) {
        if (contains_any(component->type, "Rigidbody|CharacterController"))
            return true;
    }
    return false;
}

// Of a node and those below it, or of a game object's components.
static unsigned topics_below(struct project *project, struct entity *entity, int depth) {
    unsigned topics = topics_of(project, scene_format(project)->script_of(project, entity)) |
                      BODY * contains_any(entity->type, "Rigidbody|CharacterController");
    EACH (part, depth < MAX_INSTANCING ? entity->children : NULL) {
        topics |= topics_below(project, part, depth + 1);
    }
    return topics;
}

// 0 for a script that is no player's.
static unsigned score_of_text(struct reader *reader, struct file *file) {
    struct project *project = reader->project;
    if (!file_is(file, project->engine->script_ending))
        return 0;
    unsigned topics = inherited_topics(reader, file);
    bool is_named = contains_any(text_file_name(file->path), "player|hero|character");
    if (topics != ALL && !(is_named && topics) && (topics | INPUT) != ALL)
        return 0;
    // One that cannot be parsed stays in, so that the user is told so.
    const struct class *class = class_of_script(reader, file);
    if (class ? !can_be_player(project, class) : topics != ALL)
        return 0;
    bool is_sample = contains_any(
        file->path, "addons/|Plugins/|Examples|Samples|Demo|Standard Assets|Packages/");
    return IS_NO_SAMPLE * !is_sample | HAS_ALL * (topics == ALL) |
           SAYS_JUMP * (says_jump(file->text) || topics_of(project, file) != topics) |
           IS_NAMED * is_named |
           IS_NAMED_PLAYER * contains_any(text_file_name(file->path), "player");
}

static int by_score(const void *first, const void *second) {
    const struct candidate *a = first, *b = second;
    return a->score != b->score ? (int)b->score - (int)a->score
                                : strcmp(a->script->path, b->script->path);
}

// A script that lacks a topic stays in only if it is called a player's, or its neighbours have
// that.
static void look_in_scenes(struct project *project, struct entity *settings,
                           struct candidate *candidate) {
    unsigned others;
    struct entity *use = candidate->use =
        scene_format(project)->find_use(project, candidate->script, &others);
    unsigned topics = use ? topics_below(project, scene_holder(project, use), 0) : 0;
    if (use && !same(scene_text(project, use, "m_Enabled"), "0"))
        candidate->score |= IS_IN_SCENE;
    bool has_body =
        use && (!project->engine->has_components || has_engine_body(scene_holder(project, use)));
    if (candidate->score & IS_IN_SCENE && has_body && (topics == ALL || candidate->score & HAS_ALL))
        candidate->score |= HAS_ENGINE_BODY;
    if (candidate->score & IS_IN_SCENE && topics == ALL)
        candidate->score |= HAS_ALL_IN_SCENE;
    const char *main_scene = scene_text(project, settings, "application/run/main_scene");
    if (use && candidate->score & (HAS_ALL | HAS_ALL_IN_SCENE) &&
        use->site.file == godot_file(project, NULL, main_scene))
        candidate->score |= IS_IN_MAIN_SCENE | HAS_ALL_IN_SCENE;
    if (!(candidate->score & (HAS_ALL | HAS_ALL_IN_SCENE))) // so a sample that is in use goes first
        candidate->score &= ~(unsigned)IS_NO_SAMPLE;
}

static bool may_be_player(const struct candidate *candidate) {
    return candidate->score & (HAS_ALL | HAS_ALL_IN_SCENE) ||
           (candidate->score & IS_NAMED && candidate->score & IS_IN_SCENE);
}

// Those that are left, the best first.
static struct candidates list_candidates(struct reader *reader) {
    struct project *project = reader->project;
    struct candidates all = {0};
    size_t length = strlen(project->wanted), kept = 0;
    FOR_EACH (file, &project->files) {
        bool is_inside =
            length == 0 || (starts_with(file->path, project->wanted) && file->path[length] == '/');
        unsigned score = is_inside ? score_of_text(reader, file) : 0;
        if (score > 0)
            APPEND(&all, (struct candidate){file, .score = score});
    }
    if (all.count == 0)
        return all;
    qsort(all.items, all.count, sizeof *all.items, by_score);
    unsigned best = 0;
    for (size_t i = 0; i < all.count; i++) {
        struct candidate *candidate = &all.items[i];
        bool may_win = (candidate->score | IS_IN_SCENE | HAS_ALL_IN_SCENE | HAS_ENGINE_BODY |
                        IS_IN_MAIN_SCENE) >= best;
        if (may_win && i < MAX_SEARCHES)
            look_in_scenes(project, reader->settings, candidate);
        if (may_be_player(candidate)) {
            if (candidate->score > best)
                best = candidate->score;
            all.items[kept++] = *candidate;
        }
    }
    all.count = kept;
    qsort(all.items, all.count, sizeof *all.items, by_score);
    return all;
}

// All the scripts of one game object run together, so any of them stands for it. So does any file
// of a partial class.
static bool runs_beside(struct reader *reader, struct file *script, const struct candidate *best) {
    struct project *project = reader->project;
    EACH (component,
          best->use && project->engine->has_components ? best->use->parent->children : NULL) {
        if (unity_format.script_of(project, component) == script)
            return true;
    }
    return class_of_script(reader, script) == class_of_script(reader, best->script);
}

struct file *find_player(struct reader *reader) {
    struct project *project = reader->project;
    struct file *script = project_find(project, project->wanted);
    if (script)
        return script;
    struct candidates all = list_candidates(reader);
    char *names = NULL;
    int count = 0;
    FOR_EACH (candidate, &all) {
        if (candidate->score < all.items->score ||
            (count > 0 && runs_beside(reader, candidate->script, all.items)))
            continue;
        script = candidate->script;
        if (count++ <= SHOWN_CANDIDATES)
            text_append(&names, "%s%s", count > 1 ? ", " : "",
                        count > SHOWN_CANDIDATES ? "..." : script->path);
    }
    if (count == 0)
        project_fail(
            project, (struct site){0},
            "no script here reads the input and makes a body jump; name the player's %s file",
            project->engine->script_ending);
    else if (count > 1)
        project_fail(project, (struct site){0},
                     "%d scripts could be the player's; name one of them: %s", count, names);
    free(names);
    free(all.items);
    return project->failed ? NULL : script;
}
