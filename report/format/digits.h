// The shortest text that reads back to the same number, in any locale.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MAX_DIGITS 32

// Each writes fewer than MAX_DIGITS bytes with no terminator, and returns their end.
char *digits_write_shortest(char *out, double value);
char *digits_write_count(char *out, uint64_t count);

#ifdef __cplusplus
}
#endif
