// A command describes itself, and help and the man page come from that.
#pragma once

#include "bench/cli/console.h"
#include "bench/cli/inputs.h"

#define MAX_EXAMPLES 4

struct idle_flag {
    enum flag_id flag;
    const char *reason;
};

#define IDLE(...)                                                                                  \
    (const struct idle_flag[]) {                                                                   \
        __VA_ARGS__, {                                                                             \
            FLAG_COUNT, NULL                                                                       \
        }                                                                                          \
    }
#define ON_ONE_THREAD                                                                              \
    { FLAG_THREADS, "this runs on one thread" }
#define WITHOUT_DISTANCE                                                                           \
    { FLAG_SPEED, "no distance is measured" }

enum use { FOR_CHOOSING, FOR_VALIDATING, FOR_PLOTTING, FOR_YOUR_GAME, USE_COUNT };

struct command {
    const char *name, *summary, *description;
    const char *operand; // what help calls its one word that is no flag; NULL if it has none
    unsigned scopes;
    bool makes_own_trials; // with hitches and short holds, against the jump at the design rate
    enum use use;
    const enum flag_id *flags, *everyday; // the second are the few that help starts with
    const struct idle_flag *idle;         // that it takes and has no use for; or NULL
    struct example {
        const char *purpose, *arguments;
    } examples[MAX_EXAMPLES];
    enum exit_code (*run)(const struct arguments *arguments, struct inputs *inputs);
};

extern const struct command solve_command, list_command, show_command, sweep_command, trace_command,
    check_command, diagnose_command, verify_command, time_command, order_command, choose_command,
    tune_command, plot_command, report_command;

// Ends with NULL.
extern const struct command *const commands[];

static inline bool command_takes(const struct command *command, enum flag_id flag) {
    bool listed = false;
    for (const enum flag_id *id = command->flags; *id != FLAG_COUNT; id++)
        listed |= *id == flag;
    return listed ||
           ((int)flag < SETTING_COUNT && command->scopes >> setting_table[flag].scope & 1);
}
