#include "report/format/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *present(char *bytes) {
    if (!bytes) {
        fputs("jumpbench: out of memory\n", stderr);
        exit(3);
    }
    return bytes;
}

char *buffer_room(struct buffer *buffer, size_t more) {
    if (!buffer->bytes || more > buffer->capacity - buffer->length) {
        buffer->capacity = 2 * (buffer->length + more) + 1;
        buffer->bytes = present(realloc(buffer->bytes, buffer->capacity));
    }
    return buffer->bytes + buffer->length;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t length) {
    memcpy(buffer_room(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_free(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

char *buffer_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return present(length < 0 ? NULL : text);
}
