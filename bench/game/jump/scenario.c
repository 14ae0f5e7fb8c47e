// The body stands on flat ground until it is at rest. Then a button goes down, with a direction.
#include "bench/game/jump/jump.h"

#include "bench/base/budget.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/series.h"

#define MAX_READINGS 400 // of one frame
#define MAX_BUTTONS 40
#define SHOWN_OBSTACLES 3
#define MAX_TICK_RATE 1000
#define LONGEST_INTRO 20 // seconds
#define SHORT_PRESS 0.1
#define USUAL_WAIT 1 // seconds for the body to leave the ground
#define LONG_WAIT 10 // for a jump that is charged
#define SETTLED 1e-9

static const char *const clock_parts[CLOCK_PARTS] = {"_before_tick", "_tick", "_after_tick"};

static struct class *read_model(struct reader *reader) {
    struct project *project = reader->project;
    struct file *file = NEW(project, struct file, project->engine->name,
                            project_format(project, "%s%s", shared_model, project->engine->model),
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

static void refuse_unknown(struct reader *reader, const struct unknown *lack) {
    struct project *project = reader->project;
    struct site site = lack->site.file && !lack->site.file->is_builtin
                           ? lack->site
                           : reader->player->class->ast->site;
    const char *quote = project_quote(project, site);
    bool is_name =
        lack->label && *lack->label &&
        !lack->label[strspn(lack->label,
                            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_." DIGITS)];
    if (same(lack->reason, SYNTAX_ERROR))
        player_refuse_mistake(project, &(struct ast){.site = site});
    else if (lack->reason)
        project_fail(project, site, "`%s` %s, and the jump depends on it; write the jump as a rule",
                     quote, lack->reason);
    else if (is_name)
        project_fail(project, site,
                     "the jump depends on `%s`, whose value is not in the project's files; give it "
                     "with " SETTING_MARK "set %s=VALUE",
                     quote, lack->label);
    else
        project_fail(project, site,
                     "the jump depends on `%s`, which is not followed; write the jump as a rule",
                     quote);
}

static double tick_rate(struct reader *reader) {
    struct value rate = call_api(reader, "_tick_rate", NULL);
    if (rate.kind == SCALAR && rate.parts[0]->is_known && rate.parts[0]->low >= 0 &&
        rate.parts[0]->low <= MAX_TICK_RATE)
        return rate.parts[0]->low;
    const struct unknown *unknown = rate.kind == SCALAR ? term_unknown_in(rate.parts[0]) : NULL;
    if (unknown)
        refuse_unknown(reader, unknown);
    project_fail(reader->project, reader->player->class->ast->site,
                 "the physics tick is over the limit of %d Hz", MAX_TICK_RATE);
    return 0;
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
        if (!(rate > 0))
            *next_tick = time;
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

// As during a countdown or a cutscene.
static bool is_switched_off(struct reader *reader) {
    return term_is_false(value_as_truth(reader, call_api(reader, "_is_playable", NULL)));
}

// It ends with other frame rates, to see which values follow dt.
static void rest(struct reader *reader) {
    static const double other_rates[] = {SLOW_RESTING_HZ, FAST_RESTING_HZ};
    double next_tick = 0;
    rest_for(reader, 3, 60, &next_tick);
    for (int second = 0; second < LONGEST_INTRO && is_switched_off(reader); second++)
        rest_for(reader, 1, 60, &next_tick);
    for (int i = 0; i < 2; i++) {
        rest_for(reader, i == 0 ? 0.5 : 0.25, other_rates[i], &next_tick);
        EACH (cell, reader->cells) {
            cell->at_other_rates[i] = cell->value->low;
        }
    }
    double moved = rest_for(reader, 0.25, 60, &next_tick);
    const struct term *height = reader_place(reader, 1)->value;
    bool has_floor = !term_is_false(reader_model_value(reader, "has_floor").parts[0]),
         has_left =
             height->low != 0 || !term_is_false(reader_model_value(reader, "risen").parts[0]);
    if (reader->lost_at_rest)
        refuse_unknown(reader, reader->lost_at_rest);
    if (height->is_known && (!(fabs(moved) < SETTLED) || (has_floor && has_left)))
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
            reader->guard = NEW(reader->project, struct guard, true, .end = &slice->parts[part]);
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

struct run scenario_try(struct rule *rule, double hold, double wait) {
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
        struct run never = scenario_try(rule, holds[i % 2], 0),
                   soon = scenario_try(rule, holds[i % 2], waits[i / 2]);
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
    struct run held = scenario_try(rule, HUGE_VAL, 0),
               run = held.status == OK ? held : scenario_try(rule, SHORT_PRESS, 0);
    if (follows_unknown_wait(reader, rule))
        return false;
    if (run.status != OK)
        return false;
    reader->needs_release = held.status != OK;
    double rise_time = (run.flight.apex_frame - run.flight.waited_frames) * run.flight.first_step;
    if (2 * run.flight.apex / rise_time > call_api(reader, "_speed_limit", NULL).parts[0]->low)
        project_fail(reader->project, reader->player->class->ast->site,
                     "the jump is faster than the Max Translation Speed of Physics 2D, which is "
                     "not followed; write the jump as a rule");
    return true;
}

// A jump that is charged starts late, if the button is held throughout.
static struct rule *assemble_with_wait(struct reader *reader, struct slice *slice) {
    slice->wait = USUAL_WAIT;
    struct rule *rule = assemble_rule(reader, slice);
    if (!rule || reader->project->failed || scenario_try(rule, HUGE_VAL, 0).status != GROUNDED ||
        scenario_try(rule, SHORT_PRESS, 0).status != OK)
        return rule;
    rule_free(rule);
    slice->wait = LONG_WAIT;
    return assemble_rule(reader, slice);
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
    if (reader->lost_at_rest) // by something that was woken during the jump
        refuse_unknown(reader, reader->lost_at_rest);
    if (outcome == LACKS_A_VALUE)
        refuse_unknown(reader, lack);
    bool moves = !reader->project->failed && reader_place(reader, 1)->varies;
    struct rule *rule = moves ? assemble_with_wait(reader, &slice) : NULL;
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
enum rank { IS_JUMP, SAYS_JUMP, IS_USUAL, IS_UP, IS_ANY };

static enum rank rank_of(struct reader *reader, const char *button) {
    if (same(button, "jump"))
        return IS_JUMP;
    if (contains_any(button, "jump|salt|pul|spring"))
        return SAYS_JUMP;
    if (contains_any(button, "space|accept|select") || button_has_space_bar(reader, button))
        return IS_USUAL;
    return contains_any(button, "up|vertical") || same(button, "w") ? IS_UP : IS_ANY;
}

// Nothing tells these apart but what they do, so just one may lift the body. One whose effect is
// not followed, such as slow motion, does not stand in the way of that.
static struct rule *try_unnamed_buttons(struct reader *reader) {
    struct project *project = reader->project;
    struct error first_failure = {0};
    const char *lifter = NULL;
    int tried = 0;
    EACH (button, reader->buttons) {
        if (rank_of(reader, button->text) != IS_ANY || tried++ >= MAX_BUTTONS)
            continue;
        struct rule *rule = try_button(reader, button->text);
        if (project->failed && !*first_failure.text)
            first_failure = *project->error;
        project->failed = false;
        rule_free(rule);
        if (rule && lifter) {
            project_fail(
                project, button->site,
                "both \"%s\" and \"%s\" lift the player; say which is the jump, with " SETTING_MARK
                "button",
                lifter, button->text);
            return NULL;
        }
        if (rule)
            lifter = button->text;
    }
    if (!lifter && *first_failure.text) {
        *project->error = first_failure;
        project->failed = true;
    }
    return lifter ? try_button(reader, lifter) : NULL;
}

// `obstacles` is set to those of the likeliest button.
static struct rule *try_buttons(struct reader *reader, const struct remark **obstacles) {
    if (reader->request->button) {
        struct rule *rule =
            try_button(reader, button_name(reader, value_text(reader, reader->request->button)));
        *obstacles = reader->obstacles;
        return rule;
    }
    int tried = 0;
    bool is_named = false; // so a dash is not taken for a jump that we failed to follow
    for (enum rank rank = IS_JUMP; rank < IS_ANY; rank++) {
        EACH (button, reader->buttons) {
            if (rank_of(reader, button->text) != rank || reader->project->failed ||
                tried++ >= MAX_BUTTONS)
                continue;
            struct rule *rule = try_button(reader, button->text);
            if (rule)
                return rule;
            if (tried == 1)
                *obstacles = reader->obstacles;
            is_named |= rank <= SAYS_JUMP;
        }
    }
    return is_named || reader->project->failed ? NULL : try_unnamed_buttons(reader);
}

static void refuse_no_jump(struct reader *reader, const struct remark *obstacles) {
    const char *named = reader->request->button;
    char *text = named ? text_create("\"%s\" does not make the player jump from flat ground", named)
                       : text_create("no button makes the player jump from flat ground");
    reader->found_no_jump = !reader->project->failed;
    EACH (button, reader->buttons) {
        text_append(&text, "%s%s", button == reader->buttons ? " (it reads: " : ", ", button->text);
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

static const char *describe_source(struct project *project, const struct file *script,
                                   const struct entity *use, unsigned others) {
    if (!use)
        return project_format(
            project, "%s is read with its own defaults, as %s; a scene may override them",
            script->path,
            project->has_settings ? "no scene that could be read has it" : "it is in no project");
    const char *scene = project->engine->has_components ? use->name : use->site.file->path,
               *text =
                   project_format(project, "%s is read with the values of %s", script->path, scene);
    return others ? project_format(project, "%s, the likeliest of its %u uses", text, others + 1)
                  : text;
}

static bool create_player(struct reader *reader, struct file *script) {
    struct project *project = reader->project;
    const struct ast *ast = ast_of(project, script);
    if (ast->flags & IS_BROKEN)
        return player_refuse_mistake(project, ast->c);
    struct class *class = class_of_script(reader, script);
    if (class && class->mistake)
        return player_refuse_mistake(project, class->mistake);
    if (!class || !can_be_player(project, class))
        return project_fail(project, class ? class->ast->site : ast->site,
                            "the script must extend %s, itself or through scripts of the project; "
                            "name the player's own script, or write the jump as a rule",
                            project->engine->player_class_in_words);
    unsigned others = 0;
    struct entity *use = scene_format(project)->find_use(project, script, &others);
    remark_add(reader, &reader->notes, describe_source(project, script, use, others),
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

    if (project->failed)
        return NULL;

    int readings = 0;
    reader->is_resting = false;
    read_frame(reader, &(struct slice){0}, &readings); // which lists the buttons
    reader->holds_direction = reader->is_resting = true;
    call_api(reader, "_hold_direction", NULL);
    reader->is_resting = false;
    if (project->failed)
        return NULL;
    const struct remark *obstacles = reader->obstacles;
    struct rule *rule = try_buttons(reader, &obstacles);
    // Some scripts cannot jump while they move, and some steer in a way that is not followed.
    if (!rule && !reader->lost_at_rest && reader->work <= MAX_WORK) {
        project->failed = reader->holds_direction = false;
        rule = try_buttons(reader, &obstacles);
    }
    if (!rule)
        refuse_no_jump(reader, obstacles);
    return rule;
}
