// What the writer of a mistaken rule probably meant.
#pragma once

#include "bench/core/rule/tree.h"

// For a name that is not the language's: "; did you mean dt?", or "". The caller frees it.
char *hint_for_name(const struct rule *rule, const char *name, bool is_function);
// The first line that shows the text to be an engine's script, or NULL.
const char *hint_find_script_line(const char *text);
