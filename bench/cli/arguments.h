// The command line as text, and each flag as a checked value. Bad input ends the process.
#ifndef BENCH_CLI_ARGUMENTS_H
#define BENCH_CLI_ARGUMENTS_H

#include "bench/cli/flags.h"
#include "bench/run/catalog.h"

struct command;

struct arguments {
    const struct command *command;
    const char *text[FLAG_COUNT]; // NULL where not given
    const char *plugins[MAX_INTEGRATORS];
    size_t plugin_count;
};

// `words` are those after the command, and end with NULL.
void arguments_parse(struct arguments *arguments, const struct command *command, char **words);

static inline bool given(const struct arguments *arguments, enum flag_id flag) {
    return arguments->text[flag] != NULL;
}

// Names the flag and its value, and then what is wrong.
PRINTF_LIKE(3)
_Noreturn void arguments_refuse(const struct arguments *arguments, enum flag_id flag,
                                const char *format, ...);
void arguments_refuse_together(const struct arguments *arguments, enum flag_id first,
                               enum flag_id second);

enum domain { ABOVE_ZERO, ZERO_OR_MORE, NOT_ZERO, ANY_SIGN };

// Each of these gives `fallback`, or nothing, for a flag that was not given.
double arguments_number(const struct arguments *arguments, enum flag_id flag,
                        enum quantity quantity, enum domain domain, double fallback);
struct values arguments_numbers(const struct arguments *arguments, enum flag_id flag,
                                enum quantity quantity, enum domain domain);
// A plain number, or a percentage of `whole`.
double arguments_share(const struct arguments *arguments, enum flag_id flag, enum domain domain,
                       double whole, double fallback);
uint64_t arguments_count(const struct arguments *arguments, enum flag_id flag, uint64_t min,
                         uint64_t max, uint64_t fallback);
int arguments_choice(const struct arguments *arguments, enum flag_id flag, int fallback);
// Without repeats, so `chosen` needs a place for each choice.
size_t arguments_choices(const struct arguments *arguments, enum flag_id flag, int *chosen);

#endif
