// What text.h asks of Unicode, through the C library: ICU's data would not fit in a page.
#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <string.h>
#include <unicode/utf8.h>
#include <wctype.h>

char *text_fold(const char *text) {
    uint8_t *folded = memory_allocate(strlen(text) + 1, U8_MAX_LENGTH);
    for (int32_t read = 0, written = 0; text[read];) {
        UChar32 character;
        U8_NEXT_OR_FFFD((const uint8_t *)text, read, -1, character);
        // Through the capital, which the micro sign shares with the Greek mu.
        U8_APPEND_UNSAFE(folded, written, towlower(towupper((wint_t)character)));
    }
    return (char *)folded;
}

bool text_is_letter_or_digit(int32_t character) {
    return iswalnum((wint_t)character);
}
