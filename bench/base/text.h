// UTF-8 text that the caller frees.
#pragma once

#include "bench/base/error.h"
#include "bench/base/memory.h"

#include <stdarg.h>
#include <stdint.h>

#define DIGITS "0123456789"
#define BYTE_ORDER_MARK "\uFEFF" // ICU leaves it in the text

__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *text_create(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char *text_create_from(const char *format,
                                                                              va_list arguments);
// In a function whose last named parameter is `format`: defines `text`, for it to free.
#define FORMATTED_TEXT(text, format)                                                               \
    va_list format##_arguments;                                                                    \
    va_start(format##_arguments, format);                                                          \
    char *const text = text_create_from(format, format##_arguments);                               \
    va_end(format##_arguments)

// These grow a text from text_create, or start one from NULL. The second frees `addition`.
PRINTF_LIKE(2) void text_append(char **text, const char *format, ...);
void text_append_owned(char **text, char *addition);

// What comes before item `index` of `count` in a sentence: "", ", " or " and ".
const char *text_list_separator(size_t index, size_t count);

// Whether the first `length` bytes of `word` are in a list with a space on both sides of each word.
bool text_is_listed(const char *list, const char *word, size_t length);

bool text_is_ascii(const char *text);
// What follows a path's last slash.
const char *text_file_name(const char *path);
// Cuts the spaces off both ends, in place.
char *text_trim(char *text);

// In place.
void text_replace(char *text, char from, char to);

// Without letter case, or the difference between such twins as the micro sign and the Greek mu.
char *text_fold(const char *text);
bool text_is_letter_or_digit(int32_t character);
int text_compare_folded(const char *first, const char *second);

// A number as text, to pass straight to a format.
struct numeral {
    char text[32];
};

// The fewest digits that read back to the same double.
struct numeral text_exact(double value);
// A share as a percentage of two or three digits, with no sign and no exponent where it can.
struct numeral text_percent(double share);
