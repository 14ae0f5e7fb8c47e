// A fuzzer's inputs are short, and the stated limits are long. So the last bytes of an input may
// ask for a piece of it to be repeated.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define STRETCH_MARK 0xFE

// The input ends with the mark, the piece's start and length, and a byte that scales its repeats up
// to just past `limit`. The caller frees the result, which ends with a zero.
static inline char *stretch(const uint8_t *bytes, size_t *size, size_t limit) {
    size_t start = 0, length = 0, repeats = 0;
    if (*size > 4 && bytes[*size - 4] == STRETCH_MARK) {
        *size -= 4;
        start = bytes[*size + 1] % *size;
        length = 1 + bytes[*size + 2] % (*size - start);
        repeats = (limit + limit / 8) * bytes[*size + 3] * bytes[*size + 3] / ((size_t)255 * 255) /
                  length;
    }
    char *text = calloc(*size + repeats * length + 1, 1), *end = mempcpy(text, bytes, start);
    for (size_t i = 0; i < repeats; i++)
        end = mempcpy(end, bytes + start, length);
    memcpy(end, bytes + start, *size - start);
    *size += repeats * length;
    return text;
}
