#include "bench/cli/inputs.h"

#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/console.h"
#include "bench/cli/plugin_guard.h"
#include "bench/cli/result.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/lag.h"
#include "report/files/paths.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static bool is_stdin(const char *path) {
    return strcmp(path, "-") == 0;
}

FILE *inputs_open(enum flag_id flag, const char *path, const char *wanted) {
    static const char *reader_of_stdin;
    const char *name = flags_get(flag).name;
    if (is_stdin(path) && reader_of_stdin)
        console_refuse("--%s -: stdin is already read by --%s; give a file", name, reader_of_stdin);
    if (is_stdin(path))
        reader_of_stdin = name;
    FILE *in = is_stdin(path) ? stdin : fopen(path, "rb");
    if (!in)
        console_refuse("--%s %.300s: %s; give %s, or - for stdin", name, path, strerror(errno),
                       wanted);
    return in;
}

void inputs_close(FILE *in) {
    if (in != stdin)
        fclose(in);
}

static void add_rule(struct catalog *catalog, const char *name, const char *path, struct rule *rule,
                     struct error *error) {
    if (!rule)
        console_refuse_error(error);
    if (!catalog_add_rule(catalog, name, path, rule, error))
        console_refuse("--%s %.300s: %s", path ? "rule" : "step", path ? path : "", error->text);
}

static char *name_after(const char *path) {
    const char *file = text_file_name(path), *dot = strrchr(file, '.');
    return text_create("%.*s", (int)(dot && dot > file ? dot - file : (long)strlen(file)), file);
}

static void load_rule(struct catalog *catalog, const char *path) {
    char *name = name_after(is_stdin(path) ? "stdin" : path);
    FILE *in = inputs_open(FLAG_RULE, path, "a rule file");
    struct error error;
    add_rule(catalog, name, is_stdin(path) ? NULL : path,
             rule_read(is_stdin(path) ? name : path, in, &error), &error);
    inputs_close(in);
    free(name);
}

// A value decides which of a script's lines count, so the reader needs those of --set too.
static void read_given_values(struct game_request *request, const struct arguments *all) {
    struct arguments arguments = *all;
    for (const struct repeated *item = all->repeated; item < all->repeated + all->repeated_count;
         item++) {
        const char *equals = item->flag == FLAG_SET ? strchr(item->text, '=') : NULL;
        if (!equals || !equals[1] || request->given_count == MAX_OVERRIDES)
            continue;
        arguments.text[FLAG_SET] = item->text;
        struct values values =
            arguments_values(&arguments, FLAG_SET, equals + 1, PLAIN_NUMBER, ANY_SIGN);
        request->given[request->given_count++] = (struct given_value){
            text_create("%.*s", (int)strcspn(item->text, " ="), item->text),
            fabs(values_min(&values)) > fabs(values_max(&values)) ? values_min(&values)
                                                                  : values_max(&values),
            values.count > 1};
        values_free(&values);
    }
}

static void refuse_writing_over(const struct arguments *arguments, const char *root) {
    static const enum flag_id outputs[] = {FLAG_OUTPUT, FLAG_MENDED, FLAG_PATCH};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        char *path =
            given(arguments, outputs[i]) ? paths_absolute(arguments->text[outputs[i]]) : NULL;
        if (path && strncmp(path, root, strlen(root)) == 0 && game_has_ending(path))
            arguments_refuse(arguments, outputs[i],
                             "that file is part of the game, and would be lost; name another");
        free(path);
    }
}

static void load_game(struct inputs *inputs, const struct arguments *arguments) {
    const char *path = arguments->text[FLAG_GAME];
    struct game *game = &inputs->game;
    struct error error;
    arguments_refuse_together(arguments, FLAG_GAME, FLAG_GROUND);
    inputs->game_request.path = paths_absolute(path);
    if (!inputs->game_request.path)
        arguments_refuse(arguments, FLAG_GAME,
                         "%s; give a project's folder, or its player's script", strerror(errno));
    read_given_values(&inputs->game_request, arguments);
    inputs->game_request.button = arguments->text[FLAG_BUTTON];
    if (!game_read(game, &inputs->game_request, &error) && !error.line)
        arguments_refuse(arguments, FLAG_GAME, "%s", error.text);
    if (!game->rule)
        console_refuse_error(&error);
    if (game->needs_release && !given(arguments, FLAG_HOLD) &&
        command_takes(arguments->command, FLAG_HOLD))
        arguments_refuse(arguments, FLAG_GAME,
                         "it jumps only when the button is let go; give --hold SECONDS");
    refuse_writing_over(arguments, game->root);
    for (size_t i = 0; i < game->notes.count; i++)
        console_note("%s%s", game->notes.items[i].is_assumption ? "assumed: " : "",
                     game->notes.items[i].text);
    if (result_is_wanted())
        result_set("script", result_text(game->rule->files.items->path));
    char *name = name_after(game->rule->files.items->path);
    if (!catalog_add_rule(inputs->catalog, name, path, game->rule, &error))
        arguments_refuse(arguments, FLAG_GAME, "%s", error.text);
    free(name);
}

