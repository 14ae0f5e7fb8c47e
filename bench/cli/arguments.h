// The command line as text, and each flag as a checked value. Bad input ends the process.
#pragma once

#include "bench/base/suggestion.h"
#include "bench/cli/flags.h"

#define MAX_REPEATED 320

struct command;

struct arguments {
    const struct command *command;
    const char *operand;
    char *const *words;           // as typed after the command; they end with NULL
    const char *text[FLAG_COUNT]; // NULL where not given; the last, if it is repeatable
    struct repeated {
        enum flag_id flag;
        const char *text;
    } repeated[MAX_REPEATED];
    size_t repeated_count;
};

// `words` are those after the command, and end with NULL.
void arguments_parse(struct arguments *arguments, const struct command *command, char **words);
// Adds a value of a repeatable flag.
void arguments_repeat(struct arguments *arguments, enum flag_id flag, const char *text);

static inline bool given(const struct arguments *arguments, enum flag_id flag) {
    return arguments->text[flag] != NULL;
}

// Names the flag and its value, and then what is wrong.
PRINTF_LIKE(3)
_Noreturn void arguments_refuse(const struct arguments *arguments, enum flag_id flag,
                                const char *format, ...);
void arguments_refuse_together(const struct arguments *arguments, enum flag_id first,
                               enum flag_id second);

// "; did you mean rk4?", or `otherwise` if nothing is close.
struct hint {
    char text[120];
};
struct hint arguments_hint(const struct suggestion *suggestion, const char *prefix,
                           const char *otherwise);

// A flag's whole text, or a part of it. The caller frees the values.
static inline bool arguments_have_rule(const struct arguments *arguments) {
    return given(arguments, FLAG_RULE) || given(arguments, FLAG_GAME) ||
           given(arguments, FLAG_STEP);
}

struct values arguments_values(const struct arguments *arguments, enum flag_id flag,
                               const char *text, enum quantity quantity, enum domain domain);
double arguments_value(const struct arguments *arguments, enum flag_id flag, const char *text,
                       enum quantity quantity, enum domain domain);

// Each of these gives `fallback`, or nothing, for a flag that was not given.
double arguments_number(const struct arguments *arguments, enum flag_id flag,
                        enum quantity quantity, enum domain domain, double fallback);
uint64_t arguments_count(const struct arguments *arguments, enum flag_id flag, uint64_t min,
                         uint64_t max, uint64_t fallback);
int arguments_choice(const struct arguments *arguments, enum flag_id flag, int fallback);
// Without repeats, so `chosen` needs a place for each choice.
size_t arguments_choices(const struct arguments *arguments, enum flag_id flag, int *chosen);
// Of one word of the flag's text.
int arguments_find_choice(const struct arguments *arguments, enum flag_id flag, const char *typed);
