// Changes to a rule's text, placed by its tree, so that its comments, names and spacing stay.
#ifndef BENCH_RULE_SPLICE_H
#define BENCH_RULE_SPLICE_H

#include "bench/base/error.h"
#include "bench/rule/tree.h"

struct splice {
    struct span span; // that it replaces; mostly empty
    long order;       // among those at one place
    const char *text; // or NULL for the rule's own text in `moved`
    struct span moved;
};

// Set `rule`, and zero the rest. draft_edit applies and frees them.
struct splices {
    const struct rule *rule;
    struct splice *items;
    size_t count, capacity;
    struct {
        char **items;
        size_t count, capacity;
    } texts;
};

#define LOOSELY CHOICE
#define AS_SUM SUM
#define AS_PRODUCT PRODUCT
#define TIGHTLY ATOM

// Each text that these give or take lives as long as the splices.
PRINTF_LIKE(2) const char *splice_text(struct splices *splices, const char *format, ...);
// A node's own text, in parentheses if it binds less tightly than that.
const char *splice_source(struct splices *splices, uint32_t node, enum binding binding);
// The two joined, with a number after them if that name is taken.
const char *splice_new_name(struct splices *splices, const char *prefix, const char *name);
// What parts two statements there: a new line with the same indent, or a semicolon.
const char *splice_line_break(struct splices *splices, uint32_t statement);

void splice_replace(struct splices *splices, struct span span, const char *text);
// The node goes between the two texts, in parentheses if it binds less tightly than that.
void splice_wrap(struct splices *splices, uint32_t node, const char *before, enum binding binding,
                 const char *after);

// A new statement. It gets a line of its own, and any comment, if its neighbour has a line of its
// own.
void splice_before(struct splices *splices, uint32_t statement, const char *text,
                   const char *comment);
void splice_after(struct splices *splices, uint32_t statement, const char *text,
                  const char *comment);
void splice_comment(struct splices *splices, uint32_t statement, const char *comment);
// At the end of the launch, which is added if there is none.
void splice_into_launch(struct splices *splices, const char *text, const char *comment);
// Takes the statements from `first` to `last`, with their comments, to just before or after
// `statement`.
void splice_move(struct splices *splices, uint32_t first, uint32_t last, uint32_t statement,
                 bool goes_after);
// Puts all of the launch and the frame in a block, and indents it.
void splice_enclose(struct splices *splices, const char *opening, const char *comment);
void splice_free(struct splices *splices);

#endif
