// From a rule's text to its tree and its program. docs/rules.md has the language.
#pragma once

#include "bench/base/error.h"
#include "bench/core/rule/tree.h"

#include <stdio.h>

// NULL on failure. The error then starts "SOURCE:LINE:COLUMN: ", or "SOURCE: " if it has no place.
struct rule *rule_parse(const char *source, const char *text, struct error *error);
struct rule *rule_read(const char *source, FILE *in, struct error *error);
// Writes a text in the encoding that the file came in.
void rule_write_as(const struct rule_file *file, const char *text, FILE *out);
// With that text, and as yet no nodes.
struct rule *rule_create(const char *text);
void rule_free(struct rule *rule);
// Frees the first, and puts the second in its place.
void rule_replace(struct rule **rule, struct rule *next);
