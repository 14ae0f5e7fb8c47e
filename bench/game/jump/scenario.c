// The body stands on flat ground until it is at rest. Then a button goes down, with a direction.
#include "bench/game/jump/jump.h"

#include "bench/base/budget.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/series.h"

#include "model_files.h"

#define MAX_READINGS 400 // of one frame
#define MAX_BUTTONS 40
#define SHOWN_OBSTACLES 3
#define MAX_TICK_RATE 1000
#define SHORT_PRESS 0.1
#define SETTLED 1e-9

static const char *const clock_parts[CLOCK_PARTS] = {"_before_tick", "_tick", "_after_tick"};

static struct class *read_model(struct reader *reader) {
    struct project *project = reader->project;
    static const char shared[] = {SHARED_MODEL}, godot[] = {GODOT_MODEL}, unity[] = {UNITY_MODEL};
    struct file *file =
        NEW(project, struct file, project->engine == GODOT ? "Godot itself" : "Unity itself",
            project_format(project, "%s%s", shared, project->engine == GODOT ? godot : unity),
            .is_builtin = true);
    const struct ast *ast = ast_of(project, file);
    if (ast->flags & IS_BROKEN)
        project_fail(project, ast->c->site, "our model of the engine has a mistake");
    return class_of_script(reader, file);
}

static void run_part(struct reader *reader, int part) {
    reader->is_in_tick = part == ON_TICK;
    reader->passes_of_loops = 0;
    call_api(reader, clock_parts[part], NULL);
    reader->is_in_tick = false;
}

static double tick_rate(struct reader *reader) {
    struct value rate = call_api(reader, "_tick_rate", NULL);
    if (rate.kind == SCALAR && rate.parts[0]->is_known && rate.parts[0]->low >= 0 &&
        rate.parts[0]->low <= MAX_TICK_RATE)
        return rate.parts[0]->low;
    return project_fail(reader->project, reader->player->class->ast->site,
                        "the physics tick is not known, or is over the limit of %d Hz",
                        MAX_TICK_RATE);
}

// Returns how far the body moved on the last frame.
static double rest_for(struct reader *reader, double seconds, double hz, double *next_tick) {
    double start = reader->time, moved = 0;
    for (int frame = 0; frame < seconds * hz && !reader->project->failed; frame++) {
        double time = start + frame / hz, rate = tick_rate(reader),
               height = reader_place(reader, 1)->value->low;
        reader->dt = 1 / rate;
        while (rate > 0 && *next_tick + reader->dt < time + 1 / hz + SETTLED) {
            reader->time = *next_tick;
            run_part(reader, ON_TICK);
            *next_tick += reader->dt;
        }
        *next_tick = rate > 0 ? *next_tick : time;
        reader->time = time;
        reader->dt = 1 / hz;
        run_part(reader, AFTER_TICK);
        moved = reader_place(reader, 1)->value->low - height;
    }
    reader->time = start + seconds;
    return moved;
}

// Whatever the start-up code worked out is a constant too, unless the jump changes it.
static void name_settled_values(struct reader *reader) {
    EACH (cell, reader->cells) {
        struct term *term = cell->value = term_copy(reader->project, cell->value);
        term->is_passing = false;
        bool is_number = term->is_known && !term->is_truth && !term->text && term->low != 0;
        if (is_number && !cell->is_builtin && !(term->named && same(term->named->name, cell->name)))
            cell->value =
                term_name(reader->project,
                          (struct named){cell->name, "set in", cell->site, .definition = term});
    }
}

// It ends with other frame rates, to see which values follow dt.
static void rest(struct reader *reader) {
    static const double other_rates[] = {SLOW_RESTING_HZ, FAST_RESTING_HZ};
    double next_tick = 0;
    rest_for(reader, 3, 60, &next_tick);
    for (int i = 0; i < 2; i++) {
        rest_for(reader, i == 0 ? 0.5 : 0.25, other_rates[i], &next_tick);
        EACH (cell, reader->cells) {
            cell->at_other_rates[i] = cell->value->low;
        }
    }
    double moved = rest_for(reader, 0.25, 60, &next_tick);
    const struct term *height = reader_place(reader, 1)->value;
    bool has_floor = !term_is_false(
        variable_read(reader, object_field(reader, reader->api->statics, "has_floor")).parts[0]);
    if (height->is_known &&
        (!(fabs(moved) < SETTLED) ||
         (has_floor &&
          (height->low != 0 ||
           !term_is_false(variable_read(reader, object_field(reader, reader->api->statics, "risen"))
                              .parts[0])))))
        project_fail(reader->project, reader->player->class->ast->site,
                     "the player never stands still on flat ground: with no button down, it flies, "
                     "bounces or falls; write the jump as a rule");
    if (height->is_known)
        call_api(reader, "_end_rest", NULL);
    name_settled_values(reader);
}

