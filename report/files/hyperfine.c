#include "report/files/hyperfine.h"

#include "report/files/program.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#define EXPORT ".hyperfine.csv"
#define MAX_EXPORT_COLUMNS 128
#define WALL_CLOCK "time_wall_clock_" // before each name, from version 2 on

enum { UNIT = STATISTIC_COUNT, IGNORED };

struct reading {
    size_t row, column;
    int meanings[MAX_EXPORT_COLUMNS];
    struct timed_command *const *commands;
    size_t count;
    double unit; // of this row
};

static int meaning_of(const char *name) {
    static const char *const names[IGNORED] = {"mean", "stddev", "median", "min", "max", "unit"};
    name += strncmp(name, WALL_CLOCK, strlen(WALL_CLOCK)) == 0 ? strlen(WALL_CLOCK) : 0;
    int meaning = 0;
    while (meaning < IGNORED && strcmp(name, names[meaning]) != 0)
        meaning++;
    return meaning;
}

static double seconds_in(const char *unit) {
    if (unit[0] == 's')
        return 1;
    return strcmp(unit, "ms") == 0 || strncmp(unit, "milli", 5) == 0 ? 1e-3 : (double)NAN;
}

static void take_cell(void *cell, size_t length, void *context) {
    struct reading *reading = context;
    size_t column = reading->column++;
    if (column >= MAX_EXPORT_COLUMNS || reading->row > reading->count)
        return;
    const char *text = length ? cell : "";
    if (reading->row == 0)
        reading->meanings[column] = meaning_of(text);
    else if (reading->meanings[column] == UNIT)
        reading->unit = seconds_in(text);
    else if (reading->meanings[column] != IGNORED && length)
        reading->commands[reading->row - 1]->seconds[reading->meanings[column]] =
            strtod(text, NULL);
}

static void end_row(int ending, void *context) {
    struct reading *reading = context;
    (void)ending;
    for (; reading->row == 0 && reading->column < MAX_EXPORT_COLUMNS; reading->column++)
        reading->meanings[reading->column] = IGNORED;
    for (int i = 0; i < STATISTIC_COUNT && reading->row > 0 && reading->row <= reading->count; i++)
        reading->commands[reading->row - 1]->seconds[i] *= reading->unit;
    reading->row++;
    reading->column = 0;
}

static bool read_export(const char *path, struct timed_command *const *commands, size_t count) {
    struct reading reading = {.commands = commands, .count = count, .unit = 1};
    for (size_t i = 0; i < count * STATISTIC_COUNT; i++)
        commands[i / STATISTIC_COUNT]->seconds[i % STATISTIC_COUNT] = (double)NAN;
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    char block[1024];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        csv_parse(&parser, block, size, take_cell, end_row, &reading);
    csv_fini(&parser, take_cell, end_row, &reading);
    csv_free(&parser);
    fclose(file);
    bool complete = true;
    for (size_t i = 0; i < count * STATISTIC_COUNT; i++)
        complete &= isfinite(commands[i / STATISTIC_COUNT]->seconds[i % STATISTIC_COUNT]) != 0;
    return complete;
}

// With no -N, which 1.12 lacks. A version that runs a shell takes its time off, and one that runs
// none splits the command as a shell would. A failing command leaves a partial export.
char *hyperfine_time(struct folder *folder, struct timed_command *const *commands, size_t count,
                     int runs) {
    char *export = folder_expect(folder, EXPORT);
    folder_discard(folder, EXPORT);
    remove(export);
    char run_count[16];
    snprintf(run_count, sizeof run_count, "%d", runs);
    const char *words[8 + 3 * MAX_TIMED_COMMANDS] = {"hyperfine", "--style",      "none", "--runs",
                                                     run_count,   "--export-csv", EXPORT},
                              **next = words + 7;
    for (size_t i = 0; i < count; i++) {
        *next++ = "--command-name";
        *next++ = "sweep";
        *next++ = commands[i]->command;
    }
    struct program_result result = program_run(folder->stage, words);
    bool timed = result.succeeded && read_export(export, commands, count);
    free(export);
    if (timed)
        return NULL;
    return buffer_format(
        "hyperfine could not time a sweep: %.300s",
        !result.succeeded && *result.output ? result.output : "it left no result that can be read");
}
