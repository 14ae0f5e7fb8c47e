// What text.h asks of Unicode, through ICU.
#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

char *text_fold(const char *text) {
    enum { MAX_EXPANSION = 18, MAX_BYTES_A_UNIT = 3 }; // as Unicode bounds them
    UErrorCode status = U_ZERO_ERROR;
    int32_t room = (int32_t)strlen(text) + 1, length = 0;
    UChar *wide = memory_allocate((size_t)room * (1 + MAX_EXPANSION), sizeof *wide);
    u_strFromUTF8WithSub(wide, room, &length, text, -1, 0xFFFD, NULL, &status);
    length = unorm2_normalize(unorm2_getNFKCCasefoldInstance(&status), wide, length, wide + room,
                              room * MAX_EXPANSION, &status);
    char *folded = memory_allocate((size_t)length + 1, MAX_BYTES_A_UNIT);
    u_strToUTF8(folded, (length + 1) * MAX_BYTES_A_UNIT, NULL, wide + room, length, &status);
    free(wide);
    return folded;
}

bool text_is_letter_or_digit(int32_t character) {
    return u_isalnum(character);
}
