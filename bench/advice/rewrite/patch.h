// An edited tree as changes to the text that it was read from, so that comments and layout stay.
#pragma once

#include "bench/core/rule/tree.h"

struct text_edit {
    struct span span; // that it replaces; empty for an insertion
    char *text;
    bool ends_line; // it starts with a comment or a line end
};

// In the order of the text.
struct patch {
    struct text_edit *items;
    size_t count, capacity;
};

// `edited` came from `original` through any number of edits.
struct patch patch_between(const struct rule *original, const struct rule *edited);
// It takes the text. Insertions at one place stay in the order given, but for those that end the
// line, which follow the others. All come before any replacement there.
void patch_add(struct patch *patch, struct span span, char *text);
void patch_free(struct patch *patch);

// These are for the caller to free.
// A stretch of the original text, with the changes that lie in it.
char *patch_apply(const struct patch *patch, const char *text, struct span span);
// One node of the edited rule, as the patch writes it.
char *patch_text_of(const struct rule *original, const struct rule *edited, uint32_t node);

// The statement that started there, as it now reads; of an `if`, its condition.
char *patch_statement_at(const struct rule *original, const struct rule *rule, uint32_t start,
                         bool is_added);
