// The page decodes each file before the program sees it, so here every text is UTF-8.
#include "bench/base/decoder.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct decoder {
    FILE *in;
    uint64_t bytes_read;
};

struct decoder *decoder_create(FILE *in, enum decoding decoding) {
    (void)decoding;
    struct decoder *decoder = memory_allocate(1, sizeof *decoder);
    decoder->in = in;
    return decoder;
}

void decoder_free(struct decoder *decoder) {
    free(decoder);
}

bool decoder_read(struct decoder *decoder, char *out, size_t room, size_t *length,
                  struct error *error) {
    *length = fread(out, 1, room, decoder->in);
    decoder->bytes_read += *length;
    return !ferror(decoder->in) || FAIL(error, "%s", strerror(errno));
}

uint64_t decoder_bytes_read(const struct decoder *decoder) {
    return decoder->bytes_read;
}

const char *decoder_encoding(const struct decoder *decoder) {
    (void)decoder;
    return "UTF-8";
}

void decoder_explain(const struct decoder *decoder, struct error *error) {
    (void)decoder, (void)error;
}

void decoder_write_as(const char *encoding, const char *text, FILE *out) {
    (void)encoding;
    fputs(text, out);
}
