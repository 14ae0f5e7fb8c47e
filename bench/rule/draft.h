// An edited copy of a rule, which knows where each of its bytes stood in the original.
#ifndef BENCH_RULE_DRAFT_H
#define BENCH_RULE_DRAFT_H

#include "bench/rule/splice.h"

struct draft {
    struct rule *rule; // NULL if the edits took it past a limit of the language
    uint32_t *origins;
};

struct draft draft_of(const struct rule *original);
// Frees the splices, which are of the draft's rule. With none it makes a copy.
struct draft draft_edit(const struct draft *draft, struct splices *splices);
struct draft draft_copy(const struct draft *draft);
// Frees the first, and puts the second in its place.
void draft_replace(struct draft *draft, struct draft next);
void draft_free(struct draft *draft);

// Where a node starts in the original.
uint32_t draft_origin(const struct draft *draft, uint32_t node);
// The statement that started there, as it now reads; of an `if`, its condition. The caller frees
// it.
char *draft_statement_from(const struct draft *draft, uint32_t origin);
// The lines that differ, with - and + before them, under "@@ line N". NULL if there are none.
char *draft_diff(const struct draft *draft, const struct rule *original);

#endif
