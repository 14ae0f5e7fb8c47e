// C has no shortest conversion, and finding it with printf is twenty times slower.
#include "report/digits.h"

#include <charconv>

char *write_shortest(char *out, double value) {
    return std::to_chars(out, out + MOST_DIGITS, value).ptr;
}

char *write_count(char *out, uint64_t count) {
    return std::to_chars(out, out + MOST_DIGITS, count).ptr;
}
