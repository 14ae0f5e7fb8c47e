// Bytes that grow. Running out of memory sets `failed`, for the owner to check once.
#ifndef REPORT_FORMAT_BUFFER_H
#define REPORT_FORMAT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
};

// Where to write up to `more` bytes, or NULL. The caller adds what it wrote to `length`.
char *buffer_room(struct buffer *buffer, size_t more);
void buffer_append(struct buffer *buffer, const char *bytes, size_t length);
void buffer_free(struct buffer *buffer);

#endif