// At first everything is taken to keep its value. Each reading finds more that varies.
static void read_frame(struct reader *reader, struct slice *slice, int *readings) {
    EACH (cell, reader->cells) {
        cell->varies = cell->was_negative = cell->was_positive = false;
        cell->is_integer = cell->value->is_integer;
    }
    EACH (variable, reader->changing) {
        variable->alias->is_opaque = false;
        variable->alias->choices = NULL;
    }
    reader->changing = NULL;
    do {
        reader->must_repeat = false;
        reader->obstacles = NULL;
        EACH (condition, reader->conditions) {
            condition->is_used = false;
        }
        for (int part = 0; part < CLOCK_PARTS; part++) {
            slice->parts[part] = NULL;
            reader->guard = NEW(reader->project, struct guard, true, &slice->parts[part], NULL);
            run_part(reader, part);
            reader->guard->is_open = false;
        }
        if (++*readings > MAX_READINGS)
            project_fail(
                reader->project, reader->player->class->ast->site,
                "this is over the limit of %d readings of a frame; write the jump as a rule",
                MAX_READINGS);
    } while (reader->must_repeat && !reader->project->failed);
}

static void refuse_unknown(struct reader *reader, const struct unknown *lack) {
    struct site site = lack->site.file && !lack->site.file->is_builtin
                           ? lack->site
                           : reader->player->class->ast->site;
    const char *quote = project_quote(reader->project, site);
    bool is_name =
        lack->label && *lack->label &&
        !lack->label[strspn(lack->label,
                            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_." DIGITS)];
    if (lack->reason)
        project_fail(reader->project, site,
                     "`%s` %s, and the jump depends on it; write the jump as a rule", quote,
                     lack->reason);
    else if (is_name)
        project_fail(reader->project, site,
                     "the jump depends on `%s`, whose value is not in the project's files; give it "
                     "with " SETTING_MARK "set %s=VALUE",
                     quote, lack->label);
    else
        project_fail(reader->project, site,
                     "the jump depends on `%s`, which is not followed; write the jump as a rule",
                     quote);
}

// With a wait above 0, each wait of unknown length takes so long.
static struct run run_for(struct rule *rule, double hold, double wait) {
    struct budget budget = {USUAL_BUDGET / 10};
    struct integrator loop = kernels_describe_rule("game", rule);
    struct settings settings = settings_default();
    loop.budget = &budget;
    settings.hold = hold;
    settings.overrides = (struct overrides){wait > 0, (const char *[]){UNKNOWN_WAIT}, {wait}};
    struct series series = series_plain(&settings, &loop);
    struct run run = run_once(&series, rate_from_hz(settings.design_hz), 0, NULL);
    run.series = NULL;
    return run;
}

// As for the end of an animation. It may be ignored if the jump is the same whenever it ends.
static bool follows_unknown_wait(struct reader *reader, struct rule *rule) {
    static const double holds[] = {HUGE_VAL, SHORT_PRESS}, waits[] = {0.001, 0.05, 0.2};
    bool follows = false;
    for (size_t i = 0; i < COUNT_OF(holds) * COUNT_OF(waits) && reader->unknown_wait.file; i++) {
        struct run never = run_for(rule, holds[i % 2], 0),
                   soon = run_for(rule, holds[i % 2], waits[i / 2]);
        follows |=
            never.flight.apex != soon.flight.apex || never.flight.frames != soon.flight.frames;
    }
    if (follows)
        project_fail(reader->project, reader->unknown_wait,
                     "the jump depends on how long `%s` waits; give the seconds with " SETTING_MARK
                     "set " UNKNOWN_WAIT "=VALUE",
                     project_quote(reader->project, reader->unknown_wait));
    return follows;
}

static bool jumps(struct reader *reader, struct rule *rule) {
    struct run held = run_for(rule, HUGE_VAL, 0),
               run = held.status == OK ? held : run_for(rule, SHORT_PRESS, 0);
    if (follows_unknown_wait(reader, rule))
        return false;
    if (run.status != OK)
        return false;
    if (held.status != OK)
        remark_add(reader, &reader->notes,
                   "it makes a jump only if the button is let go, so give " SETTING_MARK "hold",
                   (struct site){0});
    double rise_time = (run.flight.apex_frame - run.flight.waited_frames) * run.flight.first_step;
    if (2 * run.flight.apex / rise_time > call_api(reader, "_speed_limit", NULL).parts[0]->low)
        project_fail(reader->project, reader->player->class->ast->site,
                     "the jump is faster than the Max Translation Speed of Physics 2D, which is "
                     "not followed; write the jump as a rule");
    return true;
}

// NULL if the body stays down. An unknown that it depends on fails the project.
static struct rule *try_button(struct reader *reader, const char *button) {
    struct slice slice = {0};
    const struct unknown *lack = NULL;
    enum slice_outcome outcome = ASSUMED_MORE;
    reader->button = button;
    reader->conditions = NULL;
    reader->unknown_wait = (struct site){0};
    for (int readings = 0; outcome == ASSUMED_MORE && !reader->project->failed;) {
        read_frame(reader, &slice, &readings);
        slice.has_distance = reader->holds_direction && !reader->request->ignores_distance;
        outcome = slice_frame(reader, &slice, &lack);
    }
    if (outcome == LACKS_A_VALUE)
        refuse_unknown(reader, lack);
    bool moves = !reader->project->failed && reader_place(reader, 1)->varies;
    struct rule *rule = moves ? assemble_rule(reader, &slice) : NULL;
    free(slice.cells.items);
    if (moves && !rule)
        project_fail(reader->project, reader->player->class->ast->site,
                     "the jump is over the limit of %d variables; write it as a rule", MAX_NAMES);

    if (rule && !reader->project->failed && jumps(reader, rule) && !reader->project->failed)
        return rule;
    rule_free(rule);
    return NULL;
}

// The likeliest buttons are tried first, as a dash or a ladder may lift the body too.
static int rank_of(const char *button) {
    if (contains_any(button, "jump|salt|pul|spring"))
        return 0;
    return contains_any(button, "space|accept|select")                ? 1
           : contains_any(button, "up|vertical") || same(button, "w") ? 2
                                                                      : 3;
}

// `obstacles` is set to those of the likeliest button.
static struct rule *try_buttons(struct reader *reader, const struct remark **obstacles) {
    int tried = 0, last_rank = 3;
    EACH (button, reader->buttons) {
        if (rank_of(button->text) == 0)
            last_rank = 2; // so a dash is not taken for a jump that we failed to follow
    }
    for (int rank = 0; rank <= last_rank; rank++) {
        EACH (button, reader->buttons) {
            if (rank_of(button->text) != rank || reader->project->failed || tried++ >= MAX_BUTTONS)
                continue;
            struct rule *rule = try_button(reader, button->text);
            if (rule)
                return rule;
            *obstacles = tried == 1 ? reader->obstacles : *obstacles;
        }
    }
    return NULL;
}

static void refuse_no_jump(struct reader *reader, const struct remark *obstacles) {
    char *text = text_create("no button makes the player jump from flat ground");
    EACH (button, reader->buttons) {
        text_append(&text, "%s%s", button == reader->buttons ? " (tried: " : ", ", button->text);
    }
    text_append(&text, "%s", reader->buttons ? ")" : ", as the script reads none");
    int shown = 0;
    EACH (obstacle, obstacles) {
        if (!obstacle->is_used && shown++ < SHOWN_OBSTACLES)
            text_append(&text, "%s%s", shown == 1 ? ". As it was read, " : "; ", obstacle->text);
    }
    project_fail(reader->project, reader->player->class->ast->site,
                 "%.800s. If a flag must be on, give " SETTING_MARK
                 "set NAME=1; or else write the jump as a rule",
                 text);
    free(text);
}

static bool create_player(struct reader *reader, struct file *script) {
    struct project *project = reader->project;
    const struct ast *ast = ast_of(project, script);
    if (ast->flags & IS_BROKEN)
        return project_fail(
            project, ast->c->site,
            "this could not be parsed as %s; if the engine accepts it, write the jump as a rule",
            project->engine == GODOT ? "GDScript" : "C#");
    struct class *class = class_of_script(reader, script);
    if (!class || !can_be_player(project, class))
        return project_fail(project, class ? class->ast->site : ast->site,
                            "the script must extend %s, itself or through scripts of the project; "
                            "name the player's own script, or write the jump as a rule",
                            project->engine == GODOT
                                ? "Godot 4's CharacterBody2D or CharacterBody3D"
                                : "MonoBehaviour");
    unsigned others = 0;
    struct entity *use = scene_format(project)->find_use(project, script, &others);
    const char *scene = !use ? NULL : project->engine == UNITY ? use->name : use->site.file->path;
    remark_add(
        reader, &reader->notes,
        !use ? project_format(project,
                              "%s is read with its own defaults, as %s; a scene may override them",
                              script->path,
                              project->has_settings ? "no scene that could be read has it"
                                                    : "it is in no project")
             : project_format(project,
                              others
                                  ? "%s is read with the values of %s, the likeliest of its %u uses"
                                  : "%s is read with the values of %s",
                              script->path, scene, others + 1),
        (struct site){0});
    player_create(reader, class, use);
    return !project->failed;
}

struct rule *scenario_read_jump(struct reader *reader) {
    struct project *project = reader->project;
    reader->is_resting = true;
    reader->dt = 1.0 / 60;
    reader->settings = scene_format(project)->settings(project);
    reader->api = read_model(reader);
    if (project->failed)
        return NULL;
    reader->statement = reader->api->ast->site;
    object_statics(reader, reader->api);
    struct file *script = find_player(reader);
    if (!script || !create_player(reader, script))
        return NULL;
    reader->is_starting = true;
    call_api(reader, "_start", NULL);
    reader->is_starting = false;
    rest(reader);

    int readings = 0;
    reader->is_resting = false;
    read_frame(reader, &(struct slice){0}, &readings); // which lists the buttons
    reader->holds_direction = reader->is_resting = true;
    call_api(reader, "_hold_direction", NULL);
    reader->is_resting = false;
    const struct remark *obstacles = reader->obstacles;
    struct rule *rule = try_buttons(reader, &obstacles);
    // Some scripts cannot jump while they move.
    reader->holds_direction = rule != NULL;
    rule = rule || project->failed ? rule : try_buttons(reader, &obstacles);
    if (!rule)
        refuse_no_jump(reader, obstacles);
    return rule;
}
