// Allocation that never returns NULL: no command can go on without memory, so it exits with 3.
#ifndef BENCH_BASE_MEMORY_H
#define BENCH_BASE_MEMORY_H

#include "bench/base/error.h"
#include "report/format/escape.h"

#include <stdarg.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Noreturn void memory_exhausted(void);

// Zeroed.
__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t size);

// Makes room for `needed` items, doubling the capacity so that appending stays linear.
__attribute__((returns_nonnull)) void *memory_reserve(void *items, size_t *capacity, size_t needed,
                                                      size_t size);

__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *text_create(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char *text_create_from(const char *format,
                                                                              va_list arguments);
// In a function whose last named parameter is `format`: defines `text`, for it to free.
#define FORMATTED_TEXT(text, format)                                                               \
    va_list format##_arguments;                                                                    \
    va_start(format##_arguments, format);                                                          \
    char *const text = text_create_from(format, format##_arguments);                               \
    va_end(format##_arguments)
__attribute__((returns_nonnull)) char *text_create_escaped(const char *text,
                                                           enum language language);
// Grows a text from text_create, or starts one from NULL.
PRINTF_LIKE(2) void text_append(char **text, const char *format, ...);

#endif
