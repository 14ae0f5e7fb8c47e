#include "bench/game/jump/jump.h"

#include "bench/advice/rewrite/print.h"
#include "bench/core/rule/rule.h"

#define MAX_FLOOR_NAMES 6

static void add_notes(struct game *game, struct project *project, const struct remark *first,
                      bool are_assumptions, bool only_used) {
    EACH (remark, first) {
        bool has_place = remark->site.file && !remark->site.file->is_builtin;
        if (remark->is_used || !only_used)
            APPEND(&game->notes,
                   (struct game_note){has_place ? text_create("%s (%s)", remark->text,
                                                              project_place(project, remark->site))
                                                : text_create("%s", remark->text),
                                      are_assumptions});
    }
}

// It must be a rule that the user can save and load again.
static bool write_listing(struct game *game, struct project *project) {
    struct rule *rule = game->rule;
    for (size_t i = 0; i < game->notes.count; i++) {
        char *text = text_create("%s", game->notes.items[i].text);
        text_replace(text, *SETTING_MARK, ' ');
        text_replace(text, '\n', ' ');
        text_replace(text, '\r', ' ');
        text_append(&rule->scripts->listing, "# %s%s\n",
                    game->notes.items[i].is_assumption ? "assumed: " : "", text);
        free(text);
    }
    text_append_owned(&rule->scripts->listing, print_rule(rule, false));
    text_append(&rule->scripts->listing, "\n");
    struct error cause;
    struct rule *saved = rule_parse("its rule", rule->scripts->listing, &cause);
    rule_free(saved);
    return saved || project_fail(project, (struct site){0},
                                 "the jump is past the limits of a rule (%s); write a shorter one",
                                 cause.text);
}

// The code that a value rules out is not in the rule, so that value cannot be swept.
static void check_sweeps(struct reader *reader) {
    for (size_t i = 0; i < reader->request->given_count; i++)
        if (reader->request->given[i].has_several && reader->given[i] &&
            reader->given[i]->named->chose_branch)
            project_fail(
                reader->project, (struct site){0},
                "%s decides which of the script's lines run, so it takes one value at a time",
                reader->request->given[i].name);
}

static struct draft *drafts_of(struct project *project, const struct rule *rule,
                               const struct patch *patch) {
    struct draft *drafts = project_allocate(project, (rule->files.count + 1) * sizeof *drafts);
    for (size_t i = 0; i < rule->files.count; i++) {
        const struct rule_file *file = &rule->files.items[i];
        char *text = patch_apply(patch, rule->text, rule_file_span(rule, file));
        drafts[i] = (struct draft){file->path, project_format(project, "%s", text)};
        free(text);
    }
    return drafts;
}

static bool is_godot_3(struct project *project) {
    const char *version = scene_text(
        project, project->engine == &godot_engine ? godot_format.settings(project) : NULL,
        "config_version");
    return version && strtol(version, NULL, 10) < 5;
}

// Names for the floor that are worth a try, as the player could not jump without them.
struct floor_names {
    char *items[MAX_FLOOR_NAMES];
    size_t count;
    const char *tried; // or NULL, on the first reading
};

static bool read_on_floor(struct game *game, const struct game_request *request,
                          const struct rule *patched, const struct patch *patch,
                          struct floor_names *names, struct error *error) {
    struct project project = {.error = error};
    struct reader reader = {.project = &project, .request = request, .floor_name = names->tried};
    *game = (struct game){0};
    project.drafts = patch ? drafts_of(&project, patched, patch) : NULL;
    if (project_open(&project, request->path) && is_godot_3(&project))
        project_fail(&project, (struct site){0},
                     "this is a project of Godot 3 or earlier, and only Godot 4 is read; write its "
                     "jump as a rule");
    game->rule = project.failed ? NULL : scenario_read_jump(&reader);
    if (game->rule) {
        game->needs_release = reader.needs_release;
        game->root = text_create("%s", project.root);
        remark_add(&reader, &reader.notes,
                   project_format(&project,
                                  "the player stands on flat ground, and then \"%s\" goes down%s",
                                  reader.button,
                                  game->rule->program.sideways ? ", with the direction to the right"
                                                               : "; the distance is not followed"),
                   (struct site){0});
        press_risks_find(&reader, game->rule);
        add_notes(game, &project, reader.notes, false, false);
        add_notes(game, &project, reader.assumptions, true, false);
        add_notes(game, &project, reader.conditions, true, true);
        check_sweeps(&reader);
        write_listing(game, &project);
    }
    if (project.failed) {
        rule_free(game->rule);
        game->rule = NULL;
    }
    EACH (name, reader.found_no_jump && !names->tried ? reader.floor_names : NULL) {
        if (names->count < MAX_FLOOR_NAMES)
            names->items[names->count++] = text_create("%s", name->text);
    }
    project_close(&project);
    return game->rule != NULL;
}

static bool read_project(struct game *game, const struct game_request *request,
                         const struct rule *patched, const struct patch *patch,
                         struct error *error) {
    struct floor_names names = {0};
    bool is_read = read_on_floor(game, request, patched, patch, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        struct error later;
        names.tried = names.items[i];
        if (!is_read) {
            game_free(game);
            is_read = read_on_floor(game, request, patched, patch, &names, &later);
        }
        free(names.items[i]);
    }
    return is_read;
}

bool game_read(struct game *game, const struct game_request *request, struct error *error) {
    return read_project(game, request, NULL, NULL, error);
}

struct rule *game_read_patched(const struct game_scripts *scripts, const struct patch *patch) {
    struct game game;
    struct error unread;
    read_project(&game, &scripts->request, scripts->shared.rule, patch, &unread);
    struct rule *rule = game.rule;
    game_free(&game);
    return rule;
}

void game_free(struct game *game) {
    for (size_t i = 0; i < game->notes.count; i++)
        free(game->notes.items[i].text);
    free(game->notes.items);
    free(game->root);
    *game = (struct game){0};
}
