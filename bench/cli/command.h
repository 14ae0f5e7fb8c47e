// A command describes itself, and help and the man page come from that.
#ifndef BENCH_CLI_COMMAND_H
#define BENCH_CLI_COMMAND_H

#include "bench/cli/arguments.h"
#include "bench/cli/console.h"

#define MAX_EXAMPLES 4

struct command {
    const char *name, *summary, *description;
    uint64_t flags;
    struct example {
        const char *purpose, *arguments;
    } examples[MAX_EXAMPLES];
    enum exit_code (*run)(const struct arguments *arguments);
};

extern const struct command solve_command, list_command, sweep_command, trace_command,
    verify_command, time_command, order_command, choose_command, tune_command, report_command;

// Ends with NULL.
extern const struct command *const commands[];

static inline bool command_takes(const struct command *command, int flag) {
    return command->flags >> flag & 1;
}

#endif
