// The terminal: notes, errors, the progress line and the stream that data goes to.
#pragma once

#include "bench/base/error.h"
#include "bench/base/progress.h"

#include <stdio.h>

enum exit_code { EXIT_DONE, EXIT_CHECK_FAILED, EXIT_BAD_INPUT, EXIT_UNFINISHED };

// Call it first. A standard stream that was closed stays unusable, but no file can take its number.
void console_open(void);

// It hears each note and error, and is told the exit code before an error ends the process.
struct console_listener {
    void (*hear)(const char *message, bool is_error, const struct error *place);
    bool (*finish)(enum exit_code code);
};
void console_set_listener(const struct console_listener *next);

// Until it is set to NULL, each message starts with this place in a file of the user's.
void console_set_place(const char *place);

// The layers below mark each setting that they name, which here is a flag. It takes the text, which
// may be NULL.
char *console_spell_flags(char *text);

// A line that is plain already, after the program's name.
void console_print_line(const char *line);

// Each is one line on stderr, whatever the user's text in it holds.
PRINTF_LIKE(1) void console_note(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void console_refuse(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void console_give_up(const char *format, ...);

// Like a note, for words that the result has in a place of their own.
PRINTF_LIKE(1) void console_tell(const char *format, ...);
// With the line and a caret under it, if the error has them.
_Noreturn void console_refuse_error(const struct error *error);

// What was stdout. From the first call on, anything else that prints there, such as an engine's
// banner, goes to stderr.
FILE *console_data(void);

// Until console_unwatch: shows progress on a terminal, and stops if the data's reader leaves.
struct progress console_watch(const char *label, bool data_goes_to_stdout);
void console_unwatch(void);
