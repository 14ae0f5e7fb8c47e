// A file's bytes as UTF-8, a block at a time. ICU tells the encoding and converts it.
#pragma once

#include "bench/base/error.h"

#include <stdint.h>
#include <stdio.h>

struct decoder;

// ICU's detector reads prose well, and takes a file of numbers for anything.
enum decoding {
    BY_DETECTOR,
    BY_MARK, // or else as UTF-8, with a replacement for each byte that is not
};

struct decoder *decoder_create(FILE *in, enum decoding decoding);
void decoder_free(struct decoder *decoder);

// Sets `length` to the bytes that it wrote, which is 0 at the end. False if reading failed.
bool decoder_read(struct decoder *decoder, char *out, size_t room, size_t *length,
                  struct error *error);

uint64_t decoder_bytes_read(const struct decoder *decoder);

// Its name, which outlives the decoder; NULL before the first read.
const char *decoder_encoding(const struct decoder *decoder);
// A text that makes no sense may have been taken for the wrong encoding: this adds which it was.
void decoder_explain(const struct decoder *decoder, struct error *error);
// Writes UTF-8 text back in the encoding that it came in.
void decoder_write_as(const char *encoding, const char *text, FILE *out);
