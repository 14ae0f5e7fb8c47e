// C has no shortest conversion, and finding it with printf is twenty times slower.
#include "report/format/digits.h"

#include <charconv>

char *digits_write_shortest(char *out, double value) {
    return std::to_chars(out, out + MAX_DIGITS, value).ptr;
}

char *digits_write_count(char *out, uint64_t count) {
    return std::to_chars(out, out + MAX_DIGITS, count).ptr;
}
