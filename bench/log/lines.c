#include "bench/log/lines.h"

#include "bench/base/memory.h"
#include "bench/base/progress.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_within_limit(struct lines *lines) {
    struct stat about;
    if (lines->bytes_read == 0 && fstat(fileno(lines->in), &about) == 0 && S_ISREG(about.st_mode))
        lines->size = (uint64_t)about.st_size;
    if (lines->size > 0)
        progress_set((double)lines->bytes_read / (double)lines->size);
    return lines->size <= MAX_LOG_BYTES && lines->bytes_read <= MAX_LOG_BYTES;
}

// With no byte order mark, the zero half of the first character tells.
static bool detect_utf16(struct lines *lines, struct error *error) {
    const unsigned char *bytes = (const unsigned char *)lines->undecoded;
    if (lines->undecoded_length < 2)
        return true;
    bool little = (bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0);
    bool big = (bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0);
    if (!little && !big)
        return true;
    lines->decoder = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
    lines->is_utf16 = (intptr_t)lines->decoder != -1;
    return lines->is_utf16 || FAIL(error, "this system cannot read UTF-16; save it as UTF-8");
}

// A character that the block cut in two stays for the next one.
static bool decode(struct lines *lines, struct error *error) {
    char *from = lines->undecoded, *to = lines->text + lines->end;
    size_t room = lines->capacity - lines->end - 1;
    size_t converted = iconv(lines->decoder, &from, &lines->undecoded_length, &to, &room);
    if (converted == (size_t)-1 && (errno != EINVAL || lines->at_end))
        return FAIL(error, "broken UTF-16 after line %zu; give a text or CSV log", lines->number);
    memmove(lines->undecoded, from, lines->undecoded_length);
    lines->end = (size_t)(to - lines->text);
    return true;
}

static bool read_block(struct lines *lines, struct error *error) {
    if (!is_within_limit(lines))
        return FAIL(error, "the log is over the limit of 1 GiB; give a part of it");
    size_t count = fread(lines->undecoded + lines->undecoded_length, 1,
                         sizeof lines->undecoded - lines->undecoded_length, lines->in);
    if (ferror(lines->in))
        return FAIL(error, "%s; give a frame-time log", strerror(errno));
    lines->at_end = count == 0;
    lines->undecoded_length += count;
    if (lines->bytes_read == 0 && !detect_utf16(lines, error))
        return false;
    lines->bytes_read += count;

    size_t kept = lines->end - lines->start;
    lines->text =
        memory_reserve(lines->text, &lines->capacity, lines->end + 2 * sizeof lines->undecoded, 1);
    memmove(lines->text, lines->text + lines->start, kept);
    lines->start = 0;
    lines->end = kept;
    if (!lines->is_utf16) {
        memcpy(lines->text + kept, lines->undecoded, count);
        lines->end += count;
        lines->undecoded_length = 0;
    } else if (!decode(lines, error)) {
        return false;
    }
    lines->text[lines->end] = '\0';
    return true;
}

// Reads on until the next line is whole.
static bool find_line(struct lines *lines, size_t *length, struct error *error) {
    if (!lines->text && !read_block(lines, error))
        return false;
    for (*length = 0;;) {
        if (lines->after_return && lines->start < lines->end) {
            lines->start += lines->text[lines->start] == '\n';
            lines->after_return = false;
        }
        const char *text = lines->text + lines->start;
        *length += strcspn(text + *length, "\r\n");
        if (*length > MAX_LINE_BYTES)
            return FAIL(error, "line %zu is over the limit of 1 MiB; give one frame a line",
                        lines->number + 1);
        if (lines->start + *length < lines->end)
            return text[*length] != '\0' ||
                   FAIL(error, "line %zu is not text (it has a zero byte); give a text or CSV log",
                        lines->number + 1);
        if (lines->at_end)
            return true;
        if (!read_block(lines, error))
            return false;
    }
}

bool lines_next(struct lines *lines, struct line *line, struct error *error) {
    size_t length = 0;
    lines->failed = lines->failed || !find_line(lines, &length, error);
    if (lines->failed || lines->start == lines->end)
        return false;
    char *text = lines->text + lines->start;
    lines->after_return = text[length] == '\r';
    lines->start += length + (text[length] != '\0');
    text[length] = '\0';
    // Joined files have a mark in the middle too.
    while (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK), length -= strlen(BYTE_ORDER_MARK);
    *line = (struct line){.text = text, .length = length, .number = ++lines->number};
    return true;
}

void lines_free(struct lines *lines) {
    if (lines->is_utf16)
        iconv_close(lines->decoder);
    free(lines->text);
}
