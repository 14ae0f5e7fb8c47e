// --result: what a command found, as JSON. Every note and error goes into it too, and it is written
// however the command ends. docs/result.md has the format.
#pragma once

#include "bench/base/error.h"
#include "bench/cli/console.h"
#include "bench/core/rule/tree.h"
#include "report/format/layout.h"

#include <jansson.h>

// Call it before the words are parsed, so that a mistake in them is in the result too.
void result_begin(const char *command, char *const *words);
bool result_is_wanted(void);
// It takes the value.
void result_set(const char *key, json_t *value);
// A message that was printed. `place` may be NULL.
void result_add_message(const char *message, bool is_error, const struct error *place);
// False, with errno set, if it could not be written.
bool result_finish(enum exit_code code);

// Each is null for NULL, or for a number that is not finite.
json_t *result_text(const char *text);
json_t *result_number(double number);
// Adds `file`, `line`, `column`, `end_line` and `end_column`, which are null for an empty span at
// 0.
void result_add_span(json_t *object, const struct rule *rule, struct span span);

// A table's rows, as --format json has them: write it to the stream between these two.
struct result_rows {
    FILE *stream;
    char *text;
    size_t length;
};
FILE *result_open_rows(struct result_rows *rows);
json_t *result_close_rows(struct result_rows *rows);
