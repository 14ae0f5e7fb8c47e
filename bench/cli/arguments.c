#include "bench/cli/arguments.h"

#include "bench/base/memory.h"
#include "bench/base/suggestion.h"
#include "bench/cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static enum flag_id find_flag(const struct command *command, const char *word) {
    if (word[0] != '-')
        console_refuse(
            "unexpected '%.80s': %s takes only flags, and a list has commas but no spaces; see "
            "`jumpbench %s --help`",
            word, command->name, command->name);
    const char *name = word + strspn(word, "-");
    char typed[80];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);
    struct suggestion suggestion = {.typed = typed};
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        bool named = name == word + 2 && strcmp(typed, flags[flag].name) == 0;
        if (named && !command_takes(command, flag))
            console_refuse("%s does not take --%s; see `jumpbench %s --help`", command->name, typed,
                           command->name);
        if (named)
            return (enum flag_id)flag;
        if (command_takes(command, flag))
            suggestion_offer(&suggestion, flags[flag].name);
    }
    console_refuse("unknown flag '%.80s'; did you mean --%s?", word, suggestion.nearest);
}

void arguments_parse(struct arguments *arguments, const struct command *command, char **words) {
    *arguments = (struct arguments){.command = command};
    while (*words) {
        const char *word = *words++, *equals = strchr(word, '=');
        enum flag_id flag = find_flag(command, word);
        const char *name = flags[flag].name, *value = equals ? equals + 1 : "";
        if (!flags[flag].value && equals)
            console_refuse("%.80s: --%s takes no value", word, name);
        if (flags[flag].value && !equals && *words && strncmp(*words, "--", 2) != 0)
            value = *words++;
        if (flags[flag].value && !*value)
            console_refuse("--%s needs a value: %s", name, flags[flag].help);
        if (flag == FLAG_PLUGIN && arguments->plugin_count == COUNT_OF(arguments->plugins))
            console_refuse("--plugin %s: too many plugins; load at most %d", value,
                           MAX_INTEGRATORS);
        if (flag == FLAG_PLUGIN)
            arguments->plugins[arguments->plugin_count++] = value;
        else if (given(arguments, flag))
            arguments_refuse(
                arguments, flag,
                "given again as '%.80s'; give each flag once, and join a list with commas", value);
        arguments->text[flag] = value;
    }
}

void arguments_refuse(const struct arguments *arguments, enum flag_id flag, const char *format,
                      ...) {
    FORMATTED_TEXT(reason, format);
    console_refuse("--%s %.300s: %s", flags[flag].name, arguments->text[flag], reason);
}

void arguments_refuse_together(const struct arguments *arguments, enum flag_id first,
                               enum flag_id second) {
    if (given(arguments, first) && given(arguments, second))
        arguments_refuse(arguments, first, "cannot go with --%s %.80s; use one or the other",
                         flags[second].name, arguments->text[second]);
}

static double checked(const struct arguments *arguments, enum flag_id flag, enum domain domain,
                      double value) {
    if ((domain == ABOVE_ZERO && value <= 0) || (domain == ZERO_OR_MORE && value < 0))
        arguments_refuse(arguments, flag, "must be %s",
                         domain == ABOVE_ZERO ? "above 0" : "0 or more");
    if (domain == NOT_ZERO && value == 0)
        arguments_refuse(arguments, flag, "must be above or below 0");
    if (value != 0 && (fabs(value) < SMALLEST_METRIC || fabs(value) > LARGEST_METRIC))
        arguments_refuse(arguments, flag, "must be between %g and %g in size", SMALLEST_METRIC,
                         LARGEST_METRIC);
    return value + 0.0;
}

static double number_from(const struct arguments *arguments, enum flag_id flag, const char *text,
                          enum quantity quantity, enum domain domain) {
    double value;
    struct error error;
    if (strpbrk(text, ",:"))
        arguments_refuse(arguments, flag, "%s takes one value here, with a point for decimals",
                         arguments->command->name);
    if (!values_parse_one(text, quantity, &value, &error))
        arguments_refuse(arguments, flag, "%s", error.text);
    return checked(arguments, flag, domain, value);
}

double arguments_number(const struct arguments *arguments, enum flag_id flag,
                        enum quantity quantity, enum domain domain, double fallback) {
    return given(arguments, flag)
               ? number_from(arguments, flag, arguments->text[flag], quantity, domain)
               : fallback;
}

struct values arguments_numbers(const struct arguments *arguments, enum flag_id flag,
                                enum quantity quantity, enum domain domain) {
    struct values values = {0};
    struct error error;
    if (given(arguments, flag) && !values_parse(arguments->text[flag], quantity, &values, &error))
        arguments_refuse(arguments, flag, "%s", error.text);
    for (size_t i = 0; i < values.count; i++)
        checked(arguments, flag, domain, values.items[i]);
    return values;
}

double arguments_share(const struct arguments *arguments, enum flag_id flag, enum domain domain,
                       double whole, double fallback) {
    const char *text = arguments->text[flag];
    if (!text || text[strlen(text) - 1] != '%')
        return arguments_number(arguments, flag, PLAIN_NUMBER, domain, fallback);
    char *number = text_create("%.*s", (int)strlen(text) - 1, text);
    double percent = number_from(arguments, flag, number, PLAIN_NUMBER, domain);
    free(number);
    return whole * percent / 100;
}

// Digits are read as an integer, since a double would lose the low bits of a long seed.
uint64_t arguments_count(const struct arguments *arguments, enum flag_id flag, uint64_t min,
                         uint64_t max, uint64_t fallback) {
    const char *text = arguments->text[flag];
    if (!text)
        return fallback;
    errno = 0;
    uint64_t count = strtoull(text, NULL, 10);
    bool whole = errno == 0 && text[strspn(text, "0123456789")] == '\0';
    double value;
    const char *end = whole ? NULL : values_scan_decimal(text, &value);
    if (end && !*end && value >= 0 && value < 0x1p53 && value == floor(value))
        count = (uint64_t)value, whole = true;
    if (!whole || count < min || count > max)
        arguments_refuse(arguments, flag, "must be a whole number from %" PRIu64 " to %" PRIu64,
                         min, max);
    return count;
}

static int find_choice(const struct arguments *arguments, enum flag_id flag, const char *typed) {
    const char *const *choices = flags[flag].choices;
    struct suggestion suggestion = {.typed = typed};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(typed, choices[i]) == 0)
            return i;
        suggestion_offer(&suggestion, choices[i]);
    }
    char *all = NULL;
    for (int i = 0; choices[i]; i++)
        text_append(&all, "%s%s", i ? ", " : "", choices[i]);
    arguments_refuse(arguments, flag, "'%.80s' is not one of %s; did you mean %s?", typed, all,
                     suggestion.nearest);
}

int arguments_choice(const struct arguments *arguments, enum flag_id flag, int fallback) {
    return given(arguments, flag) ? find_choice(arguments, flag, arguments->text[flag]) : fallback;
}

size_t arguments_choices(const struct arguments *arguments, enum flag_id flag, int *chosen) {
    if (!given(arguments, flag))
        return 0;
    char *copy = text_create("%s", arguments->text[flag]);
    size_t count = 0;
    unsigned seen = 0;
    for (char *rest = copy; rest;) {
        int choice = find_choice(arguments, flag, text_trim(strsep(&rest, ",")));
        if (!(seen >> choice & 1))
            chosen[count++] = choice;
        seen |= 1U << choice;
    }
    free(copy);
    return count;
}
