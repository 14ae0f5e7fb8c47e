#include "bench/base/memory.h"

#include <stdio.h>
#include <string.h>

void memory_exhausted(void) {
    fputs("jumpbench: out of memory\n", stderr);
    exit(3);
}

static void *present(void *memory) {
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_allocate(size_t count, size_t size) {
    return present(calloc(count ? count : 1, size));
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    *capacity = 2 * *capacity > needed ? 2 * *capacity : needed + 1;
    return present(reallocarray(items, *capacity, size));
}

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

char *text_create_escaped(const char *text, enum language language) {
    char *escaped = memory_allocate(escaped_size(strlen(text)) + 1, 1);
    *escape_text(escaped, text, language) = '\0';
    return escaped;
}

void text_append(char **text, const char *format, ...) {
    FORMATTED_TEXT(addition, format);
    char *joined = text_create("%s%s", *text ? *text : "", addition);
    free(addition);
    free(*text);
    *text = joined;
}
