#include "report/format/buffer.h"

#include <stdlib.h>
#include <string.h>

char *buffer_room(struct buffer *buffer, size_t more) {
    if (!buffer->bytes || more > buffer->capacity - buffer->length) {
        size_t capacity = 2 * (buffer->length + more) + 1;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->length;
}

void buffer_append(struct buffer *buffer, const char *bytes, size_t length) {
    char *room = buffer_room(buffer, length);
    if (room) {
        memcpy(room, bytes, length);
        buffer->length += length;
    }
}

void buffer_free(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
