#include "bench/input/lines.h"

#include "bench/base/text.h"

#include <string.h>
#include <sys/stat.h>

#define BLOCK_BYTES (1 << 16)

void lines_open(struct lines *lines, FILE *in, enum decoding decoding, struct progress progress,
                struct error *error) {
    *lines = (struct lines){.decoder = decoder_create(in, decoding),
                            .decoding = decoding,
                            .error = error,
                            .progress = progress};
    struct stat about;
    if (fstat(fileno(in), &about) == 0 && S_ISREG(about.st_mode))
        lines->size = (uint64_t)about.st_size;
}

void lines_free(struct lines *lines) {
    decoder_free(lines->decoder);
    free(lines->text);
}

// UTF-16 without its mark is ASCII with a zero beside each character. Returns the new length.
static size_t without_zeros(char *block, size_t length) {
    char *end = memchr(block, '\0', length);
    for (const char *at = end; at && at < block + length; at++)
        if (*at)
            *end++ = *at;
    return end ? (size_t)(end - block) : length;
}

// The legacy code pages have µ as one byte that is no UTF-8. Returns the new length.
static size_t with_micro_signs(char *text, size_t length) {
    for (char *lost = memchr(text, "\uFFFD"[0], length); lost && (lost = strstr(lost, "\uFFFDs"));
         length--)
        memmove(mempcpy(lost, "µ", strlen("µ")), lost + strlen("\uFFFD"),
                strlen(lost + strlen("\uFFFD")) + 1);
    return length;
}

static bool append_block(struct lines *lines) {
    uint64_t bytes_read = decoder_bytes_read(lines->decoder);
    if (lines->size > MAX_LOG_BYTES || bytes_read > MAX_LOG_BYTES)
        return FAIL(lines->error, "it is over the limit of 1 GiB; give a part of it");
    if (lines->size > 0)
        progress_set(lines->progress, (double)bytes_read / (double)lines->size);
    size_t count;
    if (!decoder_read(lines->decoder, lines->text + lines->end, BLOCK_BYTES, &count, lines->error))
        return false;
    lines->at_end = count == 0;
    if (lines->decoding == BY_MARK)
        count = without_zeros(lines->text + lines->end, count);
    if (count == 0 && !lines->at_end && lines->number == 0 && lines->end == 0)
        return FAIL(lines->error, "it is not text (it starts with zero bytes); save it as CSV");
    lines->end += count;
    return true;
}

static bool read_block(struct lines *lines) {
    size_t kept = lines->end - lines->start;
    lines->text = memory_reserve(lines->text, &lines->capacity, lines->end + BLOCK_BYTES + 1, 1);
    memmove(lines->text, lines->text + lines->start, kept);
    lines->start = 0;
    lines->end = kept;
    lines->failed = lines->failed || !append_block(lines);
    lines->text[lines->end] = '\0';
    return !lines->failed;
}

// Reads on until the next line is whole.
static bool find_line(struct lines *lines, size_t *length) {
    if (!lines->text && !read_block(lines))
        return false;
    for (*length = 0;;) {
        if (lines->after_return && lines->start < lines->end) {
            lines->start += lines->text[lines->start] == '\n';
            lines->after_return = false;
        }
        const char *text = lines->text + lines->start;
        *length += strcspn(text + *length, "\r\n");
        if (*length > MAX_LINE_BYTES)
            return FAIL(lines->error, "line %zu is over the limit of 1 MiB; give one row a line",
                        lines->number + 1);
        if (lines->start + *length < lines->end)
            return text[*length] != '\0' ||
                   FAIL(lines->error, "line %zu is not text (it has a zero byte); save it as CSV",
                        lines->number + 1);
        if (lines->at_end)
            return true;
        if (!read_block(lines))
            return false;
    }
}

// Each of several joined files may start with one.
static size_t marks_at_start(const char *text) {
    size_t length = 0;
    while (strncmp(text + length, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        length += strlen(BYTE_ORDER_MARK);
    return length;
}

bool lines_next(struct lines *lines, struct line *line) {
    size_t length = 0;
    lines->failed = lines->failed || !find_line(lines, &length);
    if (lines->failed || lines->start == lines->end)
        return false;
    char *text = lines->text + lines->start;
    lines->after_return = text[length] == '\r';
    lines->start += length + (text[length] != '\0');
    text[length] = '\0';
    length = with_micro_signs(text, length);
    size_t prefix = marks_at_start(text);
    *line = (struct line){text + prefix, length - prefix, ++lines->number};
    return true;
}

const char *lines_peek(struct lines *lines) {
    if (!lines->text)
        read_block(lines);
    lines->start += marks_at_start(lines->text + lines->start);
    return lines->text + lines->start + strspn(lines->text + lines->start, " \t\r\n");
}

size_t lines_take(struct lines *lines, char *out, size_t room) {
    if (lines->start == lines->end && !read_block(lines))
        return 0;
    size_t count = lines->end - lines->start < room ? lines->end - lines->start : room;
    memcpy(out, lines->text + lines->start, count);
    lines->start += count;
    return count;
}
