#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"

static const struct column columns[] = {
    {"height", STYLE_NUMBER, NULL},        {"time", STYLE_NUMBER, NULL},
    {"velocity", STYLE_NUMBER, NULL},      {"gravity", STYLE_NUMBER, NULL},
    {"apex_distance", STYLE_NUMBER, NULL}, {"speed", STYLE_NUMBER, NULL},
};

static enum exit_code run(const struct arguments *arguments) {
    struct request request;
    request_read_jumps(&request, arguments, &(struct request_rules){.needs_metrics = true});
    struct output output;
    output_open(&output, arguments);
    const struct jump *jump = &request.jump;
    struct table table;
    table_begin(&table, output.stream, LAYOUT_OF(columns, output.format));
    table_add(&table, (struct cell[]){number_cell(jump->height), number_cell(jump->time),
                                      number_cell(jump->velocity), number_cell(jump->gravity),
                                      number_cell(jump->apex_distance), number_cell(jump->speed)});
    finish_sheet(&table);
    output_close(&output);
    request_free(&request);
    return EXIT_DONE;
}

const struct command solve_command = {
    .name = "solve",
    .summary = "complete a jump from any two of its metrics",
    .description = "Gives the height, time to the apex, launch velocity and gravity of the exact "
                   "jump from any two of them, drag included. Results are magnitudes.",
    .flags = JUMP_FLAGS | TABLE_FLAGS,
    .examples = {{"The constants for a designer's jump", "--height 3 --time 0.4"},
                 {"How high Godot's template means to jump", "--velocity -400 --gravity 980"},
                 {"By distance, with drag", "--height 3 --apex-distance 2 --speed 5 --drag 0.5"}},
    .run = run,
};
