#include "bench/cli/console.h"

#include "bench/base/text.h"
#include "report/files/scratch.h"
#include "report/format/escape.h"

#include <string.h>
#include <unistd.h>

static const char *current_place;
static const struct console_listener *listener;

char *console_spell_flags(char *text) {
    char *spelt = NULL;
    for (char *rest = text; rest;) {
        const char *part = strsep(&rest, SETTING_MARK);
        text_append(&spelt, "%s%s", part, rest ? "--" : "");
    }
    free(text);
    return spelt;
}

// Frees the text.
static void say(char *text, bool is_error, const struct error *place) {
    char *spelt = console_spell_flags(
        text_create("%s%s%s", current_place ? current_place : "", current_place ? ": " : "", text));
    char *line = escape_copy(spelt, AS_PLAIN);
    console_print_line(line);
    if (listener)
        listener->hear(line, is_error, place);
    free(line);
    free(spelt);
    free(text);
}

void console_set_listener(const struct console_listener *next) {
    listener = next;
}

void console_set_place(const char *place) {
    current_place = place;
}

// Without exit's flush, so that half a table never follows the error.
static _Noreturn void leave(enum exit_code code) {
    console_unwatch();
    if (listener)
        listener->finish(code);
    scratch_remove_all();
    _exit((int)code);
}

void console_note(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    say(text, false, NULL);
}

void console_tell(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    char *spelt = console_spell_flags(text), *line = escape_copy(spelt, AS_PLAIN);
    console_print_line(line);
    free(line);
    free(spelt);
}

void console_refuse(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    say(text, true, NULL);
    leave(EXIT_BAD_INPUT);
}

void console_refuse_error(const struct error *error) {
    say(text_create("%s", error->text), true, error);
    if (error->excerpt[0]) {
        fputs("    ", stderr);
        escape_print(stderr, error->excerpt, AS_PLAIN);
        fprintf(stderr, "\n    %*s^\n", (int)error->caret, "");
    }
    leave(EXIT_BAD_INPUT);
}

void console_give_up(const char *format, ...) {
    FORMATTED_TEXT(text, format);
    say(text, true, NULL);
    leave(EXIT_UNFINISHED);
}
