// A file's bytes as UTF-8, a block at a time. ICU tells the encoding and converts it.
#ifndef BENCH_BASE_DECODER_H
#define BENCH_BASE_DECODER_H

#include "bench/base/error.h"

#include <stdint.h>
#include <stdio.h>

struct decoder;

struct decoder *decoder_create(FILE *in);
void decoder_free(struct decoder *decoder);

// Sets `length` to the bytes that it wrote, which is 0 at the end. False if reading failed.
bool decoder_read(struct decoder *decoder, char *out, size_t room, size_t *length,
                  struct error *error);

uint64_t decoder_bytes_read(const struct decoder *decoder);

// A text that makes no sense may have been taken for the wrong encoding: this adds which it was.
void decoder_explain(const struct decoder *decoder, struct error *error);

#endif
