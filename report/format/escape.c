#include "report/format/escape.h"

#include <stdbool.h>
#include <string.h>

static bool in_range(unsigned char byte, unsigned char min, unsigned char max) {
    return byte >= min && byte <= max;
}

// Of the character at `text`, or 0 if it is not well formed (Unicode, table 3-7).
static size_t utf8_length(const unsigned char *text) {
    unsigned char lead = text[0];
    if (lead < 0x80)
        return 1;
    if (!in_range(lead, 0xC2, 0xF4))
        return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    unsigned char min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned char max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, min = 0x80, max = 0xBF)
        if (!in_range(text[i], min, max))
            return 0;
    return length;
}

static bool is_control(unsigned char byte) {
    return byte < 0x20 || byte == 0x7F;
}

static bool is_ordinary(unsigned char byte) {
    return in_range(byte | 0x20, 'a', 'z') || in_range(byte, '0', '9') || byte == '-' ||
           byte == '.' || byte == ' ';
}

static char *put(char *out, const char *text) {
    return mempcpy(out, text, strlen(text));
}

static char *escape_byte(char *out, unsigned char byte, enum language language) {
    bool is_line_break = byte == '\n' && language == AS_HTML;
    if (is_control(byte) && !is_line_break && language != AS_CSV && language != AS_JSON &&
        language != AS_SHELL)
        byte = ' ';
    if (is_ordinary(byte))
        return *out = (char)byte, out + 1;
    char code[8] = {(char)byte};
    if (language == AS_CSV && byte == '"')
        return put(out, "\"\"");
    if (language == AS_SHELL && byte == '\'')
        return put(out, "'\\''");
    if (language == AS_JSON && (byte == '"' || byte == '\\' || is_control(byte)))
        snprintf(code, sizeof code, is_control(byte) ? "\\u%04x" : "\\%c", byte);
    else if (language == AS_HTML && strchr("&<>\"'", byte))
        snprintf(code, sizeof code, "&#%d;", byte);
    // gnuplot runs what is between backquotes even inside a string, but decodes \ooo afterwards.
    else if (language == AS_GNUPLOT && !strchr("(),:/+=", byte))
        snprintf(code, sizeof code, "\\%03o", byte);
    return put(out, code);
}

// Escapes one character, and moves `*text` past it.
static char *escape_next(char *out, const char **text, enum language language) {
    const char *bytes = *text;
    size_t length = language == AS_SHELL ? 1 : utf8_length((const unsigned char *)bytes);
    *text += length ? length : 1;
    if (length == 0)
        bytes = "\xEF\xBF\xBD", length = 3;
    for (size_t i = 0; i < length; i++)
        out = escape_byte(out, (unsigned char)bytes[i], language);
    return out;
}

static const char *quote_for(const char *text, enum language language) {
    if (language == AS_CSV)
        return strpbrk(text, ",\"\r\n") ? "\"" : "";
    if (language == AS_SHELL)
        return "'";
    return language == AS_JSON || language == AS_GNUPLOT ? "\"" : "";
}

// A spreadsheet reads these as the start of a formula, unless an apostrophe comes first.
static const char *guard_for(const char *text, enum language language) {
    char first = text[strspn(text, " ")];
    return language == AS_CSV && first && strchr("=+-@\t\r\n", first) ? "'" : "";
}

char *escape_text(char *out, const char *text, enum language language) {
    // Most cells of a CSV file are plain names, and there are millions of them.
    size_t plain = 0;
    for (; is_ordinary((unsigned char)text[plain]); plain++)
        out[plain] = text[plain];
    if (language == AS_CSV && !text[plain] && text[0] != '-' && text[0] != ' ')
        return out + plain;
    const char *quote = quote_for(text, language);
    out = put(put(out, quote), guard_for(text, language));
    while (*text)
        out = escape_next(out, &text, language);
    return put(out, quote);
}

void escape_print(FILE *out, const char *text, enum language language) {
    const char *quote = quote_for(text, language);
    fprintf(out, "%s%s", quote, guard_for(text, language));
    while (*text) {
        char piece[16];
        fwrite(piece, 1, (size_t)(escape_next(piece, &text, language) - piece), out);
    }
    fputs(quote, out);
}
