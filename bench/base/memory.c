#include "bench/base/memory.h"

#include <stdio.h>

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
