#include "bench/base/decoder.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <errno.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

struct decoder {
    FILE *in;
    enum decoding decoding;
    uint64_t bytes_read;
    UConverter *from, *to;
    const char *encoding;
    bool flushed;
    char block[1 << 18];
    const char *next, *end;
    UChar pivot[1 << 12], *pivot_next, *pivot_end;
};

struct decoder *decoder_create(FILE *in, enum decoding decoding) {
    struct decoder *decoder = memory_allocate(1, sizeof *decoder);
    decoder->in = in;
    decoder->decoding = decoding;
    decoder->pivot_next = decoder->pivot_end = decoder->pivot;
    return decoder;
}

void decoder_free(struct decoder *decoder) {
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
    free(decoder);
}

static const char *detect(const char *bytes, int32_t length, UErrorCode *status) {
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, bytes, length, status);
    const UCharsetMatch *match = ucsdet_detect(detector, status);
    const char *name = match ? ucsdet_getName(match, status) : NULL;
    ucsdet_close(detector);
    return name;
}

static void open_converters(struct decoder *decoder, UErrorCode *status) {
    int32_t length = (int32_t)(decoder->end - decoder->block);
    const char *name = decoder->decoding == BY_DETECTOR
                           ? detect(decoder->block, length, status)
                           : ucnv_detectUnicodeSignature(decoder->block, length, NULL, status);
    decoder->encoding = name ? name : "UTF-8";
    decoder->from = ucnv_open(decoder->encoding, status);
    decoder->to = ucnv_open("UTF-8", status);
}

bool decoder_read(struct decoder *decoder, char *out, size_t room, size_t *length,
                  struct error *error) {
    char *end = out;
    while (end == out && !decoder->flushed) {
        UErrorCode status = U_ZERO_ERROR;
        if (decoder->next == decoder->end) {
            size_t count = fread(decoder->block, 1, sizeof decoder->block, decoder->in);
            if (ferror(decoder->in))
                return FAIL(error, "%s", strerror(errno));
            decoder->bytes_read += count;
            decoder->next = decoder->block;
            decoder->end = decoder->block + count;
        }
        if (!decoder->from)
            open_converters(decoder, &status);
        bool at_end = feof(decoder->in);
        ucnv_convertEx(decoder->to, decoder->from, &end, out + room, &decoder->next, decoder->end,
                       decoder->pivot, &decoder->pivot_next, &decoder->pivot_end,
                       decoder->pivot + COUNT_OF(decoder->pivot), false, (UBool)at_end, &status);
        if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR)
            return FAIL(error, "it is not text in a known encoding; save it as UTF-8");
        decoder->flushed = at_end && U_SUCCESS(status);
    }
    *length = (size_t)(end - out);
    return true;
}

uint64_t decoder_bytes_read(const struct decoder *decoder) {
    return decoder->bytes_read;
}

const char *decoder_encoding(const struct decoder *decoder) {
    return decoder->encoding;
}

void decoder_explain(const struct decoder *decoder, struct error *error) {
    size_t length = strlen(error->text);
    if (decoder->from && ucnv_getType(decoder->from) != UCNV_UTF8 &&
        (ucnv_getMaxCharSize(decoder->from) > 1 || !text_is_ascii(error->text)))
        snprintf(error->text + length, sizeof error->text - length,
                 " (it was read as %s; if that is wrong, save it as UTF-8 with a byte order mark)",
                 decoder->encoding);
}

void decoder_write_as(const char *encoding, const char *text, FILE *out) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t room = 4 * (int32_t)strlen(text) + 16;
    char *bytes = memory_allocate((size_t)room, 1);
    fwrite(bytes, 1, (size_t)ucnv_convert(encoding, "UTF-8", bytes, room, text, -1, &status), out);
    free(bytes);
}
