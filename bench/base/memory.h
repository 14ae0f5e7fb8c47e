// Allocation that never returns NULL: no command can go on without memory, so it exits with 3.
#pragma once

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Noreturn void memory_exhausted(void);

// Zeroed.
__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t size);

// Makes room for `needed` items, doubling the capacity so that appending stays linear.
__attribute__((returns_nonnull)) void *memory_reserve(void *items, size_t *capacity, size_t needed,
                                                      size_t size);

// For a struct with `items`, `count` and `capacity`.
#define APPEND(list, ...)                                                                          \
    ((list)->items = memory_reserve((list)->items, &(list)->capacity, (list)->count + 1,           \
                                    sizeof(__typeof__(*(list)->items))),                           \
     (list)->items[(list)->count++] = (__VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is the name that it declares
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(&*(list)->items) item = (list)->items; item < (list)->items + (list)->count;   \
         item++)
// NOLINTEND(bugprone-macro-parentheses)
