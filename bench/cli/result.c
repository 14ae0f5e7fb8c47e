#include "bench/cli/result.h"

#include "bench/base/text.h"
#include "bench/game/game.h"
#include "report/files/whole_file.h"
#include "report/format/escape.h"

#include <math.h>
#include <string.h>

#define RESULT_VERSION 1

static json_t *result;
static const char *result_path;

static const char *value_in(const char *word) {
    return strncmp(word, "--", 2) == 0 && strchr(word, '=') ? strchr(word, '=') + 1 : word;
}

void result_begin(const char *command, char *const *words) {
    char *const *own = words;
    while (*own && strncmp(*own, "--result=", strlen("--result=")) != 0 &&
           (own == words || strcmp(own[-1], "--result") != 0))
        own++;
    if (!*own || strncmp(value_in(*own), "--", 2) == 0 || !*value_in(*own))
        return;
    const char *path = value_in(*own);
    if (strcmp(path, "-") == 0)
        console_refuse("--result -: the rows go to stdout; name a file");
    // This file is written even if the game cannot be read, so its root may never be known.
    if (game_has_ending(path))
        console_refuse(
            "--result %.300s: that could be part of a game, and would be lost; name another", path);
    for (char *const *word = words; *word; word++)
        if (word != own &&
            whole_file_is_same(path, strcmp(*word, "-") == 0 ? "/dev/stdin" : value_in(*word)))
            console_refuse("--result %.300s: that file is an input or another output, and would be "
                           "lost; name another",
                           path);
    static const struct console_listener listener = {result_add_message, result_finish};
    console_set_listener(&listener);
    result_path = path;
    result = json_pack("{s:i, s:s, s:n, s:b, s:n, s:[]}", "version", RESULT_VERSION, "command",
                       command, "exit_code", "passes", false, "error", "notes");
}

bool result_is_wanted(void) {
    return result != NULL;
}

void result_set(const char *key, json_t *value) {
    json_object_set_new(result, key, value);
}

// Through our own escaping, which replaces bytes that are not UTF-8.
json_t *result_text(const char *text) {
    if (!text)
        return json_null();
    char *spelt = console_spell_flags(text_create("%s", text)),
         *quoted = escape_copy(spelt, AS_JSON);
    json_t *value = json_loads(quoted, JSON_DECODE_ANY, NULL);
    free(quoted);
    free(spelt);
    return value;
}

json_t *result_number(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

void result_add_span(json_t *object, const struct rule *rule, struct span span) {
    static const char *const keys[] = {"line", "column", "end_line", "end_column"};
    bool has_place = rule && span.end > 0;
    struct place start = has_place ? rule_place(rule, span.start) : (struct place){0},
                 end = has_place ? rule_place(rule, span.end) : start;
    const unsigned numbers[] = {start.line, start.column, end.line, end.column};
    json_object_set_new(object, "file", result_text(has_place ? start.file->path : NULL));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        json_object_set_new(object, keys[i], has_place ? json_integer(numbers[i]) : json_null());
}

// A message about a flag starts with it, unless the flag is unknown.
static json_t *flag_of(const char *message) {
    const char *name = strstr(message, "--");
    if (!name || (name > message && strncmp(message, "unknown flag", strlen("unknown flag")) != 0))
        return json_null();
    return json_stringn(name, strspn(name, "-abcdefghijklmnopqrstuvwxyz"));
}

void result_add_message(const char *message, bool is_error, const struct error *place) {
    if (!result)
        return;
    bool has_place = place && place->line > 0;
    json_t *entry = json_pack("{s:o, s:o, s:o, s:o, s:o}", "message", result_text(message), "flag",
                              flag_of(message), "file", result_text(has_place ? place->file : NULL),
                              "line", has_place ? json_integer(place->line) : json_null(), "column",
                              has_place ? json_integer(place->column) : json_null());
    if (is_error)
        result_set("error", entry);
    else
        json_array_append_new(json_object_get(result, "notes"), entry);
}

bool result_finish(enum exit_code code) {
    if (!result)
        return true;
    result_set("exit_code", json_integer(code));
    result_set("passes", json_boolean(code == EXIT_DONE));
    json_t *whole = result;
    result = NULL; // so that the message about a failure here does not come back
    struct whole_file file;
    bool is_open = whole_file_open(&file, result_path);
    if (is_open) {
        json_dumpf(whole, file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(17));
        fputc('\n', file.stream);
    }
    json_decref(whole);
    return is_open && whole_file_commit(&file);
}

FILE *result_open_rows(struct result_rows *rows) {
    return rows->stream = open_memstream(&rows->text, &rows->length);
}

json_t *result_close_rows(struct result_rows *rows) {
    fclose(rows->stream);
    json_t *array = json_loads(rows->text, JSON_DECODE_INT_AS_REAL, NULL);
    free(rows->text);
    return array;
}
