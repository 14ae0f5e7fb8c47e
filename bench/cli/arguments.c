#include "bench/cli/arguments.h"

#include "bench/base/text.h"
#include "bench/cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

struct hint arguments_hint(const struct suggestion *suggestion, const char *prefix,
                           const char *otherwise) {
    struct hint hint;
    snprintf(hint.text, sizeof hint.text, "%s", otherwise);
    if (suggestion_is_close(suggestion))
        snprintf(hint.text, sizeof hint.text, "; did you mean %s%.80s?", prefix,
                 suggestion->nearest);
    return hint;
}

static enum flag_id find_flag(const struct command *command, const char *word) {
    if (word[0] != '-')
        console_refuse("unexpected '%.80s': %s takes only flags%s%s, and a list has commas but no "
                       "spaces; see `jumpbench %s --help`",
                       word, command->name, command->operand ? " and one " : "",
                       command->operand ? command->operand : "", command->name);
    const char *name = word + strspn(word, "-");
    char typed[80];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);
    struct suggestion suggestion = {.typed = typed};
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        bool named = name == word + 2 && strcmp(typed, flags_get(flag).name) == 0;
        if (named && !command_takes(command, flag))
            console_refuse("%s does not take --%s; see `jumpbench %s --help`", command->name, typed,
                           command->name);
        if (named)
            return flag;
        if (command_takes(command, flag))
            suggestion_offer(&suggestion, flags_get(flag).name);
    }
    if (suggestion_is_close(&suggestion))
        console_refuse("unknown flag '%.80s'%s", word, arguments_hint(&suggestion, "--", "").text);
    console_refuse("unknown flag '%.80s'; see `jumpbench %s --help`", word, command->name);
}

void arguments_repeat(struct arguments *arguments, enum flag_id flag, const char *text) {
    arguments->text[flag] = text;
    if (arguments->repeated_count == MAX_REPEATED)
        arguments_refuse(arguments, flag, "too many; give at most %d plugins, rules and constants",
                         MAX_REPEATED);
    arguments->repeated[arguments->repeated_count++] = (struct repeated){flag, text};
}

void arguments_parse(struct arguments *arguments, const struct command *command, char **words) {
    *arguments = (struct arguments){.command = command, .words = words};
    while (*words) {
        const char *word = *words++, *equals = strchr(word, '=');
        if (word[0] != '-' && command->operand && !arguments->operand) {
            arguments->operand = word;
            continue;
        }
        enum flag_id id = find_flag(command, word);
        struct flag flag = flags_get(id);
        const char *value = equals ? equals + 1 : "";
        if (!flag.symbol && equals)
            console_refuse("%.80s: --%s takes no value", word, flag.name);
        if (flag.symbol && !equals && *words && strncmp(*words, "--", 2) != 0)
            value = *words++;
        if (flag.symbol && !*value)
            console_refuse("--%s needs a value: %s", flag.name, flag.help);
        if (flag.is_repeatable)
            arguments_repeat(arguments, id, value);
        else if (given(arguments, id))
            arguments_refuse(
                arguments, id,
                "given again as '%.80s'; give each flag once, and join a list with commas", value);
        arguments->text[id] = value;
    }
}

void arguments_refuse(const struct arguments *arguments, enum flag_id flag, const char *format,
                      ...) {
    FORMATTED_TEXT(reason, format);
    console_refuse("--%s %.300s: %s", flags_get(flag).name, arguments->text[flag], reason);
}

void arguments_refuse_together(const struct arguments *arguments, enum flag_id first,
                               enum flag_id second) {
    if (given(arguments, first) && given(arguments, second))
        arguments_refuse(arguments, first, "cannot go with --%s%s%.80s; use one or the other",
                         flags_get(second).name, *arguments->text[second] ? " " : "",
                         arguments->text[second]);
}

struct values arguments_values(const struct arguments *arguments, enum flag_id flag,
                               const char *text, enum quantity quantity, enum domain domain) {
    struct values values = {0};
    struct error error;
    bool sound = values_parse(text, quantity, &values, &error);
    for (size_t i = 0; sound && i < values.count; i++) {
        sound = settings_check_domain(domain, values.items[i], &error);
        values.items[i] += 0.0; // turns -0 into 0
    }
    if (!sound)
        arguments_refuse(arguments, flag, "%s", error.text);
    return values;
}

double arguments_value(const struct arguments *arguments, enum flag_id flag, const char *text,
                       enum quantity quantity, enum domain domain) {
    if (strpbrk(text, ",:"))
        arguments_refuse(arguments, flag, "%s takes one value here, with a point for decimals",
                         arguments->command->name);
    struct values values = arguments_values(arguments, flag, text, quantity, domain);
    double value = values_min(&values);
    values_free(&values);
    return value;
}

double arguments_number(const struct arguments *arguments, enum flag_id flag,
                        enum quantity quantity, enum domain domain, double fallback) {
    return given(arguments, flag)
               ? arguments_value(arguments, flag, arguments->text[flag], quantity, domain)
               : fallback;
}

// Digits are read as an integer, since a double would lose the low bits of a long seed.
uint64_t arguments_count(const struct arguments *arguments, enum flag_id flag, uint64_t min,
                         uint64_t max, uint64_t fallback) {
    const char *text = arguments->text[flag];
    if (!text)
        return fallback;
    errno = 0;
    uint64_t count = strtoull(text, NULL, 10);
    bool whole = errno == 0 && text[strspn(text, DIGITS)] == '\0';
    double value;
    struct error not_a_number;
    if (!whole && values_parse_one(text, PLAIN_NUMBER, &value, &not_a_number) && value >= 0 &&
        value < 0x1p53 && value == floor(value))
        count = (uint64_t)value, whole = true;
    if (!whole || count < min || count > max)
        arguments_refuse(arguments, flag, "must be a whole number from %" PRIu64 " to %" PRIu64,
                         min, max);
    return count;
}

int arguments_find_choice(const struct arguments *arguments, enum flag_id flag, const char *typed) {
    const char *const *choices = flags_get(flag).choices;
    struct suggestion suggestion = {.typed = typed};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(typed, choices[i]) == 0)
            return i;
        suggestion_offer(&suggestion, choices[i]);
    }
    char *all = NULL;
    for (int i = 0; choices[i]; i++)
        text_append(&all, "%s%s", i ? ", " : "", choices[i]);
    arguments_refuse(arguments, flag, "'%.80s' is not one of %s%s", typed, all,
                     arguments_hint(&suggestion, "", "").text);
}

int arguments_choice(const struct arguments *arguments, enum flag_id flag, int fallback) {
    return given(arguments, flag) ? arguments_find_choice(arguments, flag, arguments->text[flag])
                                  : fallback;
}

size_t arguments_choices(const struct arguments *arguments, enum flag_id flag, int *chosen) {
    if (!given(arguments, flag))
        return 0;
    char *copy = text_create("%s", arguments->text[flag]);
    size_t count = 0;
    unsigned seen = 0;
    for (char *rest = copy; rest;) {
        int choice = arguments_find_choice(arguments, flag, text_trim(strsep(&rest, ",")));
        if (!(seen >> choice & 1))
            chosen[count++] = choice;
        seen |= 1U << choice;
    }
    free(copy);
    return count;
}
