#include "bench/memory.h"

#include <stdio.h>
#include <string.h>

void out_of_memory(void) {
    fputs("jumpbench: out of memory\n", stderr);
    exit(3);
}

static void *present(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size) {
    return present(calloc(count ? count : 1, size));
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    *capacity = 2 * *capacity > needed ? 2 * *capacity : needed + 1;
    return present(reallocarray(items, *capacity, size));
}

char *text_create_from(const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        out_of_memory();
    return text;
}

char *text_create(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    return text;
}

char *text_create_escaped(const char *text, enum language language) {
    char *escaped = allocate(escaped_size(strlen(text)) + 1, 1);
    *escape(escaped, text, language) = '\0';
    return escaped;
}

void text_append(char **text, const char *format, ...) {
    FORMATTED_TEXT(addition, format);
    char *joined = text_create("%s%s", *text ? *text : "", addition);
    free(addition);
    free(*text);
    *text = joined;
}