// A plugin cannot say that it brings its own constants, so stepping has to show it.
static void find_own_constants(struct catalog *catalog, const struct arguments *arguments) {
    int metrics = 0;
    for (enum flag_id flag = FLAG_HEIGHT; flag <= FLAG_APEX_DISTANCE; flag++)
        metrics += given(arguments, flag);
    for (size_t i = 0;
         i < catalog->count && metrics < 2 && command_takes(arguments->command, FLAG_DESIGN_HZ);
         i++)
        if (catalog->items[i].group == GROUP_PLUGINS)
            catalog->items[i].brings_constants = lag_ignores_jump(&catalog->items[i]);
}

static void learn_cuts(struct catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->items[i].is_users && !catalog->items[i].brings_constants)
            lag_learn_cut(&catalog->items[i]);
}

void inputs_load_integrators(struct inputs *inputs, const struct arguments *arguments) {
    struct catalog *catalog = inputs->catalog;
    struct error error;
    if (arguments->command->makes_own_trials) {
        inputs->budget.left = USUAL_BUDGET;
        catalog->budget = &inputs->budget;
    }
    if (given(arguments, FLAG_PLUGIN)) {
        plugin_guard_install();
        catalog->announce = plugin_guard_announce;
    }
    const struct repeated *end = arguments->repeated + arguments->repeated_count;
    for (const struct repeated *item = arguments->repeated; item < end; item++)
        if (item->flag == FLAG_PLUGIN && !catalog_load_plugin(catalog, item->text, &error))
            console_refuse("--plugin %s: %s", item->text, error.text);
    find_own_constants(catalog, arguments);
    for (const struct repeated *item = arguments->repeated; item < end; item++)
        if (item->flag == FLAG_RULE)
            load_rule(catalog, item->text);
    if (given(arguments, FLAG_GAME))
        load_game(inputs, arguments);
    else if (given(arguments, FLAG_BUTTON))
        console_note("--button has no effect here: there is no --game");
    if (given(arguments, FLAG_STEP))
        add_rule(catalog, "step", NULL, rule_parse("step", arguments->text[FLAG_STEP], &error),
                 &error);
    if (given(arguments, FLAG_CUT) || given(arguments, FLAG_JUMPS))
        learn_cuts(catalog);
}

const struct values *inputs_frames(struct inputs *inputs, const struct arguments *arguments) {
    if (inputs->log.frames.count > 0)
        return &inputs->log.frames;
    struct log_options options = {
        .process = arguments->text[FLAG_PROCESS],
        .column = arguments->text[FLAG_FRAMES_COLUMN],
        .unit = (enum log_unit)arguments_choice(arguments, FLAG_FRAMES_UNIT, UNKNOWN_UNIT),
        .kind = (enum log_kind)arguments_choice(arguments, FLAG_FRAMES_KIND, UNKNOWN_KIND),
    };
    FILE *in = inputs_open(FLAG_FRAMES, arguments->text[FLAG_FRAMES], "a frame-time log");
    struct error error;
    if (!isatty(fileno(in)))
        options.progress = console_watch("reading the log", false);
    if (!frame_log_read(&inputs->log, in, &options, &error))
        arguments_refuse(arguments, FLAG_FRAMES, "%s", error.text);
    console_unwatch();
    inputs_close(in);
    // The report quotes these too.
    inputs->log.description = console_spell_flags(inputs->log.description);
    inputs->log.warning = console_spell_flags(inputs->log.warning);
    return &inputs->log.frames;
}

void inputs_free(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->game_request.given_count; i++)
        free(inputs->game_request.given[i].name);
    free((char *)inputs->game_request.path);
    game_free(&inputs->game);
    frame_log_free(&inputs->log);
    catalog_free(inputs->catalog);
}

enum flag_id inputs_find(const struct arguments *arguments,
                         bool (*is_at)(const void *context, const char *path),
                         const void *context) {
    const struct repeated single[] = {{FLAG_FRAMES, arguments->text[FLAG_FRAMES]},
                                      {FLAG_JUMPS, arguments->text[FLAG_JUMPS]}};
    for (size_t i = 0; i < COUNT_OF(single) + arguments->repeated_count; i++) {
        const struct repeated *input =
            i < COUNT_OF(single) ? &single[i] : &arguments->repeated[i - COUNT_OF(single)];
        if (input->text && flags_get(input->flag).is_file &&
            is_at(context, is_stdin(input->text) ? "/dev/stdin" : input->text))
            return input->flag;
    }
    return FLAG_COUNT;
}
