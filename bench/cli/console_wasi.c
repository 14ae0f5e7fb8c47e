// The page reads both streams when a command ends, and shows its own sign of work.
#include "bench/cli/console.h"

void console_open(void) {
}

void console_print_line(const char *line) {
    fprintf(stderr, "jumpbench: %s\n", line);
}

FILE *console_data(void) {
    return stdout;
}

struct progress console_watch(const char *label, bool data_goes_to_stdout) {
    (void)label, (void)data_goes_to_stdout;
    return (struct progress){0};
}

void console_unwatch(void) {
}
