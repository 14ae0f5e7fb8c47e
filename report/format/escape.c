#include "report/format/escape.h"

#include "report/format/buffer.h"

#include <string.h>
#include <unicode/utf8.h>

static bool in_range(unsigned char byte, unsigned char min, unsigned char max) {
    return byte >= min && byte <= max;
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

// Each is right in any of LaTeX's font encodings.
static const char *latex_command(unsigned char byte) {
    static const char *const commands[] = {['\\'] = "\\textbackslash{}",
                                           ['~'] = "\\textasciitilde{}",
                                           ['^'] = "\\textasciicircum{}",
                                           ['<'] = "\\textless{}",
                                           ['>'] = "\\textgreater{}",
                                           ['|'] = "\\textbar{}",
                                           ['`'] = "\\textasciigrave{}",
                                           ['"'] = "\\texttt{\"}",
                                           ['['] = "{[}",
                                           [']'] = "{]}"};
    return byte < sizeof commands / sizeof *commands ? commands[byte] : NULL;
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
    if (language == AS_LATEX && latex_command(byte))
        return put(out, latex_command(byte));
    if ((language == AS_LATEX && strchr("#$%&_{}", byte)) ||
        (language == AS_MARKDOWN && strchr("\\`*_[]<>|&~$", byte)))
        snprintf(code, sizeof code, "\\%c", byte);
    else if (language == AS_JSON && (byte == '"' || byte == '\\' || is_control(byte)))
        snprintf(code, sizeof code, is_control(byte) ? "\\u%04x" : "\\%c", byte);
    else if (language == AS_HTML && strchr("&<>\"'", byte))
        snprintf(code, sizeof code, "&#%d;", byte);
    // gnuplot runs what is between backquotes even inside a string, but decodes \ooo afterwards.
    else if (language == AS_GNUPLOT && !strchr("(),:/+=", byte))
        snprintf(code, sizeof code, "\\%03o", byte);
    return put(out, code);
}

// Escapes one character, and moves `*text` past it.
// gnuplot 5.4 reads a fourth digit into an octal code, so each digit after a code is a code too.
static char *escape_next(char *out, const char **text, enum language language, bool *after_code) {
    const char *bytes = *text, *start = out;
    if (*after_code && in_range((unsigned char)*bytes, '0', '9'))
        return out + sprintf(out, "\\%03o", (unsigned)*(*text)++);
    int32_t length = language == AS_SHELL;
    UChar32 character = 0;
    if (language != AS_SHELL)
        U8_NEXT((const uint8_t *)bytes, length, -1, character);
    *text += length;
    bool is_barred = language == AS_HTML && (character == 0xFFFE || character == 0xFFFF); // by XML
    if (character < 0 || is_barred)
        bytes = "\uFFFD", length = 3;
    // Two hyphens would be set as a dash, and a star that starts a row would join the line break.
    if (language == AS_LATEX && (strncmp(bytes, "--", 2) == 0 || *bytes == '*'))
        return put(out, *bytes == '*' ? "{*}" : "-{}");
    for (int32_t i = 0; i < length; i++)
        out = escape_byte(out, (unsigned char)bytes[i], language);
    *after_code = language == AS_GNUPLOT && *start == '\\';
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
    for (bool after_code = false; *text;)
        out = escape_next(out, &text, language, &after_code);
    return put(out, quote);
}

char *escape_copy(const char *text, enum language language) {
    char *copy = buffer_room(&(struct buffer){0}, escape_size(strlen(text)) + 1);
    *escape_text(copy, text, language) = '\0';
    return copy;
}

void escape_print(FILE *out, const char *text, enum language language) {
    const char *quote = quote_for(text, language);
    fprintf(out, "%s%s", quote, guard_for(text, language));
    for (bool after_code = false; *text;) {
        char piece[32];
        fwrite(piece, 1, (size_t)(escape_next(piece, &text, language, &after_code) - piece), out);
    }
    fputs(quote, out);
}
