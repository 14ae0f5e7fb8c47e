// The terminal: notes, errors, the progress line and the stream that data goes to.
#ifndef BENCH_CLI_CONSOLE_H
#define BENCH_CLI_CONSOLE_H

#include "bench/base/error.h"

#include <stdio.h>

enum exit_code { EXIT_DONE, EXIT_CHECK_FAILED, EXIT_BAD_INPUT, EXIT_UNFINISHED };

// Each is one line on stderr, whatever the user's text in it holds.
PRINTF_LIKE(1) void console_note(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void console_refuse(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void console_give_up(const char *format, ...);

// What was stdout. From the first call on, anything else that prints there, such as an engine's
// banner, goes to stderr.
FILE *console_data(void);

// Until console_unwatch: shows progress on a terminal, and stops if the data's reader leaves.
void console_watch(bool data_goes_to_stdout);
void console_unwatch(void);

#endif
