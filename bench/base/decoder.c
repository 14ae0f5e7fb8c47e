#include "bench/base/decoder.h"

#include "bench/base/memory.h"

#include <errno.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

struct decoder {
    FILE *in;
    uint64_t bytes_read;
    UConverter *from, *to;
    const char *encoding;
    bool flushed;
    char block[1 << 18];
    const char *next, *end;
    UChar pivot[1 << 12], *pivot_next, *pivot_end;
};

struct decoder *decoder_create(FILE *in) {
    struct decoder *decoder = memory_allocate(1, sizeof *decoder);
    decoder->in = in;
    decoder->pivot_next = decoder->pivot_end = decoder->pivot;
    return decoder;
}

void decoder_free(struct decoder *decoder) {
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
    free(decoder);
}

static void open_converters(struct decoder *decoder, UErrorCode *status) {
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, decoder->block, (int32_t)(decoder->end - decoder->block), status);
    const UCharsetMatch *match = ucsdet_detect(detector, status);
    decoder->encoding = match ? ucsdet_getName(match, status) : NULL;
    decoder->from = ucnv_open(decoder->encoding, status);
    decoder->to = ucnv_open("UTF-8", status);
    ucsdet_close(detector);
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

void decoder_explain(const struct decoder *decoder, struct error *error) {
    size_t length = strlen(error->text);
    if (decoder->from && ucnv_getMaxCharSize(decoder->from) > 1 &&
        ucnv_getType(decoder->from) != UCNV_UTF8)
        snprintf(error->text + length, sizeof error->text - length,
                 " (it was read as %s; if that is wrong, save it as UTF-8)", decoder->encoding);
}
