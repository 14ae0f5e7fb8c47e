// A rule's text in the forms in which it is shown. The caller frees each.
#ifndef BENCH_RULE_LISTING_H
#define BENCH_RULE_LISTING_H

#include "bench/rule/rule.h"

// Without the header lines that only describe it, or comments that stand alone.
char *listing_code(const struct rule *rule);

// The same rule on one line, for a command.
char *listing_one_line(const struct rule *rule);

#endif
