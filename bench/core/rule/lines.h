// Steps through a rule's text, whichever line ends it has.
#pragma once

#include <stdbool.h>
#include <string.h>

static inline size_t line_length(const char *line) {
    return strcspn(line, "\r\n");
}

static inline const char *next_line(const char *line) {
    line += line_length(line);
    return line + (line[0] == '\r' && line[1] == '\n' ? 2 : line[0] != '\0');
}

static inline const char *past_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static inline bool starts_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}
