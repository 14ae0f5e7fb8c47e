// Bytes that grow. As everywhere, running out of memory exits with 3.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *bytes;
    size_t length, capacity;
};

// For a buffer that holds an array.
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer).bytes)
#define BUFFER_COUNT(buffer, type) ((buffer).length / sizeof(type))

// Where to write up to `more` bytes. The caller adds what it wrote to `length`.
__attribute__((returns_nonnull)) char *buffer_room(struct buffer *buffer, size_t more);
void buffer_append(struct buffer *buffer, const void *bytes, size_t length);
void buffer_free(struct buffer *buffer);

// A text of its own, for the caller to free.
__attribute__((returns_nonnull, format(printf, 1, 2))) char *buffer_format(const char *format, ...);
