#include "bench/base/memory.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"

#include <math.h>

static const struct column columns[] = {
    {"height", STYLE_NUMBER, NULL},        {"time", STYLE_NUMBER, NULL},
    {"velocity", STYLE_NUMBER, NULL},      {"gravity", STYLE_NUMBER, NULL},
    {"apex_distance", STYLE_NUMBER, NULL}, {"speed", STYLE_NUMBER, NULL},
    {"land_at", STYLE_NUMBER, NULL},       {"airtime", STYLE_NUMBER, NULL},
    {"jump_distance", STYLE_NUMBER, NULL},
};

static void tell_idle_flags(const struct arguments *arguments) {
    static const char for_airtime[] = "it changes only the airtime, which --land-at shows";
    static const struct {
        struct idle_flag idle;
        enum flag_id needed;
    } flags[] = {{{FLAG_FALL_GRAVITY, for_airtime}, FLAG_LAND_AT},
                 {{FLAG_MAX_FALL, for_airtime}, FLAG_LAND_AT},
                 {{FLAG_HANG_GRAVITY, "there is no --hang"}, FLAG_HANG},
                 {{FLAG_CUT, "without --hold the button never comes up"}, FLAG_HOLD},
                 {{FLAG_HOLD, "there is no --cut"}, FLAG_CUT}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (!given(arguments, flags[i].needed))
            notes_tell_idle(arguments, flags[i].idle);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    (void)inputs;
    struct request request;
    request_read_settings(&request, arguments, &(struct request_options){0});
    struct settings settings = request.plan.settings;
    struct error error;
    if (!plan_variant(&request.plan, 0, &settings, &error))
        console_refuse_error(&error);
    if (settings_have_cut(&settings)) {
        settings.jump = jump_cut(&settings.jump, settings.hold, settings.cut);
        settings.jump.apex_distance = settings.jump.speed * settings.jump.time;
    }
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    for (size_t column = METRIC_COUNT; column < COUNT_OF(columns); column++)
        layout_hide_if(&layout, column, !given(arguments, FLAG_LAND_AT));
    double airtime = jump_landing_time(&settings.jump, settings.land_at);
    if (isnan(airtime))
        arguments_refuse(arguments, FLAG_LAND_AT,
                         "the jump peaks at %.10g, so it never gets above that",
                         settings.jump.height);
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell_typed_values(arguments);
    tell_idle_flags(arguments);
    struct cell cells[] = {[METRIC_COUNT] = number_cell(settings.land_at),
                           number_cell(airtime),
                           number_cell(airtime * settings.jump.speed)};
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        cells[metric] = number_cell(settings_value(&settings, metric));
    struct table table;
    table_begin(&table, output.stream, &layout);
    table_add(&table, cells);
    table_end(&table);
    output_close(&output);
    return EXIT_DONE;
}

const struct command solve_command = {
    .name = "solve",
    .summary = "complete a jump from any two of its metrics",
    .description = "Gives the height, time to the apex, launch velocity and gravity of the exact "
                   "jump from any two of them, drag included. Results are magnitudes. With "
                   "--land-at it adds the airtime and the distance. With --cut and --hold, the "
                   "height and the time are those of that hop.",
    .scopes = SCOPE(JUMP) | SCOPE(LANDING),
    .flags = FLAGS(FLAG_HOLD, FLAG_RESULT, TABLE_FLAGS),
    .use = FOR_CHOOSING,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_VELOCITY, FLAG_GRAVITY),
    .examples = {{"The constants for a designer's jump", "--height 3 --time 0.4"},
                 {"How high Godot's template means to jump", "--velocity -400 --gravity 980"},
                 {"By distance, with drag", "--height 3 --apex-distance 2 --speed 5 --drag 0.5"}},
    .run = run,
};
