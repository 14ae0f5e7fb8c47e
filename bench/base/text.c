#include "bench/base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

char *text_create_from(const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        memory_exhausted();
    return text;
}

char *text_create(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    return text;
}

void text_append_owned(char **text, char *addition) {
    char *joined = text_create("%s%s", *text ? *text : "", addition);
    free(addition);
    free(*text);
    *text = joined;
}

void text_append(char **text, const char *format, ...) {
    FORMATTED_TEXT(addition, format);
    text_append_owned(text, addition);
}

const char *text_list_separator(size_t index, size_t count) {
    if (index == 0)
        return "";
    return index + 1 == count ? " and " : ", ";
}

bool text_is_listed(const char *list, const char *word, size_t length) {
    if (memchr(word, ' ', length))
        return false;
    for (const char *space = strchr(list, ' '); space; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

bool text_is_ascii(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

const char *text_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *text_trim(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--)
        text[length - 1] = '\0';
    return text;
}

void text_replace(char *text, char from, char to) {
    while ((text = strchr(text, from)))
        *text++ = to;
}

int text_compare_folded(const char *first, const char *second) {
    if (strcmp(first, second) == 0)
        return 0;
    char *a = text_fold(first), *b = text_fold(second);
    int order = strcmp(a, b);
    free(a);
    free(b);
    return order;
}

struct numeral text_exact(double value) {
    struct numeral numeral;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(numeral.text, sizeof numeral.text, "%.*g", digits, value);
        if (strtod(numeral.text, NULL) == value)
            break;
    }
    return numeral;
}

struct numeral text_percent(double share) {
    struct numeral numeral;
    double percent = fabs(share) < 1e-13 ? 0 : 100 * fabs(share); // mere rounding is 0
    if (percent >= 100 && percent < 1e7)
        snprintf(numeral.text, sizeof numeral.text, "%.0f%%", percent);
    else
        snprintf(numeral.text, sizeof numeral.text, "%.*g%%", percent >= 1 ? 3 : 2, percent);
    return numeral;
}
