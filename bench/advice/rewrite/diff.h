// A patch as a unified diff, which `patch` and `git apply` accept.
#pragma once

#include "bench/advice/rewrite/patch.h"

// The hunks of one of the rule's files, without the two lines that name it. NULL if that file does
// not change. The caller frees it.
char *diff_hunks(const struct rule *rule, const struct rule_file *file, const struct patch *patch);
// "--- a/PATH" and "+++ b/PATH". The caller frees it.
char *diff_heading(const char *path);
// Those two for each file that changes, or NULL. The caller frees it.
char *diff_of(const struct rule *rule, const struct patch *patch);
